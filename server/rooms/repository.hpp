// What rooms need from the database.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::rooms {

/// What one tick changed in all rooms.
struct Changes {
  std::vector<Ply> plies;
  std::vector<const RoomRecord*> rooms;  ///< Written after `plies`, because saving a room also stores its moves.
  std::vector<std::pair<RoomCode, GameRecord>> replaced;  ///< Games that ended and were followed by a rematch.
  std::vector<ChatRecord> chat;
  std::vector<RoomCode> unparked;  ///< Written before `parked`, which may hold a new clock for the same room.
  std::vector<std::pair<RoomCode, ParkedClock>> parked;

  void clear() {
    plies.clear();
    rooms.clear();
    replaced.clear();
    chat.clear();
    unparked.clear();
    parked.clear();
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
  /// The rooms with parked clocks, and when each flag falls, earliest first.
  [[nodiscard]] virtual Expected<std::vector<std::pair<RoomCode, Uptime>>> next_flags(std::size_t limit) = 0;
};

/// The result of a read, with a failure worded for a player.
template <class T>
[[nodiscard]] Answer<T> readable(Expected<T> read) {
  if (read) return std::move(*read);
  return core::cannot_read();
}

}  // namespace kono::rooms
