// Any bytes as a table file.

#include <algorithm>
#include <array>

#include "engine/table/table_format.hpp"
#include "fuzz.hpp"

namespace kono::fuzz {
namespace {

void read_as_table(std::span<const std::uint8_t> file) {
  const bool intact = engine::checksum_matches(file);
  const auto header = engine::parse_table_header(file);
  if (!header) {
    require_printable(header.error().message);
    return;
  }
  static engine::BlockCodec codec;
  std::array<engine::Entry, 64> entries{};
  std::vector<engine::Bytes> blocks;
  for (const auto block : header->blocks) {
    blocks.emplace_back(block.begin(), block.end());
    static_cast<void>(codec.expand(block, entries));
  }
  const engine::Bytes again = engine::assemble_table(header->variant, header->census, blocks);
  require(again.size() == file.size(), "the index accounts for every byte");
  require(std::ranges::equal(again, file) == intact, "the checksum matches just the file that we would write");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  kono::fuzz::read_as_table({data, size});
  return 0;
}
