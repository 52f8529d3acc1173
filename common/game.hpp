// One game: its start, its legal history and how it ended.
#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "common/rules.hpp"

namespace kono {

/// A game that reaches this many plies is drawn.
inline constexpr int kMaxPlies = 1000;

class Game {
 public:
  Game() = default;
  explicit Game(Variant variant, const Position& start = {});

  [[nodiscard]] Variant variant() const { return variant_; }
  [[nodiscard]] const Position& start() const { return start_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::span<const Move> moves() const { return moves_; }
  [[nodiscard]] int ply() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] const std::optional<Result>& result() const { return result_; }

  /// Who plays the ply with this index, counting from 0.
  [[nodiscard]] Side mover(int index) const { return index % 2 == 0 ? start_.turn() : opponent(start_.turn()); }
  /// The index of the last step that `side` chose; a pass is no choice.
  [[nodiscard]] std::optional<int> last_step_by(Side side) const;
  /// Whether the position on the board has occurred three times, so that a draw may be claimed.
  [[nodiscard]] bool is_threefold() const;

  /// Plays one ply, or says why not and changes nothing. A stuck side's pass is played like any other move.
  [[nodiscard]] Expected<void> play(Move move);
  /// Takes moves back until `plies` remain.
  void rewind(int plies);
  /// Ends an unfinished game for a reason that is not on the board.
  void end(Result result);

 private:
  Variant variant_ = Variant::standard;
  Position start_;
  Position position_;
  std::vector<Move> moves_;
  std::optional<Result> result_;
  /// A bit for the hash of each position moved from. Most positions are new, and this spares them the search.
  std::bitset<2048> left_;
};

}  // namespace kono
