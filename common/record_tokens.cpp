#include "common/record_tokens.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "common/game.hpp"
#include "common/names.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace kono {
namespace {

using Kind = Token::Kind;

/// Far more than the longest game needs. It bounds the memory that a record takes.
constexpr std::size_t kMaxTokensAndTags = std::size_t{10} * kMaxPlies;
constexpr char32_t kEnd = 0x110000;
constexpr auto kKnownTags =
    words("black", "white", "date", "event", "site", "timecontrol", "variant", "position", "result", "termination");

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_latin(char32_t c) { return c >= 'a' && c <= 'z'; }
bool is_ascii_alphanumeric(char32_t c) { return is_latin(c) || is_digit(c); }
/// A replacement character counts as a letter, as it may stand for part of a move.
bool is_other_letter(char32_t c) { return c >= 0x80 && (c == unicode::kReplacement || unicode::is_alphanumeric(c)); }
bool is_one_of(char32_t c, std::u32string_view set) { return std::ranges::find(set, c) != set.end(); }

/// A place in the text, which it shows folded. To look ahead, copy it.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_{text} { advance(); }

  [[nodiscard]] char32_t peek() const { return current_; }
  [[nodiscard]] char32_t previous() const { return previous_; }
  [[nodiscard]] bool at_line_end() const { return current_ == '\n' || current_ == kEnd; }
  [[nodiscard]] Cursor next() const {
    Cursor copy = *this;
    copy.advance();
    return copy;
  }

  /// The text as written: from here on, and from an earlier place up to here.
  [[nodiscard]] std::string_view rest() const { return {at_, rest_.data() + rest_.size()}; }
  [[nodiscard]] std::string_view since(const Cursor& start) const { return {start.at_, at_}; }

  void advance() {
    previous_ = current_;
    at_ = rest_.data();
    do {
      current_ = rest_.empty() ? kEnd : unicode::fold(unicode::take(rest_));
    } while (unicode::is_padding(current_));
  }

  void skip_while(auto holds) {
    while (current_ != kEnd && holds(current_)) advance();
  }
  void skip_spaces() {
    skip_while([](char32_t c) { return c == ' '; });
  }
  void skip_line() {
    skip_while([](char32_t c) { return c != '\n'; });
  }

  /// Moves past `text` if it comes next.
  bool skip(std::u32string_view text) {
    if (current_ != text.front()) return false;
    Cursor ahead = next();
    for (const char32_t c : text.substr(1)) {
      if (ahead.current_ != c) return false;
      ahead.advance();
    }
    *this = ahead;
    return true;
  }

 private:
  std::string_view rest_;  ///< After the current character.
  const char* at_ = nullptr;
  char32_t current_ = '\n';
  char32_t previous_ = '\n';
};

/// Whether a number goes on here, as a date or a time does.
bool continues_number(const Cursor& cursor) {
  return is_one_of(cursor.peek(), U"-./:") && is_digit(cursor.next().peek());
}

// Each `take_` function moves the cursor past what it reads, and leaves it alone if that is not there.

std::optional<std::string_view> take_score(Cursor& cursor) {
  struct Spelling {
    std::u32string_view left;
    std::u32string_view right;
    std::string_view score;
  };
  static constexpr std::array<Spelling, 5> kSpellings{{{U"1", U"0", "1-0"},
                                                       {U"0", U"1", "0-1"},
                                                       {U"1/2", U"1/2", "1/2-1/2"},
                                                       {U"½", U"½", "1/2-1/2"},
                                                       {U"0.5", U"0.5", "1/2-1/2"}}};
  for (const auto& [left, right, score] : kSpellings) {
    if (cursor.peek() != left.front()) continue;
    Cursor ahead = cursor;
    if (!ahead.skip(left)) continue;
    ahead.skip_spaces();
    if (!ahead.skip(U"-")) continue;
    ahead.skip_spaces();
    if (!ahead.skip(right) || is_ascii_alphanumeric(ahead.peek()) || continues_number(ahead)) continue;
    cursor = ahead;
    return score;
  }
  return {};
}

/// A letter and a digit, which may be off the board.
struct Coordinates {
  char32_t file = 0;
  char32_t rank = 0;

  [[nodiscard]] bool well_formed() const { return is_latin(file) && is_digit(rank); }
  [[nodiscard]] bool on_board() const { return file >= 'a' && file <= 'e' && rank >= '1' && rank <= '5'; }
  [[nodiscard]] Point point() const { return {static_cast<int>(file - 'a'), static_cast<int>(rank - '1')}; }
};

