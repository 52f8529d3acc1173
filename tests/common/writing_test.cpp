// What people write: notation, records, names and chat.

#include <algorithm>

#include <gmock/gmock.h>

#include "common/notation.hpp"
#include "common/record.hpp"
#include "common/text.hpp"
#include "tests/common/boards.hpp"

namespace kono::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kShortestWin = "b1c2 a4b3 a2b1 b3a2";

std::string position_fault(std::string_view text) { return parse_position(text, Variant::standard).error().message; }

std::string record_fault(std::string_view text) {
  const auto record = read_record(text);
  return record ? "no fault" : record.error().message;
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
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

TEST(Record, IsWrittenWithTagsAndNumberedMoves) {
  EXPECT_EQ(write_record({{"Ana \"[A]\"", "Ben\\"}, "2026.12.25", played(kShortestWin)}), R"([Black "Ana \"[A]\""]
[White "Ben\\"]
[Date "2026.12.25"]
[Variant "standard"]
[Result "0-1"]
[Termination "blockade"]

1. b1c2 a4b3 2. a2b1 b3a2 0-1
)");
}

TEST(Record, ReadsTheSameHoweverItWasSavedOrTyped) {
  const std::string tagged = "[Black \"Ana\"]\r\n\r\n1. b1c2 a4b3\r\n2. a2b1 b3a2 0-1\r\n";
  for (const std::string& text : std::initializer_list<std::string>{
           tagged,
           "\xEF\xBB\xBF" + tagged,
           utf16(tagged, false),
           utf16(tagged, true),
           utf16(tagged, false).substr(2),
           "b1c2\ra4b3\ra2b1\rb3a2",
           "Our game of 25 December, round 1\n\n1.b1c2 a4b3 2.a2b1 b3a2",
           "1. b1c2 {quiet} a4b3 {a1b2\nwas better} 2. a2b1?? b3a2!",
           "1. b1c2; a4b3 ; quieter than a1b2\n2. a2b1;b3a2",
           "1) B1-C2, A4-B3, 2) A2-B1, B3-A2",
           "1. b1–c2 a4 – b3 2. a2 b1 b3—a2 0–1",
           "1. b1\226c2 a4b3 2. a2b1 b3a2",
           "[Black “Ana”]\n1.\tb1c2\ta4b3\n2.\u00A0a2b1\u00A0b3a2",
       }) {
    const auto record = read_record(text);
    ASSERT_TRUE(record) << text << ": " << record.error().message;
    EXPECT_THAT(record->game.moves(), ::testing::ElementsAreArray(played(kShortestWin).moves())) << text;
    EXPECT_EQ(score_of(record->game.result()), "0-1") << text;
  }
}

TEST(Record, AnIllegalMoveIsRefusedByItsNumberAndText) {
  EXPECT_EQ(record_fault("1. a1b2 e4d3 2. c1b2"), "Move 2 for Black, \"c1b2\", is illegal. b2 is taken.");
  EXPECT_THAT(record_fault("1. a1b2 e4f3"), HasSubstr("Move 1 for White, \"e4f3\""));
  EXPECT_THAT(record_fault("b1c2 a4b3 a2b1 b3a2 c2d3"), HasSubstr("The game is over"));
}

TEST(Record, OtherFaultsAreNamed) {
  EXPECT_THAT(record_fault(""), HasSubstr("no moves"));
  EXPECT_THAT(record_fault("1. a1b2 {oops"), HasSubstr("no closing }"));
  EXPECT_THAT(record_fault("[Variant \"giant\"] 1. a1b2"), HasSubstr("neither standard nor classic"));
  EXPECT_THAT(record_fault("[Result \"1-0\"] 1. a1b2 0-1"), HasSubstr("Result tag says 1-0"));
  EXPECT_THAT(record_fault("1. a1b2 1-0\n1. b1c2 0-1"), HasSubstr("more than one game"));
  EXPECT_THAT(record_fault(std::string(kMaxRecordBytes + 1, ' ')), HasSubstr("1 MiB"));
}

TEST(Record, TheBoardsResultOutranksTheTags) {
  EXPECT_EQ(score_of(read_record("[Result \"1-0\"] b1c2 a4b3 a2b1 b3a2")->game.result()), "0-1");
}

TEST(RecordProperty, AnyGameAndAnyNamesRoundTrip) {
  const auto property = [] {
    Record record{{visible_text(any_text()), visible_text(any_text())}, "", any_game()};
    if (any_below(2) == 0) record.game.end({kSides[any_below(2)], Reason::resignation});
    const auto read = read_record(write_record(record));
    return read && read->names == record.names && read->game.start() == record.game.start() &&
           read->game.variant() == record.game.variant() && read->game.result() == record.game.result() &&
           std::ranges::equal(read->game.moves(), record.game.moves());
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
