// The bytes of a table file. Nothing here touches the disk. Numbers are little-endian, and the file holds:
//
//   8 bytes           KONOTABL
//   4 each            the version, the variant (0 for standard), the number of blocks, and the longest win
//   8 each            the counts of boards that are over, won, lost and drawn
//   4 for each block  its size
//   the blocks        each is a zstd frame, with a checksum, of four rows. A row has an Entry for each column
//   8                 the XXH3 hash of all before it
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "common/rules.hpp"
#include "engine/table/layout.hpp"
#include "engine/table/value.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace kono::engine {

/// Raise it when the format, the numbering of layouts or the rules change. Other versions are solved again.
inline constexpr std::uint32_t kTableVersion = 1;

inline constexpr int kBlockRows = 4;
inline constexpr int kBlockEntries = kBlockRows * kColumns;
inline constexpr int kBlocks = kRows / kBlockRows;
static_assert(kRows % kBlockRows == 0);

using Bytes = std::vector<std::uint8_t>;

/// The value of one position with Black to move: the plies in the low seven bits, and the top bit set for a loss.
enum class Entry : std::uint8_t { none };  ///< A draw, or a finished position.

inline constexpr int kLossBit = 0x80;

[[nodiscard]] constexpr Entry entry_of(Value value) {
  return static_cast<Entry>(value.plies | (value.outcome == Outcome::loss ? kLossBit : 0));
}

[[nodiscard]] constexpr Value value_of(Entry entry) {
  const int bits = static_cast<int>(entry);
  if (entry == Entry::none) return Value::draw();
  return bits < kLossBit ? Value::win(bits) : Value::loss(bits - kLossBit);
}

[[nodiscard]] std::filesystem::path table_path(const std::filesystem::path& folder, Variant variant);

struct TableHeader {
  Variant variant;
  Census census;
  std::vector<std::span<const std::uint8_t>> blocks;  ///< Each lies within the bytes that were parsed.
};

/// A whole file, from its compressed blocks.
[[nodiscard]] Bytes assemble_table(Variant variant, const Census& census, std::span<const Bytes> blocks);

/// Reads the header and the index of any bytes at all, or says what is wrong with them. The checksum is not checked.
[[nodiscard]] Expected<TableHeader> parse_table_header(std::span<const std::uint8_t> file);

[[nodiscard]] bool checksum_matches(std::span<const std::uint8_t> file);

/// Compresses and expands blocks, keeping its working memory from one to the next.
class BlockCodec {
 public:
  [[nodiscard]] Bytes compress(std::span<const Entry> entries);
  /// False unless the block is undamaged and fills `entries` exactly.
  [[nodiscard]] bool expand(std::span<const std::uint8_t> block, std::span<Entry> entries);

 private:
  struct Free {
    void operator()(ZSTD_CCtx_s* context) const;
    void operator()(ZSTD_DCtx_s* context) const;
  };

  std::unique_ptr<ZSTD_CCtx_s, Free> compressor_;
  std::unique_ptr<ZSTD_DCtx_s, Free> expander_;
  Bytes scratch_;
};

}  // namespace kono::engine
