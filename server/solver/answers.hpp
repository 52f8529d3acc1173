// The JSON bodies of the routes that need a table.
#pragma once

#include <span>
#include <string>

#include "common/puzzle_kind.hpp"
#include "engine/play/analysis.hpp"
#include "engine/play/hint.hpp"
#include "engine/play/puzzle.hpp"

namespace kono::solver {

struct GameAccuracy {
  std::string id;
  engine::Accuracy accuracy;
};

[[nodiscard]] std::string analysis_json(engine::Value value, std::span<const engine::MoveValue> moves);
[[nodiscard]] std::string review_json(const engine::Review& review);
[[nodiscard]] std::string trend_json(std::span<const GameAccuracy> games);
[[nodiscard]] std::string hint_json(const engine::Hint& hint);
[[nodiscard]] std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves);
[[nodiscard]] std::string puzzle_json(const engine::Puzzle& puzzle, Variant variant, int moves, PuzzleKind kind,
                                      engine::Theme theme);

}  // namespace kono::solver
