// Game records, the `.kono` format: optional tags, then numbered moves. A file holds one record, or one after another.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game.hpp"

namespace kono {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{1} << 20;
/// A file of this size holds about 100,000 games.
inline constexpr std::size_t kMaxRecordFileBytes = 64 * kMaxRecordBytes;
/// The code points of a tag's value that are read. Any more are left out.
inline constexpr std::size_t kMaxTagLength = 1000;

/// A text is empty where it is not known.
struct Record {
  BySide<std::string> names;
  std::string date;  ///< It is `YYYY.MM.DD` if Kono wrote it.
  Game game;
  std::string time_control;  ///< It comes from `time_control_tag` if Kono wrote it.
  std::string event;
  std::string link;
};

/// A clock in seconds, as PGN writes it: `300+3`.
[[nodiscard]] std::string time_control_tag(std::chrono::milliseconds initial, std::chrono::milliseconds increment);
/// The seconds that a slow game gives for one move, as PGN writes them: `1/86400`.
[[nodiscard]] std::string time_control_tag(std::chrono::milliseconds per_move);

[[nodiscard]] std::string write_record(const Record& record);

/// Cuts a file's bytes into the texts of its records, of which there is at least one. It checks no move, so that a
/// broken record does not hide the others.
[[nodiscard]] Expected<std::vector<std::string_view>> split_records(std::string_view bytes);

/// Reads a file's bytes, however they were typed, and checks every move. `variant` applies when the record names none.
/// `number` picks a record, counting from 1. Without it, a file of several is refused.
[[nodiscard]] Expected<Record> read_record(std::string_view bytes, Variant variant = Variant::standard,
                                           std::optional<int> number = {});

}  // namespace kono
