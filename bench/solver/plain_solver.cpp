// The solver's baseline: the same rows and columns, solved the obvious way on one thread.
//
// "Black wins" is a bit matrix for each side to move. Every ply recomputes both in full, as an OR or an AND of whole
// rows for the steps on even points, and of the transpose's rows for the steps on odd points. It keeps the distances
// in memory and writes no table, so it does less than `kono-engine solve`.

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "common/names.hpp"
#include "engine/solve/graph.hpp"

namespace kono::engine {
namespace {

constexpr int kSide = kRowWords * kWordBits;
using Matrix = std::vector<BitRow>;
using Line = std::array<std::uint64_t, kLineWords>;
/// Eight squares of 64 by 64 bits, side by side, so that memory is read and written in whole cache lines.
using Strip = std::array<Line, kWordBits>;

template <int kWidth = kWordBits / 2, std::uint64_t kMask = 0xffff'ffff>
void transpose_squares(Strip& strip) {
  for (int i = 0; i < kWordBits; i = (i + kWidth + 1) & ~kWidth) {
    Line& upper = strip[i];
    Line& lower = strip[i + kWidth];
    for (int square = 0; square < kLineWords; ++square) {
      const std::uint64_t swapped = (upper[square] >> kWidth ^ lower[square]) & kMask;
      upper[square] ^= swapped << kWidth;
      lower[square] ^= swapped;
    }
  }
  if constexpr (kWidth > 1) transpose_squares<kWidth / 2, kMask ^ kMask << kWidth / 2>(strip);
}

void transpose(const Matrix& from, Matrix& to) {
  std::array<Strip, kLineWords> strips;
  for (int down = 0; down < kRowWords; down += kLineWords) {
    for (int across = 0; across < kRowWords; across += kLineWords) {
      for (int strip = 0; strip < kLineWords; ++strip) {
        for (int i = 0; i < kWordBits; ++i) {
          std::memcpy(&strips[strip][i], &from[((down + strip) * kWordBits) + i].words[across], sizeof(Line));
        }
        transpose_squares(strips[strip]);
      }
      for (int square = 0; square < kLineWords; ++square) {
        for (int i = 0; i < kWordBits; ++i) {
          BitRow& row = to[((across + square) * kWordBits) + i];
          for (int strip = 0; strip < kLineWords; ++strip) row.words[down + strip] = strips[strip][i][square];
        }
      }
    }
  }
}

/// Black needs one winning move; White must have nothing else.
constexpr std::uint64_t join(Side turn, std::uint64_t a, std::uint64_t b) {
  return turn == Side::black ? a | b : a & b;
}

template <Side kTurn>
void step_rows(const std::vector<Steps>& steps, const Matrix& from, Matrix& to) {
  for (std::size_t row = 0; row < steps.size(); ++row) {
    BitRow joined;
    joined.words.fill(kTurn == Side::black ? 0 : ~std::uint64_t{0});
    for (const int next : steps[row]) {
      for (int word = 0; word < kRowWords; ++word) {
        joined.words[word] = join(kTurn, joined.words[word], from[next].words[word]);
      }
    }
    to[row] = joined;
  }
}

class PlainSolver {
 public:
  explicit PlainSolver(Variant variant) : graphs_{{Side::black, variant}, {Side::white, variant}} {
    for (int row = 0; row < kRows; ++row) wins_.black[row] = wins_.white[row] = graphs_.black.won(row);
    for (int column = 0; column < kColumns; ++column) columns_.set(column);
  }

  /// Returns the length of the longest win.
  int solve() {
    for (int plies = 1;; ++plies) {
      step<Side::black>();
      step<Side::white>();
      const bool black = record(Side::black, plies);
      const bool white = record(Side::white, plies);
      if (!black && !white) return plies - 1;
    }
  }

  /// The unfinished boards that Black wins with `turn` to move.
  [[nodiscard]] std::uint64_t count(Side turn) const {
    std::vector<unsigned> images(kColumns);
    for (int column = 0; column < kColumns; ++column) images[column] = Layouts::odd().images(column);
    std::uint64_t total = 0;
    for (int row = 0; row < kRows; ++row) {
      std::uint64_t in_row = 0;
      for (int word = 0; word < kRowWords; ++word) {
        const SparseWord open{wins_[turn][row].words[word] & ~graphs_.black.won(row).words[word], word};
        open.for_each_column([&](int column) { in_row += images[column]; });
      }
      total += in_row * Layouts::even().images(row);
    }
    return total;
  }

 private:
  template <Side kTurn>
  void step() {
    const Graph& graph = graphs_[kTurn];
    const Matrix& last = wins_[opponent(kTurn)];
    transpose(last, turned_);
    step_rows<kTurn>(graph.column_steps, turned_, stepped_);
    transpose(stepped_, turned_);

    Matrix& next = next_[kTurn];
    step_rows<kTurn>(graph.row_steps, last, next);
    for (int row = 0; row < kRows; ++row) {
      const BitRow& lost = graphs_.white.won(row);
      const std::uint64_t row_stuck = graph.row_steps[row].empty() ? ~std::uint64_t{0} : 0;
      for (int word = 0; word < kRowWords; ++word) {
        const std::uint64_t steps = join(kTurn, next[row].words[word], turned_[row].words[word]);
        const std::uint64_t stuck = row_stuck & graph.stuck_columns.words[word];
        const std::uint64_t wins = (steps & ~stuck) | (last[row].words[word] & stuck);
        next[row].words[word] = wins & ~lost.words[word] & columns_.words[word];
      }
    }
  }

  bool record(Side turn, int plies) {
    bool any = false;
    for (int row = 0; row < kRows; ++row) {
      for (int word = 0; word < kRowWords; ++word) {
        std::uint64_t& known = wins_[turn][row].words[word];
        const SparseWord fresh{next_[turn][row].words[word] & ~known, word};
        if (fresh.bits == 0) continue;
        known |= fresh.bits;
        any = true;
        fresh.for_each_column([&](int column) {
          plies_[turn][(std::size_t{kColumns} * row) + column] = static_cast<std::uint8_t>(plies);
        });
      }
    }
    return any;
  }

  using Distances = std::vector<std::uint8_t>;
  static constexpr std::size_t kCells = std::size_t{kRows} * kColumns;

  BySide<Graph> graphs_;
  BitRow columns_{};
  BySide<Matrix> wins_{Matrix(kSide), Matrix(kSide)};
  BySide<Matrix> next_{Matrix(kSide), Matrix(kSide)};
  Matrix turned_ = Matrix(kSide);
  Matrix stepped_ = Matrix(kSide);
  BySide<Distances> plies_{Distances(kCells), Distances(kCells)};
};

}  // namespace
}  // namespace kono::engine

int main(int argc, char** argv) {
  using kono::Side, kono::Variant;
  std::optional<Variant> variant;
  if (argc == 1) variant = Variant::standard;
  if (argc == 3 && std::string_view{argv[1]} == "--variant") variant = kono::from_name<Variant>(argv[2]);
  if (!variant) {
    fmt::print(stderr, "usage: kono-bench-plain-solver [--variant standard|classic]\n");
    return 2;
  }
  kono::engine::PlainSolver solver{*variant};
  const int longest = solver.solve();
  fmt::print("win\t{}\nloss\t{}\nlongest\t{}\n", solver.count(Side::black), solver.count(Side::white), longest);
}
