// What the server's solver says of a position or of a finished game, and the words for it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/game.hpp"
#include "proto/bodies.hpp"

namespace kono::console {

/// How best play ends, for one side.
struct Outlook {
  enum class Kind : std::uint8_t { loss, draw, win };

  Kind kind = Kind::draw;
  int plies = 0;

  bool operator==(const Outlook&) const = default;
};

struct RatedMove {
  Move move;
  Outlook outlook;
};

/// A move that threw away a win or a draw. The outlooks are the mover's.
struct Mistake {
  /// Counted from 1.
  int ply = 0;
  Outlook before;
  Outlook after;
  std::vector<Move> best;
};

struct Review {
  BySide<std::string> names;
  Game game;
  /// For the side to move, after each number of plies from 0 to the game's length.
  std::vector<Outlook> outlooks;
  /// In order, and each within the game.
  std::vector<Mistake> mistakes;

  [[nodiscard]] Position position_at(int ply) const;
  [[nodiscard]] Outlook outlook_at(int ply, Side side) const;
};

[[nodiscard]] Expected<std::vector<RatedMove>> read_analysis(std::string_view text);
/// Checks that the review fits `game`, and that the game is legal.
[[nodiscard]] Expected<Review> read_review(std::string_view text, const proto::GameInfo& game);

/// "3. a2b1" or "3... b3a2", for the ply with this index from 0.
[[nodiscard]] std::string numbered(const Game& game, int index);
/// "White wins in 3 moves" or "A draw".
[[nodiscard]] std::string describe_outlook(const Review& review, int ply);
[[nodiscard]] std::string describe_mistake(const Review& review, const Mistake& mistake);
/// Of the legal moves, best first.
[[nodiscard]] std::string describe_hint(const std::vector<RatedMove>& moves);

}  // namespace kono::console