std::optional<Coordinates> take_coordinates(Cursor& cursor) {
  const Cursor second = cursor.next();
  const Coordinates found{cursor.peek(), second.peek()};
  if (!found.well_formed()) return {};
  cursor = second.next();
  return found;
}

/// `a1b2`, `a1-b2`, `a1 to b2` and the like, with one point on the board at least.
std::optional<Token> take_step(Cursor& cursor) {
  Cursor ahead = cursor;
  const auto from = take_coordinates(ahead);
  if (!from) return {};
  ahead.skip_while([](char32_t c) { return is_one_of(c, U" ->,;|\""); });
  if (ahead.skip(U"to")) ahead.skip_spaces();
  const auto to = take_coordinates(ahead);
  if (!to || is_ascii_alphanumeric(ahead.peek()) || !(from->on_board() || to->on_board())) return {};
  Token token{Kind::move, ahead.since(cursor)};
  if (from->on_board() && to->on_board()) token.move = Move{from->point(), to->point()};
  cursor = ahead;
  return token;
}

/// A word that starts with a Latin letter, or a whole link.
Token take_latin_word(Cursor& cursor) {
  constexpr int kLongestTypo = 6;
  const Cursor start = cursor;
  Coordinates first;
  Coordinates last;
  bool names_point = false;
  int length = 0;
  for (; is_ascii_alphanumeric(cursor.peek()); cursor.advance()) {
    last = {last.rank, cursor.peek()};
    names_point = names_point || last.on_board();
    if (++length == 2) first = last;
  }
  if (cursor.skip(U"://")) cursor.skip_while([](char32_t c) { return c != ' ' && c != '\n'; });
  const bool like_move = length >= 4 && first.well_formed() && last.well_formed();
  return {.kind = like_move ? Kind::move : Kind::words,
          .text = cursor.since(start),
          .garbled = names_point && length <= kLongestTypo};
}

/// A word of another script. It is garbled if it has a move's shape, as when the keyboard was set to that script.
Token take_other_word(Cursor& cursor) {
  const Cursor start = cursor;
  int length = 0;
  bool alternates = true;
  for (; is_digit(cursor.peek()) || is_other_letter(cursor.peek()); cursor.advance()) {
    alternates = alternates && is_digit(cursor.peek()) == (length % 2 == 1);
    ++length;
  }
  return {.text = cursor.since(start), .garbled = alternates && length == 4};
}

/// Finds where a record ends and the next begins, from the tags and the lines of tokens alone. The text between two
/// games goes to the second, since a title or a position there may say how that one starts.
class RecordEnd {
 public:
  [[nodiscard]] const char* found() const { return found_ ? after_moves_ : nullptr; }

  void see_tag(bool is_repeated) {
    if (after_moves_ == nullptr) return;
    has_later_tag_ = true;
    found_ = found_ || is_repeated;
  }

  void see_line(std::span<const Token> line, bool in_side_line, const char* end) {
    found_ = found_ || starts_again(line);
    if (found_) return;
    const auto moves = std::ranges::count(line, Kind::move, &Token::kind);
    const bool has_score = std::ranges::count(line, Kind::score, &Token::kind) > 0;
    if (moves > 0 || has_score) has_later_tag_ = false;
    if (moves > 0 || has_score || (in_side_line && !has_later_tag_)) after_moves_ = end;
    if (starts_with_move(line)) moves_ += moves;
    has_score_ = has_score_ || (has_score && moves_ > 0);
  }

 private:
  /// A move that has words before it may only be mentioned, so it neither starts a game nor counts for one.
  static bool starts_with_move(std::span<const Token> line) {
    return !line.empty() && line[0].kind == Kind::move && !line[0].after_semicolon;
  }

  [[nodiscard]] bool starts_again(std::span<const Token> line) const {
    if (moves_ == 0 || !starts_with_move(line) || line[0].number > 1) return false;
    const bool is_sentence = line.size() > 1 && line[1].kind == Kind::words;
    if (is_sentence) return false;
    // After one move, the number 1 may still be White's.
    return has_later_tag_ || has_score_ || (line[0].number == 1 && !line[0].ellipsis && moves_ > 1);
  }

  const char* after_moves_ = nullptr;  ///< The end of the last line that had a move or a score.
  std::ptrdiff_t moves_ = 0;
  bool has_score_ = false;
  bool has_later_tag_ = false;
  bool found_ = false;
};

