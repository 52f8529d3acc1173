// The minute that each player has for their first move in an event's game. It starts afresh after a restart.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "server/clubs/club.hpp"

namespace kono::clubs {

inline constexpr std::chrono::minutes kTimeForFirstMove{1};

class NoShows final : public core::Feature {
 public:
  /// `missed` is given a room whose side to move has let the minute pass, and must end its game.
  NoShows(Context& context, std::function<void(rooms::Room&)> missed);

  /// The turn has changed in an event's game.
  void note_turn(const rooms::Room& room);

 private:
  void reload() override { rescan_.set(context_.core.now()); }
  void tick_ended() override;

  void scan();
  core::Timer& timer_of(RoomCode code);
  void check(RoomCode code);

  Context& context_;
  std::function<void(rooms::Room&)> missed_;
  std::unordered_map<RoomCode, core::Timer> timers_;
  std::vector<RoomCode> fired_;  ///< In the present tick. A timer cannot be destroyed from its own callback.
  core::Timer rescan_{context_.core.timers(), [this] { scan(); }};
};

}  // namespace kono::clubs
