#include "server/rooms/hall.hpp"

#include <ranges>
#include <utility>

#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::rooms {
namespace {

using proto::Code;
using proto::refuse;

/// While a clock runs the hall asks to be woken this often, so a much longer silence means that the host slept.
constexpr Millis kPulse{500};
constexpr Millis kSleep = 3 * kPulse;
constexpr Millis kWriteRetry{1000};

Unexpected<proto::Error> unreadable() {
  return refuse(Code::unavailable, "The server cannot read its database. Its host will find the cause in the log.");
}

Unexpected<proto::Error> no_such_room() {
  return refuse(Code::no_such_room, "There is no such room. Check the code; an unused invite lasts seven days.");
}

Answer<Game> set_up(const proto::Create& request) {
  if (!request.position) return Game{request.variant};
  const auto start = parse_position(*request.position, request.variant);
  if (!start) return refuse(Code::bad_position, start.error());
  if (board_result(*start, request.variant)) {
    return refuse(Code::bad_position, Fault{"That position is already won.", Cause::already_won});
  }
  return Game{request.variant, *start};
}

Side choose_side(proto::SideChoice choice, Entropy& entropy) {
  if (choice == proto::SideChoice::random) return kSides[entropy() % kSides.size()];
  return choice == proto::SideChoice::black ? Side::black : Side::white;
}

}  // namespace

Hall::Hall(Storage& storage, Delivery& delivery, Bots& bots, Entropy& entropy, Instant start)
    : storage_{storage},
      delivery_{delivery},
      around_{entropy, bots, storage.uptime(), {.now = std::chrono::floor<std::chrono::seconds>(start.wall)}, {}},
      steady_{start.steady},
      tidy_at_{start.steady} {}

void Hall::advance(Instant instant) {
  around_.wall = instant.wall;
  around_.batch.now = std::chrono::floor<std::chrono::seconds>(instant.wall);
  pass_time(instant.steady - std::exchange(steady_, instant.steady));
  if (steady_ >= tidy_at_) tidy();
  while (!alarms_.empty() && alarms_.begin()->first <= around_.now) {
    Entry& entry = rooms_.at(alarms_.begin()->second);
    alarms_.erase(alarms_.begin());
    entry.alarm.reset();
    touch(entry).wake();
  }
  lobby_.wake();
}

Millis Hall::deadline() const {
  if (!can_write_) return tidy_at_;
  std::optional<Uptime> next = lobby_.deadline();
  if (!alarms_.empty()) next = earlier(next, alarms_.begin()->first);
  if (running_clocks_ > 0) next = earlier(next, around_.now + kPulse);
  return next ? std::min(tidy_at_, steady_ + (*next - around_.now)) : tidy_at_;
}

void Hall::connect(ClientId client, LinkBase links) {
  visitors_.emplace(client, std::make_unique<Visitor>(Visitor{client, std::move(links)}));
}

void Hall::disconnect(ClientId client) {
  const auto found = visitors_.find(client);
  if (found == visitors_.end()) return;
  move_to(*found->second, nullptr, {});
  lobby_.subscribe(client, false);
  visitors_.erase(found);
}

Answer<> Hall::handle(ClientId client, const proto::RequestId& id, const proto::Request& request) {
  Visitor& visitor = *visitors_.at(client);
  Answer<> answer;
  if (const auto* creation = std::get_if<proto::Create>(&request)) {
    answer = create(visitor, id, *creation);
  } else if (const auto* entry = std::get_if<proto::Join>(&request)) {
    answer = open(entry->room).and_then([&](Room* room) { return join(visitor, id, *room, *entry); });
  } else if (std::holds_alternative<proto::Leave>(request)) {
    move_to(visitor, nullptr, {});
    around_.outbox.post(client, proto::Left{}, id);
  } else if (const auto* list = std::get_if<proto::List>(&request)) {
    lobby_.subscribe(client, list->subscribe);
    around_.outbox.post(client, lobby_.list(), id);
  } else if (std::holds_alternative<proto::Ping>(request)) {
    around_.outbox.post(client, proto::Pong{}, id);
  } else {
    answer = serve_in_room(visitor, id, request);
    if (answer && !id.empty() && !std::holds_alternative<proto::Reseat>(request))
      around_.outbox.post(client, proto::Ok{}, id);
  }
  if (answer) askers_.push_back({client, id});
  return answer;
}

void Hall::send_error(ClientId client, const proto::RequestId& id, const proto::Error& error) {
  ++errors_sent_[static_cast<std::size_t>(error.code)];
  around_.outbox.post(client, error, id);
  askers_.push_back({client, id});
}

