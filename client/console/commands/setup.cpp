#include "client/console/commands/setup.hpp"

#include <fmt/format.h>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr int kSecondsInADay = 24 * 60 * 60;

/// Minutes with up to two decimals, after a point or a comma.
std::optional<proto::Millis> parse_minutes(std::string_view text) {
  const auto mark = text.find_first_of(".,");
  std::string decimals(mark == std::string_view::npos ? "" : text.substr(mark + 1));
  if (decimals.size() < 2) decimals.resize(2, '0');
  const auto whole = parse_number(text.substr(0, mark), 0, kSecondsInADay / 60);
  const auto hundredths = decimals.size() == 2 ? parse_number(decimals, 0, 99) : std::nullopt;
  if (!whole || !hundredths) return std::nullopt;
  return std::chrono::minutes(*whole) + proto::Millis(*hundredths * 600);
}

}  // namespace

Expected<proto::TimeControl> parse_time_control(std::string_view text) {
  std::string_view rest = text;
  const auto initial = parse_minutes(take_until(rest, '+'));
  const auto increment = rest.empty() ? 0 : parse_number(rest, 0, kSecondsInADay);
  if (!initial || !increment || *initial < proto::TimeControl::kShortest || *initial > proto::TimeControl::kLongest) {
    return fault(quote(text) + " is not a clock. Give minutes, up to a day, plus seconds a move: 5+3.");
  }
  return proto::TimeControl{*initial, std::chrono::seconds(*increment)};
}

Expected<proto::Create> parse_setup(std::string_view text) {
  proto::Create game;
  const std::string folded = fold(text);
  for (const std::string_view word : split(folded, " \"'")) {
    if (const auto side = from_name<proto::SideChoice>(word)) {
      game.side = *side;
    } else if (const auto variant = from_name<Variant>(word)) {
      game.variant = *variant;
    } else if (const auto level = from_name<BotLevel>(word)) {
      game.bot = level;
    } else if (word == "public" || word == "private") {
      game.is_public = word == "public";
    } else if (word.find('/') != std::string_view::npos) {
      game.position = word;
    } else if (game.position && word.size() == 1) {
      game.position->append(" ").append(word);
    } else if (parse_number(word.substr(0, 1), 0, 9)) {
      const auto clock = parse_time_control(word);
      if (!clock) return Unexpected<Fault>(clock.error());
      game.clock = *clock;
    } else {
      return fault(quote(word) +
                   " is not an option. Use black, white, standard, classic, public, easy, medium, hard, perfect, "
                   "a clock such as 5+3, or a position.");
    }
  }
  if (game.position) {
    const auto position = parse_position(*game.position, game.variant);
    if (!position) return Unexpected<Fault>(position.error());
    game.position = to_string(*position);
  }
  return game;
}

}  // namespace kono::console
