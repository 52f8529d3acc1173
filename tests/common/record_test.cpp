// Game records, as we write them and as people type, save and paste them.
#include "common/record.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"
#include "tests/common/boards.hpp"

namespace kono::testing {
namespace {

using namespace std::chrono_literals;
using Texts = std::initializer_list<std::string>;

constexpr std::string_view kShortestWin = "b1c2 a4b3 a2b1 b3a2";
/// Unfinished, and still legal if its first two moves are lost.
constexpr std::string_view kOpen = "a1b2 e4d3 e1d2 a5b4 *";
const std::string kStart = ".wwww/ww..w/...../b..bb/bbbb. b";

/// The moves and the score, or else the cause of the refusal and its values.
std::string reading(std::string_view text, std::optional<int> number = {}) {
  const auto record = read_record(text, Variant::standard, number);
  if (!record)
    return fmt::format("{}({})", name_of(record.error().cause.value()), fmt::join(record.error().values, ", "));
  std::string moves;
  for (const Move move : record->game.moves()) moves += to_string(move) + ' ';
  return moves += score_of(record->game.result());
}

void expect_all(std::string_view expected, Texts texts) {
  for (const std::string& text : texts) EXPECT_EQ(reading(text), expected) << text;
}

std::string black_in(const std::string& name) {
  return read_record("[Black \"" + name + "\"] 1. a1b2").value().names.black;
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Record, IsWrittenWithTagsAndNumberedMoves) {
  EXPECT_EQ(write_record({{"Ana \"[A]\"", "Ben\\"},
                          "2026.12.25",
                          played(kShortestWin),
                          time_control_tag(5min, 1500ms),
                          "Friday",
                          "https://kono.example/g/x"}),
            R"([Black "Ana \"[A]\""]
[White "Ben\\"]
[Date "2026.12.25"]
[Event "Friday"]
[Site "https://kono.example/g/x"]
[TimeControl "300+1.5"]
[Variant "standard"]
[Result "0-1"]
[Termination "blockade"]

1. b1c2 a4b3 2. a2b1 b3a2 0-1
)");
  EXPECT_EQ(time_control_tag(72h), "1/259200");
}

TEST(Record, ReadsTheSameHoweverItWasSaved) {
  const std::string tagged = "[Black \"Ana\"]\r\n\r\n1. a1b2 e4d3\r\n2. e1d2 a5b4 *\r\n";
  expect_all(kOpen, {tagged, "\xEF\xBB\xBF" + tagged, "a1b2\re4d3\re1d2\ra5b4"});
}

TEST(Record, RefusesAnyEncodingButUtf8) {
  const std::string moves = "1. a1b2 e4d3";
  expect_all("not_utf8()", {utf16(moves, false), utf16(moves, true), utf16(moves, false).substr(2),
                            "[Black \"\xB9\xDA\xC1\xF6\"] a1b2", "[Black \"Ren\351e\"] a1b2", "a1b2 {\xED\xA0\x80}"});
  EXPECT_EQ(black_in("박지성 Renée"), "박지성 Renée");
}

TEST(Record, StartsFromAPositionThatComesBeforeTheMoves) {
  for (const std::string& heading :
       {kStart + "\n", kStart + " ", "From " + kStart + ":\n", "[FEN \"" + kStart + "\"]\n",
        "[Position " + kStart + "]\n", "{" + kStart + "} ", "# " + kStart + "\n",
        std::string{".WWWW / WW..W / ….. / B..BB / BBBB.  B\n"},
        std::string{"http://k.example/analysis?position=.wwww%2Fww..w%2F.....%2Fb..bb%2Fbbbb.%20b\n"}}) {
    const auto record = read_record(heading + "1. a1b2 e4d3");
    ASSERT_TRUE(record) << heading << record.error().message;
    EXPECT_EQ(to_string(record->game.start()), kStart) << heading;
    EXPECT_EQ(record->game.ply(), 2) << heading;
  }
}

TEST(Record, NeverPassesOverWhatWouldChangeTheGame) {
  const std::string moves = "\n1. a1b2 e4d3 *\n";
  for (const std::string& text : {moves + kStart, "[Position \"" + to_string(Position{}) + "\"]\n" + kStart + moves,
                                  kStart.substr(0, 29) + moves, ".wwww/ww..w/..x../b..bb/bbbb. b" + moves,
                                  "5 . w w w w\n4 w w . . w\n3 . . . . .\n2 b . . b b\n1 b b b b ." + moves}) {
    EXPECT_THAT(reading(text), ::testing::StartsWith("stray_position(")) << text;
  }
  EXPECT_EQ(reading("wwwww/w...w/...../b..../bbbbb b" + moves), "piece_count(Black, 6)");
  expect_all("stray_variant(classic, standard)", {"Variant: Classic" + moves, "[Rules \"classic\"]" + moves});
  expect_all("a1b2 e4d3 *", {"A classic game\n[Variant \"standard\"]" + moves, "Classical" + moves,
                             moves + "wwwww/w..../...w./bb..b/.bbbb b", moves + "{classic, not " + kStart + "}"});
  EXPECT_EQ(read_record("[Black \"" + kStart + "\"] [White \"classic\"]" + moves).value().game.start(), Position{});
}

TEST(Record, ReadsTheSameHoweverItWasTyped) {
  expect_all(kOpen, {
                        "1.a1b2 e4d3 2.e1d2 a5b4",
                        "1) A1-B2, E4-D3, 2) E1-D2, A5-B4",
                        "1. a1–b2 e4 – d3 2. e1 d2 a5→b4",
                        "1. a1 to b2 1... e4d3 2. e1d2 2… a5b4",
                        "1. a1b2 2. e4d3 3. e1d2 4. a5b4",
                        "[Black “Ana”]\n1.\ta1b2\te4d3\n2.\u00A0ｅ１ｄ２\u00A0a\u200B5b4",
                        "No;Black;White\n1;a1b2;e4d3\n2;e1d2;a5b4",
                        "a1b2; e4d3; e1d2; a5b4",
                        "1;a1b2 e4d3 e1d2 a5b4 * to be continued",
                        "a1b2 e4d3 e1d2 ; a5b4 * to be continued",
                        "| 1 | a1b2 | e4d3 |\n|---|---|---|\n| 2 | e1d2 | a5b4 |",
                    });
  expect_all("a1b2 1/2-1/2", {"a1b2 ½–½", "a1b2 1/2 - 1/2", "a1b2\nResult: 0.5-0.5", "[Result \"½-½\"] a1b2"});
}

TEST(Record, PassesOverWhatPgnAllowsRoundAMove) {
  expect_all(kOpen, {
                        "1. a1b2 {quiet} e4d3 {b1c2 (or\nso; [x \"} 2. e1d2?? a5b4!",
                        "1. a1b2 $14 e4d3!? ⩲ 2. e1d2+ +/- a5b4# *",
                        "1. a1b2 (1. b1c2 {:)} a4b3 (1... a5b4 ; no )\n) 2. a2b1) (1. c1b2) 1... e4d3 2. e1d2 a5b4",
                        "1. a1b2 e4d3 ; 두 점\n2. e1d2 a5b4",
                        "1. a1b2 e4d3; b1c2 came next {last time\n2. e1d2 a5b4",
                        "1. a1b2 e4d3 ; 2. b1c2 a4b3\n2. e1d2 ; a4 is weak :-(\n2... a5b4 ; (1-0 soon",
                        "; 1. b1c2 a4b3\n% b1c2\n# b1c2\n1. a1b2 e4d3 // b1c2\n2. e1d2 a5b4",
                        "[Round_2 \"x\"] 1.\na1b2 e4d3 2.\ne1d2 a5b4",
                    });
}

TEST(Record, FindsTheGameAfterATitleOrALabel) {
  expect_all(kOpen, {
                        "Game 2 of 25.12.2026 (Ana 1-0 Ben\n\n1. a1b2 e4d3 2. e1d2 a5b4",
                        "[Black \"Ana\"]\nMoves: 1. a1b2 e4d3 2. e1d2 a5b4",
                        "Sunday; game #3: 1. a1b2 e4d3\n2. e1d2 a5b4",
                        "기보 a1b2 e4d3\ne1d2 a5b4",
                        "https://kono.example/g/a1b2c3d4 a1b2 e4d3\ne1d2 a5b4",
                        "Is b1c2 or c1d2 better?\n1. a1b2 e4d3 2. e1d2 a5b4",
                        "Why b1c2 loses\na1b2 e4d3 e1d2 a5b4",
                        "Subject: 1. a1b2 e4d3\n\n1. a1b2 e4d3 2. e1d2 a5b4",
                    });
}

TEST(Record, ReadsAGamePastedFromAMailOrAChat) {
  expect_all(
      kOpen,
      {
          ("On 3 May, Ana <ana@example.org> wrote:\n> [Black \"Ana\"]\n> 1. a1b2 e4d3\n>> 2. e1d2 a5b4\n\n-- \nI "
           "pass it on. Ben"),
          "[10:31] Ana: a1b2 :(\n[10:32] Ben: e4d3 :)\n[10:32] Ana: hm\n[10:33] Ana: e1d2 👍\n[10:35] Ben: a5b4",
          "[민수] [오후 3:12] 1. a1b2 e4d3\n[민수] [오후 3:13] 2. e1d2 a5b4",
          "```\n* **1. a1b2 e4d3**\n* 2. e1d2 a5b4\n```",
          "Here it is: 1. a1b2 e4d3 2. e1d2 a5b4. What do you think?",
          "1. a1b2 e4d3 2. e1d2 a5b4 *\nP.S. b1c2 was calmer",
      });
}

TEST(Record, NeverDropsAMoveInSilence) {
  expect_all("record_move(2, White, a5b, not_a_move)",
             {"1. a1b2 e4d3 2. e1d2 a5b", "a1b2 e4d3 e1d2\na5b", "a1b2; e4d3; e1d2; a5b"});
  EXPECT_EQ(reading("1. a1b2 e4f3"), "record_move(1, White, e4f3, not_a_move)");
  EXPECT_EQ(reading("1. a1b2\nу4в3"), "record_move(1, White, у4в3, not_a_move)");
  EXPECT_EQ(reading("1. a1b2 e4d3\n2. oops"), "record_move(2, Black, oops, not_a_move)");
  EXPECT_EQ(reading("a1b2e4d3\ne1d2 a5b4"), "record_move(1, Black, a1b2e4d3, not_a_move)");
  EXPECT_EQ(reading("[Black \"Ana\"] 1. a1b"), "record_move(1, Black, a1b, not_a_move)");
  EXPECT_EQ(reading("# Sunday: 1. a1b2 e4d3\n2. e1d2 a5b4"), "late_start(2)");
  EXPECT_EQ(reading("a1b2; e4d3; e1d2 a5b4 nice game"), "stray_words(nice game)");
}

TEST(Record, NeverPlaysAMoveThatIsOnlyMentioned) {
  EXPECT_EQ(reading("1. a1b2 e4d3\nI should play e1d2"), "stray_words(I should play)");
  EXPECT_EQ(reading("1. a1b2 e4d3\ne1d2 would be next"), "stray_words(would be next)");
  EXPECT_EQ(reading("1. a1b2 e4d3\nBetter: e1d2"), "record_move(2, Black, better, not_a_move)");
}

TEST(Record, PicksOneOfSeveralGames) {
  const std::string tagged = write_record({{"Ana", "Ben"}, "", played(kShortestWin)});
  for (const std::string& first :
       Texts{tagged, tagged + "\n", write_record({}), "1. a1b2 e4d3\n", "a1b2 1-0\n", "[Black \"A\"] a1b2 a1b2\n"}) {
    const std::string file = first + "Game 2\n[Black \"Cy\"] [Variant \"classic\"]\n1. e1d2 a5b4 0-1\n" + tagged;
    EXPECT_EQ(reading(file), "several_games(3)") << file;
    EXPECT_EQ(reading(file, 1), reading(first)) << file;
    EXPECT_EQ(reading(file, 2), "e1d2 a5b4 0-1") << file;
    EXPECT_EQ(read_record(file, Variant::standard, 2).value().names.black, "Cy") << file;
    EXPECT_EQ(reading(file, 3), reading(tagged)) << file;
    EXPECT_EQ(reading(file, 4), "game_number(4, 3)");
  }
  EXPECT_EQ(reading(tagged, 0), "game_number(0, 1)");
  EXPECT_EQ(
      to_string(read_record("1. a1b2 e4d3\n\n" + kStart + "\n1. a1b2", Variant::standard, 2).value().game.start()),
      kStart);
}

TEST(Record, NeverTakesTwoGamesForOne) {
  expect_all("several_games(2)",
             {"1. a1b2 e4d3\n\n1. e1d2 a5b4", "1. a1b2 1-0\nb1c2 0-1", "1. b1c2 a4b3 2. a2b1 b3a2\n1. a1b2"});
  expect_all("second_game()", {"First: 1. a1b2 e4d3\nSecond: 1. e1d2 a5b4", "Ana: 1. a1b2\nBen: e4d3\nAna: 1. e1d2"});
}

TEST(Record, NeverTakesOneGameForTwo) {
  expect_all(kOpen, {"1. a1b2\n1. e4d3\n2. e1d2\n2. a5b4", "1. a1b2 e4d3\n[Note \"x\"]\n2. e1d2 a5b4\n[Black \"Ana\"]",
                     "Why b1c2 loses\n[Black \"Ana\"]\n1. a1b2 e4d3 2. e1d2 a5b4",
                     "1. a1b2 e4d3 {or\n1. b1c2} (\n1. c1d2\n) 2. e1d2 a5b4 *\nb1c2 was calmer"});
}

TEST(Record, AnIllegalMoveIsRefusedByItsNumberAndText) {
  EXPECT_EQ(read_record("1. a1b2 e4d3 2. c1b2").error().message,
            "Move 2 for Black, \"c1b2\", is illegal. b2 is taken.");
  EXPECT_EQ(reading("1. a1b2 e4d3 2. c1b2"), "record_move(2, Black, c1b2, point_taken, b2)");
  EXPECT_EQ(reading("c3d4"), "record_move(1, Black, c3d4, no_piece, c3)");
  EXPECT_EQ(reading("a4b3"), "record_move(1, Black, a4b3, not_your_piece, a4)");
  EXPECT_EQ(reading("a2a3"), "record_move(1, Black, a2a3, not_diagonal)");
  EXPECT_EQ(reading("Pass"), "record_move(1, Black, pass, needless_pass)");
  EXPECT_EQ(reading("b1c2 a4b3 a2b1 b3a2 c2d3"), "record_move(3, Black, c2d3, game_over)");
}

TEST(Record, OtherFaultsAreNamed) {
  expect_all("no_moves()", {"", "Dear Ana"});
  EXPECT_EQ(reading("1. a1b2 {oops"), "open_comment({oops)");
  EXPECT_EQ(reading("1. a1b2 (1. b1c2"), "open_side_line((1. b1c2)");
  EXPECT_EQ(reading("[Black \"Ana]"), "open_tag(Black)");
  EXPECT_EQ(reading("[Black \"Ana\"] [black \"Ben\"]"), "repeated_tag(black)");
  EXPECT_EQ(reading("[Variant \"giant\"] 1. a1b2"), "unknown_variant(giant)");
  EXPECT_EQ(reading("[Position \"wwwww/w...w/...../b..../bbbbb b\"]"), "position_tag(piece_count, Black, 6)");
  EXPECT_EQ(reading("[Result \"2-0\"] 1. a1b2"), "unknown_result(2-0)");
  EXPECT_EQ(reading("[Result \"1-0\"] 1. a1b2 0-1"), "results_differ(1-0, 0-1)");
  EXPECT_EQ(reading(std::string(kMaxRecordBytes + 1, ' ')), "record_too_large()");
}

TEST(Record, KeepsTheStartOfAnOverlongTag) { EXPECT_EQ(black_in(std::string(5000, 'n')), std::string(1000, 'n')); }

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

}  // namespace
}  // namespace kono::testing
