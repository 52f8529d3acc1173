#include "engine/solve/graph.hpp"

#include <algorithm>

namespace kono::engine {
namespace {

std::vector<Steps> steps_of(const Layouts& layouts, Side side) {
  std::vector<Steps> all(layouts.size());
  for (int number = 0; number < layouts.size(); ++number) {
    const Layout& layout = layouts[number];
    const Bitboard vacant = ~(layout.black | layout.white);
    Steps& steps = all[number];
    for (const Point from : layout[side]) {
      for (const Point to : Bitboard{from}.neighbours() & vacant) {
        Layout next = layout;
        next[side] ^= Bitboard{from, to};
        steps.to.at(steps.count++) = static_cast<std::uint16_t>(layouts.number_of(next));
      }
    }
  }
  return all;
}

}  // namespace

Graph::Graph(Side side, Variant variant)
    : row_steps{steps_of(Layouts::even(), side)}, column_steps{steps_of(Layouts::odd(), side)} {
  const Layouts& evens = Layouts::even();
  const Layouts& odds = Layouts::odd();
  for (int column = 0; column < kColumns; ++column) {
    if (column_steps[column].empty()) stuck_columns.set(column);
  }

  // A win depends only on what stands in the goal, so the rules are asked once for each such content.
  const auto content = [side](const Layout& layout) {
    return Layout{layout.black & goal(side), layout.white & goal(side)};
  };
  std::vector<Layout> seen;
  for (int row = 0; row < kRows; ++row) {
    const auto known = std::ranges::find(seen, content(evens[row]));
    won_row_of.push_back(static_cast<std::uint8_t>(known - seen.begin()));
    if (known != seen.end()) continue;
    seen.push_back(content(evens[row]));
    BitRow& columns = won_rows.emplace_back();
    for (int column = 0; column < kColumns; ++column) {
      if (has_won(combine(evens[row], odds[column], side), side, variant)) columns.set(column);
    }
  }
}

}  // namespace kono::engine
