// Finds the value of every position, working backwards from the finished ones, and writes the table.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "common/rules.hpp"
#include "engine/solve/sweep.hpp"
#include "engine/table/value.hpp"

namespace kono::engine {

/// One finished ply: how many boards with Black to move are won and lost in exactly that many.
struct Progress {
  int plies;
  std::uint64_t wins;
  std::uint64_t losses;
};

struct SolveOptions {
  int threads = 1;
  Instructions instructions = best_instructions();
  std::function<void(const Progress&)> on_progress;
};

/// Solves a variant and puts its table into `folder`, which is made if need be. The file is the same whatever the
/// options. On failure, lack of memory included, an earlier table is left as it was.
[[nodiscard]] Expected<Census> solve(Variant variant, const std::filesystem::path& folder, const SolveOptions& options);

}  // namespace kono::engine
