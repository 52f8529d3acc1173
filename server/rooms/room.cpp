#include "server/rooms/room.hpp"

#include <utility>

#include "common/sharp_starts.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using core::earlier;
using proto::Status;

/// Spectators come and go in crowds, so their number is sent on a timer: telling all of each would be quadratic.
constexpr Millis kRecountDelay{900};
/// This is long enough that reloading a page writes nothing.
constexpr Millis kParkingDelay{1000};
constexpr auto kPresenceLease = 6 * kPresenceInterval;
/// A rematch sends everyone `joined` at once. They have seen the chat, so they share this much of it between them.
constexpr std::size_t kRematchChatBytes = std::size_t{1} << 20;

/// Drops the oldest lines until the rest take no more than so many bytes.
void trim_chat(std::vector<proto::ChatLine>& lines, std::size_t bytes) {
  std::size_t total = 0;
  const auto too_old = std::find_if(lines.rbegin(), lines.rend(), [&](const proto::ChatLine& line) {
    return (total += chat::bytes_of(line.text)) > bytes;
  });
  lines.erase(lines.begin(), too_old.base());
}

}  // namespace

Position draw_sharp_start(secrets::Entropy& entropy) {
  return sharp_starts()[static_cast<std::size_t>(entropy() % sharp_starts().size())];
}

std::optional<RoomRecord> Context::read(RoomCode code) {
  std::optional<RoomRecord> room = journal.read(code);
  if (!room) return {};
  if (room->parked && room->parked->run != run) room->parked.reset();
  if (const auto limit = time_for_turn(*room)) {
    room->due = turn_deadlines.get(code.text());
    // The time for a first move starts afresh after a restart, since it is too short to find the server again.
    if (!room->current.terms.per_move) room->due = std::max(room->due.value_or(Uptime{}), run_began + *limit);
  }
  return room;
}

Room::Room(RoomRecord record, Context& context)
    : match_{std::move(record)},
      audience_{match_.record().parked ? match_.record().parked->mover_left_at : context.core.now()},
      context_{context},
      timer_{context.core.timers(), [this] { wake(); }},
      shown_{to_show()},
      stored_rev_{match_.record().rev},
      stored_status_{match_.status()} {}

void Room::open(const BySide<Occupant>& occupants) {
  touch();
  for (const Side side : kSides) match_.sit(side, occupants[side], context_.core.date());
  read_names(database(), match_.header());
  store(Change::room);
  if (current().invited) context_.events.raise(Invited{*this});
}

void Room::seat(Side side, Occupant occupant) {
  touch();
  const bool was_taken = !current().occupants[side].is_empty();
  if (was_taken) delete_tokens(database(), record().code, match_.across_rematches(side));
  for (const Visitor* visitor : audience_.visitors()) {
    if (visitor->side == side) context_.core.disconnect(visitor->session.id);
  }
  tick_.changed = true;
  match_.sit(side, std::move(occupant), context_.core.date());
  read_names(database(), match_.header());
  shown_.rev = -1;  // The next state is news, even if it has the same rev.
  store(Change::room, side);
  if (was_taken && current().occupants[side].player) context_.events.raise(SeatTransferred{*this, side});
}

void Room::adopt(Side side, PlayerId player) {
  touch();
  adopt_earlier_games(database(), record().code, side, player);
  chat::give_seats_lines(database(), channel().id, match_.across_rematches(side), player);
  match_.header().occupants[side] = {.player = player};
  save();
  context_.players.events().raise(players::Renamed{player});
  context_.events.raise(SeatTransferred{*this, side});
}

void Room::leave_group() {
  match_.header().group.reset();
  save();
  read_names(database(), match_.header());
}

