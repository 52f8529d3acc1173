// Reads the files and lines that people give kono-engine.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "common/record.hpp"

namespace kono::engine::cli {

struct RecordChoice {
  std::string file;         ///< `-` is standard input.
  std::optional<int> game;  ///< Which of several, counting from 1.
};

[[nodiscard]] Expected<Record> read_record_file(const RecordChoice& choice, Variant variant);

/// Hands over each line's bytes as soon as they have arrived, so that a program can hold a conversation through a pipe.
/// Lines count from 1, and may end in LF, CRLF or CR.
void for_each_line(std::istream& input, const std::function<void(long number, std::string_view line)>& visit);

}  // namespace kono::engine::cli
