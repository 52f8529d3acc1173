// The rooms that are in memory: those with someone in them, or with something about to happen.
#pragma once

#include <unordered_map>
#include <vector>

#include "server/rooms/room.hpp"

namespace kono::rooms {

/// All that a new room is made from.
struct RoomSpec {
  proto::Terms terms;
  Position start;  ///< A sharp one is drawn in its place if the terms ask for that.
  Policy policy;
  BySide<Occupant> occupants;
  bool is_public = false;
  std::optional<GroupId> group;
  std::optional<PlayerId> invited;
  std::optional<Digest> creator;  ///< This lets a repeated request find the room again.
};

/// A room that it gives out stays valid until the end of the tick.
class RoomCache final : private core::Feature {
 public:
  explicit RoomCache(Context& context);

  [[nodiscard]] std::size_t size() const { return rooms_.size(); }
  /// Null if the room is not in memory.
  [[nodiscard]] Room* find(RoomCode code);
  /// Null if there is no such room.
  [[nodiscard]] Room* open(RoomCode code);
  [[nodiscard]] Room& create(const RoomSpec& spec);

  /// The rooms in memory that match. They are gathered first, since changing one may make a listener load another.
  [[nodiscard]] std::vector<Room*> where(std::predicate<const Room&> auto matches) {
    std::vector<Room*> found;
    for (auto& [code, room] : rooms_) {
      if (!room.is_lost() && matches(room)) found.push_back(&room);
    }
    return found;
  }

 private:
  void tick_ended() override;
  [[nodiscard]] bool needs_sleep_detection() const override { return context_.counting_down > 0; }
  void uptime_resumed() override;
  void renew_presence();

  Context& context_;
  std::unordered_map<RoomCode, Room> rooms_;
  std::vector<RoomCode> renewing_;  ///< The rest of this hour's round.
  core::Timer presence_timer_{context_.core.timers(), [this] { renew_presence(); }};
};

}  // namespace kono::rooms