void Hall::handle_bot(RoomCode code, const proto::Request& request) {
  if (const auto found = rooms_.find(code); found != rooms_.end()) touch(found->second).act_for_bot(request);
}

void Hall::flush() {
  if (!around_.batch.empty()) {
    if (storage_.commit(around_.batch)) {
      if (!std::exchange(can_write_, true)) resend_clocks();
    } else {
      recover();
    }
    around_.batch.clear();
  }
  around_.outbox.deliver(delivery_);
  for (Entry* entry : touched_) settle(*entry);
  touched_.clear();
  displaced_.clear();
  askers_.clear();
}

void Hall::close() {
  flush();
  // Failing here only makes absences count a little more slowly.
  (void)storage_.tidy(around_.now, around_.batch.now - kInviteLifetime);
}

Answer<proto::RoomSummary> Hall::find_room(std::string_view code) {
  auto summary = open(code).map([](const Room* room) { return room->summary(); });
  flush();
  return summary;
}

Answer<GameRecord> Hall::find_game(std::string_view id) {
  if (const auto parsed = GameId::parse(id)) {
    auto game = storage_.load_game(*parsed);
    if (!game) return unreadable();
    if (*game) return std::move(**game);
  }
  return refuse(Code::no_such_game, "There is no such game. Check the link.");
}

Answer<> Hall::create(Visitor& visitor, const proto::RequestId& id, const proto::Create& request) {
  const proto::Join entry{.name = request.name, .key = request.key};
  const auto creator = request.key ? std::optional{digest_of(*request.key)} : std::nullopt;
  if (creator) {
    const auto earlier_room = open_by_creator(*creator);
    if (!earlier_room) return Unexpected<proto::Error>{earlier_room.error()};
    if (*earlier_room != nullptr) return join(visitor, id, **earlier_room, entry);
  }

  auto game = set_up(request);
  if (!game) return Unexpected<proto::Error>{game.error()};
  if (const auto obstacle = request.bot ? around_.bots.obstacle(*request.bot, request.variant) : std::nullopt) {
    return Unexpected<proto::Error>{*obstacle};
  }
  const auto code = unused_code();
  if (!code) return Unexpected<proto::Error>{code.error()};

  const Millis initial = request.clock ? request.clock->initial : Millis{};
  Room& room = keep({.code = *code,
                     .is_public = request.is_public,
                     .time_control = request.clock,
                     .salt = secrets::random_secret(around_.entropy),
                     .creator = creator,
                     .clock = {initial, initial},
                     .current = {.id = GameId::random(around_.entropy), .game = std::move(*game)}});
  const Side side = choose_side(request.side, around_.entropy);
  if (request.bot) room.seat_bot(opponent(side), *request.bot);
  return join(visitor, id, room, entry, side);
}

Answer<> Hall::join(Visitor& visitor, const proto::RequestId& id, Room& room, const proto::Join& request,
                    std::optional<Side> preferred) {
  return room.admit(request, preferred).map([&](Pass pass) {
    move_to(visitor, &room, std::move(pass));
    room.greet(visitor, id);
  });
}

Answer<> Hall::serve_in_room(Visitor& visitor, const proto::RequestId& id, const proto::Request& request) {
  if (visitor.room == nullptr) return refuse(Code::not_a_player, "You are in no room. Create or join one first.");
  Room& room = touch(*visitor.room);
  if (const auto* say = std::get_if<proto::Say>(&request)) {
    room.say(visitor, *say);
    return {};
  }
  if (!visitor.side) return refuse(Code::not_a_player, "You are watching this game, not playing it.");
  if (std::holds_alternative<proto::Reseat>(request)) {
    return room.reseat_opponent(*visitor.side, visitor.links).map([&](const proto::SeatLink& link) {
      around_.outbox.post(visitor.id, link, id);
    });
  }
  return room.act(*visitor.side, request);
}

void Hall::move_to(Visitor& visitor, Room* room, Pass pass) {
  Room* const previous = visitor.room;
  displaced_.push_back({visitor.id, previous, visitor.pass});
  if (previous != nullptr) {
    touch(*previous).exit(visitor);
    if (previous != room) previous->announce();
  }
  if (room != nullptr) room->enter(visitor, std::move(pass));
}

Answer<Room*> Hall::open(std::string_view code) {
  const auto parsed = RoomCode::parse(trim(code));
  if (!parsed) return no_such_room();
  if (const auto found = rooms_.find(*parsed); found != rooms_.end()) return &touch(found->second);
  auto record = storage_.load_room(*parsed);
  if (!record) return unreadable();
  if (!*record) return no_such_room();
  return &keep(std::move(**record));
}

