#include "client/console/commands/setup.hpp"

#include <fmt/format.h>

#include "client/console/model/narration.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"
#include "proto/limits.hpp"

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

/// `90s`, `45m` or `2h`.
std::optional<proto::Millis> parse_length(std::string_view text) {
  const int unit = text.ends_with('h') ? 3600 : text.ends_with('m') ? 60 : text.ends_with('s') ? 1 : 0;
  const auto count = unit > 0 ? parse_number(text.substr(0, text.size() - 1), 1, kSecondsInADay / unit) : std::nullopt;
  if (!count) return std::nullopt;
  return std::chrono::seconds(*count * unit);
}

/// Cuts `text` before `word`, and gives what followed that word.
std::optional<std::string> cut_at(std::string& text, const std::string& word) {
  const auto at = (" " + lower_case(text) + " ").find(" " + word + " ");
  if (at == std::string::npos) return std::nullopt;
  std::string rest(trim(text.substr(at + word.size())));
  text.erase(at);
  return rest;
}

}  // namespace

Expected<void> parse_clock(std::string_view text, proto::Create& game) {
  game.terms.clock.reset();
  game.terms.per_move.reset();
  if (text.ends_with('d')) {
    constexpr auto kMostDays = static_cast<int>(std::chrono::floor<std::chrono::days>(proto::kLongestMove).count());
    const auto days = parse_number(text.substr(0, text.size() - 1), 1, kMostDays);
    if (!days)
      return fault(
          fmt::format("{} is not a clock. A slow game has from 1 to {} days a move: 3d.", quote(text), kMostDays));
    game.terms.per_move = std::chrono::days(*days);
    return {};
  }
  std::string_view rest = text;
  const auto initial = parse_minutes(take_until(rest, '+'));
  const auto increment = rest.empty() ? 0 : parse_number(rest, 0, kSecondsInADay);
  if (!initial || !increment || *initial < proto::TimeControl::kShortest || *initial > proto::TimeControl::kLongest) {
    return fault(quote(text) + " is not a clock. Give minutes, up to a day, plus seconds a move: 5+3.");
  }
  game.terms.clock = proto::TimeControl{*initial, std::chrono::seconds(*increment)};
  return {};
}

Expected<proto::Create> parse_setup(std::string_view text) {
  proto::Create game;
  const std::string folded = fold(text);
  for (const std::string_view word : split(folded, " \"'")) {
    if (const auto side = from_name<proto::SideChoice>(word)) {
      game.side = *side;
    } else if (const auto variant = from_name<Variant>(word)) {
      game.terms.variant = *variant;
    } else if (const auto level = from_name<BotLevel>(word)) {
      game.bot = level;
    } else if (word == "public" || word == "private") {
      game.is_public = word == "public";
    } else if (word == "sharp") {
      game.terms.sharp = true;
    } else if (word.find('/') != std::string_view::npos) {
      game.position = word;
    } else if (game.position && word.size() == 1) {
      game.position->append(" ").append(word);
    } else if (parse_number(word.substr(0, 1), 0, 9)) {
      if (const auto clock = parse_clock(word, game); !clock) return Unexpected<Fault>(clock.error());
    } else {
      return fault(
          quote(word) +
          " is not an option. Use black, white, standard, classic, sharp, public, easy, medium, hard, perfect, "
          "a clock such as 5+3 or 3d, or a position.");
    }
  }
  if (game.terms.sharp && (game.position || game.terms.variant == Variant::classic)) {
    return fault(
        "A sharp start is drawn by the server, and is for the standard rules: leave out the position or classic.");
  }
  if (game.position) {
    const auto position = parse_position(*game.position, game.terms.variant);
    if (!position) return Unexpected<Fault>(position.error());
    game.position = to_string(*position);
  }
  return game;
}

Expected<proto::EventStart> parse_event(std::string_view text) {
  proto::EventStart event;
  std::string options(text);
  if (const auto name = cut_at(options, "called")) {
    const auto parsed = parse_name(*name);
    if (!parsed) return Unexpected<Fault>(parsed.error());
    event.name = *parsed;
  }
  if (const auto rest = cut_at(options, "for")) {
    std::string_view after = *rest;
    event.duration = parse_length(lower_case(take_until(after, ' ')));
    if (!event.duration) return fault("Give the event's length, of at most a day: for 45m, or for 2h.");
    options.append(after);
  }
  return parse_setup(options).and_then([&](const proto::Create& game) -> Expected<proto::EventStart> {
    if (game.position || game.bot || game.is_public || game.side != proto::SideChoice::random)
      return fault("An event takes a clock such as 5+3 or 3d, sharp or classic, for 45m, and called NAME.");
    if (game.terms.per_move && event.duration) return fault("A league has no length: give days a move, or a length.");
    event.terms = game.terms;
    return event;
  });
}

std::string setup_words(const proto::Create& game) {
  std::string text = fmt::format("{} {}", name_of(game.side), name_of(game.terms.variant));
  if (game.bot) text.append(" ").append(name_of(*game.bot));
  if (game.terms.clock) text.append(" ").append(describe(*game.terms.clock));
  if (game.terms.per_move)
    text += fmt::format(" {}d", std::chrono::floor<std::chrono::days>(*game.terms.per_move).count());
  if (game.terms.sharp) text += " sharp";
  if (game.is_public) text += " public";
  if (game.position) text.append(" ").append(*game.position);
  return text;
}

}  // namespace kono::console
