// What the console shows: its picture of the room, the words for it, and the canvas.
#include <clocale>

#include <gtest/gtest.h>

#include "client/console/line/printing.hpp"
#include "client/console/model/ladder.hpp"
#include "client/console/screen/layout.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

using namespace std::chrono_literals;
using Lines = std::vector<std::string>;

Move move_of(std::string_view text) { return parse_move(text).value(); }

Room new_room() {
  Room room{.joined = {.side = proto::Role::black}};
  room.state = {.rev = 1, .status = proto::Status::playing};
  room.state.players = {proto::Player{"Ana", true}, proto::Player{"Ben", true}};
  return room;
}

Room after(Room room, int ply, std::string_view last) {
  proto::State next = room.state;
  ++next.rev;
  next.ply = ply;
  next.last = parse_move(last);
  EXPECT_TRUE(room.advance(next, now()));
  return room;
}

Lines told(const Room& before, const Room& later) {
  Lines lines;
  for (const Note& note : narrate(&before, later)) lines.push_back(note.text);
  return lines;
}

TEST(Room, FollowsMovesPassesAndTakebacks) {
  const Room first = after(new_room(), 1, "a1b2");
  const Room second = after(first, 2, "pass");
  EXPECT_EQ(told(new_room(), first), Lines{"Ana (Black) played a1b2."});
  EXPECT_EQ(told(first, second), Lines{"Ben (White) has no legal move and passes."});
  EXPECT_EQ(move_rows(second, 2), Lines{"1. a1b2 pass"});
  EXPECT_EQ(told(second, after(second, 0, "")), Lines{"2 moves taken back."});
}

TEST(Room, NoticesAStateThatItMissed) {
  EXPECT_FALSE(new_room().advance({.ply = 2, .last = move_of("a4b3")}, now()));
  EXPECT_FALSE(after(new_room(), 1, "a1b2").advance({.ply = 1, .last = move_of("b1c2")}, now()));
}

TEST(Room, CountsDownOnlyTheRunningClockAndStopsAtZero) {
  Room room = new_room();
  room.state.clock = {{60s, 30s}, Side::white};
  EXPECT_EQ(clocks_text(room, room.received_at + 10500ms), "Clocks: Black 1:00, White 0:20.");
  EXPECT_EQ(room.time_left(Side::white, room.received_at + 1h), 0s);
  EXPECT_EQ(clock_text(24h), "24:00:00");
}

TEST(Room, WarnsOfARiskyMoveOnlyWhenAnotherIsSafe) {
  Room room = new_room();
  room.state.risky.push_back(move_of("a2b1"));
  room.state.legal = room.state.risky;
  EXPECT_FALSE(room.is_avoidable_loss(move_of("a2b1")));
  room.state.legal.push_back(move_of("a1b2"));
  EXPECT_TRUE(room.is_avoidable_loss(move_of("a2b1")));
  EXPECT_FALSE(room.is_avoidable_loss(move_of("a1b2")));
}

TEST(Narration, ShowsAClaimAsAClaim) {
  Room room = new_room();
  room.state.claims.black = {proto::ClaimKind::win, proto::ClaimKind::draw};
  EXPECT_EQ(told(new_room(), room), Lines{"Ben has left. You may claim win or claim draw."});
  room.joined.side = proto::Role::white;
  EXPECT_EQ(open_choice_of(room), "");
}

TEST(Narration, SomeoneIsBackOnlyIfTheyHaveBeenHere) {
  Room room = new_room();
  const auto turn = [&](bool online) {
    const Room before = room;
    proto::State next = room.state;
    next.players.white->online = online;
    EXPECT_TRUE(room.advance(next, now()));
    return told(before, room);
  };
  room.state.players.white->online = false;
  EXPECT_EQ(turn(true), Lines{"Ben has arrived."});
  EXPECT_EQ(turn(false), Lines{"Ben went offline."});
  EXPECT_EQ(turn(true), Lines{"Ben is back."});
}

