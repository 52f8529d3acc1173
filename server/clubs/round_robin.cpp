#include "server/clubs/round_robin.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <set>

#include <utility>
#include "server/clubs/standings.hpp"

namespace kono::clubs {
namespace {

/// Colours are even only while odd and even numbers take turns. Someone whose only game was aborted gives their number
/// back, and if that leaves two of a kind side by side, the next newcomer goes between them.
int free_number(const std::set<int>& taken) {
  const auto last = std::ranges::adjacent_find(taken, [](int lower, int higher) { return (higher - lower) % 2 == 0; });
  if (last != taken.end()) return *last + 1;
  return taken.empty() ? 0 : *taken.rbegin() + 1;
}

Pairing choose_sides(std::span<const Entrant> entrants, EntrantIndex first, EntrantIndex second) {
  std::set<int> taken;
  for (const Entrant& entrant : entrants) {
    if (entrant.number) taken.insert(*entrant.number);
  }
  const auto number_of = [&](EntrantIndex index) {
    return entrants[index].number ? *entrants[index].number : *taken.insert(free_number(taken)).first;
  };
  const int one = number_of(first);
  const int other = number_of(second);
  const bool lower_has_black = (one + other) % 2 == 1;
  if ((one < other) == lower_has_black) return {{first, second}, {one, other}};
  return {{second, first}, {other, one}};
}

}  // namespace

std::optional<EntrantIndex> RoundRobin::find(PlayerId player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  if (found == entrants.end()) return {};
  return static_cast<EntrantIndex>(found - entrants.begin());
}

bool RoundRobin::has_meeting(EntrantIndex entrant) const {
  return std::ranges::any_of(meetings, [&](const Meeting& meeting) {
    return meeting.entrants.black == entrant || meeting.entrants.white == entrant;
  });
}

std::vector<std::size_t> RoundRobin::games_under_way() const {
  std::vector<std::size_t> games(entrants.size());
  for (const Meeting& meeting : meetings) {
    for (const Side side : kSides) games[meeting.entrants[side]] += meeting.result ? 0 : 1;
  }
  return games;
}

bool RoundRobin::has_game_under_way() const {
  return std::ranges::any_of(meetings, [](const Meeting& meeting) { return !meeting.result; });
}

std::vector<EntrantIndex> RoundRobin::ready_in_order() const {
  std::vector<EntrantIndex> ready;
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    if (entrants[index].ready_since) ready.push_back(index);
  }
  std::ranges::sort(ready, {}, [&](EntrantIndex index) { return entrants[index].ready_since; });
  return ready;
}

std::optional<Pairing> RoundRobin::next_pairing(std::span<const EntrantIndex> waiting) const {
  if (waiting.size() < 2) return {};
  const auto cell = [&](EntrantIndex a, EntrantIndex b) { return (std::min(a, b) * entrants.size()) + std::max(a, b); };
  std::vector<bool> met(entrants.size() * entrants.size());
  for (const Meeting& meeting : meetings) met[cell(meeting.entrants.black, meeting.entrants.white)] = true;

  std::vector<double> points(entrants.size());
  for (const Standing& standing : standings_of(*this)) points[standing.entrant] = standing.points;

  std::optional<std::pair<EntrantIndex, EntrantIndex>> best;
  const auto gap = [&](EntrantIndex a, EntrantIndex b) { return std::abs(points[a] - points[b]); };
  for (auto first = waiting.begin(); first != waiting.end(); ++first) {
    for (const EntrantIndex second : std::span{first + 1, waiting.end()}) {
      if (!met[cell(*first, second)] && (!best || gap(*first, second) < gap(best->first, best->second)))
        best = {*first, second};
    }
  }
  return best ? std::optional{choose_sides(entrants, best->first, best->second)} : std::nullopt;
}

const Entrant& RoundRobin::get_ready(PlayerId player) {
  if (!find(player)) entrants.push_back({entrants.empty() ? 1 : entrants.back().id + 1, player});
  const std::int64_t latest = std::ranges::max(entrants, {}, &Entrant::ready_since).ready_since.value_or(0);
  Entrant& entrant = entrants[*find(player)];
  entrant.ready_since = entrant.ready_since.value_or(latest + 1);
  entrant.paused = false;
  return entrant;
}

const Meeting& RoundRobin::begin_meeting(const Pairing& pairing, GameId game, RoomCode room) {
  for (const Side side : kSides) entrants[pairing.entrants[side]].number = pairing.numbers[side];
  return meetings.emplace_back(Meeting{game, room, pairing.entrants, std::nullopt});
}

Meeting RoundRobin::end_meeting(GameId game, Result result) {
  const auto meeting = std::ranges::find(meetings, game, &Meeting::game);
  assert(meeting != meetings.end());
  meeting->result = result.reason == Reason::aborted ? std::nullopt : std::optional{result};
  const Meeting ended = *meeting;
  if (ended.result) return ended;
  meetings.erase(meeting);
  for (const Side side : kSides) {
    if (!has_meeting(ended.entrants[side])) entrants[ended.entrants[side]].number.reset();
  }
  return ended;
}

}  // namespace kono::clubs
