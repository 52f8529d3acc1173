// A record is read in three steps: tags and comments are lifted out, what remains is cut into words, and the words
// are played.
#include <algorithm>
#include <map>
#include <vector>

#include <fmt/core.h>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/record.hpp"
#include "common/text.hpp"

namespace kono {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kOneGameOnly = "This file holds more than one game; save each in a file of its own.";

using Tags = std::map<std::string, std::string, std::less<>>;
using Words = std::vector<std::string>;

struct Sections {
  Tags tags;          ///< By name, in lower case.
  std::string moves;  ///< All that is neither tag nor comment, folded.
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Removes the first of `prefixes` that `text` starts with.
bool skip(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return true;
  }
  return false;
}

void skip_spaces(std::string_view& text) {
  while (skip(text, {" ", "\t", "\u00A0"})) {
  }
}

/// Removes `[Name "value"]` from the start of `text`. Other text in brackets, as in a title, is left alone.
Expected<bool> take_tag(std::string_view& text, Tags& tags) {
  std::string_view rest = text;
  if (!skip(rest, {"["})) return false;
  skip_spaces(rest);
  const std::string name{rest.begin(), std::ranges::find_if_not(rest, is_letter)};
  rest.remove_prefix(name.size());
  skip_spaces(rest);
  // A word processor curls the quotation marks. Within straight ones, a curled one is just a character.
  const bool curled = skip(rest, {"“", "”", "„"});
  if (name.empty() || (!curled && !skip(rest, {"\""}))) return false;

  std::string value;
  while (!(curled ? skip(rest, {"”", "“", "\""}) : skip(rest, {"\""}))) {
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
    if (rest.empty() || rest.front() == '\n') break;
    value += rest.front();
    rest.remove_prefix(1);
  }
  skip_spaces(rest);
  if (!skip(rest, {"]"})) {
    return fault(fmt::format(R"(The tag {} is not closed. Write it as [Name "value"], with \" for a quotation mark.)",
                             quote(name)));
  }
  if (!tags.emplace(fold(name), visible_text(first_code_points(value, kMaxTagLength))).second) {
    return fault(fmt::format("The tag {} appears twice. A file holds one game.", quote(name)));
  }
  text = rest;
  return true;
}

/// PGN's comment to the end of the line. A semicolon before a move or a number only separates.
bool starts_remark(std::string_view text) {
  if (!skip(text, {";"})) return false;
  skip_spaces(text);
  return text.size() >= 2 && is_letter(text[0]) && !is_digit(text[1]) && fold(text.substr(0, 4)) != "pass";
}

Expected<Sections> split_sections(std::string_view text) {
  Sections sections;
  std::string rest;
  while (!text.empty()) {
    const auto tag = take_tag(text, sections.tags);
    if (!tag) return Unexpected<Fault>{tag.error()};
    if (*tag) {
      rest += '\n';
    } else if (text.starts_with('{')) {
      if (text.find('}') == kNowhere) return fault(fmt::format("The comment {} has no closing }}.", quote(text)));
      take_until(text, '}');
      rest += ' ';
    } else if (text.starts_with('#') || text.starts_with("//") || starts_remark(text)) {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else {
      rest += text.front();
      text.remove_prefix(1);
    }
  }
  sections.moves = fold(rest);
  return sections;
}

/// The result that a score stands for, with no result for `*`; nothing if the word is no score.
std::optional<std::optional<Result>> parse_score(std::string_view word) {
  if (word == "*") return std::optional<Result>{};
  if (word == "1-0") return Result{Side::black};
  if (word == "0-1") return Result{Side::white};
  if (word == "1/2-1/2" || word == "½-½" || word == "0.5-0.5") return Result{};
  return {};
}

/// Wider than the board, so that a mistyped move is reported and not taken for a title.
bool starts_like_point(std::string_view word) { return word.size() >= 2 && is_letter(word[0]) && is_digit(word[1]); }

bool looks_like_move(std::string_view word) {
  return word == "pass" ||
         (starts_like_point(word) && starts_like_point(word.substr(word.size() < 4 ? 1 : word.size() - 2)));
}

/// Drops a move number, which may run into its move, and a remark such as `!?`.
std::string_view strip(std::string_view word) {
  if (parse_score(word)) return word;
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  const std::size_t number = std::min(word.find_first_not_of(".):", digits), word.size());
  if (number > digits || number == word.size()) word.remove_prefix(number);
  return word.substr(0, word.find_last_not_of("!?.") + 1);
}

/// The words of a line, with the halves of `a1 b2`, `a1 - b2` or `1 - 0` joined.
Words split_words(std::string_view line) {
  Words words;
  while (!line.empty()) {
    const std::string_view raw = line.substr(0, line.find_first_of(" ,;|\""));
    line.remove_prefix(std::min(raw.size() + 1, line.size()));
    const bool score_half = (raw == "1" || raw == "0" || raw == "1/2") && line.starts_with('-');
    const bool continues = !words.empty() && words.back().ends_with('-') && is_digit(words.back().front());
    const std::string_view word = score_half || continues ? raw : strip(raw);
    if (word.empty()) continue;
    const bool open = !words.empty() && ((words.back().size() == 2 && starts_like_point(words.back())) ||
                                         words.back().ends_with('-') || words.back().ends_with('>'));
    if (open || (!words.empty() && word.starts_with('-') && is_digit(words.back().front()))) {
      words.back() += word;
    } else {
      words.emplace_back(word);
    }
  }
  std::erase_if(words, [](const std::string& word) { return word.find_first_not_of("-=_") == kNowhere; });
  return words;
}

bool is_title(std::string_view line, const Words& words) {
  if (words.empty()) return true;
  if (looks_like_move(words.front()) || (words.size() == 1 && parse_score(words.front()))) return false;
  return !trim(line).starts_with("1.") || std::ranges::none_of(words, looks_like_move);
}

Words words_after_title(std::string_view text) {
  Words words;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    const Words more = split_words(line);
    if (!words.empty() || !is_title(line, more)) words.insert(words.end(), more.begin(), more.end());
  }
  return words;
}

Expected<Game> set_up(Tags& tags, Variant fallback) {
  const std::string& name = tags["variant"];
  const auto variant = name.empty() ? fallback : from_name<Variant>(fold(name));
  if (!variant) return fault(fmt::format("The variant {} is neither standard nor classic.", quote(name)));
  if (tags["position"].empty()) return Game{*variant};
  const auto start = parse_position(tags["position"], *variant);
  if (!start) return fault("The Position tag is wrong. " + start.error().message);
  return Game{*variant, *start};
}

Expected<void> play_word(Game& game, std::string_view word) {
  const auto move = parse_typed_move(word);
  // A forced pass that was left out can only have been a pass.
  if (move && !move->is_pass() && !game.result() && is_stuck(game.position())) (void)game.play(Move::pass());
  const int number = ((game.ply() + (game.start().turn() == Side::black ? 0 : 1)) / 2) + 1;
  const Side side = game.position().turn();
  const auto played = move ? game.play(*move) : fault("A move is two points from a1 to e5, like a1b2.");
  if (played) return {};
  return fault(
      fmt::format("Move {} for {}, {}, is illegal. {}", number, title_of(side), quote(word), played.error().message));
}

/// Ends the game as the record says, unless it ended on the board.
Expected<void> conclude(Game& game, Tags& tags, std::string_view last_word) {
  if (game.result()) return {};
  std::string tag = fold(tags["result"]);
  std::erase(tag, ' ');
  const auto tagged = parse_score(tag.empty() ? "*" : tag);
  if (!tagged) return fault(fmt::format("The result {} is none of 1-0, 0-1, 1/2-1/2 and *.", quote(tag)));
  const std::optional<Result> written = parse_score(last_word).value_or(std::nullopt);
  if (*tagged && written && **tagged != *written) {
    return fault(fmt::format("The Result tag says {}, but the moves end with {}.", tag, last_word));
  }

  const Reason reason = from_name<Reason>(fold(tags["termination"])).value_or(Reason::unknown);
  if (const std::optional<Result> result = written ? written : *tagged) {
    const bool wins = reason == Reason::resignation || reason == Reason::timeout;
    const bool draws = reason == Reason::agreement || reason == Reason::repetition;
    const bool fits = reason == Reason::abandonment || (result->winner ? wins : draws);
    game.end({result->winner, fits ? reason : Reason::unknown});
  } else if (reason == Reason::aborted) {
    game.end({std::nullopt, reason});
  }
  return {};
}

}  // namespace

Expected<Record> read_record(std::string_view bytes, Variant variant) {
  if (bytes.size() > kMaxRecordBytes) return fault("The record is larger than 1 MiB.");
  auto sections = split_sections(decode_file(bytes));
  if (!sections) return Unexpected<Fault>{sections.error()};
  Tags& tags = sections->tags;
  const Words words = words_after_title(sections->moves);
  if (tags.empty() && words.empty()) return fault("There are no moves here. A record reads like: 1. a1b2 e4d3");

  auto game = set_up(tags, variant);
  if (!game) return Unexpected<Fault>{game.error()};
  const auto score = std::ranges::find_if(words, [](const std::string& word) { return parse_score(word).has_value(); });
  for (auto word = words.begin(); word != score; ++word) {
    if (auto played = play_word(*game, *word); !played) return Unexpected<Fault>{played.error()};
  }
  if (std::any_of(score, words.end(), looks_like_move)) return fault(std::string{kOneGameOnly});
  if (auto ended = conclude(*game, tags, score == words.end() ? "*" : *score); !ended) {
    return Unexpected<Fault>{ended.error()};
  }
  return Record{{tags["black"], tags["white"]}, tags["date"], std::move(*game)};
}

}  // namespace kono