TEST(Narration, TheRaceFollowsTheGamesOwnRule) {
  Position position;
  EXPECT_EQ(race_of(position, Side::white, Variant::standard), "Needs a stone in");
  for (const char* move : {"b1c2", "a4b3", "a2b1"}) position = position.after(move_of(move));
  EXPECT_EQ(race_of(position, Side::white, Variant::standard), "1 point to fill");
  position = position.after(move_of("b3a2"));
  EXPECT_EQ(race_of(position, Side::white, Variant::standard), "Goal filled");
  EXPECT_EQ(race_of(position, Side::white, Variant::classic), "6 stones to go");
}

TEST(Narration, SaysWhyADrawCanBeClaimed) {
  Room room = new_room();
  room.state.claims.black = {proto::ClaimKind::draw};
  room.state.no_progress = true;
  EXPECT_EQ(open_choice_of(room), "Nobody has made progress for a long time. You may claim draw.");
}

TEST(Narration, ADeadlineIsGivenInItsLargestUnit) {
  EXPECT_EQ(span_text(24h - 1s), "1 day");
  EXPECT_EQ(span_text(72h - 1s), "3 days");
  EXPECT_EQ(span_text(30h), "30 hours");
  EXPECT_EQ(span_text(90min), "90 minutes");
  EXPECT_EQ(span_text(1s), "1 second");
}

TEST(Narration, GivesTheWinnerOfAnEndingThatItDoesNotKnow) {
  EXPECT_EQ(headline({Side::white, Reason::unknown}), "White wins.");
}

TEST(Review, CountsInEachPlayersOwnMoves) {
  using enum Value;
  Review review{.evaluations = {{win, 5}, {win, 1}}};
  ASSERT_TRUE(review.game.play(move_of("a1b2")));
  EXPECT_EQ(describe_evaluation(review, 0), "Black wins in 3 moves");
  EXPECT_EQ(describe_evaluation(review, 1), "White wins in 1 move");
  EXPECT_EQ(describe_mistake(
                review, {1, Side::black, move_of("a1b2"), {win, 5}, {loss, 2}, {move_of("b1c2"), move_of("c1d2")}}),
            "1. a1b2 by Black turned a win in 3 moves into a loss. Better was b1c2 or c1d2.");
}

TEST(Review, LeadsToTheShortestMissedWinAndNamesTheDecidingMove) {
  using enum Value;
  Review review{.evaluations = {{win, 9}, {draw}, {win, 3}, {draw}, {draw}, {win, 5}},
                .mistakes = {{1, Side::black, {}, {win, 9}, {draw}},
                             {2, Side::white, {}, {draw}, {loss, 4}},
                             {3, Side::black, {}, {win, 3}, {draw}},
                             {5, Side::black, {}, {draw}, {loss, 6}}},
                .choices = {{1, 8}, {3, 8}, {1, 9}, {2, 9}, {5, 9}}};
  for (const char* move : {"a1b2", "a5b4", "e1d2", "e5d4", "b2c3"}) ASSERT_TRUE(review.game.play(move_of(move)));
  EXPECT_EQ(review.highlight()->ply, 1);
  review.game.end({Side::white, Reason::resignation});
  EXPECT_EQ(review.highlight()->ply, 5);
  review.own = Side::white;
  EXPECT_EQ(review.lesson(), nullptr);
  review.own = Side::black;
  EXPECT_EQ(describe_lesson(review), "You missed a win at move 2.");
  EXPECT_EQ(review.highlight()->ply, 3);
  EXPECT_EQ(describe(review.accuracy(Side::white)), "right 1 of 2");
}

TEST(Ladder, AWinOrADrawWithPerfectEarnsTheNextStep) {
  const auto after_game = [](BotLevel level, std::optional<Side> winner, bool has_solver = true) {
    Room room = new_room();
    room.state.players.white->bot = level;
    room.state.result = {winner, Reason::unknown};
    const auto step = next_step(room, has_solver);
    return step ? step_text(*step) : "";
  };
  EXPECT_EQ(after_game(BotLevel::medium, Side::black), "5 of 8: hard, sharp");
  EXPECT_EQ(after_game(BotLevel::medium, std::nullopt), "");
  EXPECT_EQ(after_game(BotLevel::medium, Side::white), "");
  EXPECT_EQ(after_game(BotLevel::perfect, std::nullopt), "8 of 8: perfect, sharp");
  EXPECT_EQ(after_game(BotLevel::hard, Side::black, false), "");
}