void Room::refresh_players() {
  touch();
  const RoomRecord stored = db::value_or_damage(context_.journal.read(record().code));
  tick_.changed = true;
  match_.header().invited = stored.current.invited;
  const auto before = std::exchange(match_.header().occupants, stored.current.occupants);
  if (before == current().occupants) return;
  context_.events.raise(RoomChanged{*this});
  if (std::ranges::any_of(kSides, [&](Side side) { return before[side].name() != current().occupants[side].name(); }))
    send_state();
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

void Room::send_first_state(const Visitor& visitor) {
  renew_presence();
  if (to_show() == shown_) context_.core.outbox().post(visitor.session.id, encode_state());
  send_state_if_changed();
  carry_out(match_.pass_if_stuck());
}

void Room::send_state_if_changed() {
  if (to_show() != shown_) {
    send_state();
  } else if (audience_.spectators() != shown_spectators_ && !recount_at_) {
    recount_at_ = now() + kRecountDelay;
  }
}

void Room::send_state() {
  touch();
  audience_.send(context_.core.outbox(), encode_state());
  const Shown before = std::exchange(shown_, to_show());
  const bool recounted = std::exchange(shown_spectators_, audience_.spectators()) != audience_.spectators();
  tick_.showed_presence |= recounted || before.connected != shown_.connected || before.abandoned != shown_.abandoned;
  recount_at_.reset();
  if (before.connected != shown_.connected) context_.events.raise(PresenceChanged{*this});
}

std::vector<proto::ChatLine> Room::chat_history() {
  const chat::Channel own = channel();
  std::vector<proto::ChatLine> lines;
  for (const chat::Line& line : context_.chat.lines(own))
    lines.push_back(view_of(line, context_.chat.author_of(line, own)));
  return lines;
}

proto::Joined Room::joined_for(const core::Session& session, const std::optional<Hold>& hold,
                               std::vector<proto::ChatLine> chat) {
  const GameRecord& game = current();
  return {.room = std::string{record().code.text()},
          .invite = invite_link(record().code, session.links),
          .reach = session.links.reach,
          .side = hold ? proto::role_of(match_.across_rematches(hold->first_side)) : proto::Role::spectator,
          .token = hold ? std::optional{hold->token} : std::nullopt,
          .start = game.game.start(),
          .terms = game.terms,
          .moves = {game.game.moves().begin(), game.game.moves().end()},
          .chat = std::move(chat),
          .is_public = game.is_public,
          .club_id = secrets::text_of(game.group),
          .in_event = record().policy.is_final,
          .invited = game.invited ? std::optional{context_.players.name_of(*game.invited, game.group)} : std::nullopt,
          .chat_off = chat::is_muted(database(), game.group)};
}

Answer<> Room::act(Side side, const SeatRequest& request) {
  touch();
  return match_.apply(side, request, now(), is_abandoned()).map([&](Change change) { carry_out(change, side); });
}

void Room::act_for_bot(const BotAnswer& answer) {
  touch();
  bot_.note_answer();
  const auto side = match_.bot_side();
  if (!side) return;
  // The seat keeps the level that was chosen, which plays again as soon as it can.
  Occupant& bot = match_.header().occupants[*side];
  const auto stand_in = answer.level == bot.bot ? std::nullopt : std::optional{answer.level};
  if (std::exchange(bot.plays_as, stand_in) != stand_in) {
    carry_out(Change::room);
    say({.guest = bot.name(),
         .role = proto::role_of(side),
         .text = fmt::format("This server's solver is {}, so I play on as {}.",
                             stand_in ? "not available" : "available again", name_of(answer.level)),
         .news = stand_in ? proto::News::solver_lost : proto::News::solver_back});
  }
  // A refusal means that the game has moved on, and the bot is then asked afresh.
  if (!act(*side, answer.request)) return bot_.schedule(match_, context_.core);
  if (answer.offers_draw) (void)act(*side, proto::Propose{proto::OfferKind::draw, std::nullopt, false, true});
}

void Room::end(Result result, std::optional<proto::Abort> abort) {
  touch();
  carry_out(match_.status() == Status::over ? match_.withdraw_offer() : match_.finish(result, now(), abort));
}

void Room::say(chat::Line line) {
  if (const auto said = context_.chat.add(channel(), std::move(line)))
    send(view_of(*said, context_.chat.author_of(*said, channel())));
}

void Room::wake() {
  touch();
  const auto is_deleted = [&](Side side) {
    return current().occupants[side].player && !current().occupants[side].owner();
  };
  if (!current().result && std::ranges::any_of(kSides, is_deleted)) end({std::nullopt, Reason::aborted});
  const auto is_due = [&](std::optional<Uptime> time) { return time && *time <= now(); };
  if (is_due(match_.flag_falls_at())) carry_out(match_.fall_flag());
  if (is_due(bot_.acts_at())) {
    if (const auto request = bot_.act(match_, context_.bots, audience_.player_address()))
      (void)act(*match_.bot_side(), *request);
  }
  if (is_due(recount_at_)) send_state();
  if (is_due(park_at_)) {
    park_at_.reset();
    match_.park(clock_to_park());
    save();
  }
  send_state_if_changed();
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

void Room::save() {
  touch();
  tick_.changed = true;
  match_.note_activity(context_.core.date(), record().rev != stored_rev_);
  write_room(database(), record());
  const std::string_view code = record().code.text();
  if (current().terms.clock || current().terms.per_move || record().policy.first_move) {
    context_.turn_deadlines.set(code, record().parked ? match_.flag_falls_at() : record().due);
  }
  if (!current().is_full()) {
    context_.invite_deadlines.set(code, record().active + kInviteLifetime);
  } else if (stored_status_ == Status::waiting) {
    context_.invite_deadlines.set(code, std::nullopt);
  }
}

void Room::remove() {
  end({std::nullopt, Reason::aborted});  // An event then lets the pair meet again, for example.
  const std::string code{record().code.text()};
  tick_.changed = lost_ = true;
  delete_room(database(), record().code);
  chat::delete_channel(database(), code);
  context_.turn_deadlines.set(code, std::nullopt);
  context_.invite_deadlines.set(code, std::nullopt);
  context_.events.raise(RoomDeleted{*this});
}

void Room::touch() {
  if (std::exchange(tick_.touched, true)) return;
  context_.touched.push_back(this);
  context_.core.on_failure([this] { reload(); });
}

void Room::end_tick() {
  tick_ = {};
  note_countdown(match_.flag_falls_at().has_value());
  const auto clock = clock_to_park();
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

std::optional<ParkedClock> Room::clock_to_park() const {
  return audience_.visitors().empty() ? match_.clock_to_park(context_.run, mover_left_at()) : std::nullopt;
}

core::Outbox::Payload Room::encode_state() {
  return context_.core.outbox().encode(state_of(match_, audience_, now(), is_abandoned()));
}

/// Stores and sends a change, and then each pass that it forces.
void Room::carry_out(Change change, std::optional<Side> by) {
  for (; change != Change::none; change = match_.pass_if_stuck(), by.reset()) {
    if (change == Change::rematch) {
      start_rematch();
      by = opponent(*by);
    }
    store(change, by);
    send_state();
  }
  bot_.schedule(match_, context_.core);
}

/// Stores a change, and raises its events.
void Room::store(Change change, std::optional<Side> by) {
  tick_.changed = true;
  const bool has_moved_on = record().rev != stored_rev_;
  bool needs_saving = change != Change::ply;
  if (has_moved_on && match_.status() == Status::playing) {
    // An absence counts from the start of one's own turn at the earliest.
    if (Uptime& seen_until = match_.seat(match_.game().position().turn()).seen_until; seen_until < now()) {
      seen_until = now() + kPresenceLease;
      needs_saving = true;
    }
    needs_saving |= match_.restart_deadline(now());
  }
  needs_saving ? save()
               : context_.journal.add({record().code, record().rev, match_.game().moves().back(), record().clock});
  stored_rev_ = record().rev;
  const bool was_playing = std::exchange(stored_status_, match_.status()) == Status::playing;

  const Events& events = context_.events;
  if (change == Change::offer) events.raise(OfferMade{*this});
  if (has_moved_on && match_.status() == Status::over) {
    events.raise(GameEnded{*this, by});
  } else if (has_moved_on) {
    was_playing ? events.raise(TurnChanged{*this, by}) : events.raise(GameStarted{*this, by});
  }
  events.raise(RoomChanged{*this});
}

void Room::start_rematch() {
  store(match_.withdraw_offer());
  secrets::Entropy& entropy = context_.core.entropy();
  match_.start_rematch(GameId::random(entropy), context_.core.date(), [&] { return draw_sharp_start(entropy); });
  audience_.find_sides(match_);
  if (audience_.visitors().empty()) return;
  std::vector<proto::ChatLine> chat = chat_history();
  trim_chat(chat, kRematchChatBytes / audience_.visitors().size());
  for (const Visitor* visitor : audience_.visitors())
    context_.core.outbox().post(visitor->session.id, joined_for(visitor->session, visitor->identity.hold, chat));
}

/// Goes back to what is stored, after a commit has failed.
void Room::reload() {
  if (tick_.changed) {
    lost_ = true;
    std::optional<RoomRecord> stored = context_.read(record().code);
    if (!stored) return;
    lost_ = false;
    const bool released = match_.clocks_released();
    match_ = Match{std::move(*stored)};
    if (released) match_.release_clocks(now());
    shown_.rev = stored_rev_ = record().rev;
    stored_status_ = match_.status();
    audience_.find_sides(match_);
    bot_.schedule(match_, context_.core);
  }
  // The outbox is gone, and with it any news of who came or went.
  if (tick_.showed_presence || match_.flag_falls_at()) send_state();
  send_state_if_changed();
}

void Room::note_countdown(bool counts_down) {
  if (std::exchange(counts_down_, counts_down) == counts_down) return;
  counts_down ? ++context_.counting_down : --context_.counting_down;
}

}  // namespace kono::rooms
