// The list of public rooms.
#pragma once

#include <vector>

#include "server/core/topic.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::rooms {

class Lobby final : private core::Feature {
 public:
  Lobby(core::Core& core, players::Players& players, Rooms& rooms);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::List& request);

 private:
  void session_closed(const core::Session& session) override { topic_.remove(session); }

  void forget_stored();
  [[nodiscard]] proto::Rooms list();
  [[nodiscard]] std::vector<Room*> choose_loaded();
  [[nodiscard]] const std::vector<proto::RoomSummary>& stored();

  core::Core& core_;
  Rooms& rooms_;
  core::Topic topic_;
  /// The rooms that are listed with nobody in them. A move does not change these, so they outlast most updates.
  std::vector<proto::RoomSummary> stored_;
  Uptime stored_until_;
};

}  // namespace kono::rooms
