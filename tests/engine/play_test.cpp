// What is built on the table and the search: analysis, reviews, puzzles, bots and matches.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "common/notation.hpp"
#include "common/progress.hpp"
#include "engine/play/analysis.hpp"
#include "engine/play/match.hpp"
#include "engine/play/puzzle.hpp"
#include "engine/play/search.hpp"
#include "engine/table/verify.hpp"
#include "tests/engine/fixtures.hpp"

namespace kono::engine::testing {
namespace {

constexpr std::array kLevels{BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect};
constexpr std::string_view kWinIn1 = ".bbw./ww.b./...b./bw..w/bw.bw w";
constexpr std::string_view kWinIn7 = "w..b./...bw/..wbb/wwb.b/bw.w. w";
constexpr std::string_view kWinIn51 = ".w.w./w..bb/...bb/wbb../w.wbw b";
constexpr std::string_view kBlackStuck = "ww.../...../.w.w./bwwwb/bbbbb b";

std::string repeated(std::string_view moves, int times) {
  std::string record;
  for (int round = 0; round < times; ++round) record += moves;
  return record;
}

class Play : public ::testing::Test {
 protected:
  static Game from(std::string_view start) { return Game{Variant::standard, position(start)}; }

  void play_out(Game& played, BotLevel level, int plies = kMaxPlies) {
    while (!played.result() && played.ply() < plies) {
      ASSERT_TRUE(played.play(Bot{level, &table}.choose_move(played, random)));
    }
  }

