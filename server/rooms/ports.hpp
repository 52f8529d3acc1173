// What rooms need from the world outside: somewhere to store, a way to send, and someone to think for the bots.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "proto/error.hpp"
#include "server/rooms/records.hpp"

namespace kono::rooms {

/// The changes of one turn of the event loop. They are stored together or not at all.
struct Batch {
  WallTime now;
  std::vector<Ply> plies;
  std::vector<const RoomRecord*> rooms;  ///< Whole but for chat. Each takes in its room's plies, so these go last.
  std::vector<std::pair<RoomCode, GameRecord>> replaced;  ///< By a rematch, before their end was stored.
  std::vector<std::pair<RoomCode, ChatRecord>> chat;

  [[nodiscard]] bool empty() const { return plies.empty() && rooms.empty() && chat.empty(); }
  void clear() {
    plies.clear();
    rooms.clear();
    replaced.clear();
    chat.clear();
  }
};

class Storage {
 public:
  virtual ~Storage() = default;

  [[nodiscard]] virtual Expected<void> commit(const Batch& batch) = 0;
  /// Stores the uptime, and deletes the invites that nobody has taken up or visited since `unused_since`.
  [[nodiscard]] virtual Expected<void> tidy(Uptime uptime, WallTime unused_since) = 0;

  /// As last stored.
  [[nodiscard]] virtual Uptime uptime() const = 0;
  [[nodiscard]] virtual Expected<std::optional<RoomRecord>> load_room(RoomCode code) = 0;
  [[nodiscard]] virtual Expected<std::optional<GameRecord>> load_game(GameId id) = 0;
  [[nodiscard]] virtual Expected<std::optional<RoomCode>> find_creator(const Digest& creator) = 0;
  /// Unfinished public rooms that changed after `since`, latest first.
  [[nodiscard]] virtual Expected<std::vector<RoomCode>> public_rooms(WallTime since, std::size_t limit) = 0;
};

/// Neither call may lead back into the hall before it returns. A client that has gone is ignored.
class Delivery {
 public:
  virtual ~Delivery() = default;

  virtual void send(ClientId client, std::string_view text) = 0;
  virtual void hang_up(ClientId client) = 0;
};

struct BotQuestion {
  RoomCode room;
  proto::Rev rev = 0;
  BotLevel level = BotLevel::easy;
  Side side = Side::black;
  bool draw_offered = false;  ///< Whether it is asked about a draw, and not for a move.
  Game game;
};

class Bots {
 public:
  virtual ~Bots() = default;

  /// Why a bot of this level cannot sit down now, if it cannot.
  [[nodiscard]] virtual std::optional<proto::Error> obstacle(BotLevel level, Variant variant) = 0;
  /// The answer comes later, as an ordinary request given to `Hall::handle_bot`.
  virtual void ask(BotQuestion question) = 0;
};

}  // namespace kono::rooms
