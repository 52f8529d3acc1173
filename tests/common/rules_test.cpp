// The rules: moves, wins, passes, draws, and the symmetries of the board.

#include <algorithm>
#include <fstream>
#include <vector>

#include <gtest/gtest.h>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"
#include "tests/common/boards.hpp"

namespace kono::testing {
namespace {

constexpr std::string_view kBlackStuck = "ww.../...../.w.w./bwwwb/bbbbb b";
constexpr std::string_view kShuffle = "a1b2 e5d4 b2a1 d4e5";

std::string refusal(std::string_view text) { return check_move({}, move(text)).error().message; }

/// The same game seen another way round: every point is moved, and the sides may be exchanged.
struct Symmetry {
  Point (*map)(Point);
  bool swaps_sides;

  Side operator()(Side side) const { return swaps_sides ? opponent(side) : side; }
  Move operator()(Move each) const { return each.is_pass() ? each : Move{map(each.from()), map(each.to())}; }
  Position operator()(const Position& original) const {
    BySide<Bitboard> pieces;
    for (const Side side : kSides) {
      for (const Point point : original.pieces(side)) pieces[(*this)(side)] |= Bitboard{map(point)};
    }
    return Position::from_pieces(pieces, (*this)(original.turn())).value();
  }

  [[nodiscard]] bool holds(const Position& original, Variant variant) const {
    const Position image = (*this)(original);
    auto result = board_result(original, variant);
    if (result) result->winner = (*this)(*result->winner);
    const MoveList moves = legal_moves(original, variant);
    const MoveList images = legal_moves(image, variant);
    return board_result(image, variant) == result && moves.size() == images.size() &&
           std::ranges::all_of(moves, [&](Move each) { return images.contains((*this)(each)); }) &&
           perft(original, variant, 3) == perft(image, variant, 3);
  }
};

TEST(Rules, PerftMatchesTheReferenceCounts) {
  std::ifstream file{KONO_TEST_DATA "/perft.tsv"};
  int cases = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::string_view rest = line;
    const Variant variant = from_name<Variant>(take_until(rest, '\t')).value();
    const Position start = position(take_until(rest, '\t'));
    const int depth = std::stoi(std::string{take_until(rest, '\t')});
    EXPECT_EQ(std::to_string(perft(start, variant, depth)), rest) << line;
    ++cases;
  }
  EXPECT_EQ(cases, 24);
}

TEST(Rules, BlackOpensWithOneOfEightSteps) {
  EXPECT_EQ(spelled(legal_moves({}, Variant::standard)), "a1b2 a2b3 b1c2 c1b2 c1d2 d1c2 e1d2 e2d3");
}

TEST(Rules, ARefusedMoveIsExplained) {
  EXPECT_EQ(refusal("c3d4"), "There is no stone on c3.");
  EXPECT_EQ(refusal("a4b3"), "The stone on a4 is not yours.");
  EXPECT_EQ(refusal("b1a2"), "a2 is taken.");
  EXPECT_EQ(refusal("pass"), "You may pass only when you have no move.");
  for (const auto* crooked : {"b1b2", "a1c3", "a1a1"}) {
    EXPECT_EQ(refusal(crooked), "In Kono, stones move diagonally, one step at a time.");
  }
}

TEST(Rules, FillingTheLastGapOfAGoalWinsByBlockadeOnlyInStandard) {
  EXPECT_EQ(played("b1c2 a4b3 a2b1 b3a2 c2d3", Game{Variant::classic}).result(), std::nullopt);
  EXPECT_EQ(played("b1c2 a4b3 a2b1 b3a2").result(), (Result{Side::white, Reason::blockade}));
}

TEST(Rules, SteppingBackIntoAnInvadedHomeLoses) {
  EXPECT_EQ(played("a1b2 a4b3 b1c2 e5d4 a2b1 b3a2 b2a1").result(), (Result{Side::white, Reason::blockade}));
}

TEST(Rules, AllSevenInTheGoalWinsEitherVariant) {
  for (const Variant variant : {Variant::standard, Variant::classic}) {
    const Game game = played("b3a4", Game{variant, position("bbbbb/....b/.bwww/..ww./.w.w. b")});
    EXPECT_EQ(game.result(), (Result{Side::black, Reason::goal}));
    EXPECT_TRUE(legal_moves(game.position(), variant).empty());
  }
}

TEST(Rules, AStuckSideMustPassAndAPassIsNoStepToTakeBack) {
  const Game stuck{Variant::standard, position(kBlackStuck)};
  EXPECT_EQ(spelled(legal_moves(stuck.position(), stuck.variant())), "pass");
  const Game game = played("pass a5b4", stuck);
  EXPECT_EQ(game.last_step_by(Side::black), std::nullopt);
  EXPECT_EQ(game.last_step_by(Side::white), 1);
}

TEST(Rules, APositionsThirdOccurrenceMayBeClaimedButEndsNothing) {
  const Game twice = played(kShuffle);
  EXPECT_FALSE(twice.is_threefold());
  const Game thrice = played(kShuffle, twice);
  EXPECT_TRUE(thrice.is_threefold());
  EXPECT_EQ(thrice.result(), std::nullopt);
  EXPECT_FALSE(played("b1c2", thrice).is_threefold());
}

TEST(Rules, TheThousandthPlyDraws) {
  Game game;
  while (!game.result()) game = played(kShuffle, game);
  EXPECT_EQ(game.ply(), 1000);
  EXPECT_EQ(game.result(), (Result{std::nullopt, Reason::move_limit}));
  EXPECT_FALSE(game.play(move("a1b2")));
}

TEST(RulesProperty, PiecesKeepTheirColourOfPoint) {
  const auto property = [] {
    const Position end = any_game().position();
    return std::ranges::all_of(kSides, [&](Side side) {
      return (end.pieces(side) & kEvenPoints).size() == 3 && (end.pieces(side) & ~kEvenPoints).size() == 4;
    });
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(RulesProperty, AMirroredPositionBehavesAlike) {
  constexpr Symmetry kMirror{[](Point point) { return Point{4 - point.file(), point.rank()}; }, false};
  EXPECT_EQ(counterexample([&] { return kMirror.holds(any_position(), any_variant()); }), "");
}

TEST(RulesProperty, AColourSwappedPositionBehavesAlike) {
  constexpr Symmetry kSwap{[](Point point) { return Point{point.file(), 4 - point.rank()}; }, true};
  EXPECT_EQ(counterexample([&] { return kSwap.holds(any_position(), any_variant()); }), "");
}

TEST(RulesProperty, AMoveIsAcceptedExactlyWhenItIsListed) {
  const auto property = [] {
    const Position board = any_position();
    for (const Point from : ~Bitboard{}) {
      for (const Point to : ~Bitboard{}) {
        if (check_move(board, {from, to}).has_value() != steps(board).contains({from, to})) return false;
      }
    }
    return true;
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(RulesProperty, RiskyMovesAreThoseThatASearchOfTwoPliesFindsLosing) {
  const auto property = [] {
    const Variant variant = any_variant();
    const Position board = any_position();
    const auto is_lost = [&](const Position& later) { return has_won(later, opponent(board.turn()), variant); };
    const MoveList moves = legal_moves(board, variant);
    const MoveList risky = risky_moves(board, variant, moves);
    return std::ranges::all_of(moves, [&](Move each) {
      const Position next = board.after(each);
      const auto wins = [&](Move reply) { return is_lost(next.after(reply)); };
      return risky.contains(each) == (is_lost(next) || std::ranges::any_of(legal_moves(next, variant), wins));
    });
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(RulesProperty, ThreefoldAgreesWithCountingThePositions) {
  const auto property = [] {
    Game game{Variant::classic};
    std::vector history{game.position()};
    while (game.ply() < 40) {
      // Choosing among so few moves makes positions come back.
      const MoveList moves = legal_moves(game.position(), game.variant());
      if (!game.play(moves[any_below(2) % moves.size()])) return false;
      if (any_below(10) == 0) game.rewind(game.ply() - 1);
      history.resize(game.ply());
      history.push_back(game.position());
      if (game.is_threefold() != (std::ranges::count(history, game.position()) >= 3)) return false;
    }
    return true;
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(RulesProperty, RewindingUndoesEveryMove) {
  const auto property = [] {
    Game game = any_game();
    game.rewind(0);
    return game.position() == game.start() && game.result() == board_result(game.start(), game.variant());
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(RulesProperty, AFalsePropertyIsReported) {
  EXPECT_NE(counterexample([] { return any_position().turn() == Side::black; }), "");
}

}  // namespace
}  // namespace kono::testing
