// The second step in reading a record: its tokens become a game.
//
//   record  = title* line* [score] closing*
//   line    = [label] move+ [remark] | words
//
// Text is passed over only where it cannot be a move of the game, its start or its variant. Anywhere else it is
// refused.
#include <algorithm>
#include <set>
#include <span>

#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/record.hpp"
#include "common/record_prose.hpp"
#include "common/record_tokens.hpp"
#include "common/text.hpp"

namespace kono {
namespace {

using Kind = Token::Kind;

/// A fault that is explained by another, whose cause and values follow its own.
Unexpected<Fault> because(Unexpected<Fault> outer, const Fault& inner) {
  Fault& whole = outer.value();
  whole.message += ' ' + inner.message;
  whole.values.emplace_back(name_of(inner.cause.value()));
  whole.values.insert(whole.values.end(), inner.values.begin(), inner.values.end());
  return outer;
}

class MoveReader {
 public:
  MoveReader(std::span<const Token> tokens, Game& game)
      : tokens_{tokens}, game_{game}, openings_{legal_moves(game.start(), game.variant())} {}

  /// Where the titles end. It is the number of tokens if there is nothing else.
  [[nodiscard]] std::size_t find_start() const {
    std::size_t start = 0;
    while (start < tokens_.size() && !can_start(start)) ++start;
    while (const auto later = find_start_after_title(start)) start = *later;
    return start;
  }

  /// Plays the moves from `at` on, and gives the score that follows them, or `*`.
  Expected<std::string_view> read(std::size_t at) {
    for (; at < tokens_.size(); ++at) {
      if (starts_comment(at)) {
        while (!ends_line(at)) ++at;
      } else if (tokens_[at].kind == Kind::score) {
        score_ = score_.value_or(tokens_[at].text);
      } else if (auto done = is_move(at) ? read_move(at) : read_words(at); !done) {
        return Unexpected<Fault>{std::move(done.error())};
      }
    }
    return score_.value_or("*");
  }

 private:
  [[nodiscard]] bool is_move(std::size_t at) const { return at < tokens_.size() && tokens_[at].kind == Kind::move; }
  [[nodiscard]] bool ends_line(std::size_t at) const {
    return at + 1 == tokens_.size() || tokens_[at + 1].line != tokens_[at].line;
  }
  [[nodiscard]] bool starts_line(std::size_t at) const { return at == 0 || ends_line(at - 1); }
  [[nodiscard]] bool follows(std::size_t at, Kind kind) const {
    return !starts_line(at) && tokens_[at - 1].kind == kind;
  }
  [[nodiscard]] bool precedes(std::size_t at, Kind kind) const {
    return !ends_line(at) && tokens_[at + 1].kind == kind;
  }

  [[nodiscard]] bool is_opening(const Token& token) const { return token.move && openings_.contains(*token.move); }
  [[nodiscard]] bool is_over() const { return score_ || game_.result(); }
  /// The number of the move to be played next.
  [[nodiscard]] int number_due() const {
    return ((game_.ply() + (game_.start().turn() == Side::black ? 0 : 1)) / 2) + 1;
  }

  [[nodiscard]] bool can_start(std::size_t at) const {
    const Token& token = tokens_[at];
    if (token.kind == Kind::words) return token.garbled && token.number == 1;
    return is_move(at) || (starts_line(at) && ends_line(at) && (token.text != "*" || at + 1 == tokens_.size()));
  }

  /// A move that has words before it may only be mentioned by a title, as in `Why b1c2 loses`. It is, if the game
  /// plainly starts later: with the number 1, or on a new line with another first move.
  [[nodiscard]] std::optional<std::size_t> find_start_after_title(std::size_t first) const {
    if (!is_move(first) || starts_line(first)) return {};
    std::vector<std::size_t> mentioned{first};
    for (std::size_t at = first + 1; at < tokens_.size(); ++at) {
      if (!is_move(at)) continue;
      if (is_opening(tokens_[at]) && (tokens_[at].number == 1 || (starts_line(at) && mentioned.size() == 1))) {
        return is_other_game(mentioned, at) ? std::nullopt : std::optional{at};
      }
      if (starts_line(at)) break;
      mentioned.push_back(at);
    }
    return {};
  }

  /// Whether the moves `mentioned` are written as a game, and the one at `start` does not begin with them.
  [[nodiscard]] bool is_other_game(std::span<const std::size_t> mentioned, std::size_t start) const {
    if (mentioned.size() < 2 || is_opening(tokens_[mentioned[1]])) return false;
    const std::size_t last = mentioned.back();
    if (tokens_[mentioned.front()].number == 0 && precedes(last, Kind::words)) return false;
    for (const std::size_t each : mentioned) {
      if (!is_move(start) || tokens_[start].move != tokens_[each].move) return true;
      ++start;
    }
    return false;
  }

