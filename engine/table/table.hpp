// Looks up exact values in a solved table.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "engine/support/files.hpp"
#include "engine/table/table_format.hpp"

namespace kono::engine {

/// Thrown when a file that passed every check is damaged while in use.
struct TableDamaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A table file that has passed every check. Threads may share it.
struct TableFile {
  /// Opens the variant's table in `folder`, or says why it cannot be trusted.
  [[nodiscard]] static Expected<std::shared_ptr<const TableFile>> open(const std::filesystem::path& folder,
                                                                       Variant variant);

  std::filesystem::path path;
  MappedFile mapping;
  TableHeader header;
};

/// One thread's view of a table file, with the blocks that it expanded last.
class Table {
 public:
  /// Enough for everything within two plies of a position.
  static constexpr std::size_t kCachedBlocks = 48;

  explicit Table(std::shared_ptr<const TableFile> file, std::size_t cached_blocks = kCachedBlocks);

  [[nodiscard]] const std::shared_ptr<const TableFile>& file() const { return file_; }
  [[nodiscard]] Variant variant() const { return file_->header.variant; }

  /// For the side to move. A finished position is a win or a loss in 0.
  [[nodiscard]] Value value(const Position& position);

  /// The entries of one even layout, valid until the next look-up.
  [[nodiscard]] std::span<const Entry> row(int row);

 private:
  static constexpr int kNone = -1;

  struct Slot {
    int block = kNone;
    std::vector<Entry> entries;
  };

  void load(int block);

  std::shared_ptr<const TableFile> file_;
  const Layouts* evens_ = &Layouts::even();
  const Layouts* odds_ = &Layouts::odd();
  BlockCodec codec_;
  std::vector<Slot> slots_;
  std::vector<int> slot_of_;  ///< For each block, its index in `slots_`, or kNone.
  std::size_t oldest_ = 0;
};

}  // namespace kono::engine
