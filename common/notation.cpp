#include "common/notation.hpp"

#include <algorithm>

#include "common/names.hpp"
#include "common/text.hpp"

namespace kono {
namespace {

constexpr char letter(Side side) { return side == Side::black ? 'b' : 'w'; }

Expected<BySide<Bitboard>> parse_board(std::string_view text) {
  if (const auto ranks = std::ranges::count(text, '/') + 1; ranks != kBoardSize) {
    return fault(Cause::rank_count,
                 R"(A position has 5 ranks with / between them, like "wwwww/w...w/...../b...b/bbbbb b"; )"
                 "this has {}.",
                 ranks);
  }
  BySide<Bitboard> pieces;
  for (int rank = kBoardSize - 1; rank >= 0; --rank) {
    const std::string_view row = trim(take_until(text, '/'));
    if (row.find_first_not_of("bw.") != std::string_view::npos) {
      return fault(Cause::rank_letters, R"(Rank {} is "{}"; a point is b, w or a dot.)", rank + 1, excerpt(row));
    }
    if (row.size() != kBoardSize)
      return fault(Cause::rank_length, "Rank {} has {} points, not 5.", rank + 1, row.size());
    for (int file = 0; file < kBoardSize; ++file) {
      if (row[file] != '.') pieces[row[file] == 'b' ? Side::black : Side::white] |= {Point{file, rank}};
    }
  }
  return pieces;
}

Unexpected<Fault> miscount(const BySide<Bitboard>& pieces) {
  for (const Side side : kSides) {
    const int count = pieces[side].size();
    if (count != kPiecesPerSide) return fault(Cause::piece_count, "{} has {} stones, not 7.", title_of(side), count);
  }
  const auto even = [&](Side side) { return (pieces[side] & kEvenPoints).size(); };
  const Side side = even(Side::black) != Position::kEvenPieces ? Side::black : Side::white;
  return fault(Cause::piece_colours,
               "{} has {} stones on a1's colour of point; each side has 3 there and 4 on the other colour.",
               title_of(side), even(side));
}

}  // namespace

std::array<char, 31> spell(const Position& position) {
  std::array<char, 31> text{};
  std::ranges::copy(std::string_view{"...../...../...../...../..... "}, text.begin());
  for (const Side side : kSides) {
    for (const Point point : position.pieces(side)) {
      text[((kBoardSize - 1 - point.rank()) * (kBoardSize + 1)) + point.file()] = letter(side);
    }
  }
  text.back() = letter(position.turn());
  return text;
}

std::string to_string(Point point) {
  return {static_cast<char>('a' + point.file()), static_cast<char>('1' + point.rank())};
}

std::string to_string(Move move) {
  const auto text = spell(move);
  return {text.begin(), text.end()};
}

std::string to_string(const Position& position) {
  const auto text = spell(position);
  return {text.begin(), text.end()};
}

std::string_view score_of(const std::optional<Result>& result) {
  if (!result || result->reason == Reason::aborted) return "*";
  if (!result->winner) return "1/2-1/2";
  return *result->winner == Side::black ? "1-0" : "0-1";
}

std::optional<Point> parse_point(std::string_view text) {
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'e' || text[1] < '1' || text[1] > '5') return {};
  return Point{text[0] - 'a', text[1] - '1'};
}

std::optional<Move> parse_move(std::string_view text) {
  if (text == "pass") return Move::pass();
  if (text.size() != 4) return {};
  const auto from = parse_point(text.substr(0, 2));
  const auto to = parse_point(text.substr(2));
  if (!from || !to) return {};
  return Move{*from, *to};
}

std::optional<Move> parse_typed_move(std::string_view text) {
  std::string bare = fold(text);
  std::erase_if(bare, [](char c) { return std::string_view{" \n->,"}.find(c) != std::string_view::npos; });
  if (bare.size() == 6 && bare.substr(2, 2) == "to") bare.erase(2, 2);
  return parse_move(bare);
}

Expected<Variant> parse_variant(std::string_view text) {
  if (const auto variant = from_name<Variant>(fold(text))) return *variant;
  return fault(Cause::unknown_variant, R"(The variant "{}" is neither standard nor classic.)", excerpt(text));
}

Expected<Position> parse_position(std::string_view text, Variant variant) {
  const std::string folded = fold(text);
  const std::string_view whole = trim(folded);
  const std::size_t gap = whole.rfind(' ');
  const auto pieces = parse_board(whole.substr(0, gap));
  if (!pieces) return Unexpected<Fault>{pieces.error()};

  const std::string_view turn = gap == std::string_view::npos ? "" : whole.substr(gap + 1);
  if (turn != "b" && turn != "w")
    return fault(Cause::side_to_move, "A position ends with a space and the side to move, b or w.");
  const auto position = Position::from_pieces(*pieces, turn == "b" ? Side::black : Side::white);
  if (!position) return miscount(*pieces);
  if (has_won(*position, Side::black, variant) && has_won(*position, Side::white, variant)) {
    return fault(Cause::both_won, "Both sides have won on this board, which no game can reach.");
  }
  return *position;
}

}  // namespace kono
