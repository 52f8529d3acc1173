#include "client/console/line/printing.hpp"

#include <array>

#include <fmt/format.h>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

std::string line(std::string_view text) { return clean_text(text) + "\n"; }

}  // namespace

std::string board_text(const Position& position, Side near) {
  const auto from_near = [&](int index) { return near == Side::black ? index : kBoardSize - 1 - index; };
  std::string text = "\n";
  for (int row = kBoardSize - 1; row >= 0; --row) {
    text += fmt::format("  {} ", from_near(row) + 1);
    for (int column = 0; column < kBoardSize; ++column) {
      const auto side = position.at({from_near(column), from_near(row)});
      text += {' ', side ? title_of(*side).front() : '.'};
    }
    text += '\n';
  }
  return text + (near == Side::black ? "     a b c d e\n\n" : "     e d c b a\n\n");
}

std::string stones_text(const Room& room) {
  std::string text;
  for (const Side side : kSides) {
    std::string stones = player_of(room.state.players, side) + " has";
    for (const Point point : room.state.position.pieces(side)) stones.append(" ").append(to_string(point));
    text += line(stones);
  }
  return text + line("Position: " + to_string(room.state.position));
}

std::string clocks_text(const Room& room, Instant when) {
  return fmt::format("Clocks: Black {}, White {}.", clock_text(room.time_left(Side::black, when)),
                     clock_text(room.time_left(Side::white, when)));
}

std::string listing_text(const Listing& list) {
  constexpr std::array kPlaceholders{"", " NAME", " CODE", " [OPTIONS]", " [OPTIONS]"};
  std::string text = list.intro.empty() ? "" : line(list.intro);
  for (const Listing::Row& row : list.rows) {
    std::string words =
        row.command.empty() ? "" : row.command + kPlaceholders[static_cast<std::size_t>(row.needs)] + ": ";
    words += !row.sentence.empty() ? row.sentence : row.value.empty() ? row.label : row.label + ", " + row.value;
    text += line(row.alternative.empty() ? words : fmt::format("{} (or {})", words, row.alternative));
  }
  return text;
}

std::string review_text(const Review& review) {
  std::string text = line(
      fmt::format("Review of {} (Black) v {} (White). {}", review.names.black, review.names.white, ending_of(review)));
  if (review.evaluations.empty()) {
    std::string moves;
    for (int ply = 0; ply < review.game.ply(); ++ply) moves.append(numbered(review.game, ply)).append(" ");
    return text + line(moves) + board_text(review.game.position(), Side::black);
  }
  text += line("At the start: " + describe_evaluation(review, 0) + ".");
  for (const Mistake& mistake : review.mistakes) {
    text += line(fmt::format("{} {}{}", describe_mistake(review, mistake), describe_choice(review, mistake.ply - 1),
                             &mistake == review.deciding() ? " This move decided the game." : ""));
  }
  for (const Side side : kSides) {
    if (const std::string accuracy = describe(review.accuracy(side)); !accuracy.empty())
      text += line(fmt::format("Where the choice mattered, {} was {}.", title_of(side), accuracy));
  }
  if (review.mistakes.empty()) text += line("Neither side threw away a win or a draw.");
  return text + line("At the end: " + describe_evaluation(review, review.game.ply()) + ".") +
         (review.mistakes.empty()
              ? ""
              : line(fmt::format("Type try to look for a better move than {}, or try and a move's number.",
                                 numbered(review.game, review.highlight()->ply - 1))));
}

std::string exercise_text(const Exercise& exercise) {
  return board_text(exercise.game.position(), Side::black) + line("Position: " + to_string(exercise.game.position())) +
         line(exercise.verdict.empty() ? exercise.task + " Type a move, hint, takeback or leave." : exercise.verdict);
}

std::string help_text(std::string_view title, std::span<const HelpLine> lines) {
  std::string text = line(title);
  for (const auto& [usage, meaning] : lines) text += fmt::format("  {:<27}{}\n", usage, meaning);
  return text;
}

}  // namespace kono::console