class Tokenizer {
 public:
  /// Reads the first record of `text`. It goes on after a fault, to find where that record ends.
  explicit Tokenizer(std::string_view text) : text_{text}, cursor_{text}, prose_from_{text.data()} {
    while (cursor_.peek() != kEnd && end_.found() == nullptr && !is_full()) step();
    end_line();
    leave_out_of_prose(here());
    if (is_full()) fail(second_game());
    if (depth_ > 0)
      fail(fault(Cause::open_side_line, R"~(The side line "{}" has no closing ).)~", excerpt(side_line_)));
  }

  [[nodiscard]] std::size_t size() const {
    return end_.found() != nullptr ? end_.found() - text_.data() : text_.size();
  }

  Expected<TokenizedRecord> record() && {
    if (fault_) return Unexpected<Fault>{std::move(*fault_)};
    const std::size_t heading_size = heading_size_.value_or(prose_.size());
    return TokenizedRecord{std::move(tags_), std::move(tokens_), std::move(prose_), heading_size};
  }

 private:
  /// The state at a semicolon, to go back to if what follows turns out to be a comment.
  struct Semicolon {
    std::size_t tokens = 0;
    int depth = 0;
    bool attached = false;   ///< No space came before it.
    bool separator = false;  ///< It is known to start no comment.
  };

  void step() {
    const char32_t c = cursor_.peek();
    if (is_latin(c)) return read_latin();
    if (is_digit(c) || c == U'½') return read_number();
    if (is_other_letter(c)) return add_word(take_other_word(cursor_));
    switch (c) {
      case '\n': end_line(); break;
      case '[':
        if (read_tag()) return;
        break;
      case '{': return skip_braces();
      case '(': open_side_line(); break;
      case ')': depth_ = std::max(depth_ - 1, 0); break;
      case ';':
        if (open_words() == nullptr || semicolon_) note_semicolon();
        break;
      case '#':
      case '/':
      case '%':
        if (starts_comment()) return cursor_.skip_line();
        // Straight after a move, # is the mark of a win or else starts a comment.
        if (c == '#' && open_words() == nullptr) note_semicolon();
        break;
      case '*': read_star(); break;
      case ':':
      case ']':
      case '>':
        if (Token* words = open_words()) words->label = true;
        break;
      case '.':
      case U'…': ellipsis_ = true; break;
      default: break;
    }
    cursor_.advance();
  }

  void read_latin() {
    if (const auto found = take_step(cursor_)) return add(*found);
    Token word = take_latin_word(cursor_);
    const Token* before = open_words();
    const bool in_sentence = before != nullptr && !before->label;
    if (Cursor letters{word.text}; !in_sentence && letters.skip(U"pass") && letters.peek() == kEnd) {
      word = {Kind::move, word.text, Move::pass()};
    }
    word.kind == Kind::move ? add(word) : add_word(word);
  }

  /// A score, a move number, or a figure that says nothing about the game: a date, a time, or the code in `$14`.
  void read_number() {
    const Cursor start = cursor_;
    const Token* before = open_words();
    if (const auto score = take_score(cursor_)) {
      const bool in_sentence = before != nullptr && !before->label;
      return in_sentence ? add_word({.text = cursor_.since(start), .garbled = true}) : add({Kind::score, *score});
    }
    if (!is_digit(cursor_.peek())) return add_word(take_other_word(cursor_));

    int number = 0;
    for (; is_digit(cursor_.peek()); cursor_.advance()) {
      number = std::min((10 * number) + static_cast<int>(cursor_.peek() - '0'), kMaxPlies * kMaxPlies);
    }
    if (continues_number(cursor_)) {
      while (is_digit(cursor_.peek()) || continues_number(cursor_)) cursor_.advance();
      // One like 2-0 or 1:0 may be a mistyped score.
      const std::string_view figure = cursor_.since(start);
      if (figure.size() == 3 && figure[1] != '.') add_word({.text = figure, .garbled = true});
    } else if (const char32_t end = cursor_.peek();
               end == '.' || end == U'…' || (before == nullptr && depth_ == 0 && (end == ')' || end == ':'))) {
      number_ = number;
      ellipsis_ = end == U'…';
      cursor_.advance();
    }
  }

