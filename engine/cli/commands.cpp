#include "commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include <fmt/format.h>

#include "common/folders.hpp"
#include "common/notation.hpp"
#include "common/sharp_starts.hpp"
#include "common/text.hpp"
#include "engine/play/analysis.hpp"
#include "engine/play/choose_starts.hpp"
#include "engine/play/hint.hpp"
#include "engine/play/ladder.hpp"
#include "engine/solve/solver.hpp"
#include "engine/table/verify.hpp"
#include "input.hpp"

namespace kono::engine::cli {
namespace {

using File = std::shared_ptr<const TableFile>;

/// Progress on standard error: a terminal gets one line that is rewritten, and a log gets them all.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (terminal_) std::fputs(kErase, stderr);
  }

  void show(const std::string& text) const {
    fmt::print(stderr, "{}{}{}", terminal_ ? kErase : "", text, terminal_ ? "" : "\n");
  }

 private:
  static constexpr const char* kErase = "\r\x1b[K";
  bool terminal_ = ::isatty(STDERR_FILENO) == 1;
};

Expected<Census> solve_with_progress(const Settings& settings, Variant variant) {
  fmt::print(stderr, "Solving the {} variant into {}\n", name_of(variant),
             table_path(settings.data_dir, variant).string());
  const ProgressLine line;
  const auto show = [&](const Progress& ply) {
    line.show(fmt::format("ply {}: {} won, {} lost", ply.plies, ply.wins, ply.losses));
  };
  return solve(variant, settings.data_dir, {.threads = settings.threads, .on_progress = show});
}

/// The table in the data folder, or if that has none, the one installed beside the program.
Expected<File> open_table(const Settings& settings, Variant variant) {
  std::error_code ignored;
  if (!std::filesystem::exists(table_path(settings.data_dir, variant), ignored)) {
    auto installed = TableFile::open(installed_tables_dir(), variant);
    if (installed) return installed;
  }
  return TableFile::open(settings.data_dir, variant);
}

Expected<File> open_or_solve(const Settings& settings, Variant variant) {
  auto file = open_table(settings, variant);
  if (file) return file;
  if (std::error_code ignored; std::filesystem::exists(table_path(settings.data_dir, variant), ignored)) {
    fmt::print(stderr, "kono-engine: {}\n", file.error().message);
  }
  return solve_with_progress(settings, variant).and_then([&](const Census&) {
    return TableFile::open(settings.data_dir, variant);
  });
}

/// What is left of a line without a comment, or a second column such as `probe` itself prints.
std::string_view position_in(std::string_view line) {
  line = trim(take_until(line, '#'));
  constexpr std::size_t kPositionLength = std::tuple_size_v<decltype(spell(Position{}))>;
  return line.substr(0, line.find('\t', kPositionLength));
}

std::string describe(const Mistake& mistake) {
  std::string best;
  for (const Move move : mistake.best) best += ' ' + to_string(move);
  return fmt::format("ply {}: {}'s {} threw away a {} ({} became {}); best:{}", mistake.ply, title_of(mistake.side),
                     to_string(mistake.move), name_of(mistake.before.outcome), to_string(mistake.before),
                     to_string(mistake.after), best);
}

std::string in_plies(int plies) { return fmt::format("in {} {}", plies, plies == 1 ? "ply" : "plies"); }

std::string describe(Hint::Wins wins) { return "wins " + in_plies(wins.plies); }
std::string describe(Hint::OnlyMove /*unused*/) { return "the only move that holds"; }
std::string describe(Hint::Trap trap) {
  return fmt::format("sets a trap: {} of {} replies {}", trap.losing, trap.replies,
                     trap.losing == 1 ? "loses" : "lose");
}
std::string describe(Hint::Holds /*unused*/) { return "holds the draw"; }
std::string describe(Hint::Delays delays) { return "lasts longest, and loses " + in_plies(delays.plies); }

std::string_view player_name(Player player) {
  return std::visit([](auto kind) { return name_of(kind); }, player);
}

Expected<void> check_variant_of_starts(Variant variant) {
  if (variant != Variant::standard) return fault("only the standard variant has sharp starts");
  return {};
}

}  // namespace

Expected<void> run_perft(const Settings& settings, int depth, const std::string& position) {
  return parse_position(position, settings.variant).map([&](const Position& start) {
    fmt::print("{}\n", perft(start, settings.variant, depth));
  });
}

Expected<void> run_solve(const Settings& settings) {
  return solve_with_progress(settings, settings.variant)
      .and_then([&](const Census&) { return TableFile::open(settings.data_dir, settings.variant); })
      .map([](const File& file) {
        const Census& census = file->header.census;
        fmt::print("over\t{}\nwin\t{}\nloss\t{}\ndraw\t{}\nlongest\t{}\nstart\t{}\n", census.over, census.wins,
                   census.losses, census.draws, census.longest, to_string(Table{file}.value({})));
      });
}

Expected<void> run_probe(const Settings& settings) {
  return open_or_solve(settings, settings.variant).and_then([&](const File& file) -> Expected<void> {
    Table table{file};
    long bad_lines = 0;
    for_each_line(std::cin, [&](long number, std::string_view line) {
      const auto text = read_text(line).map(position_in);
      if (text && trim(fold(*text)).empty()) return;
      const auto parse = [&](std::string_view written) { return parse_position(written, settings.variant); };
      if (const auto position = text.and_then(parse)) {
        fmt::print("{}\t{}\n", to_string(*position), to_string(table.value(*position)));
        std::fflush(stdout);
      } else {
        fmt::print(stderr, "line {}: {}\n", number, position.error().message);
        ++bad_lines;
      }
    });
    if (bad_lines == 0) return {};
    return fault(fmt::format("skipped {} bad {}", bad_lines, bad_lines == 1 ? "line" : "lines"));
  });
}

