// kono-engine's command line.

#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

#include "commands.hpp"
#include "common/command_line.hpp"
#include "common/folders.hpp"
#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/sharp_starts.hpp"
#include "engine/support/parallel.hpp"

namespace kono::engine::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMaxThreads = 256;
constexpr int kMaxCount = std::numeric_limits<int>::max();

/// What was typed, with the defaults for what was not.
struct Arguments {
  std::string_view command;
  Variant variant = Variant::standard;
  std::string data_dir = default_data_dir();
  int threads = std::min(hardware_threads(), kMaxThreads);
  int depth = 0;
  std::string position = to_string(Position{});
  RecordChoice record;
  int sample = 1'000'000;
  bool full = false;
  std::optional<PuzzleKind> kind;
  int moves = 2;
  bool choose = false;
  bool sharp = false;
  std::optional<Player> player;
  std::optional<Player> against;
  MatchOptions match;
  int ladder_games = 2 * static_cast<int>(sharp_starts().size());
  int seed = 1;
};

Flag add_number(CommandLine& line, const CommandLine::Label& label, int& number, int least, int most) {
  Flag flag = line.add(label, fmt::format("from {} to {}", least, most), number, [=](std::string_view text) {
    const auto value = parse_integer<int>(text);
    return value >= least && value <= most ? value : std::nullopt;
  });
  return label.name.starts_with("--") ? flag.show_default(std::to_string(number)) : flag.required();
}

Flag add_text(CommandLine& line, const CommandLine::Label& label, std::string& target) {
  return line.add_text(label, [&target](const std::string& text) { target = text; });
}

std::optional<Player> parse_player(std::string_view name) {
  if (const auto level = from_name<BotLevel>(name)) return *level;
  if (const auto script = from_name<Script>(name)) return *script;
  return {};
}

void add_shared(CommandLine& line, Arguments& typed) {
  line.add_choice<Variant>({"--variant", "RULES", "The rule for winning: standard or classic"}, typed.variant)
      .show_default(name_of(typed.variant));
  add_text(line, {"--data-dir", "DIR", "Where tables are kept; also KONO_DATA_DIR"}, typed.data_dir);
}

void describe(CommandLine& line, Arguments& typed) {
  const auto add_command = [&](const char* name, const char* help) {
    CommandLine command = line.add_command(name, help, [&typed, name] { typed.command = name; });
    add_shared(command, typed);
    return command;
  };
  const auto add_threads = [&](CommandLine command) {
    add_number(command, {"--threads", "N", "How many threads to use"}, typed.threads, 1, kMaxThreads);
  };
  const auto add_seed = [&](CommandLine command) {
    add_number(command, {"--seed", "N", "The same seed gives the same answer"}, typed.seed, 0, kMaxCount);
  };
  const auto add_file = [&](CommandLine command) {
    add_text(command, {"FILE", "", "A .kono record, or - for standard input"}, typed.record.file).required();
    command.add({"--game", "N", "Which game, in a file of several"}, "a game's number, from 1", typed.record.game,
                parse_integer<int>);
  };

  add_shared(line, typed);

  CommandLine perft = add_command("perft", "Count the move sequences of a given length");
  add_number(perft, {"DEPTH", "", "Their length in plies"}, typed.depth, 0, kMaxPlies);
  add_text(perft, {"--position", "POSITION", "Where they start"}, typed.position).show_default(typed.position);

  add_threads(add_command("solve", "Solve the game, write its table and print the counts"));
  add_command("probe", "Print the value of each position on standard input");
  add_file(add_command("replay", "Print a record's final position and its result"));
  add_file(add_command("review", "List the moves in a record that threw away a win or a draw"));
  add_file(add_command("hint", "Print the move to play next in a record, and why"));

  CommandLine puzzle = add_command("puzzle", "Print a position, its one best move and its theme");
  puzzle.add_choice<PuzzleKind>(
      {"--kind", "KIND", "Take it from a game between bots: a win (play) or a saving move (hold)"}, typed.kind);
  add_number(puzzle, {"--moves", "N", "How many moves the win takes; for hold, how many the refutation takes"},
             typed.moves, 1, kMaxPlies / 2);
  add_seed(puzzle);

  add_command("starts", "Print the sharp starts").add_switch("--choose", "Choose them anew with the table", [&] {
    typed.choose = true;
  });

  CommandLine verify = add_command("verify", "Check the table against the move generator");
  const Flag sample =
      add_number(verify, {"--sample", "N", "How many random positions to check"}, typed.sample, 1, kMaxCount);
  verify.add_switch("--full", "Check every board, which takes minutes", [&] { typed.full = true; }).excludes(sample);
  add_seed(verify);
  add_threads(verify);

  CommandLine match = add_command("match", "Play two bots against each other, or each level against the one below");
  std::vector<std::string_view> names{kNames<BotLevel>.begin(), kNames<BotLevel>.end()};
  for (const std::string_view script : kNames<Script>) names.push_back(script);
  const std::string players = CommandLine::one_of(names);
  Flag player = match.add({"PLAYER", "", "Whose score it is: " + players}, players, typed.player, parse_player);
  player.needs(match.add({"AGAINST", "", "The opponent"}, players, typed.against, parse_player));
  add_number(match, {"--games", "N", "How many games in each match"}, typed.match.games, 1, kMaxCount);
  add_number(match, {"--max-plies", "N", "A game this long is drawn"}, typed.match.max_plies, 1, kMaxPlies);
  match.add_switch("--sharp", "Play two games from each sharp start, in their order", [&] { typed.sharp = true; });
  add_seed(match);
  add_threads(match);

  CommandLine ladder = add_command("ladder", "Order the levels and starts by how often a scripted beginner wins");
  add_number(ladder, {"--games", "N", "How many games on each step"}, typed.ladder_games, 1, kMaxCount);
  add_seed(ladder);
  add_threads(ladder);
}