TEST(Printing, TheBoardCanBeSeenFromEitherSide) {
  const Position position = Position().after(move_of("a1b2"));
  EXPECT_EQ(board_text(position, Side::black),
            "\n  5  W W W W W\n  4  W . . . W\n  3  . . . . .\n  2  B B . . B\n  1  . B B B B\n     a b c d e\n\n");
  EXPECT_TRUE(board_text(position, Side::white).starts_with("\n  1  B B B B .\n  2  B . . B B\n"));
}

class Drawing : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(std::setlocale(LC_CTYPE, "C.UTF-8"), nullptr); }
  void TearDown() override { std::setlocale(LC_CTYPE, "C"); }

  static std::u32string top_row(const Canvas& canvas) {
    std::u32string text;
    for (int x = 0; x < canvas.width(); ++x) text += canvas.at(x, 0).text;
    return text;
  }
};

TEST_F(Drawing, WideAndJoinedCharactersHaveAWidthThatTerminalsAgreeOn) {
  EXPECT_EQ(width_of("민준"), 4);
  EXPECT_EQ(width_of("e\u0301"), 1);
  EXPECT_EQ(width_of("👍🏽"), 2);
  EXPECT_EQ(width_of("👩\u200d🚀"), 4);
}

TEST_F(Drawing, TextIsCutBetweenCharacters) {
  Canvas canvas(6, 1, {});
  canvas.write(0, 0, "오밭고누");
  EXPECT_EQ(top_row(canvas), U"오밭… ");
  canvas.write(1, 0, "x");
  EXPECT_EQ(top_row(canvas), U" x밭… ");
  EXPECT_EQ(wrapped("good game 오밭고누놀이", 9), (Lines{"good game", "오밭고누", "놀이"}));
  EXPECT_EQ(tail_of("오밭고누", 5), "고누");
}

TEST_F(Drawing, WhatTheLocaleCannotPrintNeverReachesTheTerminal) {
  Canvas canvas(6, 1, {});
  canvas.write(0, 0,
               "a\x1b\r\xff"
               "b");
  EXPECT_EQ(top_row(canvas), U"a???b ");
  std::setlocale(LC_CTYPE, "C");
  canvas.write(0, 0, "민준 A");
  EXPECT_EQ(top_row(canvas), U"?? Ab ");
}

TEST_F(Drawing, TheGameFitsEveryWindowFromTheSmallest) {
  for (int width = kMinColumns; width <= 200; width += 3) {
    for (int height = kMinRows; height <= 60; height += 2) {
      const Layout layout = lay_out(Canvas(width, height, {}), Side::black);
      const Box board = layout.board.bounds();
      ASSERT_TRUE(board.x >= 0 && board.y >= 1 && board.right() < layout.panel.x && layout.panel.right() <= width &&
                  board.bottom() <= layout.below.y && layout.below.bottom() < height)
          << width << "x" << height;
    }
  }
}

TEST_F(Drawing, AClickFindsThePointThatIsDrawnThere) {
  for (const Side near : kSides) {
    Canvas canvas(80, 24, {.unicode = false, .colour = false});
    const BoardView board = lay_out(canvas, near).board;
    board.draw(canvas, {}, {});
    Bitboard clicked;
    for (int y = 0; y < canvas.height(); ++y) {
      for (int x = 0; x < canvas.width(); ++x) {
        if (canvas.at(x, y).text == U"B") clicked |= {board.point_at(x, y).value()};
      }
    }
    EXPECT_EQ(clicked, home(Side::black));
  }
}

}  // namespace
}  // namespace kono::console