/// Null if this key has made no room.
Answer<Room*> Hall::open_by_creator(const Digest& creator) {
  for (const RoomRecord* unsaved : around_.batch.rooms) {
    if (unsaved->creator == creator) return open(unsaved->code.text());
  }
  const auto code = storage_.find_creator(creator);
  if (!code) return unreadable();
  return *code ? open((*code)->text()) : nullptr;
}

Answer<RoomCode> Hall::unused_code() {
  for (;;) {
    const RoomCode code = RoomCode::random(around_.entropy);
    const auto stored = storage_.load_room(code);
    if (!stored) return unreadable();
    if (!*stored && !rooms_.contains(code)) return code;
  }
}

Room& Hall::keep(RoomRecord&& record) {
  const RoomCode code = record.code;
  Entry& entry = rooms_.try_emplace(code, std::move(record), around_).first->second;
  lobby_.add(entry);
  return touch(entry);
}

Room& Hall::touch(Room& room) {
  auto& entry = static_cast<Entry&>(room);
  if (!std::exchange(entry.touched, true)) touched_.push_back(&entry);
  return room;
}

void Hall::pass_time(Millis elapsed) {
  if (!can_write_) return;
  if (running_clocks_ > 0 && elapsed > kSleep) {
    resend_clocks();
  } else {
    around_.now += elapsed;
  }
}

/// Hourly; or, while writing fails, often, to find out when it works again.
void Hall::tidy() {
  const bool could_write = can_write_;
  can_write_ = storage_.tidy(around_.now, around_.batch.now - kInviteLifetime).has_value();
  tidy_at_ = steady_ + (can_write_ ? Millis{kPresenceInterval} : kWriteRetry);
  if (!can_write_) return;
  if (!could_write) resend_clocks();
  for (auto& [code, entry] : rooms_) touch(entry).renew_presence();
}

/// Clients count down by themselves, so they must be told when time was not charged.
void Hall::resend_clocks() {
  for (auto& [code, entry] : rooms_) {
    if (entry.clock_runs()) touch(entry).broadcast_state();
  }
}

/// Makes memory agree with the disk again after a failed commit, as if the turn's requests had never come.
void Hall::recover() {
  can_write_ = false;
  tidy_at_ = std::min(tidy_at_, steady_ + kWriteRetry);
  around_.outbox.clear();
  lobby_.note_change();
  const proto::Error error{Code::unavailable,
                           "The server cannot save just now; its disk may be full. Nothing is lost: try again soon."};
  for (const Asker& asker : std::exchange(askers_, {})) send_error(asker.client, asker.id, error);

  for (Displacement& step : std::views::reverse(displaced_)) {
    const auto found = visitors_.find(step.client);
    if (found == visitors_.end()) continue;
    Visitor& visitor = *found->second;
    if (visitor.room != nullptr) visitor.room->exit(visitor);
    if (step.room != nullptr) step.room->enter(visitor, std::move(step.pass));
  }

  std::erase_if(touched_, [&](Entry* entry) {
    Room& room = *entry;
    if (room.changed()) {
      auto stored = storage_.load_room(room.record().code);
      if (!stored || !*stored) {
        forget(*entry);
        return true;
      }
      room.reload(std::move(**stored));
    }
    if (room.presence_changed() || room.clock_runs()) room.broadcast_state();
    return false;
  });
}

/// Sets a room's alarm, or lets it leave memory if nothing can happen in it.
void Hall::settle(Entry& room) {
  if (room.record().is_public && (room.needs_saving() || room.presence_changed())) lobby_.note_change();
  room.end_turn();
  room.touched = false;
  running_clocks_ -= std::exchange(room.counted_as_running, room.clock_runs()) ? 1 : 0;
  running_clocks_ += room.counted_as_running ? 1 : 0;

  const std::optional<Uptime> alarm = room.deadline();
  if (alarm != room.alarm) {
    if (room.alarm) alarms_.erase({*room.alarm, room.record().code});
    if (alarm) alarms_.emplace(*alarm, room.record().code);
    room.alarm = alarm;
  }
  if (!alarm && room.audience().empty()) forget(room);
}

/// Anyone still in the room is cut off, and will come back to whatever is stored.
void Hall::forget(Entry& room) {
  while (!room.audience().empty()) {
    Visitor& visitor = *room.audience().back();
    room.exit(visitor);
    delivery_.hang_up(visitor.id);
  }
  const RoomCode code = room.record().code;
  if (room.alarm) alarms_.erase({*room.alarm, code});
  running_clocks_ -= room.counted_as_running ? 1 : 0;
  lobby_.remove(room);
  rooms_.erase(code);
}

}  // namespace kono::rooms
