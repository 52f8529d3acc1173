#include "input.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

#include "common/text.hpp"

namespace kono::engine::cli {
namespace {

/// The rest of a longer line is dropped. No position is anywhere near so long.
constexpr std::size_t kMaxLineBytes = 4096;

void split_lines(std::streambuf& input, const std::function<void(long, std::string_view)>& visit) {
  std::string line;
  long number = 0;
  for (int last = 0, byte = input.sbumpc(); byte != EOF; last = byte, byte = input.sbumpc()) {
    if (byte == '\n' && last == '\r') continue;
    if (byte == '\n' || byte == '\r') {
      visit(++number, decode_file(line));
      line.clear();
    } else if (line.size() < kMaxLineBytes) {
      line.push_back(static_cast<char>(byte));
    }
  }
  if (!line.empty()) visit(++number, decode_file(line));
}

}  // namespace

Expected<Record> read_record_file(const std::string& file, Variant variant) {
  std::ifstream opened;
  if (file != "-") opened.open(file, std::ios::binary);
  std::istream& input = file == "-" ? std::cin : opened;
  const std::string name = file == "-" ? "standard input" : file;

  // One byte too many is enough for the reader to refuse it.
  std::string bytes(kMaxRecordBytes + 1, '\0');
  if (input) input.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!input && !input.eof()) return fault("cannot read " + name + ": " + std::generic_category().message(errno));
  bytes.resize(input.gcount());
  return read_record(bytes, variant).map_error([&](const Fault& cause) { return Fault{name + ": " + cause.message}; });
}

void for_each_line(std::istream& input, const std::function<void(long, std::string_view)>& visit) {
  // UTF-16, which Windows pipes and saves, cannot be cut at bytes. Its byte order mark is FF FE or FE FF.
  if (const int first = input.peek(); first != 0xff && first != 0xfe) return split_lines(*input.rdbuf(), visit);
  std::ostringstream whole;
  whole << input.rdbuf();
  std::stringbuf decoded{decode_file(whole.view())};
  split_lines(decoded, visit);
}

}  // namespace kono::engine::cli
