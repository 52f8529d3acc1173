// kono-engine's command line.

#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "common/folders.hpp"
#include "common/notation.hpp"
#include "common/sharp_starts.hpp"
#include "engine/support/parallel.hpp"

namespace kono::engine::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
constexpr int kMaxThreads = 256;
constexpr int kMaxCount = std::numeric_limits<int>::max();

/// What was typed, with the defaults for what was not.
struct Arguments {
  std::string variant{name_of(Variant::standard)};
  std::string data_dir = default_data_dir();
  int threads = std::min(hardware_threads(), kMaxThreads);
  int depth = 0;
  std::string position = to_string(Position{});
  std::string file;
  int sample = 1'000'000;
  bool full = false;
  std::string kind;
  int moves = 2;
  bool choose = false;
  bool sharp = false;
  std::string player;
  std::string against;
  MatchOptions match;
  int seed = 1;
};

template <Named Enum>
std::vector<std::string> names() {
  return {kNames<Enum>.begin(), kNames<Enum>.end()};
}

void add_number(CLI::App* command, const char* name, int& number, const char* help, int least, int most) {
  CLI::Option* option = command->add_option(name, number, help)->check(CLI::Range(least, most).description(""));
  if (option->get_positional()) {
    option->required();
  } else {
    option->capture_default_str();
  }
}

void describe(CLI::App& app, Arguments& typed) {
  const auto add_shared = [&](CLI::App* command) {
    command->add_option("--variant", typed.variant, "The rule for winning")
        ->check(CLI::IsMember(names<Variant>()))
        ->capture_default_str();
    command->add_option("--data-dir", typed.data_dir, "Where tables are kept; also KONO_DATA_DIR")->type_name("DIR");
    return command;
  };
  const auto add_command = [&](const char* name, const char* help) {
    return add_shared(app.add_subcommand(name, help));
  };
  const auto add_threads = [&](CLI::App* command) {
    add_number(command, "--threads", typed.threads, "How many threads to use", 1, kMaxThreads);
  };
  const auto add_seed = [&](CLI::App* command) {
    add_number(command, "--seed", typed.seed, "The same seed gives the same answer", 0, kMaxCount);
  };
  const auto add_file = [&](CLI::App* command) {
    command->add_option("FILE", typed.file, "A .kono record, or - for standard input")->required();
  };

  add_shared(&app);
  app.set_version_flag("--version", "kono-engine " KONO_VERSION);
  app.require_subcommand(0, 1);

  CLI::App* perft = add_command("perft", "Count the move sequences of a given length");
  add_number(perft, "DEPTH", typed.depth, "Their length in plies", 0, kMaxPlies);
  perft->add_option("--position", typed.position, "Where they start")->capture_default_str();

  add_threads(add_command("solve", "Solve the game, write its table and print the counts"));
  add_command("probe", "Print the value of each position on standard input");
  add_file(add_command("replay", "Print a record's final position and its result"));
  add_file(add_command("review", "List the moves in a record that threw away a win or a draw"));
  add_file(add_command("hint", "Print the move to play next in a record, and why"));

  CLI::App* puzzle = add_command("puzzle", "Print a position, its one best move and its theme");
  puzzle->add_option("--kind", typed.kind, "Take it from a game between bots: a win (play) or a saving move (hold)")
      ->check(CLI::IsMember(names<PuzzleKind>()));
  add_number(puzzle, "--moves", typed.moves,
             "How many moves the win takes; for hold, the least that a refutation takes", 1, kMaxPlies / 2);
  add_seed(puzzle);

  add_command("starts", "Print the sharp starts")
      ->add_flag("--choose", typed.choose, "Choose them anew with the table");

  CLI::App* verify = add_command("verify", "Check the table against the move generator");
  add_number(verify, "--sample", typed.sample, "How many random positions to check", 1, kMaxCount);
  verify->add_flag("--full", typed.full, "Check every board, which takes minutes")->excludes("--sample");
  add_seed(verify);
  add_threads(verify);

  CLI::App* match = add_command("match", "Play two bots against each other, or each level against the one below");
  std::vector<std::string> players = names<BotLevel>();
  for (const std::string& script : names<Script>()) players.push_back(script);
  CLI::Option* player = match->add_option("PLAYER", typed.player, "Whose score it is")->check(CLI::IsMember(players));
  player->needs(match->add_option("AGAINST", typed.against, "The opponent")->check(CLI::IsMember(players)));
  add_number(match, "--games", typed.match.games, "How many games in each match", 1, kMaxCount);
  add_number(match, "--max-plies", typed.match.max_plies, "A game this long is drawn", 1, kMaxPlies);
  match->add_flag("--sharp", typed.sharp, "Play two games from each sharp start, in their order");
  add_seed(match);
  add_threads(match);
}

Player player_named(const std::string& name) {
  const auto level = from_name<BotLevel>(name);
  return level ? Player{*level} : Player{*from_name<Script>(name)};
}

Expected<void> run(const std::string& command, Arguments& typed) {
  const Settings settings{*from_name<Variant>(typed.variant), typed.data_dir, typed.threads};
  if (command == "perft") return run_perft(settings, typed.depth, typed.position);
  if (command == "solve") return run_solve(settings);
  if (command == "probe") return run_probe(settings);
  if (command == "replay") return run_replay(settings, {typed.file});
  if (command == "review") return run_review(settings, {typed.file});
  if (command == "hint") return run_hint(settings, {typed.file});
  if (command == "puzzle") return run_puzzle(settings, from_name<PuzzleKind>(typed.kind), typed.moves, typed.seed);
  if (command == "starts") return run_starts(settings, typed.choose);
  if (command == "verify") return run_verify(settings, typed.full ? std::optional<int>{} : typed.sample, typed.seed);

  typed.match.seed = typed.seed;
  if (typed.sharp) typed.match.starts = sharp_starts();
  std::vector<Player> players{Script::random, BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect};
  if (!typed.player.empty()) players = {player_named(typed.against), player_named(typed.player)};
  return run_matches(settings, players, typed.match);
}

int fail(const std::string& message) {
  std::cerr << "kono-engine: " << message << '\n';
  return kFailed;
}

int run_command_line(int argc, char** argv) {
  Arguments typed;
  if (const char* folder = std::getenv("KONO_DATA_DIR"); folder != nullptr && *folder != '\0') typed.data_dir = folder;
  CLI::App app{"Solves, analyses and replays Five-Field Kono.", "kono-engine"};
  describe(app, typed);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kWrongUsage;
  }

  if (const auto done = run(app.get_subcommands().front()->get_name(), typed); !done) return fail(done.error().message);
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
