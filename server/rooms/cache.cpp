#include "server/rooms/cache.hpp"

#include <utility>

#include "server/rooms/seating.hpp"

namespace kono::rooms {
namespace {

constexpr std::size_t kFlagsPerTick = 16;
/// Between the steps of a long chore, so that games get most of the time.
constexpr Millis kChorePause{20};
constexpr std::chrono::minutes kRetryInterval{1};

}  // namespace

RoomCache::RoomCache(Context& context)
    : context_{context},
      flag_timer_{context.core.timers(), [this] { check_stored_flags(); }},
      hourly_timer_{context.core.timers(), [this] { run_hourly(); }},
      sweep_timer_{context.core.timers(), [this] { sweep_invites(); }} {
  hourly_timer_.set(context.core.now());
}

Room* RoomCache::find(RoomCode code) {
  const auto found = rooms_.find(code);
  return found == rooms_.end() ? nullptr : &found->second;
}

Answer<Room*> RoomCache::open(RoomCode code) {
  if (Room* room = find(code)) return room;
  return readable(context_.repository.load_room(code)).map([&](std::optional<RoomRecord> record) {
    return record ? &load(std::move(*record)) : nullptr;
  });
}

Answer<Room*> RoomCache::open_by_creator(const Digest& creator) {
  for (const RoomRecord* unsaved : context_.changes.rooms) {
    if (unsaved->creator == creator) return find(unsaved->code);
  }
  return readable(context_.repository.find_creator(creator)).and_then([&](std::optional<RoomCode> code) {
    return code ? open(*code) : nullptr;
  });
}

Answer<Room*> RoomCache::create(RoomSpec spec) {
  return unused_code().map([&](RoomCode code) {
    secrets::Entropy& entropy = context_.core.entropy();
    const Millis initial = spec.time_control ? spec.time_control->initial : Millis{};
    if (spec.sharp) spec.game = Game{spec.game.variant(), draw_sharp_start(entropy)};
    Room& room = load({.code = code,
                       .is_public = spec.is_public,
                       .time_control = spec.time_control,
                       .salt = secrets::random_secret(entropy),
                       .creator = spec.creator,
                       .clock = {initial, initial},
                       .current = {.id = GameId::random(entropy), .game = std::move(spec.game)},
                       .per_move = spec.per_move,
                       .sharp = spec.sharp,
                       .club = spec.club,
                       .in_event = spec.in_event,
                       .invited = spec.invited});
    for (const Side side : kSides) {
      const auto& seat = spec.seats[side];
      if (!seat) continue;
      const auto token = seat->key ? std::optional{digest_of(token_for_key(room.record(), *seat->key))} : std::nullopt;
      room.fill_seat(side, {seat->entrant, token, seat->player});
    }
    room.save();
    return &room;
  });
}

void RoomCache::remove(Room& room) {
  room.touch();
  context_.changes.deleted.push_back(room.record().code);
  context_.core.note_write();
  context_.report(Event::deleted, room);
}

void RoomCache::write() { context_.repository.write(context_.changes, context_.core.date()); }

void RoomCache::committed() {
  context_.repository.committed(context_.changes, context_.core.date());
  for (const auto& [code, clock] : context_.changes.parked) {
    flag_timer_.set(core::earlier(flag_timer_.due(), clock.flag_falls_at));
  }
  for (const RoomRecord* room : context_.changes.rooms) flag_timer_.set(core::earlier(flag_timer_.due(), room->due));
  for (const RoomCode code : context_.changes.deleted) {
    Room* const room = find(code);
    std::erase(context_.touched, room);
    unload(*room);
  }
  context_.changes.clear();
}

void RoomCache::reload() {
  if (!context_.changes.unparked.empty()) flag_timer_.set(context_.core.now() + kRetryInterval);
  context_.changes.clear();
  std::erase_if(context_.touched, [&](Room* room) {
    if (room->reload()) return false;
    unload(*room);
    return true;
  });
}

void RoomCache::tick_ended() {
  for (Room* room : context_.touched) {
    room->end_tick();
    if (room->is_idle()) unload(*room);
  }
  context_.touched.clear();
}

/// Clients count down by themselves, so they must be told when time was not charged.
void RoomCache::uptime_resumed() {
  for_each([](Room& room) {
    if (room.match().flag_falls_at()) room.broadcast_state();
  });
}

Answer<RoomCode> RoomCache::unused_code() {
  for (;;) {
    const RoomCode code = RoomCode::random(context_.core.entropy());
    const auto stored = readable(context_.repository.load_room(code));
    if (!stored) return Unexpected<proto::Error>{stored.error()};
    if (!*stored && !rooms_.contains(code)) return code;
  }
}

Room& RoomCache::load(RoomRecord&& record) {
  const RoomCode code = record.code;
  Room& room = rooms_.try_emplace(code, std::move(record), context_).first->second;
  context_.report(Event::loaded, room);
  room.wake();
  return room;
}

/// Anyone still in the room is sent away, and will come back to whatever is stored.
void RoomCache::unload(Room& room) {
  while (!room.audience().visitors().empty()) {
    Visitor& visitor = *room.audience().visitors().back();
    room.exit(visitor);
    context_.core.disconnect(visitor.session.id);
  }
  context_.report(Event::unloaded, room);
  rooms_.erase(RoomCode{room.record().code});
}

/// Loading a room is enough to make its flag fall. If that fails, a parked clock stands until a player returns.
void RoomCache::check_stored_flags() {
  const Uptime now = context_.core.now();
  const std::size_t limit = kFlagsPerTick + unreadable_.size();
  const auto flags = context_.repository.next_flags(limit);
  if (!flags) return flag_timer_.set(now + kRetryInterval);
  for (const auto& [code, falls_at] : *flags) {
    if (falls_at > now) return flag_timer_.set(falls_at);
    if (unreadable_.contains(code)) continue;
    if (!open(code)) unreadable_.insert(code);
    context_.changes.unparked.push_back(code);
    context_.core.note_write();
  }
  if (flags->size() == limit) flag_timer_.set(now + kChorePause);
}

void RoomCache::run_hourly() {
  const Uptime now = context_.core.now();
  hourly_timer_.set(now + kPresenceInterval);
  for_each([](Room& room) { room.renew_presence(); });
  sweep_timer_.set(now);
  unreadable_.clear();
  flag_timer_.set(now);
}

void RoomCache::sweep_invites() {
  if (context_.repository.delete_unused(context_.core.date() - kInviteLifetime)) {
    sweep_timer_.set(context_.core.now() + kChorePause);
  }
}

}  // namespace kono::rooms
