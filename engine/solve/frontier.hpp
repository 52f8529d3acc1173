// The solver's two ways to hold a set of positions: dense rows of bits, and sparse lists of their non-empty words.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/table/layout.hpp"

namespace kono::engine {

inline constexpr int kWordBits = 64;
/// The words in a cache line, which is what the solver skips or works on at a time.
inline constexpr int kLineWords = 8;
inline constexpr int kRowWords = (kColumns + (kLineWords * kWordBits) - 1) / (kLineWords * kWordBits) * kLineWords;

/// One bit for each column. It is left uninitialised unless written `BitRow row{}`.
struct alignas(kLineWords * sizeof(std::uint64_t)) BitRow {
  std::array<std::uint64_t, kRowWords> words;

  [[nodiscard]] bool test(unsigned column) const { return (words[column / kWordBits] >> column % kWordBits & 1) != 0; }
  void set(unsigned column) { words[column / kWordBits] |= std::uint64_t{1} << column % kWordBits; }
};

/// One non-empty word of a row.
struct SparseWord {
  std::uint64_t bits;
  int index;  ///< Of the word within its row.

  template <class Visit>
  void for_each_column(Visit visit) const {
    for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) visit((index * kWordBits) + std::countr_zero(rest));
  }
};

/// A run of rows, which is one thread's share of work at a time.
struct Band {
  static constexpr int kHeight = 20;

  std::vector<SparseWord> words;
  std::array<std::uint32_t, kHeight + 1> starts{};  ///< Where each row begins in `words`.
  std::uint64_t boards = 0;                         ///< How many boards the words hold, mirror images included.
};

inline constexpr int kBands = kRows / Band::kHeight;
static_assert(kRows % Band::kHeight == 0);

/// The positions, with one side to move, that Black wins in exactly some number of plies.
struct Frontier {
  std::vector<Band> bands = std::vector<Band>(kBands);

  [[nodiscard]] std::span<const SparseWord> row(unsigned row) const {
    const Band& band = bands[row / Band::kHeight];
    const unsigned within = row % Band::kHeight;
    return {band.words.data() + band.starts[within], band.words.data() + band.starts[within + 1]};
  }
  [[nodiscard]] std::uint64_t boards() const {
    std::uint64_t total = 0;
    for (const Band& band : bands) total += band.boards;
    return total;
  }
};

}  // namespace kono::engine
