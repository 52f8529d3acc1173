// Seeded randomness that gives the same games and puzzles with every standard library.
#pragma once

#include <cstdint>
#include <random>

namespace kono::engine {

class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_{seed} {}

  /// From 0 up to but not including `bound`, which is far too small for the remainder's bias to show.
  [[nodiscard]] int below(int bound) { return static_cast<int>(generator_() % static_cast<std::uint64_t>(bound)); }
  [[nodiscard]] std::uint64_t next_seed() { return generator_(); }

 private:
  std::mt19937_64 generator_;
};

}  // namespace kono::engine
