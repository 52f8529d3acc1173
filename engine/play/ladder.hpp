// The ladder that the clients offer: every level from both kinds of start, in the order of how hard it is to beat.
#pragma once

#include <memory>
#include <vector>

#include "engine/play/match.hpp"

namespace kono::engine {

struct LadderStep {
  BotLevel level;
  bool sharp;
  MatchScore score;  ///< That of `Script::beginner` against it.
};

/// The step that the beginner beats most often comes first. Of two that it never beats, the usual start comes first,
/// since sitting still holds it. `file` is the table of the standard variant, and `options.starts` is ignored.
[[nodiscard]] std::vector<LadderStep> measure_ladder(const std::shared_ptr<const TableFile>& file,
                                                     MatchOptions options);

}  // namespace kono::engine
