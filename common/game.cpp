#include "common/game.hpp"

namespace kono {
namespace {

std::size_t hash_of(const Position& position) {
  constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  const std::uint64_t black = position.pieces(Side::black).bits();
  return static_cast<std::size_t>((black << 32U | position.pieces(Side::white).bits()) * kGoldenRatio >> 53U);
}

}  // namespace

Game::Game(Variant variant, const Position& start)
    : variant_{variant}, start_{start}, position_{start}, result_{board_result(start, variant)} {}

std::optional<int> Game::last_step_by(Side side) const {
  for (int index = ply() - 1; index >= 0; --index) {
    if (mover(index) == side && !moves_[index].is_pass()) return index;
  }
  return {};
}

bool Game::is_threefold() const {
  if (!left_[hash_of(position_) % left_.size()]) return false;
  // Walks back a turn at a time. The position recurs wherever both sides' changes cancel out.
  Bitboard last_mover;
  Bitboard next_mover;
  int occurrences = 1;
  for (std::size_t plies = moves_.size(); plies >= 2; plies -= 2) {
    last_mover ^= moves_[plies - 1].change();
    next_mover ^= moves_[plies - 2].change();
    if ((last_mover | next_mover).empty() && ++occurrences == 3) return true;
  }
  return false;
}

Expected<void> Game::play(Move move) {
  if (result_) return fault(Cause::game_over, "The game is over.");
  if (auto checked = check_move(position_, move); !checked) return checked;
  left_.set(hash_of(position_) % left_.size());
  moves_.push_back(move);
  position_ = position_.after(move);
  result_ = board_result(position_, variant_);
  if (!result_ && ply() >= kMaxPlies) result_ = Result{std::nullopt, Reason::move_limit};
  return {};
}

void Game::rewind(int plies) {
  for (; ply() > plies; moves_.pop_back()) position_ = position_.before(moves_.back());
  result_ = board_result(position_, variant_);
}

void Game::end(Result result) {
  if (!result_) result_ = result;
}

}  // namespace kono
