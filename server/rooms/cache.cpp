#include "server/rooms/cache.hpp"

#include "server/rooms/queries.hpp"

namespace kono::rooms {

RoomCache::RoomCache(Context& context) : context_{context} {
  context.core.add(*this);
  presence_timer_.set(context.core.now() + kPresenceInterval);
}

Room* RoomCache::find(RoomCode code) {
  const auto found = rooms_.find(code);
  return found == rooms_.end() || found->second.is_lost() ? nullptr : &found->second;
}

Room* RoomCache::open(RoomCode code) {
  if (rooms_.contains(code)) return find(code);
  std::optional<RoomRecord> record = context_.read(code);
  if (!record) return nullptr;
  Room& room = rooms_.try_emplace(code, std::move(*record), context_).first->second;
  room.wake();
  return &room;
}

Room& RoomCache::create(const RoomSpec& spec) {
  secrets::Entropy& entropy = context_.core.entropy();
  RoomCode code = RoomCode::random(entropy);
  while (rooms_.contains(code) || has_room(context_.core.database(), code)) code = RoomCode::random(entropy);
  const Millis initial = spec.terms.clock ? spec.terms.clock->initial : Millis{};
  RoomRecord record{.code = code,
                    .salt = secrets::random_secret(entropy),
                    .creator = spec.creator,
                    .policy = spec.policy,
                    .clock = {initial, initial},
                    .current = {{.id = GameId::random(entropy),
                                 .room = code,
                                 .group = spec.group,
                                 .is_public = spec.is_public,
                                 .terms = spec.terms,
                                 .invited = spec.invited},
                                Game{spec.terms.variant, spec.terms.sharp ? draw_sharp_start(entropy) : spec.start}}};
  Room& room = rooms_.try_emplace(code, std::move(record), context_).first->second;
  room.open(spec.occupants);
  return room;
}

void RoomCache::tick_ended() {
  for (Room* room : context_.touched) {
    // Whoever is still in a lost room is sent away, and will come back to whatever is stored.
    while (room->is_lost() && !room->audience().visitors().empty()) {
      Visitor& visitor = *room->audience().visitors().back();
      room->exit(visitor);
      context_.core.disconnect(visitor.session.id);
    }
    room->end_tick();
    if (room->is_lost() || room->is_idle()) rooms_.erase(RoomCode{room->record().code});
  }
  context_.touched.clear();
}

/// Clients count down by themselves, so they must be told when time was not charged.
void RoomCache::uptime_resumed() {
  for (Room* room : where([](const Room& each) { return each.match().flag_falls_at().has_value(); }))
    room->send_state();
}

void RoomCache::renew_presence() {
  constexpr std::size_t kRoomsInStep = 64;
  if (renewing_.empty()) {
    for (const auto& [code, room] : rooms_) renewing_.push_back(code);
  }
  presence_timer_.set(context_.core.now() +
                      (renewing_.size() > kRoomsInStep ? core::kPauseBetweenSteps : kPresenceInterval));
  for (std::size_t count = 0; count < kRoomsInStep && !renewing_.empty(); ++count, renewing_.pop_back()) {
    if (Room* room = find(renewing_.back())) room->renew_presence();
  }
}

}  // namespace kono::rooms
