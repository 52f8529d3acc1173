#include "server/rooms/room.hpp"

#include <utility>

#include <fmt/format.h>

#include "common/sharp_starts.hpp"
#include "server/rooms/chat.hpp"
#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using core::earlier;
using proto::Status;

/// Spectators come and go in crowds, so their number is sent on a timer: telling all of each would be quadratic.
constexpr Millis kRecountDelay{900};
/// Long enough that reloading a page writes nothing.
constexpr Millis kParkingDelay{1000};
constexpr auto kPresenceLease = 6 * kPresenceInterval;
/// A rematch sends everyone `joined` at once. They have seen the chat, so they share this much of it between them.
constexpr std::size_t kRematchChatBytes = std::size_t{1} << 20;

}  // namespace

Position draw_sharp_start(Entropy& entropy) {
  return sharp_starts()[static_cast<std::size_t>(entropy() % sharp_starts().size())];
}

Room::Room(RoomRecord record, Context& context)
    : match_{std::move(record)},
      audience_{match_.record().parked ? match_.record().parked->mover_left_at : context.core.now()},
      context_{context},
      timer_{context.core.timers(), [this] { wake(); }},
      shown_{to_show()},
      reported_rev_{match_.record().rev},
      reported_status_{match_.status()} {}

void Room::fill_seat(Side side, Occupant occupant) {
  match_.sit(side, std::move(occupant), context_.core.date());
  save();
  note_progress();
}

void Room::rename(Side side, std::string name) {
  if (name == record().current.players[side]->name) return;
  match_.rename(side, std::move(name));
  tick_.changed = true;
  broadcast_state();
}

void Room::set_owner(Side side, std::optional<PlayerId> player) {
  std::string name = player ? context_.players.name_of(*player) : players::name_or_guest("");
  match_.set_owner(side, player);
  rename(side, std::move(name));
  save();
  note_progress();
}

void Room::set_invited(std::optional<PlayerId> player) {
  if (!player) end({std::nullopt, Reason::aborted});
  match_.set_invited(player);
  save();
  note_progress();
}

void Room::add_spare_token(Side side, const Digest& token) {
  match_.seat(side).spare_tokens.push_back(token);
  save();
}

void Room::enter(Visitor& visitor, Identity identity) {
  touch();
  visitor.room = this;
  visitor.identity = std::move(identity);
  audience_.add(visitor, match_);
  if (visitor.side) match_.release_clocks(now());
}

void Room::exit(Visitor& visitor) {
  touch();
  audience_.remove(visitor, now());
  visitor.room = nullptr;
}

void Room::greet(const Visitor& visitor) {
  renew_presence();
  if (to_show() == shown_) context_.core.outbox().post(visitor.session.id, encode_state());
  announce();
  publish(match_.pass_if_stuck());
}

void Room::announce() {
  if (to_show() != shown_) {
    broadcast_state();
  } else if (audience_.spectators() != shown_spectators_ && !recount_at_) {
    recount_at_ = now() + kRecountDelay;
  }
}

void Room::broadcast_state() {
  touch();
  audience_.send(context_.core.outbox(), encode_state());
  const Shown before = std::exchange(shown_, to_show());
  const bool recounted = std::exchange(shown_spectators_, audience_.spectators()) != audience_.spectators();
  tick_.showed_presence |= recounted || before.connected != shown_.connected || before.abandoned != shown_.abandoned;
  recount_at_.reset();
  if (before.connected != shown_.connected) context_.report(Event::presence_changed, *this);
}

Answer<> Room::act(Side side, const SeatRequest& request) {
  touch();
  return match_.apply(side, request, now(), is_abandoned()).map([&](Change change) { publish(change); });
}

void Room::end(Result result) {
  if (match_.status() != Status::over) publish(match_.finish(result, now()));
}

void Room::act_for_bot(const BotAnswer& answer) {
  bot_.note_answer();
  const auto side = match_.bot_side();
  if (!side) return;
  // The seat keeps the level that was chosen, which plays again as soon as it can. Its name tells what plays now.
  if (std::string name = bot_name(answer.level); name != record().current.players[*side]->name) {
    const char* const solver = answer.level == match_.bot(*side) ? "available again" : "not available";
    match_.rename(*side, name);
    publish(Change::room);
    (void)say({std::move(name), proto::role_of(side),
               fmt::format("This server's solver is {}, so I play on as {}.", solver, name_of(answer.level))});
  }
  // A refusal means that the game has moved on, and the bot is then asked afresh.
  if (!act(*side, answer.request)) bot_.schedule(match_, context_.core);
}

Answer<> Room::say(proto::ChatLine line, const std::optional<Digest>& key, std::optional<PlayerId> player) {
  return add_chat_line(context_, {record().code, std::move(line), key, player}).map([&](const auto& said) {
    if (said) audience_.send(context_.core.outbox(), context_.core.outbox().encode(*said, {}));
  });
}

void Room::wake() {
  touch();
  const auto is_due = [&](std::optional<Uptime> time) { return time && *time <= now(); };
  if (is_due(match_.flag_falls_at())) publish(match_.fall_flag());
  if (is_due(bot_.acts_at())) {
    if (const auto request = bot_.act(match_, context_.bots, audience_.player_address())) {
      (void)act(*match_.bot_side(), *request);
    }
  }
  if (is_due(recount_at_)) broadcast_state();
  if (is_due(park_at_)) park_clock();
  announce();
}

