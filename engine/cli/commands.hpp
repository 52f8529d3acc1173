// The commands of kono-engine. Each prints its answer on standard output, or returns why it could not.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/play/match.hpp"

namespace kono::engine::cli {

/// The name of the player who is no bot and plays any legal move.
inline constexpr std::string_view kRandomPlayer = "random";

/// What every command takes.
struct Settings {
  Variant variant = Variant::standard;
  std::filesystem::path data_dir;
  int threads = 1;
};

[[nodiscard]] Expected<void> run_perft(const Settings& settings, int depth, const std::string& position);
[[nodiscard]] Expected<void> run_solve(const Settings& settings);
[[nodiscard]] Expected<void> run_probe(const Settings& settings);
[[nodiscard]] Expected<void> run_replay(const Settings& settings, const std::string& file);
[[nodiscard]] Expected<void> run_review(const Settings& settings, const std::string& file);
/// Checks every board if there is no `sample`.
[[nodiscard]] Expected<void> run_verify(const Settings& settings, std::optional<int> sample, std::uint64_t seed);
/// Each player meets the one before it in the list.
[[nodiscard]] Expected<void> run_matches(const Settings& settings, const std::vector<Player>& players,
                                         MatchOptions options);

}  // namespace kono::engine::cli
