// The commands of kono-engine. Each prints its answer on standard output, or returns why it could not.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/play/match.hpp"
#include "engine/play/played_puzzle.hpp"
#include "input.hpp"

namespace kono::engine::cli {

/// What every command takes.
struct Settings {
  Variant variant = Variant::standard;
  std::filesystem::path data_dir;
  int threads = 1;
};

[[nodiscard]] Expected<void> run_perft(const Settings& settings, int depth, const std::string& position);
[[nodiscard]] Expected<void> run_solve(const Settings& settings);
[[nodiscard]] Expected<void> run_probe(const Settings& settings);
[[nodiscard]] Expected<void> run_replay(const Settings& settings, const RecordChoice& choice);
[[nodiscard]] Expected<void> run_review(const Settings& settings, const RecordChoice& choice);
[[nodiscard]] Expected<void> run_hint(const Settings& settings, const RecordChoice& choice);
/// Looks among all boards if there is no `kind`.
[[nodiscard]] Expected<void> run_puzzle(const Settings& settings, std::optional<PuzzleKind> kind, int moves,
                                        std::uint64_t seed);
/// Prints the list that is compiled in, unless it is to `choose` it anew.
[[nodiscard]] Expected<void> run_starts(const Settings& settings, bool choose);
/// Checks every board if there is no `sample`.
[[nodiscard]] Expected<void> run_verify(const Settings& settings, std::optional<int> sample, std::uint64_t seed);
/// Each player meets the one before it in the list.
[[nodiscard]] Expected<void> run_matches(const Settings& settings, const std::vector<Player>& players,
                                         MatchOptions options);
[[nodiscard]] Expected<void> run_ladder(const Settings& settings, MatchOptions options);

}  // namespace kono::engine::cli