  /// A star that stands alone after a move or at the end of a line is a score. Any other is a bullet or emphasis.
  void read_star() {
    if (!is_one_of(cursor_.previous(), U" \n") || open_words() != nullptr) return;
    Cursor ahead = cursor_.next();
    const bool after_move = !tokens_.empty() && tokens_.back().line == line_ && ahead.peek() == ' ';
    ahead.skip_spaces();
    if (after_move || ahead.at_line_end()) add({Kind::score, "*"});
  }

  /// `[Name "value"]`. Other text in brackets, as in a title or a chat, is left alone.
  bool read_tag() {
    Cursor ahead = cursor_.next();
    ahead.skip_spaces();
    if (!is_latin(ahead.peek())) return false;
    const Cursor name_start = ahead;
    ahead.skip_while([](char32_t c) { return is_ascii_alphanumeric(c) || c == '_'; });
    const std::string_view name = ahead.since(name_start);
    ahead.skip_spaces();
    // A word processor curls the quotation marks. Within straight ones, a curled one is just a character.
    const bool curled = is_one_of(ahead.peek(), U"“”„");
    if (!curled && ahead.peek() != '"') return false;

    end_line();
    const char* start = here();
    std::string value;
    std::string_view rest = ahead.next().rest();
    while (!rest.empty() && rest.front() != '\n') {
      const bool escaped = rest.starts_with("\\\"") || rest.starts_with("\\\\");
      if (escaped) rest.remove_prefix(1);
      const char32_t c = unicode::take(rest);
      if (!escaped && (c == '"' || (curled && is_one_of(c, U"“”")))) break;
      unicode::append(value, c);
    }
    cursor_ = Cursor{rest};
    cursor_.skip_spaces();
    end_.see_tag(tags_.contains(fold(name)));
    if (!cursor_.skip(U"]")) {
      fail(fault(Cause::open_tag,
                 R"(The tag "{}" is not closed. Write it as [Name "value"], with \" for a quotation mark.)",
                 excerpt(name)));
    } else if (!tags_.emplace(fold(name), std::move(value)).second) {
      fail(fault(Cause::repeated_tag, R"(The tag "{}" appears twice.)", excerpt(name)));
    }
    if (std::ranges::count(kKnownTags, fold(name)) > 0) leave_out_of_prose(start);
    return true;
  }

  void skip_braces() {
    const char* start = here();
    const std::string_view comment = cursor_.rest();
    if (semicolon_ && !semicolon_->separator) {
      Cursor ahead = cursor_;
      ahead.skip_while([](char32_t c) { return c != '}' && c != '\n'; });
      if (ahead.at_line_end() && drop_as_comment()) return;
    }
    cursor_.skip_while([](char32_t c) { return c != '}'; });
    if (!cursor_.skip(U"}"))
      fail(fault(Cause::open_comment, R"(The comment "{}" has no closing }}.)", excerpt(comment)));
    if (heading_size_) leave_out_of_prose(start);
  }

  /// Only a move can have a side line. A parenthesis in a title or a smiley is punctuation.
  void open_side_line() {
    if (cursor_.previous() == ':' || tokens_.empty() || tokens_.back().kind != Kind::move) return;
    if (depth_++ == 0) side_line_ = cursor_.rest();
  }

  /// `//`, `#`, or `%` at the start of a line. The # in `Game #3` or `a1b2#` does not.
  [[nodiscard]] bool starts_comment() {
    if (cursor_.peek() == '/') return cursor_.next().peek() == '/';
    if (cursor_.peek() == '%') return cursor_.previous() == '\n';
    return open_words() != nullptr ? cursor_.next().peek() == ' ' : is_one_of(cursor_.previous(), U" \n");
  }

  void note_semicolon() { semicolon_ = {tokens_.size(), depth_, !is_one_of(cursor_.previous(), U" \n")}; }

  /// Whether moves follow the semicolon as they would a separator: `1;a1b2`, `a1b2 e4d3; 2. b2c3`, `a1b2 ; e4d3 1-0`,
  /// or after another separator.
  [[nodiscard]] bool separates(const Semicolon& semicolon) const {
    const auto after = std::span{tokens_}.subspan(semicolon.tokens);
    if (after.empty()) return false;
    const Token* before = semicolon.tokens > 0 ? &tokens_[semicolon.tokens - 1] : nullptr;
    const bool first_on_line = before == nullptr || before->line != line_;
    if (semicolon.attached && (first_on_line || after.front().number > 0 || after.front().kind == Kind::score))
      return true;
    return (!first_on_line && before->after_semicolon) ||
           std::ranges::any_of(after.subspan(1), [](const Token& token) { return token.kind == Kind::score; });
  }

