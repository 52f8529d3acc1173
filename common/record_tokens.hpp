// The first step in reading a record: its text becomes tags and tokens. Private to common/.
//
// Comments, side lines, marks and punctuation leave no token, and nor does a line of words in which nothing looks like
// a move or its number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/board.hpp"
#include "common/expected.hpp"

namespace kono {

struct Token {
  enum class Kind : std::uint8_t {
    move,   ///< Anything of a move's shape, so that a mistyped one is reported.
    score,  ///< Its text is what `parse_score` gives.
    words,  ///< All the other text between two tokens of a line.
  };

  Kind kind = Kind::words;
  std::string_view text;
  std::optional<Move> move;
  int line = 0;
  int number = 0;                ///< The move number written before it, or 0.
  bool ellipsis = false;         ///< The number was written as for White's move: `2...`.
  bool after_semicolon = false;  ///< It may be part of a comment, as a semicolon also separates moves.

  // Of words.
  bool several = false;
  bool label = false;    ///< They end like `Mina:`, `[Mina]` or `<Mina>`.
  bool garbled = false;  ///< They hold what may be a mistyped move, or a score.
};

struct TokenizedRecord {
  std::map<std::string, std::string, std::less<>> tags;  ///< By name, in lower case. The values are not yet cleaned.
  std::vector<Token> tokens;
  /// The text without the tags that Kono knows, and without the comments in braces that follow a move.
  std::string prose;
  std::size_t heading_size = 0;  ///< How much of `prose` comes before the first move.
};

/// Takes linear time. The tokens point into `text`, which is UTF-8.
[[nodiscard]] Expected<TokenizedRecord> tokenize_record(std::string_view text);

/// Where the second record of `text` begins, or else its size.
[[nodiscard]] std::size_t size_of_first_record(std::string_view text);

/// `1-0`, `0-1`, `1/2-1/2` or `*`, however it was typed.
[[nodiscard]] std::optional<std::string_view> parse_score(std::string_view text);

/// For a game that follows another where `size_of_first_record` cannot tell them apart.
[[nodiscard]] Unexpected<Fault> second_game();

}  // namespace kono
