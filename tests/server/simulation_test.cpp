// Runs the simulation. KONO_SEED and KONO_STEPS choose another run than the quick set.
#include "tests/server/simulation.hpp"

#include <cstdlib>
#include <iostream>

#include <gmock/gmock.h>

namespace kono::testing {
namespace {

using ::testing::HasSubstr;

constexpr long kQuickSeeds = 8;
constexpr long kQuickSteps = 4000;

long setting(const char* name, long fallback) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::stol(value) : fallback;
}

TEST(Simulation, EveryPromiseIsKeptThroughDropsFailedReadsAndWritesAndCrashes) {
  std::map<std::string, long> tally;
  for (long seed = setting("KONO_SEED", 1); seed <= setting("KONO_SEED", kQuickSeeds); ++seed) {
    const Outcome outcome = simulate(seed, setting("KONO_STEPS", kQuickSteps));
    ASSERT_EQ(outcome.failure, "");
    for (const auto& [what, count] : outcome.tally) tally[what] += count;
  }
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
  for (const auto* what :
       {"crashes and restarts", "drops", "ticks with failing reads", "unavailable", "stale", "goal", "blockade",
        "timeout", "resignation", "agreement", "abandonment", "aborted", "game updates", "devices linked",
        "devices signed out", "players renamed", "players deleted", "rooms deleted"}) {
    EXPECT_GT(tally[what], 0) << "The run never met this: " << what;
  }
}

TEST(Simulation, CatchesAStoreThatDropsMoves) {
  EXPECT_THAT(simulate(1, kQuickSteps, Flaw::drops_journalled_moves).failure,
              ::testing::AllOf(HasSubstr("KONO_SEED=1"), HasSubstr("was lost")));
}

TEST(Simulation, CatchesAStoreThatShortensClocks) {
  EXPECT_THAT(simulate(1, 5 * kQuickSteps, Flaw::stores_clocks_a_second_short).failure, HasSubstr("do not add up"));
}

TEST(Simulation, CatchesAStoreThatKeepsOldNames) {
  EXPECT_THAT(simulate(1, kQuickSteps, Flaw::keeps_old_names).failure, HasSubstr("An old name"));
}

TEST(Simulation, ASeedAlwaysGivesTheSameRun) { EXPECT_EQ(simulate(9, 1000).tally, simulate(9, 1000).tally); }

}  // namespace
}  // namespace kono::testing