  Table table{solved(Variant::standard)};
  Random random{1};
};

TEST_F(Play, AnalysisRanksEveryMoveBestFirstAndCountsFromThePosition) {
  const std::vector<MoveValue> ranked = rank_moves(table, position(kWinIn7));
  ASSERT_EQ(ranked.size(), legal_moves(position(kWinIn7), Variant::standard).size());
  EXPECT_EQ(ranked.front().value, Value::win(7));
  EXPECT_LT(ranked.back().value, Value::win(7));
  EXPECT_TRUE(std::ranges::is_sorted(ranked, std::greater{}, &MoveValue::value));
}

TEST_F(Play, AnalysisGivesAStuckSideItsPassAndAFinishedGameNothing) {
  EXPECT_EQ(best_moves(table, position(kBlackStuck)), std::vector{Move::pass()});
  EXPECT_TRUE(rank_moves(table, game("b1c2 a4b3 a2b1 b3a2").position()).empty());
}

TEST_F(Play, EveryPassInADecidedPositionCostsAPly) {
  const auto walls_black_in = [](const Layout& layout) {
    return (layout.black.neighbours() & ~(layout.black | layout.white)).empty();
  };
  int decided = 0;
  for (int row = 0; row < kRows; ++row) {
    if (!walls_black_in(Layouts::even()[row])) continue;
    for (int column = 0; column < kColumns; ++column) {
      if (!walls_black_in(Layouts::odd()[column])) continue;
      const Position stuck = combine(Layouts::even()[row], Layouts::odd()[column], Side::black);
      ASSERT_TRUE(verify_position(table, stuck)) << to_string(stuck);
      if (table.value(stuck).plies > 0) ++decided;
    }
  }
  EXPECT_GT(decided, 0);
}

TEST_F(Play, AReviewMarksTheMoveThatThrewAwayTheDraw) {
  const Review found = review(table, game("b1c2 a4b3 a2b1 b3a2"));
  EXPECT_EQ(found.values, (std::vector{Value::draw(), Value::draw(), Value::draw(), Value::win(1), Value::loss(0)}));
  ASSERT_EQ(found.mistakes.size(), 1U);
  const Mistake& mistake = found.mistakes.front();
  EXPECT_EQ(mistake.ply, 3);
  EXPECT_EQ(mistake.side, Side::black);
  EXPECT_EQ(to_string(mistake.move), "a2b1");
  EXPECT_EQ(mistake.before, Value::draw());
  EXPECT_EQ(mistake.after, Value::loss(2));
  EXPECT_FALSE(mistake.best.empty());
  EXPECT_EQ(std::ranges::count(mistake.best, mistake.move), 0);
}

TEST_F(Play, AReviewMarksAWinThrownAwayButNotOneThatIsDelayed) {
  constexpr std::string_view kManyWins = "..w.w/bbbb./ww.b./wbw../.w.b. b";
  std::set<bool> seen;
  for (const std::string_view start : {kWinIn1, kWinIn7, kWinIn51, kManyWins}) {
    const std::vector<MoveValue> ranked = rank_moves(table, position(start));
    for (const auto& [move, value] : ranked) {
      Game played = from(start);
      ASSERT_TRUE(played.play(move));
      const bool thrown = value.outcome != Outcome::win;
      EXPECT_EQ(review(table, played).mistakes.size(), thrown ? 1U : 0U) << start << to_string(move);
      if (value < ranked.front().value) seen.insert(thrown);
    }
  }
  EXPECT_EQ(seen.size(), 2U);
}

TEST_F(Play, AReviewCountsTheSafeMovesAndHowOftenEachSideFoundOne) {
  const Review found = review(table, game("b1c2 a4b3 a2b1 b3a2"));
  ASSERT_EQ(found.choices.size(), 4U);
  EXPECT_EQ(found.choices[0], (Choice{.safe = 8, .legal = 8}));
  EXPECT_EQ(found.choices[2], (Choice{.safe = 7, .legal = 8}));
  EXPECT_EQ(found.choices[3], (Choice{.safe = 1, .legal = 11}));
  EXPECT_EQ(found.accuracy.black, (Accuracy{.mattered = 1, .right = 0}));
  EXPECT_EQ(found.accuracy.white, (Accuracy{.mattered = 1, .right = 1}));
}

TEST_F(Play, NoChoiceMattersInALostPosition) {
  Game played = from(kWinIn7);
  play_out(played, BotLevel::perfect);
  const Review found = review(table, played);
  EXPECT_EQ(found.accuracy.black, Accuracy{});
  EXPECT_GT(found.accuracy.white.mattered, 0);
  EXPECT_FALSE(found.decided_at);
}

TEST_F(Play, TheLastMistakeDecidedTheGameIfTheResultFollowsFromIt) {
  const auto decided_at = [&](std::string_view moves, std::optional<Result> result) {
    Game played = game(moves);
    if (result) played.end(*result);
    return review(table, played).decided_at;
  };
  constexpr Result kWhiteWins{Side::white, Reason::resignation};
  constexpr Result kBlackWins{Side::black, Reason::timeout};
  constexpr Result kDrawn{std::nullopt, Reason::agreement};
  // Black gives White a win in one at ply 3. In the longer game White misses it, and gets it again at ply 7.
  EXPECT_EQ(decided_at("b1c2 a4b3 a2b1 e5d4 b1a2 d4e5 a2b1 b3a2", {}), 7);
  EXPECT_EQ(decided_at("b1c2 a4b3 a2b1", kWhiteWins), 3);
  EXPECT_EQ(decided_at("b1c2 a4b3 a2b1 e5d4", kDrawn), 4);
  EXPECT_FALSE(decided_at("b1c2 a4b3 a2b1", kBlackWins));
  EXPECT_FALSE(decided_at("b1c2 a4b3 a2b1 e5d4", kWhiteWins));
  EXPECT_FALSE(decided_at("b1c2 a4b3 a2b1", {}));
}

TEST_F(Play, APuzzleOfEachLengthHasOneBestMoveInBothVariants) {
  for (const Variant variant : {Variant::standard, Variant::classic}) {
    Table source{solved(variant)};
    for (int moves = 1; moves <= 12; ++moves) {
      const auto puzzle = find_puzzle(source, PuzzleSearch{moves, 7});
      ASSERT_TRUE(puzzle) << name_of(variant) << moves;
      EXPECT_EQ(source.value(puzzle->position), Value::win((2 * moves) - 1));
      EXPECT_EQ(best_moves(source, puzzle->position), std::vector{puzzle->solution});
    }
    EXPECT_FALSE(find_puzzle(source, PuzzleSearch{27, 7}));
  }
}

TEST_F(Play, EachSeedGivesAnotherPuzzle) {
  std::set<std::string> positions;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    positions.insert(to_string(find_puzzle(table, PuzzleSearch{2, seed})->position));
  }
  EXPECT_EQ(positions.size(), 20U);
}

TEST_F(Play, TheSearchSeesAWinExactlyWhenItIsDeepEnough) {
  EXPECT_GE(search(position(kWinIn7), Variant::standard, 7), kWinScore);
  EXPECT_LT(search(position(kWinIn7), Variant::standard, 6), kWinScore);
}

TEST_F(Play, TheRaceIsLevelAtTheStartAndOverInTheGoal) {
  EXPECT_EQ(steps_to_goal({}, Side::black), 24);
  EXPECT_EQ(steps_to_goal({}, Side::white), 24);
  EXPECT_EQ(steps_to_goal(position("bbbbb/b...b/.ww../w.ww./w..w. w"), Side::black), 0);
}

TEST_F(Play, EveryLevelTakesAWinInOneAndPassesWhenStuck) {
  for (const BotLevel level : kLevels) {
    Game played = from(kWinIn1);
    play_out(played, level, 1);
    ASSERT_TRUE(played.result());
    EXPECT_EQ(played.result()->winner, Side::white);
    EXPECT_TRUE(Bot(level, &table).choose_move(from(kBlackStuck), random).is_pass());
  }
}

TEST_F(Play, PerfectWinsByTheShortestWayAndLosesByTheLongest) {
  Game played = from(kWinIn51);
  play_out(played, BotLevel::perfect);
  EXPECT_EQ(played.ply(), 51);
  EXPECT_EQ(played.result()->winner, Side::black);
}

TEST_F(Play, PerfectNeverGivesUpTheDrawAndVariesItsGames) {
  std::set<std::string> endings;
  for (int round = 0; round < 5; ++round) {
    Game played;
    play_out(played, BotLevel::perfect, 40);
    EXPECT_EQ(review(table, played).values, std::vector<Value>(41, Value::draw()));
    EXPECT_FALSE(played.is_threefold());
    endings.insert(to_string(played.position()));
  }
  EXPECT_EQ(endings.size(), 5U);
}

TEST_F(Play, PerfectBeatsRandomMovesWithin120Plies) {
  EXPECT_GE(
      play_match(BotLevel::perfect, Script::random, table.file(), {.games = 100, .max_plies = 120, .threads = 2}).wins,
      99);
}

TEST_F(Play, EachLevelScoresAtLeast65PercentAgainstTheOneBelow) {
  for (Player below = Script::random; const BotLevel level : kLevels) {
    const int games = level < BotLevel::hard ? 100 : 12;
    EXPECT_GE(play_match(level, below, table.file(), {.games = games, .threads = 2}).percent(), 65) << name_of(level);
    below = level;
  }
}

TEST_F(Play, AMatchFollowsItsSeedWhateverTheThreads) {
  const auto match = [](std::uint64_t seed, int threads) {
    return play_match(BotLevel::medium, BotLevel::easy, {}, {.games = 20, .seed = seed, .threads = threads});
  };
  EXPECT_EQ(match(5, 1), match(5, 3));
  EXPECT_NE(match(5, 1), match(6, 1));
}

TEST_F(Play, ABotTakesADrawWhenLosingAndNotWhenWinningOrAtTheStart) {
  for (const BotLevel level : kLevels) {
    const Bot bot{level, &table};
    EXPECT_TRUE(bot.accepts_draw(from(kWinIn1), Side::black));
    EXPECT_FALSE(bot.accepts_draw(from(kWinIn1), Side::white));
    EXPECT_FALSE(bot.accepts_draw(Game{}, Side::white));
  }
}

TEST_F(Play, ABotTakesADrawInALongLevelGame) {
  const Game level_game = game(repeated("a1b2 a5b4 b2a1 b4a5 ", 9) + "a1b2 a5b4 e1d2 e5d4");
  ASSERT_EQ(plies_without_progress(level_game), 0);
  for (const BotLevel level : kLevels) EXPECT_TRUE(Bot(level, &table).accepts_draw(level_game, Side::white));
}

TEST_F(Play, ABotThatLeadsTheRaceTakesADrawOnceTheGameIsJammed) {
  const std::string ahead = "a1b2 a5b4 b2a1 b4c3 a1b2 e5d4 b2a1 b5c4 a1b2 c4d3 b2a1 a4b3 ";
  constexpr std::string_view kToAndFro = "a1b2 d4e5 b2a1 e5d4 ";
  const Bot bot{BotLevel::hard};
  EXPECT_FALSE(bot.accepts_draw(game(ahead + repeated(kToAndFro, 2)), Side::white));
  EXPECT_TRUE(bot.accepts_draw(game(ahead + repeated(kToAndFro, 3)), Side::white));
}

TEST_F(Play, InAJamABotOffersADrawEveryEightMoves) {
  for (const BotLevel level : kLevels) {
    const Game jam = game("a1b2 a5b4 " + repeated("b2a1 b4a5 a1b2 a5b4 ", 10));
    std::vector<int> offers;
    for (Game played; played.ply() < jam.ply();) {
      ASSERT_TRUE(played.play(jam.moves()[played.ply()]));
      if (Bot(level, &table).offers_draw(played)) offers.push_back(played.ply());
    }
    EXPECT_EQ(offers, (std::vector{18, 19, 34, 35})) << name_of(level);
  }
}

TEST_F(Play, AJamGetsNoDrawFromABotThatSeesItsWin) {
  const Game jam = game("b1c2 a4b3 " + repeated("a2b1 b3a4 b1a2 a4b3 ", 4) + "a2b1");
  ASSERT_EQ(plies_without_progress(jam), 17);
  for (const BotLevel level : kLevels) {
    const Bot bot{level, &table};
    EXPECT_FALSE(bot.accepts_draw(jam, Side::white));
    EXPECT_TRUE(bot.accepts_draw(jam, Side::black));
    EXPECT_FALSE(bot.offers_draw(jam));
  }
}

}  // namespace
}  // namespace kono::engine::testing
