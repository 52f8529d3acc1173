// Sharp starts and the sitters that measure them, hints, and puzzles from played games.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "common/notation.hpp"
#include "common/sharp_starts.hpp"
#include "engine/play/analysis.hpp"
#include "engine/play/choose_starts.hpp"
#include "engine/play/hint.hpp"
#include "engine/play/match.hpp"
#include "engine/play/played_puzzle.hpp"
#include "engine/play/sitter.hpp"
#include "tests/engine/fixtures.hpp"

namespace kono::engine::testing {
namespace {

class Study : public ::testing::Test {
 protected:
  int count_moves(const Position& from, Outcome outcome) {
    return engine::count_moves(rank_moves(table, from), outcome);
  }

  void check_reason(const Position& from, const Hint& advice) {
    const Position next = from.after(advice.move);
    const Value value = table.value(next).for_mover();
    EXPECT_EQ(value, table.value(from));
    if (const auto* wins = std::get_if<Hint::Wins>(&advice.reason)) {
      EXPECT_EQ(value, Value::win(wins->plies));
    } else if (const auto* delays = std::get_if<Hint::Delays>(&advice.reason)) {
      EXPECT_EQ(value, Value::loss(delays->plies));
    } else if (std::holds_alternative<Hint::OnlyMove>(advice.reason)) {
      EXPECT_EQ(count_moves(from, Outcome::draw), 1);
    } else if (const auto* trap = std::get_if<Hint::Trap>(&advice.reason)) {
      EXPECT_EQ(trap->losing, count_moves(next, Outcome::loss));
      EXPECT_EQ(trap->replies, trap->losing + count_moves(next, Outcome::draw));
    } else {
      EXPECT_EQ(value, Value::draw());
      EXPECT_EQ(count_moves(next, Outcome::loss), 0);
    }
  }

  Table table{solved(Variant::standard)};
  Random random{1};
};

TEST_F(Study, EverySharpStartIsFairDrawnAndADifferentGame) {
  std::set<std::pair<int, int>> games;
  for (const Position& start : sharp_starts()) {
    SCOPED_TRACE(to_string(start));
    EXPECT_EQ(start.turn(), Side::black);
    for (const Point point : start.pieces(Side::black)) {
      EXPECT_EQ(start.at({kBoardSize - 1 - point.file(), kBoardSize - 1 - point.rank()}), Side::white);
    }
    EXPECT_TRUE(is_worth_playing(table, start));
    const Layout pieces{start.pieces(Side::black), start.pieces(Side::white)};
    EXPECT_TRUE(games.emplace(Layouts::even().number_of(pieces), Layouts::odd().number_of(pieces)).second);
  }
  EXPECT_GE(games.size(), 200U);
}

TEST_F(Study, AStartThatIsShortOrDecidedIsNotWorthPlaying) {
  EXPECT_FALSE(is_worth_playing(table, position(".bwbb/....w/wb.wb/b..../wwbw. b")));
  EXPECT_FALSE(is_worth_playing(table, game("b1c2 a4b3 a2b1").position()));
}

TEST_F(Study, SittersHoldTheUsualStartButAtMostAQuarterOfSharpOnes) {
  std::vector<Position> sample;
  for (std::size_t index = 0; index < sharp_starts().size(); index += 5) sample.push_back(sharp_starts()[index]);
  const int games = 2 * static_cast<int>(sample.size());
  for (const Script sitter : {Script::undo, Script::park}) {
    EXPECT_EQ(play_match(sitter, BotLevel::perfect, table.file(), {.games = 10, .max_plies = 120}).draws, 10);
    const MatchOptions sharp{.starts = sample, .games = games, .max_plies = 120};
    EXPECT_LE(play_match(sitter, BotLevel::perfect, table.file(), sharp).draws, games / 4) << name_of(sitter);
  }
}

TEST_F(Study, ASitterUndoesItsMoveUnlessThatLoses) {
  EXPECT_EQ(to_string(undoing_move(game("a1b2 a5b4"), random)), "b2a1");
  const Game trapped = game("b1c2 a4b3 a2b1 e5d4 b1a2 d4e5");
  ASSERT_EQ(table.value(trapped.position().after(*parse_move("a2b1"))), Value::win(1));
  EXPECT_NE(to_string(undoing_move(trapped, random)), "a2b1");
}

TEST_F(Study, TheOtherSitterParksOnB3AndD3AndStaysThere) {
  Game played;
  for (int round = 0; round < 8; ++round) {
    ASSERT_TRUE(played.play(parking_move(played, random)));
    ASSERT_TRUE(played.play(*parse_move(round % 2 == 0 ? "a5b4" : "b4a5")));
    const Bitboard parked = played.position().pieces(Side::black) & Bitboard{Point{1, 2}, Point{3, 2}};
    EXPECT_EQ(parked.size(), std::min(round + 1, 2));
  }
}

TEST_F(Study, AHintIsABestMoveWithATrueReasonAndDoesNotChangeWhenAskedAgain) {
  std::set<std::size_t> reasons;
  for (const Position& start : {Position{}, sharp_starts()[0], sharp_starts()[1], sharp_starts()[2]}) {
    Game played{Variant::standard, start};
    while (!played.result() && played.ply() < 100) {
      SCOPED_TRACE(to_string(played.position()));
      const Hint advice = hint(table, played);
      check_reason(played.position(), advice);
      EXPECT_EQ(hint(table, played).move, advice.move);
      reasons.insert(advice.reason.index());
      ASSERT_TRUE(played.play(played.ply() % 2 == 0 ? advice.move : Bot{BotLevel::medium}.choose_move(played, random)));
    }
  }
  EXPECT_EQ(reasons.size(), std::variant_size_v<decltype(Hint::reason)>);
}

TEST_F(Study, FollowingTheHintsBeatsEasy) {
  EXPECT_GE(play_match(Script::hints, BotLevel::easy, table.file(), {.games = 40}).wins, 38);
}

TEST_F(Study, APuzzleFromPlayHasOneQuickestWinAndEitherTheme) {
  std::set<Theme> themes;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Puzzle puzzle = find_puzzle(table, PlayedPuzzleSearch{PuzzleKind::play, 4, seed}).value();
    EXPECT_EQ(table.value(puzzle.position), Value::win(7));
    EXPECT_EQ(best_moves(table, puzzle.position), std::vector{puzzle.solution});
    themes.insert(theme_of(table, puzzle));
  }
  EXPECT_EQ(themes.size(), 2U);
}

TEST_F(Study, InAPuzzleToHoldTheBestWrongMoveLosesInExactlyAsManyMovesAsTheLevel) {
  for (const int moves : {1, 2, 3, 4}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const Puzzle puzzle = find_puzzle(table, PlayedPuzzleSearch{PuzzleKind::hold, moves, seed}).value();
      EXPECT_EQ(table.value(puzzle.position), Value::draw());
      EXPECT_EQ(best_moves(table, puzzle.position), std::vector{puzzle.solution});
      EXPECT_EQ(rank_moves(table, puzzle.position).at(1).value, Value::loss(2 * moves));
    }
  }
}

TEST_F(Study, AThemeIsHowTheGameIsWon) {
  EXPECT_EQ(theme_of(table, {game("b1c2 a4b3 a2b1").position(), *parse_move("b3a2")}), Theme::blockade);
  EXPECT_EQ(theme_of(table, {position("bb.bb/bwwbb/.w.../....w/w.ww. b"), *parse_move("d4c5")}), Theme::race);
}

}  // namespace
}  // namespace kono::engine::testing