void Room::renew_presence() {
  if (match_.status() == Status::over) return;
  for (const Side side : kSides) {
    Uptime& seen_until = match_.seat(side).seen_until;
    if (!audience_.connected()[side] || seen_until > now() + 2 * kPresenceInterval) continue;
    seen_until = now() + kPresenceLease;
    save();
  }
}

void Room::touch() {
  if (!std::exchange(tick_.touched, true)) context_.touched.push_back(this);
}

bool Room::reload() {
  if (tick_.changed) {
    auto stored = context_.repository.load_room(record().code);
    if (!stored || !*stored) return false;
    const bool released = match_.clocks_released();
    match_ = Match{std::move(**stored)};
    if (released) match_.release_clocks(now());
    shown_.rev = reported_rev_ = record().rev;
    reported_status_ = match_.status();
    audience_.find_sides(match_);
    bot_.schedule(match_, context_.core);
  }
  // The outbox is gone, and with it any news of who came or went.
  if (tick_.showed_presence || match_.flag_falls_at()) broadcast_state();
  announce();
  return true;
}

void Room::end_tick() {
  tick_ = {};
  note_countdown(match_.flag_falls_at().has_value());
  const bool empty = audience_.visitors().empty();
  const auto clock = empty ? match_.clock_to_park(mover_left_at()) : std::nullopt;
  if (!clock || clock == record().parked) {
    park_at_.reset();
  } else if (!park_at_) {
    park_at_ = now() + kParkingDelay;
  }

  std::optional<Uptime> next = earlier(earlier(match_.flag_falls_at(), bot_.acts_at()), earlier(recount_at_, park_at_));
  if (!shown_.abandoned) next = earlier(next, abandoned_at());
  timer_.set(next);
}

Uptime Room::mover_left_at() const { return audience_.left_at(match_.game().position().turn()); }

std::optional<Uptime> Room::abandoned_at() const {
  if (audience_.connected()[match_.game().position().turn()]) return {};
  return match_.abandoned_at(mover_left_at());
}

bool Room::is_abandoned() const {
  const auto time = abandoned_at();
  return time && *time <= now();
}

core::Outbox::Payload Room::encode_state() {
  return context_.core.outbox().encode(state_of(match_, audience_, now(), is_abandoned()));
}

/// Stores, reports and sends a change, and then each pass that it forces.
void Room::publish(Change change) {
  for (; change != Change::none; change = match_.pass_if_stuck()) {
    if (change == Change::rematch) start_rematch();
    if (change == Change::ply) {
      context_.changes.plies.push_back({record().code, record().rev, match_.game().moves().back(), record().clock});
      context_.core.note_write();
      tick_.changed = true;
    } else {
      save();
    }
    note_progress();
    broadcast_state();
  }
  bot_.schedule(match_, context_.core);
}

/// Reports a change, and acts on a rise of `rev`.
void Room::note_progress() {
  if (std::exchange(reported_rev_, record().rev) == record().rev) return context_.report(Event::changed, *this);
  const bool was_playing = std::exchange(reported_status_, match_.status()) == Status::playing;
  if (match_.status() == Status::over) return context_.report(Event::game_ended, *this);

  // An absence counts from the start of one's own turn at the earliest.
  const Side mover = match_.game().position().turn();
  if (Uptime& seen_until = match_.seat(mover).seen_until; seen_until < now()) {
    seen_until = now() + kPresenceLease;
    save();
  }
  if (match_.restart_deadline(now())) save();
  if (!was_playing) context_.report(Event::game_started, *this);
  context_.report(Event::turn_changed, *this);
}

void Room::save() {
  touch();
  tick_.changed = true;
  if (std::exchange(tick_.saved_whole, true)) return;
  context_.changes.rooms.push_back(&record());
  context_.core.note_write();
}

void Room::start_rematch() {
  if (tick_.saved_whole)
    context_.core.require([&] { context_.repository.write_game(record().code, record().current); });
  context_.report(Event::changed, *this);  // The old game has lost its offer.
  Entropy& entropy = context_.core.entropy();
  // A sharp start is played once from each side.
  Position start = match_.game().start();
  while (record().sharp && record().rematches % 2 == 1 && start == match_.game().start())
    start = draw_sharp_start(entropy);
  match_.start_rematch(GameId::random(entropy), start, context_.core.date());
  audience_.find_sides(match_);
  if (audience_.visitors().empty()) return;

  auto chat = chat_history(context_, record().code).value_or(std::vector<proto::ChatLine>{});
  trim_chat(chat, kRematchChatBytes / audience_.visitors().size());
  core::Outbox& outbox = context_.core.outbox();
  for (const Visitor* visitor : audience_.visitors()) {
    outbox.post(visitor->session.id, outbox.encode(joined_for(*visitor, record(), chat), {}));
  }
}

void Room::note_countdown(bool counts_down) {
  if (std::exchange(counts_down_, counts_down) == counts_down) return;
  counts_down ? ++context_.counting_down : --context_.counting_down;
}

void Room::park_clock() {
  park_at_.reset();
  const auto clock = match_.clock_to_park(mover_left_at());
  if (!clock) return;
  match_.note_parked(*clock);
  context_.changes.parked.emplace_back(record().code, *clock);
  context_.core.note_write();
  tick_.changed = true;
}

}  // namespace kono::rooms
