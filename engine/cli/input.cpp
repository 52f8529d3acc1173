#include "input.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>

namespace kono::engine::cli {
namespace {

/// The rest of a longer line is dropped. No position is anywhere near so long.
constexpr std::size_t kMaxLineBytes = 4096;

}  // namespace

Expected<Record> read_record_file(const RecordChoice& choice, Variant variant) {
  const auto& [file, number] = choice;
  std::ifstream opened;
  if (file != "-") opened.open(file, std::ios::binary);
  std::istream& input = file == "-" ? std::cin : opened;
  const std::string name = file == "-" ? "standard input" : file;

  std::string bytes;
  for (std::array<char, 65536> block{}; input && bytes.size() <= kMaxRecordFileBytes;) {
    bytes.append(block.data(), input.read(block.data(), block.size()).gcount());
  }
  if (!input && !input.eof()) return fault("cannot read " + name + ": " + std::generic_category().message(errno));
  return read_record(bytes, variant, number).map_error([&](const Fault& why) {
    return Fault{name + ": " + why.message + (why.cause == Cause::several_games ? " Add --game N." : "")};
  });
}

void for_each_line(std::istream& input, const std::function<void(long, std::string_view)>& visit) {
  std::streambuf& bytes = *input.rdbuf();
  std::string line;
  long number = 0;
  for (int last = 0, byte = bytes.sbumpc(); byte != EOF; last = byte, byte = bytes.sbumpc()) {
    if (byte == '\n' && last == '\r') continue;
    if (byte == '\n' || byte == '\r') {
      visit(++number, line);
      line.clear();
    } else if (line.size() < kMaxLineBytes) {
      line.push_back(static_cast<char>(byte));
    }
  }
  if (!line.empty()) visit(++number, line);
}

}  // namespace kono::engine::cli
