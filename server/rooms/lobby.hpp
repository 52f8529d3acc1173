// The list of public rooms, and the connections that follow it.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "server/rooms/room.hpp"

namespace kono::rooms {

using proto::kLobbySize;
/// A room that has left memory stays listed this long after its last change.
inline constexpr std::chrono::days kDesertedRoomListed{1};

class Lobby {
 public:
  Lobby(Storage& storage, Surroundings& around) : storage_{storage}, around_{around} {}

  /// Keeps track of the public rooms that are in memory.
  void add(const Room& room);
  void remove(const Room& room);
  void note_change();

  void subscribe(ClientId client, bool wanted);
  /// Rooms in memory come first, and among them those with a free seat.
  [[nodiscard]] proto::Rooms list();

  [[nodiscard]] std::optional<Uptime> deadline() const;
  void wake();

 private:
  using Summaries = std::unordered_map<RoomCode, proto::RoomSummary>;

  Storage& storage_;
  Surroundings& around_;
  std::unordered_map<RoomCode, const Room*> rooms_;
  Summaries deserted_;  ///< Those last listed. A room cannot change while it is out of memory.
  std::unordered_set<ClientId> subscribers_;
  bool changed_ = false;
  Uptime quiet_until_;
};

}  // namespace kono::rooms