Expected<void> run_replay(const Settings& settings, const RecordChoice& choice) {
  return read_record_file(choice, settings.variant).map([](const Record& record) {
    fmt::print("{}\n{}\n", to_string(record.game.position()), score_of(record.game.result()));
  });
}

Expected<void> run_review(const Settings& settings, const RecordChoice& choice) {
  const auto record = read_record_file(choice, settings.variant);
  if (!record) return Unexpected<Fault>{record.error()};
  return open_or_solve(settings, record->game.variant()).map([&](const File& table_file) {
    Table table{table_file};
    const Review found = review(table, record->game);
    for (const Mistake& mistake : found.mistakes) fmt::print("{}\n", describe(mistake));
    if (found.decided_at) fmt::print("Ply {} decided the game.\n", *found.decided_at);
    const auto [black, white] = found.accuracy;
    fmt::print("Right when it mattered: Black {} of {}, White {} of {}.\n", black.right, black.mattered, white.right,
               white.mattered);
    fmt::print("Mistakes: Black {}, White {}. Result: {}\n", black.mattered - black.right, white.mattered - white.right,
               score_of(record->game.result()));
  });
}

Expected<void> run_hint(const Settings& settings, const RecordChoice& choice) {
  const auto record = read_record_file(choice, settings.variant);
  if (!record) return Unexpected<Fault>{record.error()};
  if (record->game.result()) return fault("the game is over, so there is no move to hint");
  return open_or_solve(settings, record->game.variant()).map([&](const File& table_file) {
    Table table{table_file};
    const Hint advice = hint(table, record->game);
    fmt::print("{}\t{}\n", to_string(advice.move),
               std::visit([](auto reason) { return describe(reason); }, advice.reason));
  });
}

Expected<void> run_puzzle(const Settings& settings, std::optional<PuzzleKind> kind, int moves, std::uint64_t seed) {
  return open_or_solve(settings, settings.variant).and_then([&](const File& file) -> Expected<void> {
    Table table{file};
    const auto puzzle = kind ? find_puzzle(table, PlayedPuzzleSearch{*kind, moves, seed})
                             : find_puzzle(table, PuzzleSearch{moves, seed});
    if (!puzzle)
      return fault(fmt::format("found no such puzzle in the {} variant; try fewer --moves", name_of(settings.variant)));
    fmt::print("{}\t{}\t{}\n", to_string(puzzle->position), to_string(puzzle->solution),
               name_of(theme_of(table, *puzzle)));
    return {};
  });
}

Expected<void> run_starts(const Settings& settings, bool choose) {
  const auto print = [](std::span<const Position> starts) {
    for (const Position& start : starts) fmt::print("{}\n", to_string(start));
  };
  if (auto checked = check_variant_of_starts(settings.variant); !checked) return checked;
  if (choose) return open_or_solve(settings, settings.variant).map(choose_sharp_starts).map(print);
  print(sharp_starts());
  return {};
}

Expected<void> run_verify(const Settings& settings, std::optional<int> sample, std::uint64_t seed) {
  // Solving here would hide the very damage that was asked about.
  const auto file = open_table(settings, settings.variant);
  if (!file) return fault(file.error().message + ". `kono-engine solve` makes a new table.");

  const auto checked = [&]() -> Expected<std::uint64_t> {
    if (sample) return verify_sample(*file, *sample, seed, settings.threads).map([&] { return *sample; });
    const ProgressLine line;
    return verify_all(*file, settings.threads, [&](int percent) { line.show(fmt::format("{}% checked", percent)); });
  }();
  return checked.map([&](std::uint64_t positions) {
    fmt::print("ok: {} agrees with the rules in {} positions\n", (*file)->path.string(), positions);
  });
}

Expected<void> run_matches(const Settings& settings, const std::vector<Player>& players, MatchOptions options) {
  options.variant = settings.variant;
  options.threads = settings.threads;
  if (!options.starts.empty()) {
    if (auto checked = check_variant_of_starts(settings.variant); !checked) return checked;
  }
  return (std::ranges::any_of(players, needs_table) ? open_or_solve(settings, settings.variant) : File{})
      .map([&](const File& file) {
        fmt::print("player\tagainst\twins\tdraws\tlosses\tscore\tplies\n");
        for (std::size_t index = 1; index < players.size(); ++index) {
          const MatchScore score = play_match(players[index], players[index - 1], file, options);
          fmt::print("{}\t{}\t{}\t{}\t{}\t{:.1f}%\t{}\n", player_name(players[index]), player_name(players[index - 1]),
                     score.wins, score.draws, score.losses, score.percent(), score.plies / score.games());
          std::fflush(stdout);
        }
      });
}

Expected<void> run_ladder(const Settings& settings, MatchOptions options) {
  if (auto checked = check_variant_of_starts(settings.variant); !checked) return checked;
  options.threads = settings.threads;
  return open_or_solve(settings, settings.variant).map([&](const File& file) {
    fmt::print("level\tstart\twins\tdraws\tlosses\n");
    for (const auto& [level, sharp, score] : measure_ladder(file, options)) {
      fmt::print("{}\t{}\t{}\t{}\t{}\n", name_of(level), sharp ? "sharp" : "usual", score.wins, score.draws,
                 score.losses);
    }
  });
}

}  // namespace kono::engine::cli
