// The words that a player types, which are the same in line mode and on the full screen.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/board.hpp"
#include "common/enum.hpp"
#include "common/expected.hpp"

namespace kono::console {

KONO_ENUM(Verb, move, moves, board, history, flip, say, draw, takeback, rematch, accept, decline, resign, claim, abort,
          hint, review, retry, puzzle, sharp, harder, save, invite, link, share, reseat, create, computer, together,
          join, watch, lobby, games, resume, next, past, scores, download, devices, recover, signout, notify, clubs,
          club, members, boards, challenge, ready, pause, standings, event, organise, leave, name, bell, warnings, wait,
          yes, no, rules, help, quit);

struct Command {
  Verb verb = Verb::help;
  /// What followed the verb, as it was typed.
  std::string text;
  Move move;
};

[[nodiscard]] Expected<Command> parse_command(std::string_view line);

/// Whether `text` names a file that holds a record, and not a server or a game.
[[nodiscard]] bool is_record_file(std::string_view text);

struct HelpLine {
  std::string_view usage;
  std::string_view meaning;
};

[[nodiscard]] std::span<const HelpLine> rules_help();
[[nodiscard]] std::span<const HelpLine> command_help();

}  // namespace kono::console
