#include "engine/table/table.hpp"

#include <utility>

namespace kono::engine {

Expected<std::shared_ptr<const TableFile>> TableFile::open(const std::filesystem::path& folder, Variant variant) {
  const std::filesystem::path path = table_path(folder, variant);
  const auto unusable = [&](const std::string& cause) { return fault("cannot use " + path.string() + ": " + cause); };

  auto mapping = MappedFile::open(path);
  if (!mapping) return unusable(mapping.error().message);
  auto header = parse_table_header(mapping->bytes());
  if (!header) return unusable(header.error().message);
  if (!checksum_matches(mapping->bytes())) return unusable("it is damaged (the checksum differs)");
  if (header->variant != variant) return unusable("it is the table of another variant");
  if (header->blocks.size() != kBlocks) return unusable("it has the wrong number of blocks");
  return std::make_shared<const TableFile>(TableFile{path, std::move(*mapping), std::move(*header)});
}

Table::Table(std::shared_ptr<const TableFile> file, std::size_t cached_blocks)
    : file_{std::move(file)}, slots_(cached_blocks), slot_of_(kBlocks, kNone) {}

Value Table::value(const Position& position) {
  if (const auto result = board_result(position, variant())) {
    return result->winner == position.turn() ? Value::win(0) : Value::loss(0);
  }
  const Layout pieces{position.pieces(Side::black), position.pieces(Side::white)};
  const int even = evens_->number_of(pieces);
  const int odd = odds_->number_of(pieces);
  if (position.turn() == Side::black) return value_of(row(even)[odd]);
  return value_of(row(evens_->reverse_of(even))[odds_->reverse_of(odd)]);
}

std::span<const Entry> Table::row(int row) {
  const int block = row / kBlockRows;
  if (slot_of_[block] == kNone) load(block);
  return std::span{slots_[slot_of_[block]].entries}.subspan(row % kBlockRows * kColumns, kColumns);
}

void Table::load(int block) {
  Slot& slot = slots_[oldest_];
  if (slot.block != kNone) slot_of_[std::exchange(slot.block, kNone)] = kNone;
  slot.entries.resize(kBlockEntries);
  if (!file_->mapping.is_whole() || !codec_.expand(file_->header.blocks[block], slot.entries)) {
    throw TableDamaged{file_->path.string() + " was damaged while in use"};
  }
  slot.block = block;
  slot_of_[block] = static_cast<int>(oldest_);
  oldest_ = (oldest_ + 1) % slots_.size();
}

}  // namespace kono::engine
