// Reads the files and lines that people give kono-engine, however they were saved.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <string_view>

#include "common/record.hpp"

namespace kono::engine::cli {

/// `-` is standard input.
[[nodiscard]] Expected<Record> read_record_file(const std::string& file, Variant variant);

/// Hands over each line in UTF-8 as soon as it has arrived, so that a program can hold a conversation through a pipe.
/// Lines count from 1, and may end in LF, CRLF or CR.
void for_each_line(std::istream& input, const std::function<void(long number, std::string_view line)>& visit);

}  // namespace kono::engine::cli
