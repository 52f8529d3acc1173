#include "engine/play/puzzle.hpp"

#include <cstring>
#include <numeric>

#include "engine/play/analysis.hpp"

namespace kono::engine {
namespace {

std::vector<int> columns_holding(Entry wanted, std::span<const Entry> row) {
  std::vector<int> columns;
  const auto find_from = [&](std::size_t first) {
    return static_cast<const Entry*>(std::memchr(row.data() + first, static_cast<int>(wanted), row.size() - first));
  };
  for (const Entry* found = find_from(0); found != nullptr; found = find_from(columns.back() + 1)) {
    columns.push_back(static_cast<int>(found - row.data()));
  }
  return columns;
}

/// One of the eight positions that an entry stands for.
Position any_image(int row, int column, Random& random) {
  Layout even = Layouts::even()[row];
  Layout odd = Layouts::odd()[column];
  if (random.below(2) == 0) even = mirrored(even);
  if (random.below(2) == 0) odd = mirrored(odd);
  return random.below(2) == 0 ? combine(even, odd, Side::black) : combine(reversed(even), reversed(odd), Side::white);
}

}  // namespace

Theme theme_of(Table& table, const Puzzle& puzzle) {
  Position position = puzzle.position;
  if (table.value(position) == Value::draw()) position = position.after(rank_moves(table, position)[1].move);
  for (;;) {
    if (const auto result = board_result(position, table.variant())) {
      return result->reason == Reason::blockade ? Theme::blockade : Theme::race;
    }
    position = position.after(rank_moves(table, position).front().move);
  }
}

PuzzleSearch::PuzzleSearch(int moves, std::uint64_t seed)
    : plies_{(2 * moves) - 1},
      random_{seed},
      first_block_{random_.below(kBlocks)},
      first_within_{random_.below(kBlockRows)} {}

bool PuzzleSearch::step(Table& table) {
  if (plies_ < 1 || plies_ > table.file()->header.census.longest) return true;

  // Neighbouring blocks hold similar values, so jumping finds a puzzle sooner. A coprime stride visits every block.
  constexpr int kStride = 1'663;
  static_assert(std::gcd(kStride, kBlocks) == 1);
  const int block = (first_block_ + (rows_tried_ / kBlockRows * kStride)) % kBlocks;
  const int row = (block * kBlockRows) + ((first_within_ + rows_tried_) % kBlockRows);
  std::vector<int> columns = columns_holding(entry_of(Value::win(plies_)), table.row(row));
  while (!found_ && !columns.empty()) {
    std::swap(columns[random_.below(static_cast<int>(columns.size()))], columns.back());
    const Position position = any_image(row, columns.back(), random_);
    columns.pop_back();
    const std::vector<MoveValue> ranked = rank_moves(table, position);
    if (ranked.size() > 1 && ranked[0].value > ranked[1].value) found_ = {position, ranked[0].move};
  }
  return found_ || ++rows_tried_ == kRows;
}

}  // namespace kono::engine
