#include "engine/play/ladder.hpp"

#include <algorithm>
#include <functional>

#include "common/sharp_starts.hpp"

namespace kono::engine {

std::vector<LadderStep> measure_ladder(const std::shared_ptr<const TableFile>& file, MatchOptions options) {
  std::vector<LadderStep> steps;
  for (const BotLevel level : {BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect}) {
    for (const bool sharp : {false, true}) {
      options.starts = sharp ? sharp_starts() : std::span<const Position>{};
      steps.push_back({level, sharp, play_match(Script::beginner, level, file, options)});
    }
  }
  std::ranges::stable_sort(steps, std::greater{}, [](const LadderStep& step) { return step.score.wins; });
  return steps;
}

}  // namespace kono::engine
