#include "engine/solve/sweep.hpp"

#include <algorithm>
#include <cstring>

#include "engine/support/parallel.hpp"

// `flatten` compiles a second copy of everything that the function calls, with the wider instructions.
#ifdef __x86_64__
#define KONO_WITH_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]]
#else
#define KONO_WITH_AVX2
#endif

namespace kono::engine {
namespace {

/// When a row gains more wins than this in one ply, trying all its columns is cheaper than tracing each win back.
constexpr int kDenseRow = 256;

/// Half a cache line. The compiler uses one register for it if it may, and two or four if not.
using Lane [[gnu::vector_size(32), gnu::may_alias]] = std::uint64_t;

/// A cache line's worth of a row.
class CacheLine {
 public:
  CacheLine(const BitRow& row, int first) : low_{lanes(row, first)[0]}, high_{lanes(row, first)[1]} {}

  void intersect(const BitRow& row, int first) {
    low_ &= lanes(row, first)[0];
    high_ &= lanes(row, first)[1];
  }
  void subtract(const BitRow& row, int first) {
    low_ &= ~lanes(row, first)[0];
    high_ &= ~lanes(row, first)[1];
  }
  [[nodiscard]] bool empty() const {
    const Lane any = low_ | high_;
    return (any[0] | any[1] | any[2] | any[3]) == 0;
  }
  /// Visits the words that are not empty. They are picked out first, since a branch for each would be hard to predict.
  template <class Visit>
  void for_each_word(int first, Visit visit) const {
    std::array<std::uint64_t, kLineWords> words;
    std::memcpy(words.data(), &low_, sizeof(Lane));
    std::memcpy(words.data() + (kLineWords / 2), &high_, sizeof(Lane));
    const Lane flags = ((low_ != 0) & Lane{1, 2, 4, 8}) | ((high_ != 0) & Lane{16, 32, 64, 128});
    for (std::uint64_t rest = flags[0] | flags[1] | flags[2] | flags[3]; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      visit(SparseWord{words[index], first + index});
    }
  }

 private:
  static const Lane* lanes(const BitRow& row, int first) { return reinterpret_cast<const Lane*>(&row.words[first]); }

  Lane low_;
  Lane high_;
};

bool contains_all(const BitRow& row, const Steps& columns) {
  for (const unsigned column : columns) {
    if (!row.test(column)) return false;
  }
  return true;
}

bool is_dense(std::span<const SparseWord> words) {
  int count = 0;
  for (const SparseWord& word : words) count += std::popcount(word.bits);
  return count > kDenseRow;
}

}  // namespace

Instructions best_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt")) {
    return Instructions::avx2;
  }
#endif
  return Instructions::portable;
}

Sweep::Sweep(Variant variant, Instructions instructions, int threads) : instructions_{instructions} {
  parallel_for(2, threads, [](int task, int) { (void)(task == 0 ? Layouts::even() : Layouts::odd()); });
  parallel_for(2, threads, [&](int side, int) { graphs_[kSides[side]] = Graph{kSides[side], variant}; });
  for (int column = 0; column < kColumns; ++column) {
    columns_.set(column);
    if (Layouts::odd().images(column) == 2) paired_columns_.set(column);
  }
  // Left untouched until `mark_finished`, so that the threads share the page faults.
  for (const Side turn : kSides) wins_[turn] = std::make_unique_for_overwrite<BitRow[]>(kRows);
}

Band Sweep::mark_finished(int band) {
  Band found;
  for (int within = 0; within < Band::kHeight; ++within) {
    const int row = (band * Band::kHeight) + within;
    const BitRow& won = graphs_.black.won(row);
    wins_.black[row] = wins_.white[row] = won;
    for (int word = 0; word < kRowWords; ++word) {
      if (won.words[word] != 0) found.words.push_back({won.words[word], word});
    }
    found.starts[within + 1] = static_cast<std::uint32_t>(found.words.size());
  }
  return found;
}

std::uint64_t Sweep::count_over(int band) const {
  std::uint64_t boards = 0;
  std::vector<SparseWord> over;
  for (int row = band * Band::kHeight; row < (band + 1) * Band::kHeight; ++row) {
    over.clear();
    const BitRow& black = graphs_.black.won(row);
    const BitRow& white = graphs_.white.won(row);
    for (int word = 0; word < kRowWords; ++word) {
      if (const std::uint64_t bits = black.words[word] | white.words[word]) over.push_back({bits, word});
    }
    boards += boards_in(row, over);
  }
  return boards;
}

