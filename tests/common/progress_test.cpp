// When a draw may be claimed for lack of progress.

#include "common/progress.hpp"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "tests/common/boards.hpp"

namespace kono::testing {
namespace {

int sum_of_ranks(const Position& position, Side side) {
  int sum = 0;
  for (const Point point : position.pieces(side))
    sum += side == Side::black ? point.rank() : kBoardSize - 1 - point.rank();
  return sum;
}

TEST(NoProgress, CountsSixtyPliesFromTheLastTimeThatEitherSideGotFurther) {
  Game game = played("a1b2 a5b4");
  for (int round = 0; round < 14; ++round) game = played("b2a1 b4a5 a1b2 a5b4", game);
  game = played("b2a1 b4a5 a1b2", game);
  EXPECT_FALSE(has_no_progress(game));
  game = played("a5b4", game);
  EXPECT_TRUE(has_no_progress(game));
  EXPECT_FALSE(has_no_progress(played("b2c3", game)));
  EXPECT_FALSE(has_no_progress(played("b2a1 b4c3", game)));
  EXPECT_TRUE(has_no_progress(played("b2a1 b4a5 e1d2", game)));
}

TEST(NoProgress, AgreesWithARunningCountInRandomGames) {
  std::mt19937 random{1};
  int claims = 0;
  for (int round = 0; round < 40; ++round) {
    Game game{Variant::classic,
              position(round % 2 == 0 ? "ww.../...../.w.w./bwwwb/bbbbb b" : "w..b./...bw/..wbb/wwb.b/bw.w. w")};
    BySide<int> furthest{sum_of_ranks(game.start(), Side::black), sum_of_ranks(game.start(), Side::white)};
    for (int quiet = 0; !game.result() && game.ply() < 300;) {
      const Side side = game.position().turn();
      const MoveList moves = legal_moves(game.position(), game.variant());
      ASSERT_TRUE(game.play(moves[random() % moves.size()]));
      const int sum = sum_of_ranks(game.position(), side);
      quiet = sum > furthest[side] ? 0 : quiet + 1;
      furthest[side] = std::max(furthest[side], sum);
      ASSERT_EQ(plies_without_progress(game), quiet) << "round " << round << ", ply " << game.ply();
      ASSERT_EQ(has_no_progress(game), quiet >= 60) << "round " << round << ", ply " << game.ply();
      if (quiet == 60) ++claims;
    }
  }
  EXPECT_GT(claims, 20);
}

}  // namespace
}  // namespace kono::testing
