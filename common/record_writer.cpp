#include <fmt/format.h>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/record.hpp"
#include "common/text.hpp"

namespace kono {
namespace {

constexpr int kTurnsPerLine = 5;

void write_tag(std::string& text, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  text += fmt::format("[{} \"", name);
  for (const char c : clean_text(value)) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  text += "\"]\n";
}

void write_moves(std::string& text, const Game& game) {
  // A numbered turn begins with Black, so a game that White opens begins half-way through the first.
  int half = game.start().turn() == Side::black ? 0 : 1;
  if (half == 1 && game.ply() > 0) text += "1... ";
  for (const Move move : game.moves()) {
    if (half % 2 == 0) text += fmt::format("{}. ", (half / 2) + 1);
    text += to_string(move);
    text += ++half % (2 * kTurnsPerLine) == 0 ? '\n' : ' ';
  }
}

double in_seconds(std::chrono::duration<double> time) { return time.count(); }

}  // namespace

std::string time_control_tag(std::chrono::milliseconds initial, std::chrono::milliseconds increment) {
  return fmt::format("{}+{}", in_seconds(initial), in_seconds(increment));
}

std::string time_control_tag(std::chrono::milliseconds per_move) { return fmt::format("1/{}", in_seconds(per_move)); }

std::string write_record(const Record& record) {
  const Game& game = record.game;
  std::string text;
  for (const Side side : kSides) write_tag(text, title_of(side), record.names[side]);
  write_tag(text, "Date", record.date);
  write_tag(text, "Event", record.event);
  write_tag(text, "Site", record.link);
  write_tag(text, "TimeControl", record.time_control);
  write_tag(text, "Variant", name_of(game.variant()));
  if (game.start() != Position{}) write_tag(text, "Position", to_string(game.start()));
  const std::optional<Result>& result = game.result();
  write_tag(text, "Result", score_of(result));
  if (result && result->reason != Reason::unknown) write_tag(text, "Termination", name_of(result->reason));
  text += '\n';
  write_moves(text, game);
  text += score_of(result);
  text += '\n';
  return text;
}

}  // namespace kono
