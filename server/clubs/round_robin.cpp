#include "server/clubs/round_robin.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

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

std::optional<Pairing> RoundRobin::next_pairing(std::span<const EntrantIndex> waiting) const {
  if (waiting.size() < 2) return {};
  const auto cell = [&](EntrantIndex a, EntrantIndex b) { return (std::min(a, b) * entrants.size()) + std::max(a, b); };
  std::vector<bool> met(entrants.size() * entrants.size());
  for (const Meeting& meeting : meetings) met[cell(meeting.entrants.black, meeting.entrants.white)] = true;

  for (auto first = waiting.begin(); first != waiting.end(); ++first) {
    const auto second =
        std::find_if(first + 1, waiting.end(), [&](EntrantIndex other) { return !met[cell(*first, other)]; });
    if (second != waiting.end()) return choose_sides(entrants, *first, *second);
  }
  return {};
}

const Meeting& RoundRobin::begin_meeting(const Pairing& pairing, GameId game, RoomCode room) {
  for (const Side side : kSides) entrants[pairing.entrants[side]].number = pairing.numbers[side];
  return meetings.emplace_back(Meeting{game, room, pairing.entrants, std::nullopt});
}

BySide<EntrantIndex> RoundRobin::end_meeting(GameId game, Result result) {
  const auto meeting = std::ranges::find(meetings, game, &Meeting::game);
  assert(meeting != meetings.end());
  const BySide<EntrantIndex> pair = meeting->entrants;
  if (result.reason != Reason::aborted) {
    meeting->result = result;
    return pair;
  }
  meetings.erase(meeting);
  for (const Side side : kSides) {
    if (!has_meeting(pair[side])) entrants[pair[side]].number.reset();
  }
  return pair;
}

}  // namespace kono::clubs
