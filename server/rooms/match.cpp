#include "server/rooms/match.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "common/progress.hpp"

namespace kono::rooms {
namespace {

using proto::ClaimKind;
using proto::Code;
using proto::OfferKind;
using proto::refuse;
using proto::Status;

/// Until each side has moved, the clocks stand and either may abort.
constexpr int kOpeningPlies = 2;

// How long the side to move must have been away before the game can be claimed.
constexpr Millis kShortestAbsence = std::chrono::minutes{1};
constexpr int kAbsencesInClock = 10;
constexpr std::chrono::days kAbsenceWithoutClocks{3};

}  // namespace

/// A bot moves only while its room is in memory, so it has no deadline.
std::optional<Millis> time_for_turn(const RoomRecord& room) {
  const GameRecord& current = room.current;
  if (current.status != Status::playing || current.occupants[current.game.position().turn()].bot) return {};
  if (current.terms.per_move) return current.terms.per_move;
  return current.game.ply() < kOpeningPlies ? room.policy.first_move : std::nullopt;
}

Match::Match(RoomRecord record) : record_{std::move(record)} {
  if (record_.parked) turn_began_ = record_.parked->turn_began;
}

std::optional<BotLevel> Match::bot(Side side) const { return record_.current.occupants[side].bot; }

std::optional<Side> Match::bot_side() const {
  for (const Side side : kSides) {
    if (bot(side)) return side;
  }
  return {};
}

void Match::sit(Side side, Occupant occupant, WallTime today) {
  GameRecord& current = record_.current;
  current.occupants[side] = std::move(occupant);
  if (status() != Status::waiting) return;
  current.started = today;
  if (!current.is_full()) return;
  current.invited.reset();
  advance_rev();
}

void Match::note_activity(WallTime today, bool in_game) {
  record_.active = today;
  if (in_game || status() == Status::waiting) record_.current.active = today;
}

Answer<Change> Match::apply(Side side, const SeatRequest& request, Uptime now, bool abandoned) {
  return std::visit(
      [&]<class T>(const T& asked) {
        if constexpr (std::same_as<T, proto::Claim>) {
          return claim(side, asked, now, abandoned && game().position().turn() != side);
        } else {
          return apply(side, asked, now);
        }
      },
      request);
}

Answer<Change> Match::apply(Side side, const proto::Play& request, Uptime now) {
  if (auto ready = check(status() == Status::playing, request.rev); !ready) {
    return Unexpected<proto::Error>{ready.error()};
  }
  if (game().position().turn() != side) return refuse(Code::not_your_turn, "It is not your turn.");
  if (auto legal = check_move(game().position(), request.move); !legal) {
    return refuse(Code::illegal_move, legal.error());
  }

  if (clock_runs()) {
    const Millis elapsed = now - *turn_began_;
    const Millis lag = std::clamp(elapsed - request.think.value_or(elapsed), Millis{}, kLagForgiven);
    // A client that reports no time gets the benefit of the doubt until the flag falls, but not on an empty clock.
    const bool late = request.think ? elapsed - lag > record_.clock[side] : record_.clock[side] == Millis{};
    if (late) return finish({opponent(side), Reason::timeout}, now);
    charge(now, lag);
    record_.clock[side] += terms().clock->increment;
  }
  if (turn_began_) turn_began_ = now;
  return push(request.move);
}

Answer<Change> Match::apply(Side side, const proto::Propose& request, Uptime now) {
  const Status needed = request.kind == OfferKind::rematch ? Status::over : Status::playing;
  if (auto ready = check(status() == needed, request.rev); !ready) return Unexpected<proto::Error>{ready.error()};

  if (record_.policy.is_final && request.kind != OfferKind::draw) {
    return refuse(Code::not_allowed, Cause::no_second_chance, "A game of an event has no takeback or rematch.");
  }

  const std::optional<proto::Offer> open = record_.current.offer;
  if (open && open->kind == request.kind && open->by != side && request.accept != false) return accept(*open, now);
  if (request.accept == true) return refuse(Code::stale, Cause::no_offer, "That offer is no longer open.");
  if (!record_.current.occupants[opponent(side)].can_play())
    return refuse(Code::not_allowed, Cause::no_opponent, "There is nobody to play again; make a new game.");
  if (request.kind == OfferKind::takeback && !game().last_step_by(side)) {
    return refuse(Code::not_allowed, Cause::no_takeback, "You have no move to take back.");
  }
  const proto::Offer ours{request.kind, side, request.standing && request.kind == OfferKind::draw};
  return std::exchange(record_.current.offer, ours) == ours ? Change::none : Change::offer;
}

Answer<Change> Match::apply(Side side, const proto::Decline& request, Uptime /*now*/) {
  if (auto ready = check(true, request.rev); !ready) return Unexpected<proto::Error>{ready.error()};
  if (!record_.current.offer || record_.current.offer->by == side)
    return refuse(Code::stale, Cause::no_offer, "There is no offer to decline.");
  return withdraw_offer();
}

Answer<Change> Match::apply(Side side, const proto::Resign& request, Uptime now) {
  return check(status() == Status::playing, request.rev).map([&] {
    return finish({opponent(side), Reason::resignation}, now);
  });
}

Answer<Change> Match::claim(Side side, const proto::Claim& request, Uptime now, bool opponent_has_left) {
  const bool status_fits = request.result == ClaimKind::abort ? status() != Status::over : status() == Status::playing;
  if (auto ready = check(status_fits, request.rev); !ready) return Unexpected<proto::Error>{ready.error()};
  switch (request.result) {
    case ClaimKind::abort:
      if (game().ply() < kOpeningPlies) return finish({std::nullopt, Reason::aborted}, now, proto::Abort{side});
      return refuse(Code::not_allowed, Cause::late_abort, "A game can be aborted only until both sides have moved.");
    case ClaimKind::draw:
      if (game().is_threefold()) return finish({std::nullopt, Reason::repetition}, now);
      if (opponent_has_left) return finish({std::nullopt, Reason::abandonment}, now);
      if (has_no_progress(game())) return finish({std::nullopt, Reason::no_progress}, now);
      return refuse(Code::not_allowed, Cause::no_draw_claim,
                    "A draw can be claimed once a position has occurred three times, or nobody makes progress.");
    case ClaimKind::win:
      if (opponent_has_left) return finish({side, Reason::abandonment}, now);
      break;
  }
  return refuse(Code::not_allowed, Cause::no_win_claim,
                "A win can be claimed only against an opponent who has left the game.");
}

/// A sharp start is kept until each has had Black in it. An aborted game does not count for that.
void Match::start_rematch(GameId id, WallTime today, const std::function<Position()>& draw_sharp_start) {
  GameRecord& current = record_.current;
  BySide<Seat>& seats = record_.seats;
  Position start = game().start();
  seats.black.has_opened |= current.result->reason != Reason::aborted;
  if (seats.black.has_opened && seats.white.has_opened) {
    while (terms().sharp && start == game().start()) start = draw_sharp_start();
    seats.black.has_opened = seats.white.has_opened = false;
  }
  current.id = id;
  current.started = today;
  current.game = Game{game().variant(), start};
  current.abort.reset();
  std::swap(current.occupants.black, current.occupants.white);
  std::swap(seats.black, seats.white);
  if (const auto& control = terms().clock) record_.clock = {control->initial, control->initial};
  ++record_.rematches;
  advance_rev();
}

Change Match::withdraw_offer() {
  return std::exchange(record_.current.offer, std::nullopt) ? Change::room : Change::none;
}

Change Match::pass_if_stuck() {
  return status() == Status::playing && is_stuck(game().position()) ? push(Move::pass()) : Change::none;
}

proto::Claims Match::claims(bool abandoned) const {
  proto::Claims claims;
  if (status() == Status::over) return claims;
  const bool drawn = game().is_threefold() || has_no_progress(game());
  for (const Side side : kSides) {
    if (record_.current.occupants[side].is_empty()) continue;
    const bool opponent_has_left = abandoned && game().position().turn() != side;
    if (opponent_has_left) claims[side].push_back(ClaimKind::win);
    if (opponent_has_left || drawn) claims[side].push_back(ClaimKind::draw);
    if (game().ply() < kOpeningPlies) claims[side].push_back(ClaimKind::abort);
  }
  return claims;
}

std::optional<Uptime> Match::abandoned_at(Uptime mover_left_at) const {
  const Side mover = game().position().turn();
  if (status() != Status::playing || game().ply() < kOpeningPlies || bot(mover) || terms().per_move) return {};
  if (!terms().clock) return record_.seats[mover].seen_until + kAbsenceWithoutClocks;
  if (!clock_runs()) return {};
  const Uptime away_since = std::max(mover_left_at, *turn_began_);
  return away_since + std::max(kShortestAbsence, read_clocks(away_since)->left[mover] / kAbsencesInClock);
}

void Match::release_clocks(Uptime now) {
  if (!turn_began_) turn_began_ = now;
}

std::optional<proto::ClockReading> Match::read_clocks(Uptime now) const {
  if (!terms().clock) return {};
  proto::ClockReading reading{record_.clock, std::nullopt};
  if (clock_runs()) {
    const Side side = game().position().turn();
    reading.running = side;
    reading.left[side] = std::max(reading.left[side] - (now - *turn_began_), Millis{});
  }
  return reading;
}

bool Match::restart_deadline(Uptime now) {
  if (const auto limit = time_for_turn(record_)) record_.due = now + *limit;
  return terms().per_move || (record_.policy.first_move && game().ply() <= kOpeningPlies);
}

std::optional<Uptime> Match::flag_falls_at() const {
  if (!clock_runs()) return record_.due;
  return *turn_began_ + record_.clock[game().position().turn()] + kLagForgiven;
}

std::optional<Millis> Match::time_left(Uptime now) const {
  if (clock_runs()) return read_clocks(now)->left[game().position().turn()];
  return record_.due ? std::optional{std::max(*record_.due - now, Millis{})} : std::nullopt;
}

Change Match::fall_flag() {
  const Side mover = game().position().turn();
  if (game().ply() >= kOpeningPlies) return finish({opponent(mover), Reason::timeout}, *flag_falls_at());
  return finish({std::nullopt, Reason::aborted}, *flag_falls_at(), proto::Abort{mover, true});
}

bool Match::clock_runs() const {
  return terms().clock && turn_began_ && status() == Status::playing && game().ply() >= kOpeningPlies;
}

std::optional<ParkedClock> Match::clock_to_park(std::int64_t run, Uptime mover_left_at) const {
  if (!clock_runs()) return {};
  return ParkedClock{run, *turn_began_, std::max(mover_left_at, *turn_began_)};
}

Answer<> Match::check(bool status_fits, std::optional<proto::Rev> rev) const {
  if (!status_fits) {
    switch (status()) {
      case Status::waiting:
        return refuse(Code::not_playing, Cause::not_started, "The game has not started; it needs a second player.");
      case Status::playing: return refuse(Code::not_playing, Cause::not_over, "This game is not over yet.");
      case Status::over: return refuse(Code::not_playing, Cause::game_over, "The game is over.");
    }
  }
  if (rev && *rev != record_.rev) return refuse(Code::stale, "The game has moved on since then; look again.");
  return {};
}

Change Match::accept(proto::Offer offer, Uptime now) {
  if (offer.kind == OfferKind::draw) return finish({std::nullopt, Reason::agreement}, now);
  if (offer.kind == OfferKind::rematch) return Change::rematch;
  take_back(*game().last_step_by(offer.by), now);
  return Change::room;
}

/// Time that was spent stays spent, and the increments of the moves that are taken back are taken back too.
void Match::take_back(int plies_left, Uptime now) {
  // A bot must grant every takeback, so they could be used to run down its clock.
  if (clock_runs() && bot(game().position().turn())) turn_began_ = now;
  charge(now);
  for (int index = std::max(plies_left, kOpeningPlies); terms().clock && index < game().ply(); ++index) {
    if (game().moves()[index].is_pass()) continue;
    // Agreeing to a takeback never loses the game on the spot.
    Millis& left = record_.clock[game().mover(index)];
    left = std::max(left - terms().clock->increment, std::min(left, proto::TimeControl::kShortest));
  }
  record_.current.game.rewind(plies_left);
  advance_rev();
}

Change Match::push(Move move) {
  const std::optional<proto::Offer> offer = record_.current.offer;
  // A pass is forced, so it is no answer to an offer.
  const bool offer_stands = offer && offer->standing && (offer->by == game().position().turn() || move.is_pass());
  [[maybe_unused]] const auto played = record_.current.game.play(move);
  assert(played);
  advance_rev();
  if (game().result()) return Change::room;
  if (!offer_stands) return Change::ply;
  record_.current.offer = offer;
  return Change::room;
}

void Match::charge(Uptime now, Millis forgiven) {
  if (!clock_runs()) return;
  record_.clock = read_clocks(now - forgiven)->left;
  turn_began_ = now;
}

Change Match::finish(Result result, Uptime now, std::optional<proto::Abort> abort) {
  record_.current.abort = abort;
  charge(now);
  record_.current.game.end(result);
  advance_rev();
  return Change::room;
}

/// Every change of board or result ends here, so an offer or a deadline cannot outlive one and a game is scored exactly
/// once.
void Match::advance_rev() {
  ++record_.rev;
  record_.due.reset();
  record_.current.offer.reset();
  record_.parked.reset();
  const std::optional<Result>& result = record_.current.result = game().result();
  record_.current.status = result ? Status::over : Status::playing;
  if (!result || result->reason == Reason::aborted) return;
  for (const Side side : kSides) {
    if (result->winner != opponent(side)) record_.seats[side].half_points += result->winner ? 2 : 1;
  }
}

}  // namespace kono::rooms