  /// Called at what cannot be a move. After a semicolon that was no separator, it shows that a comment began there.
  bool drop_as_comment() {
    if (!semicolon_ || semicolon_->separator) return false;
    semicolon_->separator = separates(*semicolon_);
    if (semicolon_->separator) return false;
    tokens_.resize(semicolon_->tokens);
    depth_ = semicolon_->depth;
    cursor_.skip_line();
    return true;
  }

  /// The words that the line so far ends with, if it does.
  Token* open_words() {
    const bool open = !tokens_.empty() && tokens_.back().kind == Kind::words && tokens_.back().line == line_;
    return open ? &tokens_.back() : nullptr;
  }

  void add_word(const Token& word) {
    if (!word.garbled && drop_as_comment()) return;
    Token* words = open_words();
    if (words == nullptr) return add(word);
    // A change of script, as in Zoë, does not start another word.
    words->several = words->several || words->text.end() != word.text.begin();
    words->text = {words->text.begin(), word.text.end()};
    words->garbled = words->garbled || word.garbled;
    words->label = false;
    number_ = 0;
  }

  void add(Token token) {
    token.line = line_;
    token.number = std::exchange(number_, 0);
    token.ellipsis = ellipsis_;
    token.after_semicolon = semicolon_.has_value();
    if (depth_ == 0) tokens_.push_back(token);
    if (token.kind == Kind::move && !heading_size_) heading_size_ = prose_.size() + (token.text.data() - prose_from_);
  }

  void end_line() {
    if (const Token* words = open_words(); words != nullptr && !words->garbled && words->number == 0) {
      if (tokens_.size() == 1 || tokens_[tokens_.size() - 2].line != line_) tokens_.pop_back();
    }
    // A side line that opens after a semicolon and is not closed on that line was part of a comment.
    if (semicolon_ && semicolon_->tokens == tokens_.size() && !semicolon_->attached) {
      depth_ = std::min(depth_, semicolon_->depth);
    }
    semicolon_.reset();
    number_ = 0;
    ++line_;
    end_.see_line(std::span{tokens_}.subspan(line_start_), depth_ > 0 || began_in_side_line_, here());
    line_start_ = tokens_.size();
    began_in_side_line_ = depth_ > 0;
  }

  /// Keeps the text before `start` as prose, and leaves out what lies between there and the cursor.
  void leave_out_of_prose(const char* start) {
    prose_.append(prose_from_, start).push_back('\n');
    prose_from_ = here();
  }

  [[nodiscard]] const char* here() const { return cursor_.rest().data(); }
  [[nodiscard]] bool is_full() const { return tokens_.size() + tags_.size() > kMaxTokensAndTags; }

  void fail(Unexpected<Fault> why) {
    if (!fault_) fault_ = std::move(why.value());
  }

  std::string_view text_;
  Cursor cursor_;
  RecordEnd end_;
  const char* prose_from_;
  std::string prose_;
  std::optional<std::size_t> heading_size_;
  decltype(TokenizedRecord::tags) tags_;
  std::vector<Token> tokens_;
  std::optional<Fault> fault_;
  int line_ = 0;
  std::size_t line_start_ = 0;  ///< The index of the first token on this line.
  bool began_in_side_line_ = false;
  int number_ = 0;  ///< With `ellipsis_`, the move number that awaits its token.
  bool ellipsis_ = false;
  int depth_ = 0;                       ///< Of side lines.
  std::string_view side_line_;          ///< From the start of the outermost one.
  std::optional<Semicolon> semicolon_;  ///< The last on this line.
};

}  // namespace

Expected<TokenizedRecord> tokenize_record(std::string_view text) { return Tokenizer{text}.record(); }

std::size_t size_of_first_record(std::string_view text) { return Tokenizer{text}.size(); }

std::optional<std::string_view> parse_score(std::string_view text) {
  Cursor cursor{text};
  const std::optional<std::string_view> score = cursor.skip(U"*") ? "*" : take_score(cursor);
  return cursor.peek() == kEnd ? score : std::nullopt;
}

Unexpected<Fault> second_game() {
  return fault(
      Cause::second_game,
      "A second game begins among the moves. Start each game on a line of its own, with 1. and its first move.");
}

}  // namespace kono
