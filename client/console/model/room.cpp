#include "client/console/model/room.hpp"

#include <algorithm>
#include <utility>

namespace kono::console {

bool Room::advance(const proto::State& next, Instant when) {
  auto& moves = joined.moves;
  if (next.last && std::cmp_equal(next.ply, moves.size() + 1)) moves.push_back(*next.last);
  if (std::cmp_less(next.ply, moves.size())) moves.resize(next.ply);
  if (next.rev != state.rev || turn_began == Instant{}) turn_began = when;
  state = next;
  received_at = when;
  return std::cmp_equal(next.ply, moves.size());
}

bool Room::against_computer() const {
  if (!side()) return false;
  const auto& other = state.players[opponent(*side())];
  return other && other->bot;
}

std::optional<proto::OfferKind> Room::offer_to_me() const {
  if (!side() || !state.offer || state.offer->by == side()) return std::nullopt;
  return state.offer->kind;
}

std::vector<proto::ClaimKind> Room::my_claims() const {
  return side() ? state.claims[*side()] : std::vector<proto::ClaimKind>{};
}

bool Room::is_avoidable_loss(Move move) const {
  return state.risky.contains(move) && state.risky.size() < state.legal.size();
}

Millis Room::time_left(Side player, Instant when) const {
  const auto spent = state.clock->running == player ? std::chrono::ceil<Millis>(when - received_at) : Millis{};
  return std::max(state.clock->left[player] - spent, Millis{});
}

std::vector<proto::ChatLine> unseen_chat(const std::vector<proto::ChatLine>& seen,
                                         const std::vector<proto::ChatLine>& history) {
  auto overlap = std::min(std::ssize(seen), std::ssize(history));
  while (!std::equal(seen.end() - overlap, seen.end(), history.begin())) --overlap;
  return {history.begin() + overlap, history.end()};
}

}  // namespace kono::console