Expected<void> run(Arguments& typed) {
  const Settings settings{typed.variant, typed.data_dir, typed.threads};
  const std::string_view command = typed.command;
  if (command == "perft") return run_perft(settings, typed.depth, typed.position);
  if (command == "solve") return run_solve(settings);
  if (command == "probe") return run_probe(settings);
  if (command == "replay") return run_replay(settings, typed.record);
  if (command == "review") return run_review(settings, typed.record);
  if (command == "hint") return run_hint(settings, typed.record);
  if (command == "puzzle") return run_puzzle(settings, typed.kind, typed.moves, typed.seed);
  if (command == "starts") return run_starts(settings, typed.choose);
  if (command == "verify") return run_verify(settings, typed.full ? std::optional<int>{} : typed.sample, typed.seed);

  typed.match.seed = typed.seed;
  if (command == "ladder") return run_ladder(settings, {.games = typed.ladder_games, .seed = typed.match.seed});
  if (typed.sharp) typed.match.starts = sharp_starts();
  std::vector<Player> players{Script::random, BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect};
  if (typed.player) players = {*typed.against, *typed.player};
  return run_matches(settings, players, typed.match);
}

int fail(const std::string& message) {
  std::cerr << "kono-engine: " << message << '\n';
  return kFailed;
}

int run_command_line(int argc, char** argv) {
  Arguments typed;
  if (const char* folder = std::getenv("KONO_DATA_DIR"); folder != nullptr && *folder != '\0') typed.data_dir = folder;
  CommandLine line{"kono-engine", "Solves, analyses and replays Five-Field Kono."};
  describe(line, typed);
  if (const auto code = line.read(argc, argv)) return *code;
  if (typed.command.empty()) {
    std::cerr << line.help();
    return kWrongUsage;
  }

  if (const auto done = run(typed); !done) return fail(done.error().message);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return fail("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace kono::engine::cli

int main(int argc, char** argv) try {
  // A limit on file size then fails the write, with a cause to report.
  std::signal(SIGXFSZ, SIG_IGN);
  std::ios::sync_with_stdio(false);
  return kono::engine::cli::run_command_line(argc, argv);
} catch (const std::exception& error) {
  return kono::engine::cli::fail(error.what());
}
