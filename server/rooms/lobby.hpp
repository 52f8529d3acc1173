// The lobby feature: the list of public rooms. It follows rooms through their events, and they know nothing of it.
#pragma once

#include <unordered_map>
#include <vector>

#include "server/core/topic.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::rooms {

class Lobby {
 public:
  Lobby(core::Core& core, rooms::Rooms& rooms, rooms::Repository& repository);

  [[nodiscard]] core::Answer<> handle(core::Call& call, const proto::List& request);

 private:
  using Summaries = std::unordered_map<rooms::RoomCode, proto::RoomSummary>;

  void follow(rooms::Event event, const rooms::Room& room);
  [[nodiscard]] proto::Rooms list();
  [[nodiscard]] std::vector<const rooms::Room*> choose_loaded() const;
  void add_stored(proto::Rooms& listing);

  core::Core& core_;
  rooms::Repository& repository_;
  core::Topic topic_;
  std::unordered_map<rooms::RoomCode, const rooms::Room*> loaded_;  ///< The public rooms that are in memory.
  Summaries stored_;  ///< The others that were last listed. A room cannot change while it is out of memory.
};

}  // namespace kono::rooms