  /// Moves after a semicolon are a comment if the next line's number shows that they were not played.
  [[nodiscard]] bool starts_comment(std::size_t at) const {
    if (!tokens_[at].after_semicolon || (!starts_line(at) && tokens_[at - 1].after_semicolon)) return false;
    while (!ends_line(at)) ++at;
    if (!is_move(at + 1)) return false;
    const Token& next = tokens_[at + 1];
    return next.number == number_due() && next.ellipsis == (game_.position().turn() == Side::white);
  }

  Expected<void> read_move(std::size_t at) {
    const Token& token = tokens_[at];
    // After the end, a sentence may mention a move: `c1d2 was calmer`.
    if (is_over() && !follows(at, Kind::move) && precedes(at, Kind::words)) return {};
    if (score_ || (game_.ply() > 0 && token.number == 1 && is_opening(token))) return second_game();
    if (game_.ply() == 0 && token.number > 1 && game_.start() == Position{}) {
      return fault(Cause::late_start, "The moves start at number {}, so the first ones are missing or cannot be read.",
                   token.number);
    }
    if (!token.move) return not_a_move(token);

    // A forced pass that was left out can only have been a pass.
    if (!token.move->is_pass() && !game_.result() && is_stuck(game_.position())) (void)game_.play(Move::pass());
    if (!follows(at, Kind::move)) labelled_ = follows(at, Kind::words);
    if (token.number == number_due()) numbered_line_ = token.line;
    const auto played = game_.play(*token.move);
    return played ? played : illegal(token, played.error());
  }

  [[nodiscard]] Expected<void> read_words(std::size_t at) const {
    const Token& words = tokens_[at];
    if (is_over()) return {};
    const bool in_place_of_move = words.number == number_due() && !words.label;
    if (!words.garbled && !in_place_of_move && (starts_line(at) ? ends_line(at) || is_label(at) : is_remark(at)))
      return {};
    if (!words.several) return not_a_move(words);
    return fault(Cause::stray_words, R"(The words "{}" stand among the moves. Put a comment in braces, {{like this}}.)",
                 excerpt(words.text));
  }

  /// `Mina:` before a line's moves or score. A move with no number needs the line before to have had a label too, as
  /// in a chat, so that `Better: e2d3` is not played.
  [[nodiscard]] bool is_label(std::size_t at) const {
    return tokens_[at].label && (labelled_ || !is_move(at + 1) || tokens_[at + 1].number > 0);
  }

  /// Several words that end a line of rightly numbered moves. A single word may be a mistyped move.
  [[nodiscard]] bool is_remark(std::size_t at) const {
    const Token& words = tokens_[at];
    return words.several && ends_line(at) && words.line == numbered_line_ && !words.after_semicolon;
  }

  [[nodiscard]] Unexpected<Fault> not_a_move(const Token& token) const {
    return illegal(token, {"A move is two points from a1 to e5, like a1b2.", Cause::not_a_move});
  }

  [[nodiscard]] Unexpected<Fault> illegal(const Token& token, const Fault& why) const {
    return because(fault(Cause::record_move, R"(Move {} for {}, "{}", is illegal.)", number_due(),
                         title_of(game_.position().turn()), fold(excerpt(token.text))),
                   why);
  }

