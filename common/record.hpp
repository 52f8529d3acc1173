// Game records, the `.kono` format: optional tags, then numbered moves.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/game.hpp"

namespace kono {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{1} << 20;
/// The code points of a tag's value that are read. Any more are left out.
inline constexpr std::size_t kMaxTagLength = 1000;

struct Record {
  BySide<std::string> names;  ///< Empty where not known.
  std::string date;           ///< `YYYY.MM.DD` when we wrote it; empty where not known.
  Game game;
};

[[nodiscard]] std::string write_record(const Record& record);

/// Reads a file's bytes, however they were saved or typed, and checks every move. `variant` applies when the record
/// names none.
[[nodiscard]] Expected<Record> read_record(std::string_view bytes, Variant variant = Variant::standard);

}  // namespace kono
