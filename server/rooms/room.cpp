#include "server/rooms/room.hpp"

#include <utility>

#include <fmt/core.h>

namespace kono::rooms {
namespace {

using proto::Code;
using proto::refuse;
using proto::Status;

/// Spectators come and go in crowds, so their number is sent on a timer: telling all of each would be quadratic.
constexpr Millis kRecountDelay{900};
constexpr Millis kShortestBotPause{300};
constexpr Millis kLongestBotPause{550};
constexpr auto kPresenceLease = 6 * kPresenceInterval;

std::string bot_name(BotLevel level) { return fmt::format("Computer ({})", name_of(level)); }

}  // namespace

Room::Room(RoomRecord record, Surroundings& around)
    : match_{std::move(record)}, around_{around}, left_at_{around.now, around.now}, shown_rev_{match_.record().rev} {
  shown_presence_ = presence();
}

proto::RoomSummary Room::summary() const {
  const bool playing = match_.status() == Status::playing;
  return {.room = std::string{record().code.text()},
          .status = match_.status(),
          .variant = match_.game().variant(),
          .players = players(),
          .time_control = record().time_control,
          .turn = playing ? std::optional{match_.game().position().turn()} : std::nullopt,
          .start = match_.game().start() == Position{} ? std::nullopt : std::optional{match_.game().start()}};
}

Answer<Pass> Room::admit(const proto::Join& request, std::optional<Side> preferred) {
  const std::string name = request.name.empty() ? "Guest" : request.name;
  if (request.token) {
    if (match_.seat_of(digest_of(*request.token))) return Pass{name, request.token};
    return refuse(Code::bad_token, "That link is not for a seat in this room. Ask your opponent for a new one.");
  }
  if (!request.watch) {
    std::string token =
        request.key ? secrets::derive_secret(record().salt, *request.key) : secrets::random_secret(around_.entropy);
    const Digest digest = digest_of(token);
    if (!match_.seat_of(digest) && match_.status() == Status::waiting) {
      const Side side = preferred.value_or(record().current.players.black ? Side::white : Side::black);
      match_.sit(side, {name, std::nullopt}, digest, around_.batch.now);
      save();
    }
    if (match_.seat_of(digest)) return Pass{name, std::move(token)};
  }
  if (spectators() >= kMaxSpectators) return refuse(Code::room_full, "This room has all the spectators it can take.");
  return Pass{name, std::nullopt};
}

void Room::seat_bot(Side side, BotLevel level) {
  match_.sit(side, {bot_name(level), level}, std::nullopt, around_.batch.now);
  save();
}

void Room::enter(Visitor& visitor, Pass pass) {
  visitor.room = this;
  visitor.slot = audience_.size();
  visitor.side = pass.token ? match_.seat_of(digest_of(*pass.token)) : std::nullopt;
  visitor.pass = std::move(pass);
  audience_.push_back(&visitor);
  if (visitor.side) {
    ++connections_[*visitor.side];
    match_.release_clocks(around_.now);
  }
}

void Room::exit(Visitor& visitor) {
  audience_.back()->slot = visitor.slot;
  audience_[visitor.slot] = audience_.back();
  audience_.pop_back();
  if (visitor.side && --connections_[*visitor.side] == 0) left_at_[*visitor.side] = around_.now;
  visitor.room = nullptr;
  visitor.side.reset();
}

void Room::greet(const Visitor& visitor, const proto::RequestId& id) {
  renew_presence();
  send_joined(visitor, id);
  if (record().rev == shown_rev_ && presence() == shown_presence_) {
    around_.outbox.post(visitor.id, around_.outbox.write(state()));
  }
  announce();
  publish(match_.pass_if_stuck());
}

void Room::announce() {
  if (record().rev != shown_rev_ || presence() != shown_presence_) {
    broadcast_state();
  } else if (spectators() != shown_spectators_ && !recount_at_) {
    recount_at_ = around_.now + kRecountDelay;
  }
}

Answer<> Room::act(Side side, const proto::Request& request) {
  const auto apply = [&]<class T>(const T& asked) -> Answer<Change> {
    if constexpr (std::same_as<T, proto::Claim>) {
      return match_.apply(side, asked, around_.now, presence().has_left[opponent(side)]);
    } else if constexpr (requires { match_.apply(side, asked, around_.now); }) {
      return match_.apply(side, asked, around_.now);
    } else {
      return refuse(Code::bad_message, "That is not something to do at the board.");
    }
  };
  return std::visit(apply, request).map([&](Change change) { publish(change); });
}

void Room::act_for_bot(const proto::Request& request) {
  bot_is_thinking_ = false;
  // A refusal means that the game has moved on, and the bot is then asked afresh.
  if (const auto side = bot_side()) (void)act(*side, request);
  prompt_bot();
}

void Room::say(const Visitor& visitor, const proto::Say& request) {
  const auto key = request.key ? std::optional{digest_of(*request.key)} : std::nullopt;
  const std::vector<ChatRecord>& chat = record().chat;
  if (key && std::ranges::count(chat, key, &ChatRecord::key) > 0) return;
  const std::string& name = visitor.side ? record().current.players[*visitor.side]->name : visitor.pass.name;
  const std::int64_t number = chat.empty() ? 1 : chat.back().line + 1;
  ChatRecord line{{name, proto::role_of(visitor.side), request.text, number, around_.wall.time_since_epoch()}, key};
  const auto letter = around_.outbox.write(proto::ChatLine{line}, {});
  for (const Visitor* each : audience_) around_.outbox.post(each->id, letter);
  around_.batch.chat.emplace_back(record().code, line);
  match_.add_chat(std::move(line));
  turn_.changed = true;
}

Answer<proto::SeatLink> Room::reseat_opponent(Side side, const LinkBase& links) {
  // Whoever asks could use the link themselves, so it is for friends only, and it shuts nobody out.
  const Side other = opponent(side);
  if (record().is_public) return refuse(Code::not_allowed, "A public room gives out no links to another's seat.");
  if (!record().current.players[other]) return refuse(Code::not_allowed, "That seat is free: send the invite link.");
  if (is_online(other)) return refuse(Code::not_allowed, "Your opponent is in their seat and needs no new link.");
  const std::string token = secrets::random_secret(around_.entropy);
  match_.seat(other).spare_token = digest_of(token);
  save();
  return proto::SeatLink{other, fmt::format("{}#token={}", invite(links), token)};
}

std::optional<Uptime> Room::deadline() const {
  std::optional<Uptime> next = earlier(match_.flag_falls_at(), bot_acts_at_);
  if (audience_.empty()) return next;
  for (const Side side : kSides) {
    if (!shown_presence_.has_left[side]) next = earlier(next, counts_as_left_at(side));
  }
  return earlier(next, recount_at_);
}

void Room::wake() {
  const auto is_due = [&](std::optional<Uptime> time) { return time && *time <= around_.now; };
  if (is_due(match_.flag_falls_at())) {
    match_.fall_flag();
    publish(Change::room);
  }
  if (is_due(bot_acts_at_)) consult_bot();
  if (is_due(recount_at_)) broadcast_state();
  announce();
}

void Room::renew_presence() {
  if (match_.status() == Status::over) return;
  for (const Side side : kSides) {
    Uptime& seen_until = match_.seat(side).seen_until;
    if (connections_[side] == 0 || seen_until > around_.now + 2 * kPresenceInterval) continue;
    seen_until = around_.now + kPresenceLease;
    save();
  }
}

void Room::broadcast_state() {
  const auto letter = around_.outbox.write(state());
  for (const Visitor* visitor : audience_) around_.outbox.post(visitor->id, letter);
  const Presence now = presence();
  turn_.presence_changed |= now != shown_presence_ || spectators() != shown_spectators_;
  shown_rev_ = record().rev;
  shown_presence_ = now;
  shown_spectators_ = spectators();
  recount_at_.reset();
}

void Room::reload(RoomRecord record) {
  const bool released = match_.clocks_released();
  match_ = Match{std::move(record)};
  if (released) match_.release_clocks(around_.now);
  shown_rev_ = match_.record().rev;
  find_seats();
  prompt_bot();
}

Room::Presence Room::presence() const {
  Presence now;
  for (const Side side : kSides) {
    now.online[side] = is_online(side);
    const auto left_at = counts_as_left_at(side);
    now.has_left[side] = left_at && *left_at <= around_.now;
  }
  return now;
}

int Room::spectators() const { return static_cast<int>(audience_.size()) - connections_.black - connections_.white; }

std::optional<Uptime> Room::counts_as_left_at(Side side) const {
  if (is_online(side) || match_.status() != Status::playing) return {};
  if (record().time_control) return left_at_[side] + kAbsenceWithClocks;
  return record().seats[side].seen_until + kAbsenceWithoutClocks;
}

proto::Players Room::players() const {
  proto::Players players;
  for (const Side side : kSides) {
    if (const auto& seated = record().current.players[side]) {
      players[side] = proto::Player{seated->name, is_online(side), seated->bot};
    }
  }
  return players;
}

proto::State Room::state() const {
  const Game& game = match_.game();
  proto::State state{.room = std::string{record().code.text()},
                     .game = std::string{record().current.id.text()},
                     .rev = record().rev,
                     .status = match_.status(),
                     .variant = game.variant(),
                     .position = game.position(),
                     .ply = game.ply(),
                     .players = players(),
                     .spectators = spectators(),
                     .clock = match_.read_clocks(around_.now),
                     .offer = record().offer,
                     .result = game.result(),
                     .claims = match_.claims(presence().has_left)};
  if (game.ply() > 0) state.last = game.moves().back();
  if (state.status == Status::playing) {
    state.legal = steps(game.position());
    state.risky = risky_moves(game.position(), game.variant(), state.legal);
  }
  if (record().rematches > 0) {
    state.score = {record().seats.black.half_points / 2.0, record().seats.white.half_points / 2.0};
  }
  return state;
}

std::string Room::invite(const LinkBase& links) const {
  return fmt::format("{}/r/{}", links.url, record().code.text());
}

void Room::publish(Change change) {
  for (; change != Change::none; change = match_.pass_if_stuck()) {
    if (change == Change::rematch) start_rematch();
    if (change == Change::ply) {
      around_.batch.plies.push_back({record().code, record().rev, match_.game().moves().back(), record().clock});
      turn_.changed = true;
    } else {
      save();
    }
    broadcast_state();
  }
  prompt_bot();
}

void Room::save() {
  if (!turn_.needs_saving) around_.batch.rooms.push_back(&record());
  turn_.changed = turn_.needs_saving = true;
}

void Room::find_seats() {
  connections_ = {};
  for (Visitor* visitor : audience_) {
    if (visitor->pass.token) visitor->side = match_.seat_of(digest_of(*visitor->pass.token));
    if (visitor->side) ++connections_[*visitor->side];
  }
}

void Room::send_joined(const Visitor& visitor, const proto::RequestId& id) {
  const std::span<const Move> moves = match_.game().moves();
  around_.outbox.post(visitor.id,
                      proto::Joined{.room = std::string{record().code.text()},
                                    .invite = invite(visitor.links),
                                    .reach = visitor.links.reach,
                                    .side = proto::role_of(visitor.side),
                                    .token = visitor.pass.token,
                                    .start = match_.game().start(),
                                    .time_control = record().time_control,
                                    .moves = {moves.begin(), moves.end()},
                                    .chat = {record().chat.begin(), record().chat.end()},
                                    .is_public = record().is_public},
                      id);
}

void Room::start_rematch() {
  if (turn_.needs_saving) around_.batch.replaced.emplace_back(record().code, record().current);
  match_.start_rematch(GameId::random(around_.entropy), around_.batch.now);
  find_seats();
  // The new game's absences count from its start.
  left_at_ = {around_.now, around_.now};
  for (const Side side : kSides) match_.seat(side).seen_until = around_.now + kPresenceLease;
  for (const Visitor* visitor : audience_) send_joined(*visitor, {});
}

std::optional<Side> Room::bot_side() const {
  for (const Side side : kSides) {
    if (match_.bot(side)) return side;
  }
  return {};
}

/// Starts the bot's pause if it has something to answer.
void Room::prompt_bot() {
  const auto side = bot_side();
  if (!side || bot_is_thinking_) return;
  const bool to_move = match_.status() == Status::playing && match_.game().position().turn() == *side;
  if (!to_move && !record().offer) {
    bot_acts_at_.reset();
  } else if (!bot_acts_at_) {
    std::uniform_int_distribution<Millis::rep> pause{kShortestBotPause.count(), kLongestBotPause.count()};
    bot_acts_at_ = around_.now + Millis{pause(around_.entropy)};
  }
}

/// A bot grants any takeback or rematch, and thinks about the rest. It makes no offers, so any offer is for it.
void Room::consult_bot() {
  bot_acts_at_.reset();
  const Side side = *bot_side();
  const std::optional<proto::Offer> offer = record().offer;
  if (offer && offer->kind != proto::OfferKind::draw) {
    act_for_bot(proto::Propose{offer->kind, record().rev, true});
    return;
  }
  bot_is_thinking_ = true;
  around_.bots.ask({record().code, record().rev, *match_.bot(side), side, offer.has_value(), match_.game()});
}

}  // namespace kono::rooms
