#include "client/console/model/room.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace kono::console {

bool Room::advance(const proto::State& next, Instant when) {
  auto& moves = joined.moves;
  if (next.last && std::cmp_equal(next.ply, moves.size() + 1)) moves.push_back(*next.last);
  if (std::cmp_less(next.ply, moves.size())) moves.resize(next.ply);
  if (next.rev != state.rev || turn_began == Instant{}) turn_began = when;
  state = next;
  received_at = when;
  for (const Side each : kSides)
    was_here[each] = was_here[each] || (state.players[each] && state.players[each]->online);
  return std::cmp_equal(next.ply, moves.size()) && (moves.empty() || next.last == moves.back());
}

bool Room::awaits_other_seat() const {
  if (state.offer) return state.offer->by == side();
  return state.status == proto::Status::waiting || (is_playing() && !awaits_pass() && !my_turn());
}

bool Room::against_computer() const {
  if (!side()) return false;
  const auto& other = state.players[opponent(*side())];
  return other && other->bot;
}

bool Room::invites_sharp_start() const {
  const bool is_drawn = state.result && !state.result->winner && state.result->reason != Reason::aborted;
  return is_drawn && own_side() && !joined.terms.sharp && !joined.in_event;
}

std::optional<proto::OfferKind> Room::offer_to_me() const {
  if (!side() || !state.offer || state.offer->by == side()) return std::nullopt;
  return state.offer->kind;
}

bool Room::i_offer(proto::OfferKind kind) const {
  return state.offer && state.offer->kind == kind && state.offer->by == side();
}

bool Room::may_claim(proto::ClaimKind kind) const {
  const auto is_open = [&](proto::ClaimKind each) {
    return side() && std::ranges::count(state.claims[*side()], each) > 0;
  };
  // With two at one keyboard, the seat that is not in use only seems to have been left.
  return is_open(kind) && !(both && kind != proto::ClaimKind::abort && is_open(proto::ClaimKind::win));
}

bool Room::has_moved(Side player) const {
  for (std::size_t index = 0; index < joined.moves.size(); ++index) {
    if (mover(index) == player && !joined.moves[index].is_pass()) return true;
  }
  return false;
}

Position Room::position_at(int ply) const {
  Position position = joined.start;
  for (const Move move : std::span{joined.moves}.first(ply)) position = position.after(move);
  return position;
}

Side Room::mover(std::size_t index) const {
  return index % 2 == 0 ? joined.start.turn() : opponent(joined.start.turn());
}

bool Room::is_avoidable_loss(Move move) const {
  return state.risky.contains(move) && state.risky.size() < state.legal.size();
}

Millis Room::time_left(Side player, Instant when) const {
  const auto spent = state.clock->running == player ? std::chrono::ceil<Millis>(when - received_at) : Millis{};
  return std::max(state.clock->left[player] - spent, Millis{});
}

std::optional<Millis> Room::first_move_left(Instant when) const {
  if (!state.first_move_left) return std::nullopt;
  return std::max(*state.first_move_left - std::chrono::ceil<Millis>(when - received_at), Millis{});
}

std::optional<Millis> Room::move_left(Instant when) const {
  if (!state.move_left || !is_playing()) return std::nullopt;
  return std::max(*state.move_left - std::chrono::ceil<Millis>(when - received_at), Millis{});
}

bool was_taken_back(const proto::State& before, const proto::State& after) {
  // Otherwise `rev` rises only with each ply and with the end.
  return after.game == before.game && after.rev - before.rev > after.ply - before.ply + (after.result ? 1 : 0);
}

}  // namespace kono::console