std::uint64_t Sweep::boards_in(int row, std::span<const SparseWord> words) const {
  std::uint64_t count = 0;
  for (const auto& [bits, index] : words) {
    count += std::popcount(bits) + std::popcount(bits & paired_columns_.words[index]);
  }
  return count == 0 ? 0 : count * Layouts::even().images(row);
}

/// Marks the columns from which `turn` has a move into `last`, or all columns if that is cheaper. False if none.
bool Sweep::mark_candidates(int row, Side turn, const Frontier& last, BitRow& candidates) const {
  const Graph& graph = graphs_[turn];
  const Steps& row_steps = graph.row_steps[row];
  const std::span<const SparseWord> here = last.row(row);
  if (here.empty() && std::ranges::all_of(row_steps, [&](unsigned to) { return last.row(to).empty(); })) return false;

  if (turn == Side::white && !row_steps.empty() && is_dense(here)) {
    candidates = columns_;
    return true;
  }
  candidates = {};
  // A step on the even points keeps the column, so it carries 64 positions at once.
  for (const unsigned to : row_steps) {
    for (const auto& [bits, index] : last.row(to)) candidates.words[index] |= bits;
  }
  // A step on the odd points keeps the row, and a pass keeps both.
  for (const SparseWord& word : here) {
    word.for_each_column([&](int column) {
      for (const unsigned to : graph.column_steps[column]) candidates.set(to);
    });
    if (row_steps.empty()) candidates.words[word.index] |= word.bits & graph.stuck_columns.words[word.index];
  }
  return true;
}

/// Black needs one winning move, so every candidate whose value is not yet known is a win.
void Sweep::keep_black_wins(int row, const BitRow& candidates, std::vector<SparseWord>& found) const {
  const BitRow& known = wins_.black[row];
  const BitRow& lost = graphs_.white.won(row);
  for (int first = 0; first < kRowWords; first += kLineWords) {
    CacheLine line{candidates, first};
    if (line.empty()) continue;
    line.subtract(known, first);
    line.subtract(lost, first);
    line.for_each_word(first, [&](const SparseWord& word) { found.push_back(word); });
  }
}

/// White has lost only if every move loses. Steps on the even points are checked a word at a time, which rules out most
/// candidates. Steps on the odd points are checked singly, within one row, which stays in the L1 cache.
void Sweep::keep_white_losses(int row, const BitRow& candidates, std::vector<SparseWord>& found) const {
  const Graph& graph = graphs_.white;
  const Steps& row_steps = graph.row_steps[row];
  const BitRow& losing = wins_.black[row];
  const BitRow& known = wins_.white[row];
  const BitRow& won = graph.won(row);

  for (int first = 0; first < kRowWords; first += kLineWords) {
    CacheLine line{candidates, first};
    if (line.empty()) continue;
    for (const unsigned to : row_steps) line.intersect(wins_.black[to], first);
    if (line.empty()) continue;
    line.subtract(known, first);
    line.subtract(won, first);

    // Where White is stuck, the pass was the move that made the candidate, so it is known to lose.
    line.for_each_word(first, [&](const SparseWord& open) {
      std::uint64_t bits = 0;
      open.for_each_column([&](unsigned column) {
        if (contains_all(losing, graph.column_steps[column])) bits |= std::uint64_t{1} << column % kWordBits;
      });
      if (bits != 0) found.push_back({bits, open.index});
    });
  }
}

Band Sweep::advance_portable(int band, Side turn, const Frontier& last) {
  Band found;
  BitRow candidates;
  for (int within = 0; within < Band::kHeight; ++within) {
    const int row = (band * Band::kHeight) + within;
    if (mark_candidates(row, turn, last, candidates)) {
      if (turn == Side::black) {
        keep_black_wins(row, candidates, found.words);
      } else {
        keep_white_losses(row, candidates, found.words);
      }
      const auto fresh = std::span{found.words}.subspan(found.starts[within]);
      for (const auto& [bits, index] : fresh) wins_[turn][row].words[index] |= bits;
      found.boards += boards_in(row, fresh);
    }
    found.starts[within + 1] = static_cast<std::uint32_t>(found.words.size());
  }
  found.words.shrink_to_fit();
  return found;
}

KONO_WITH_AVX2 Band Sweep::advance_avx2(int band, Side turn, const Frontier& last) {
  return advance_portable(band, turn, last);
}

Band Sweep::advance(int band, Side turn, const Frontier& last) {
  return instructions_ == Instructions::avx2 ? advance_avx2(band, turn, last) : advance_portable(band, turn, last);
}

}  // namespace kono::engine
