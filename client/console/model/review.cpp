#include "client/console/model/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/console/text/words.hpp"
#include "common/names.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxMovesNamed = 3;

/// Players count their own moves, and the solver counts both sides'.
std::string in_moves(Outlook outlook) { return "in " + counted((outlook.plies + 1) / 2, "move"); }

std::string any_of(const std::vector<Move>& moves) {
  const std::size_t named = std::min(moves.size(), kMaxMovesNamed);
  std::string text;
  for (std::size_t index = 0; index < named; ++index) {
    if (index > 0) text += index + 1 == named ? " or " : ", ";
    text += to_string(moves[index]);
  }
  return text;
}

}  // namespace

Position Review::position_at(int ply) const {
  Position position = game.start();
  for (const Move move : game.moves().first(ply)) position = position.after(move);
  return position;
}

Outlook Review::outlook_at(int ply, Side side) const {
  Outlook outlook = outlooks[ply];
  if (game.mover(ply) != side && outlook.kind != Outlook::Kind::draw) {
    outlook.kind = outlook.kind == Outlook::Kind::win ? Outlook::Kind::loss : Outlook::Kind::win;
  }
  return outlook;
}

std::string numbered(const Game& game, int index) {
  const int half_moves = index + (game.start().turn() == Side::white ? 1 : 0);
  return fmt::format("{}{} {}", (half_moves / 2) + 1, half_moves % 2 == 0 ? "." : "...",
                     to_string(game.moves()[index]));
}

std::string describe_outlook(const Review& review, int ply) {
  const Outlook outlook = review.outlook_at(ply, Side::black);
  if (outlook.kind == Outlook::Kind::draw) return "A draw with best play";
  const auto winner = title_of(outlook.kind == Outlook::Kind::win ? Side::black : Side::white);
  return outlook.plies == 0 ? fmt::format("{} has won", winner) : fmt::format("{} wins {}", winner, in_moves(outlook));
}

std::string describe_mistake(const Review& review, const Mistake& mistake) {
  const bool had_won = mistake.before.kind == Outlook::Kind::win;
  return fmt::format("{} by {} turned {} into a {}. Better was {}.", numbered(review.game, mistake.ply - 1),
                     title_of(review.game.mover(mistake.ply - 1)),
                     had_won ? "a win " + in_moves(mistake.before) : "a draw",
                     mistake.after.kind == Outlook::Kind::loss ? "loss" : "draw", any_of(mistake.best));
}

std::string describe_hint(const std::vector<RatedMove>& moves) {
  if (moves.empty()) return "There is no move to suggest.";
  const Outlook best = moves.front().outlook;
  const std::string move = to_string(moves.front().move);
  switch (best.kind) {
    case Outlook::Kind::win: return fmt::format("Hint: {} wins {}.", move, in_moves(best));
    case Outlook::Kind::loss: return fmt::format("Hint: {} holds out longest, but loses to best play.", move);
    case Outlook::Kind::draw: break;
  }
  std::vector<Move> losing;
  for (const RatedMove& rated : moves) {
    if (rated.outlook != best) losing.push_back(rated.move);
  }
  if (losing.empty()) return fmt::format("Hint: {} keeps the draw, as every move does here.", move);
  return fmt::format("Hint: {} keeps the draw. Do not play {}{}.", move, any_of(losing),
                     losing.size() > kMaxMovesNamed ? ", among others" : "");
}

}  // namespace kono::console
