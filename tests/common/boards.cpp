#include "tests/common/boards.hpp"

#include <array>
#include <sstream>
#include <vector>

#include <rapidcheck.h>

#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono {

void PrintTo(const Position& position, std::ostream* out) { *out << to_string(position); }
void PrintTo(Move move, std::ostream* out) { *out << to_string(move); }

namespace testing {
namespace {

void place(BySide<Bitboard>& pieces, Bitboard colour, int each) {
  std::vector<Point> vacant;
  for (const Point point : colour) vacant.push_back(point);
  for (int count = 0; count < 2 * each; ++count) {
    const auto chosen = vacant.begin() + any_below(static_cast<int>(vacant.size()));
    pieces[kSides[count % 2]] |= Bitboard{*chosen};
    vacant.erase(chosen);
  }
}

}  // namespace

Position position(std::string_view text) { return parse_position(text, Variant::classic).value(); }

Move move(std::string_view text) { return parse_move(text).value(); }

Game played(std::string_view moves, Game game) {
  while (!moves.empty()) {
    const auto outcome = game.play(move(take_until(moves, ' ')));
    if (!outcome) throw std::invalid_argument{outcome.error().message};
  }
  return game;
}

std::string spelled(const MoveList& moves) {
  std::string text;
  for (const Move each : moves) text += (text.empty() ? "" : " ") + to_string(each);
  return text;
}

std::string counterexample(const std::function<bool()>& property) {
  rc::detail::TestParams params;
  params.seed = 5525;
  params.maxSuccess = 200;
  const auto result = rc::detail::checkTestable([&] { return property(); }, rc::detail::TestMetadata{}, params);
  if (result.is<rc::detail::SuccessResult>()) return {};
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  return report.str();
}

int any_below(int limit) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit)); }

Variant any_variant() { return any_below(2) == 0 ? Variant::standard : Variant::classic; }

Position any_position() {
  BySide<Bitboard> pieces;
  place(pieces, kEvenPoints, Position::kEvenPieces);
  place(pieces, ~kEvenPoints, kPiecesPerSide - Position::kEvenPieces);
  const Position chosen = Position::from_pieces(pieces, kSides[any_below(2)]).value();
  RC_PRE(!has_won(chosen, Side::black, Variant::standard) || !has_won(chosen, Side::white, Variant::standard));
  return chosen;
}

Game any_game() {
  const Variant variant = any_variant();
  Game game{variant, any_below(2) == 0 ? Position{} : any_position()};
  for (int plies = any_below(40); plies > 0 && !game.result(); --plies) {
    const MoveList moves = legal_moves(game.position(), variant);
    RC_ASSERT(game.play(moves[any_below(static_cast<int>(moves.size()))]).has_value());
  }
  return game;
}

std::string any_text() {
  constexpr std::array kPieces{"a", "Z", "1.", " ",  "\"", "\\",   "[",    "]", "{",  "}",      "#",      "//",
                               "<", "'", "\n", "\t", "\b", "\x01", "\x7f", "é", "한", "\u202E", "\u201D", "😀"};
  std::string text;
  for (int count = any_below(12); count > 0; --count) text += kPieces[any_below(kPieces.size())];
  return text;
}

}  // namespace testing
}  // namespace kono
