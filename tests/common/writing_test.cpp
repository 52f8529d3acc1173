// What people write: notation, names and chat.

#include <algorithm>

#include <gmock/gmock.h>

#include "common/notation.hpp"
#include "common/text.hpp"
#include "tests/common/boards.hpp"

namespace kono::testing {
namespace {

using ::testing::HasSubstr;

std::string position_fault(std::string_view text) { return parse_position(text, Variant::standard).error().message; }

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

TEST(Notation, TheStartIsWrittenFromRankFiveDown) {
  EXPECT_EQ(to_string(Position{}), "wwwww/w...w/...../b...b/bbbbb b");
  EXPECT_EQ(position("  WWWWW/W...W/...../B...B/BBBBB  B\r\n"), Position{});
}

TEST(Notation, AMoveMayBeTypedInManyWays) {
  for (const auto* typed : {"a1b2", "A1-B2", "a1 b2", " a1 – b2 ", "a1 to b2", "a1->b2", "a1→b2", "ａ１ｂ２"}) {
    EXPECT_EQ(parse_typed_move(typed), move("a1b2")) << typed;
  }
  for (const auto* typed : {"", "a1", "a1b6", "f1e2", "a1b2c3"}) EXPECT_EQ(parse_typed_move(typed), std::nullopt);
}

TEST(Notation, ABadPositionIsRefusedByItsFault) {
  EXPECT_THAT(position_fault("wwwww/w...w/...../b...b/bbbbb"), HasSubstr("side to move"));
  EXPECT_THAT(position_fault("wwwww/w...w/b...b/bbbbb b"), HasSubstr("ranks"));
  EXPECT_THAT(position_fault("wwwww/w...w/...../b..../bbbbb b"), HasSubstr("Black"));
  EXPECT_THAT(position_fault("wwwww/w...w/...../b..b./bbbbb b"), HasSubstr("colour"));
  EXPECT_THAT(position_fault("bbbbb/b...b/...../w...w/wwwww b"), HasSubstr("Both sides have won"));
}

TEST(NotationProperty, PositionsAndMovesRoundTrip) {
  const auto property = [] {
    const Position board = any_position();
    return parse_position(to_string(board), any_variant()) == board &&
           std::ranges::all_of(legal_moves(board, Variant::classic), [](Move each) {
             return parse_move(to_string(each)) == each && parse_typed_move(to_string(each)) == each;
           });
  };
  EXPECT_EQ(counterexample(property), "");
}

TEST(Text, IsNormalisedAndMeasuredInCodePoints) {
  EXPECT_EQ(clean_text(" \u1112\u1161\u11AB e\u0301 "), "한 é");
  EXPECT_EQ(count_code_points("한é😀"), 3U);
  EXPECT_EQ(first_code_points("한é😀", 2), "한é");
}

TEST(Text, LosesWhatWouldDisturbAScreenButKeepsJoinedEmoji) {
  EXPECT_EQ(clean_text("a\x1b[2J\nb\u202Ec\u202C\u009Bd"), "a[2J bcd");
  EXPECT_EQ(clean_text("a\xFF"), "a\uFFFD");
  EXPECT_EQ(clean_text("👩\u200D💻"), "👩\u200D💻");
}

TEST(Text, KeepsThirtyCombiningMarksOnACharacter) {
  EXPECT_EQ(clean_text("x" + repeated("\u0316", 30)), "x" + repeated("\u0316", 30));
  EXPECT_EQ(clean_text("x" + repeated("\u0301", 250'000) + repeated("\u0316", 250'000) + "y\u0316"),
            "x" + repeated("\u0301", 30) + "y\u0316");
  // Neither what is dropped between marks nor a character that decomposes into marks starts a new run.
  EXPECT_EQ(clean_text("x" + repeated("\u0316\u200B", 99)), "x" + repeated("\u0316", 30));
  EXPECT_EQ(clean_text(repeated("\u0F73", 99)), repeated("\u0F71", 15) + repeated("\u0F72", 15));
}

TEST(Text, ThatShowsNothingIsEmpty) {
  for (const auto* blank :
       {"\u3164", "\u2060", "\u00A0\u00A0", "\u115F\u1160", "\uFFA0", "\u2800", "\u3000 \u200D", "\u00AD", "\uFE0F",
        "\u034F", "\u180E", "\u17B4", "\U000E0041", "\U000E0FFF", "\U0001D159"}) {
    EXPECT_EQ(visible_text(blank), "") << blank;
  }
  for (const auto* shown : {".", "\u3164a", "❤\uFE0F", "a\u00A0b"}) EXPECT_EQ(visible_text(shown), shown);
}

TEST(TextProperty, CleaningTwiceChangesNothingMore) {
  const auto property = [] {
    const std::string once = clean_text(any_text());
    return clean_text(once) == once;
  };
  EXPECT_EQ(counterexample(property), "");
}

}  // namespace
}  // namespace kono::testing
