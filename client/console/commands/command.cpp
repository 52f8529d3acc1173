#include "client/console/commands/command.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "client/console/text/hangul.hpp"
#include "client/console/text/words.hpp"
#include "common/names.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kRoomCodeLength = 6;

constexpr auto kSynonyms = std::to_array<std::pair<std::string_view, Verb>>({
    {"?", Verb::help},
    {"bot", Verb::computer},
    {"chat", Verb::say},
    {"exit", Verb::quit},
    {"legal", Verb::moves},
    {"list", Verb::lobby},
    {"menu", Verb::leave},
    {"n", Verb::no},
    {"organize", Verb::organise},
    {"q", Verb::quit},
    {"try", Verb::retry},
    {"undo", Verb::takeback},
    {"y", Verb::yes},
});

constexpr auto kRules = std::to_array<HelpLine>({
    {"Move", "one step diagonally, to an empty point; Black first"},
    {"Pass", "only when you have no move; it is done for you"},
    {"Your goal", "the seven points where your opponent began"},
    {"Win (standard)", "when your goal is full and holds a stone of yours"},
    {"Win (classic)", "when all seven of your stones are in your goal"},
    {"Draw", "agreed, or claimed: repetition, or no progress"},
});

constexpr auto kHelp = std::to_array<HelpLine>({
    {"a1b2", "move a stone one step diagonally"},
    {"moves, history", "list the legal moves, or the game so far"},
    {"board, flip", "show the board, or turn it round"},
    {"say TEXT", "chat"},
    {"draw, takeback, rematch", "offer one; answer with accept or decline"},
    {"resign, abort", "give up, or call off a game not yet begun"},
    {"claim [win|draw]", "a draw on the board, or if your opponent has left"},
    {"hint", "a good move and why, against the computer"},
    {"review [ID], save [FILE]", "go over a finished game, or write its record"},
    {"try [MOVE NUMBER]", "after a review, play other moves: try 3, try 3..."},
    {"puzzle [N|hold]", "win in N moves, or find the one move that holds"},
    {"share", "a finished game's permanent link"},
    {"invite, link, reseat", "a link to the room, your seat, or your opponent's"},
    {"create [OPTIONS]", "play a friend: create white classic 5+3 public"},
    {"create sharp 3d", "from a sharp start, with three days a move"},
    {"together [OPTIONS]", "two players at this keyboard"},
    {"computer [LEVEL]", "play easy, medium, hard or perfect"},
    {"harder", "after beating it, the ladder's next step"},
    {"join CODE, watch CODE", "enter a room by its code or link"},
    {"lobby, games, resume [N]", "public rooms; your unfinished games"},
    {"next, past, scores", "the next game that waits; finished ones; totals"},
    {"download [FILE]", "write all your games to one file"},
    {"devices, signout, notify", "link another device; leave clean; be notified"},
    {"recover", "been here before? The ways back to your games"},
    {"clubs, club [CODE]", "your clubs; open one, or show the open one"},
    {"members, boards", "the club's people, and its games under way"},
    {"challenge NAME [OPTIONS]", "they answer with accept or decline"},
    {"ready, pause, standings", "ask for an event's next game; stop; the results"},
    {"event start [OPTIONS]", "5+3; 3+2 for 30m; or a league: 3d called Spring"},
    {"organise", "what else a club's organiser can do"},
    {"name NAME, bell, warnings", "your name; on or off: turn bell, risky-move check"},
    {"wait", "in a script, wait for your turn or the end"},
    {"rules", "how the game is played"},
    {"leave, quit", "leave the room, or kono; your seat is kept"},
});

std::optional<Verb> verb_for(std::string_view word) {
  const auto* synonym = std::ranges::find(kSynonyms, word, &std::pair<std::string_view, Verb>::first);
  return synonym == kSynonyms.end() ? from_name<Verb>(word) : synonym->second;
}

bool takes_text(Verb verb) {
  using enum Verb;
  constexpr std::array kTaking{say,       claim,     save,  create,   computer, join,    watch,    resume,  name,
                               bell,      warnings,  help,  review,   past,     devices, signout,  notify,  club,
                               challenge, standings, event, organise, retry,    puzzle,  download, together};
  return std::ranges::find(kTaking, verb) != kTaking.end();
}

/// `accept draw` and the like, which name the offer that they answer, or a challenge by its room's code.
bool names_offer(Verb verb, std::string_view word) {
  const auto offer = verb_for(word);
  return (verb == Verb::accept || verb == Verb::decline) &&
         (offer == Verb::draw || offer == Verb::takeback || offer == Verb::rematch ||
          (word.size() == kRoomCodeLength && word.find(' ') == std::string_view::npos));
}

}  // namespace

Expected<Command> parse_command(std::string_view line) {
  const std::string cleaned = clean_text(line);
  std::string_view rest = cleaned;
  if (rest.starts_with('/')) rest.remove_prefix(1);
  if (const auto move = parse_typed_move(latin_keys(rest))) return Command{Verb::move, {}, *move};

  const std::string word = fold(take_until(rest, ' '));
  rest = trim(rest);
  const auto verb = verb_for(word);
  if (verb == Verb::move) {
    if (const auto move = parse_typed_move(latin_keys(rest))) return Command{Verb::move, {}, *move};
  }
  if (verb == Verb::move || (!verb && word.size() >= 2 && parse_number(word.substr(1, 1), 0, 9))) {
    return fault(quote(cleaned) + " is not a move. Name two points from a1 to e5, as in a1b2.");
  }
  if (!verb) return fault("Unknown command " + quote(word) + ". Type help for the commands, or say TEXT to chat.");
  if (names_offer(*verb, lower_case(rest))) return Command{*verb, lower_case(rest), {}};
  // "resign yourself to it", meant for the chat, must not end the game.
  if (!rest.empty() && !takes_text(*verb)) {
    return fault("Type " + word + " with nothing after it, or say TEXT to chat.");
  }
  return Command{*verb, std::string(rest), {}};
}

bool is_record_file(std::string_view text) {
  return lower_case(text).ends_with(".kono") && text.find("://") == std::string_view::npos;
}

std::span<const HelpLine> rules_help() { return kRules; }

std::span<const HelpLine> command_help() { return kHelp; }

}  // namespace kono::console