  std::span<const Token> tokens_;
  Game& game_;
  MoveList openings_;
  std::optional<std::string_view> score_;
  bool labelled_ = false;   ///< The last line of moves had words before them.
  int numbered_line_ = -1;  ///< The last line on which a move had the number that was due.
};

/// Empty if there is no such tag.
std::string tag(const TokenizedRecord& record, std::string_view name) {
  const auto found = record.tags.find(name);
  return found == record.tags.end() ? "" : visible_text(first_code_points(found->second, kMaxTagLength));
}

Expected<Game> set_up(const TokenizedRecord& record, Variant fallback) {
  const std::string name = tag(record, "variant");
  const auto variant = name.empty() ? fallback : parse_variant(name);
  if (!variant) return Unexpected<Fault>{variant.error()};
  if (const std::string position = tag(record, "position"); !position.empty()) {
    const auto start = parse_position(position, *variant);
    if (!start) return because(fault(Cause::position_tag, "The Position tag is wrong."), start.error());
    return Game{*variant, *start};
  }
  const auto written = mentions_in(std::string_view{record.prose}.substr(0, record.heading_size)).positions;
  if (written.empty()) return Game{*variant};
  return parse_position(written.front(), *variant).map([&](const Position& start) { return Game{*variant, start}; });
}

Unexpected<Fault> stray_position(std::string_view text) {
  return fault(Cause::stray_position,
               R"(The text "{}" looks like a position, but none that this game starts from or reaches. )"
               R"(Write the start first, like [Position "wwwww/w...w/...../b...b/bbbbb b"].)",
               excerpt(text));
}

/// A position that the game does not reach may be the start that its writer meant.
Expected<void> check_positions(const Mentions& mentions, const Game& game) {
  if (mentions.positions.empty()) return {};
  std::set<std::string> reached{to_string(game.start())};
  Game replay{game.variant(), game.start()};
  for (const Move move : game.moves()) {
    if (replay.play(move)) reached.insert(to_string(replay.position()));
  }
  for (const std::string& position : mentions.positions) {
    if (!reached.contains(position)) return stray_position(position);
  }
  return {};
}

/// Refuses what may set the game up and cannot be read for sure. `A classic game` may or may not mean the variant.
Expected<void> check_setting(const Mentions& mentions, Variant variant) {
  if (mentions.near_position) return stray_position(*mentions.near_position);
  for (const Variant named : mentions.variants) {
    if (named == variant) continue;
    return fault(
        Cause::stray_variant,
        R"(The text says "{0}", but the game would be read as {1}. Put [Variant "{0}"] or [Variant "{1}"] first.)",
        name_of(named), name_of(variant));
  }
  return {};
}

/// Ends the game as the record says, unless it ended on the board.
Expected<void> conclude(Game& game, const TokenizedRecord& record, std::string_view written) {
  if (game.result()) return {};
  const std::string result = tag(record, "result");
  const auto tagged = parse_score(result.empty() ? "*" : result);
  if (!tagged) {
    return fault(Cause::unknown_result, R"(The result "{}" is none of 1-0, 0-1, 1/2-1/2 and *.)", excerpt(result));
  }
  if (*tagged != "*" && written != "*" && *tagged != written) {
    return fault(Cause::results_differ, "The Result tag says {}, but the moves end with {}.", *tagged, written);
  }

  const std::string_view score = written == "*" ? *tagged : written;
  const Reason reason = from_name<Reason>(fold(tag(record, "termination"))).value_or(Reason::unknown);
  if (score == "*") {
    if (reason == Reason::aborted) game.end({std::nullopt, reason});
    return {};
  }
  std::optional<Side> winner;
  if (score != "1/2-1/2") winner = score == "1-0" ? Side::black : Side::white;
  const bool wins = reason == Reason::resignation || reason == Reason::timeout;
  const bool draws = reason == Reason::agreement || reason == Reason::repetition || reason == Reason::no_progress;
  const bool fits = reason == Reason::abandonment || reason == Reason::ruling || (winner ? wins : draws);
  game.end({winner, fits ? reason : Reason::unknown});
  return {};
}

Expected<Record> read_one(std::string_view text, Variant variant) {
  if (text.size() > kMaxRecordBytes) return fault(Cause::record_too_large, "The record is larger than 1 MiB.");
  const auto record = tokenize_record(text);
  if (!record) return Unexpected<Fault>{record.error()};
  auto game = set_up(*record, variant);
  if (!game) return Unexpected<Fault>{game.error()};

  Mentions mentions = mentions_in(record->prose);
  if (!tag(*record, "variant").empty()) mentions.variants.clear();
  MoveReader reader{record->tokens, *game};
  const std::size_t start = reader.find_start();
  if (record->tags.empty() && mentions.positions.empty() && start == record->tokens.size()) {
    return fault(Cause::no_moves, "There are no moves here. A record reads like: 1. a1b2 e4d3");
  }
  const auto done = check_setting(mentions, game->variant())
                        .and_then([&] { return reader.read(start); })
                        .and_then([&](std::string_view score) { return conclude(*game, *record, score); })
                        .and_then([&] { return check_positions(mentions, *game); });
  if (!done) return Unexpected<Fault>{done.error()};
  return Record{.names = {tag(*record, "black"), tag(*record, "white")},
                .date = tag(*record, "date"),
                .game = std::move(*game),
                .time_control = tag(*record, "timecontrol"),
                .event = tag(*record, "event"),
                .link = tag(*record, "site")};
}

}  // namespace

Expected<std::vector<std::string_view>> split_records(std::string_view bytes) {
  if (bytes.size() > kMaxRecordFileBytes) return fault("The file is larger than 64 MiB.");
  return read_text(bytes).map([](std::string_view text) {
    std::vector<std::string_view> records;
    do {
      records.push_back(text.substr(0, size_of_first_record(text)));
      text.remove_prefix(records.back().size());
    } while (!text.empty());
    return records;
  });
}

Expected<Record> read_record(std::string_view bytes, Variant variant, std::optional<int> number) {
  return split_records(bytes).and_then([&](const std::vector<std::string_view>& records) -> Expected<Record> {
    const auto count = std::ssize(records);
    if (!number && count > 1)
      return fault(Cause::several_games, "This file holds {} games. Choose one by its number.", count);
    if (number && (*number < 1 || *number > count)) {
      return fault(Cause::game_number, "There is no game {}: this file holds {}.", *number, count);
    }
    return read_one(records[number.value_or(1) - 1], variant);
  });
}

}  // namespace kono
