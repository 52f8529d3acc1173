// What rooms need from the database. Where a failure is not in the result, it is a core::StorageError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::rooms {

/// So that one request that moves games to a player has a bounded cost.
inline constexpr std::size_t kMostGamesMoved = 1000;

/// What one tick changed in all rooms.
struct Changes {
  std::vector<Ply> plies;
  std::vector<const RoomRecord*> rooms;  ///< Written after `plies`, because saving a room also stores its moves.
  std::vector<ChatRecord> chat;
  std::vector<RoomCode> unparked;  ///< Written before `parked`, which may hold a new clock for the same room.
  std::vector<std::pair<RoomCode, ParkedClock>> parked;
  std::vector<RoomCode> deleted;  ///< With all their games and chat, after the rest is written.

  void clear() {
    plies.clear();
    rooms.clear();
    chat.clear();
    unparked.clear();
    parked.clear();
    deleted.clear();
  }
};

/// What decides whether a new chat line is said, and under which number.
struct ChatStatus {
  std::int64_t last_line = 0;
  bool knows_key = false;
};

class Repository {
 public:
  virtual ~Repository() = default;

  /// Runs inside the tick's transaction, and is followed by `committed` if that succeeds.
  virtual void write(const Changes& changes, WallTime now) = 0;
  virtual void committed(const Changes& changes, WallTime now) = 0;
  /// Deletes a few of the invites that nobody has taken up or visited since then, and says whether more are left.
  [[nodiscard]] virtual bool delete_unused(WallTime since) = 0;

  [[nodiscard]] virtual Expected<std::optional<RoomRecord>> load_room(RoomCode code) = 0;
  [[nodiscard]] virtual Expected<std::optional<GameRecord>> load_game(GameId id) = 0;
  [[nodiscard]] virtual Expected<std::vector<proto::ChatLine>> load_chat(RoomCode code) = 0;
  [[nodiscard]] virtual Expected<ChatStatus> chat_status(RoomCode code, const std::optional<Digest>& key) = 0;
  [[nodiscard]] virtual Expected<std::optional<RoomCode>> find_creator(const Digest& creator) = 0;
  /// Public rooms whose game is under way and changed after `since`, latest first.
  [[nodiscard]] virtual Expected<std::vector<RoomCode>> public_games(WallTime since, std::size_t limit) = 0;
  /// The rooms with a parked clock or a deadline, and when each flag falls, earliest first.
  [[nodiscard]] virtual Expected<std::vector<std::pair<RoomCode, Uptime>>> next_flags(std::size_t limit) = 0;

  // These write at once, into the tick's transaction.

  /// For a game that a rematch replaces before its end has been stored.
  virtual void write_game(RoomCode room, const GameRecord& game) = 0;
  /// False if the room has no such line.
  [[nodiscard]] virtual bool delete_line(RoomCode room, std::int64_t line) = 0;
  virtual void write_token(RoomCode room, const Digest& token, players::DeviceId device) = 0;
  [[nodiscard]] virtual std::optional<players::DeviceId> holder_of_token(RoomCode room, const Digest& token) = 0;
  /// Gives a player the games before the present one in which a seat was played, or the latest kMostGamesMoved.
  virtual void adopt_earlier_games(const RoomRecord& room, Side side, PlayerId player) = 0;
  /// Gives all of a player's games and challenges to another, or to nobody. No game is left with one player twice.
  virtual void reassign(PlayerId from, std::optional<PlayerId> to) = 0;
  /// Counts no further than `most`.
  [[nodiscard]] virtual std::size_t count_games(PlayerId player, std::size_t most) = 0;
  /// A challenge counts as one.
  [[nodiscard]] virtual bool share_unfinished_game(PlayerId one, PlayerId other) = 0;
};

/// The result of a read, with a failure worded for a player.
template <class T>
[[nodiscard]] Answer<T> readable(Expected<T> read) {
  if (read) return std::move(*read);
  return core::cannot_read();
}

}  // namespace kono::rooms
