#include "engine/play/choose_starts.hpp"

#include <set>
#include <utility>

#include "engine/play/analysis.hpp"
#include "engine/play/match.hpp"
#include "engine/play/search.hpp"

namespace kono::engine {
namespace {

constexpr int kFewestSteps = 12;
/// A sitter that lasts this long has held.
constexpr int kPliesToHold = 120;
/// Each sitter plays this many games from a start, and may hold at most so many.
constexpr int kGames = 40;
constexpr int kMostHeld = 9;

Bitboard turned_round(Bitboard points) {
  Bitboard turned;
  for (const Point point : points)
    turned |= Bitboard{Point{kBoardSize - 1 - point.file(), kBoardSize - 1 - point.rank()}};
  return turned;
}

/// The layouts in which White's pieces are Black's turned round, without those that mirror an earlier one.
std::vector<Layout> symmetric_layouts(const Layouts& numbering, Bitboard points, int pieces) {
  std::vector<Layout> layouts;
  std::set<int> seen;
  for (const Bitboard black : subsets(points, pieces)) {
    const Layout layout{black, turned_round(black)};
    if ((layout.black & layout.white).empty() && seen.insert(numbering.number_of(layout)).second)
      layouts.push_back(layout);
  }
  return layouts;
}

bool punishes(Script sitter, Table& table, const Position& start, Random& random) {
  int held = 0;
  for (int number = 0; number < kGames; ++number) {
    const Side side = kSides[number % 2];
    BySide<Player> players{BotLevel::perfect, BotLevel::perfect};
    players[side] = sitter;
    const Game game = play_game(Game{Variant::standard, start}, players, &table, kPliesToHold, random);
    if (!game.result() && ++held > kMostHeld) return false;
  }
  return true;
}

}  // namespace

bool is_worth_playing(Table& table, const Position& start) {
  return steps_to_goal(start, Side::black) >= kFewestSteps && steps_to_goal(start, Side::white) >= kFewestSteps &&
         table.value(start) == Value::draw() && best_moves(table, start).size() >= 2;
}

std::vector<Position> choose_sharp_starts(const std::shared_ptr<const TableFile>& file) {
  // The whole table is kept expanded, since so many games visit each block again and again.
  Table table{file, kBlocks};
  Random random{0};
  const auto evens = symmetric_layouts(Layouts::even(), kEvenPoints, Position::kEvenPieces);
  const auto odds = symmetric_layouts(Layouts::odd(), ~kEvenPoints, kPiecesPerSide - Position::kEvenPieces);

  std::vector<Position> chosen;
  for (const Layout& even : evens) {
    for (const Layout& odd : odds) {
      const Position start = combine(even, odd, Side::black);
      if (is_worth_playing(table, start) && punishes(Script::undo, table, start, random) &&
          punishes(Script::park, table, start, random)) {
        chosen.push_back(start);
      }
    }
  }
  return chosen;
}

}  // namespace kono::engine
