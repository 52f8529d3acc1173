#include "server/clubs/no_shows.hpp"

#include <utility>

namespace kono::clubs {
namespace {

bool lacks_first_move(const rooms::Room& room) {
  return room.match().status() == proto::Status::playing && room.match().game().ply() < std::ssize(kSides);
}

}  // namespace

NoShows::NoShows(Context& context, std::function<void(rooms::Room&)> missed)
    : context_{context}, missed_{std::move(missed)} {
  rescan_.set(context.core.now());
}

void NoShows::note_turn(const rooms::Room& room) {
  if (lacks_first_move(room)) timer_of(room.record().code).set(context_.core.now() + kTimeForFirstMove);
}

void NoShows::tick_ended() {
  for (const RoomCode code : std::exchange(fired_, {})) {
    if (!timer_of(code).due()) timers_.erase(code);
  }
}

/// Gives a minute to each game that needs a timer and has none.
void NoShows::scan() {
  const core::Uptime in_a_minute = context_.core.now() + kTimeForFirstMove;
  const auto scanned = context_.core.attempt([&] {
    for (const RoomCode code : context_.repository.unopened_meetings()) {
      if (core::Timer& timer = timer_of(code); !timer.due()) timer.set(in_a_minute);
    }
    return Answer<>{};
  });
  if (!scanned) rescan_.set(in_a_minute);
}

core::Timer& NoShows::timer_of(RoomCode code) {
  return timers_.try_emplace(code, context_.core.timers(), [this, code] { check(code); }).first->second;
}

void NoShows::check(RoomCode code) {
  fired_.push_back(code);
  const auto room = context_.rooms.open(code);
  if (room && lacks_first_move(**room)) {
    missed_(**room);
  } else if (!room && room.error().code == proto::Code::unavailable) {
    timer_of(code).set(context_.core.now() + kTimeForFirstMove);
  } else {
    context_.repository.mark_opened(code);
  }
}

}  // namespace kono::clubs
