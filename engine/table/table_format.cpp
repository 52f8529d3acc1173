#include "engine/table/table_format.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <string_view>

#include <fmt/format.h>

namespace kono::engine {
namespace {

constexpr std::string_view kMagic = "KONOTABL";
constexpr std::size_t kHeaderBytes = 56;
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);
/// Higher levels take longer and save little.
constexpr int kCompressionLevel = 1;

template <class Number>
void append(Bytes& bytes, Number number) {
  for (std::size_t i = 0; i < sizeof number; ++i) bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
}

/// Removes a little-endian number from the front of `bytes`, which must hold it.
template <class Number>
Number take(std::span<const std::uint8_t>& bytes) {
  Number number = 0;
  for (std::size_t i = 0; i < sizeof number; ++i) number |= Number{bytes[i]} << (8 * i);
  bytes = bytes.subspan(sizeof number);
  return number;
}

}  // namespace

std::filesystem::path table_path(const std::filesystem::path& folder, Variant variant) {
  return folder / (std::string{name_of(variant)} + ".table");
}

Bytes assemble_table(Variant variant, const Census& census, std::span<const Bytes> blocks) {
  Bytes file(kMagic.begin(), kMagic.end());
  append(file, kTableVersion);
  append(file, static_cast<std::uint32_t>(variant));
  append(file, static_cast<std::uint32_t>(blocks.size()));
  append(file, static_cast<std::uint32_t>(census.longest));
  for (const std::uint64_t count : {census.over, census.wins, census.losses, census.draws}) append(file, count);

  std::size_t total = 0;
  for (const Bytes& block : blocks) {
    append(file, static_cast<std::uint32_t>(block.size()));
    total += block.size();
  }
  file.reserve(file.size() + total + kChecksumBytes);
  for (const Bytes& block : blocks) file.insert(file.end(), block.begin(), block.end());
  append<std::uint64_t>(file, XXH3_64bits(file.data(), file.size()));
  return file;
}

Expected<TableHeader> parse_table_header(std::span<const std::uint8_t> file) {
  const auto cut_short = [] { return fault("it is cut short"); };
  if (file.size() < kHeaderBytes + kChecksumBytes) return cut_short();
  if (!std::ranges::equal(file.first(kMagic.size()), kMagic)) return fault("it is not a Kono table");
  auto rest = file.first(file.size() - kChecksumBytes).subspan(kMagic.size());

  if (const auto version = take<std::uint32_t>(rest); version != kTableVersion) {
    return fault(fmt::format("it has format {}, and this program reads format {}", version, kTableVersion));
  }
  const auto variant = take<std::uint32_t>(rest);
  const auto blocks = take<std::uint32_t>(rest);
  const auto longest = take<std::uint32_t>(rest);
  if (variant >= kNames<Variant>.size() || longest >= kLossBit) return fault("its header is damaged");

  TableHeader header{.variant = static_cast<Variant>(variant), .census = {.longest = static_cast<int>(longest)}};
  Census& census = header.census;
  for (std::uint64_t* count : {&census.over, &census.wins, &census.losses, &census.draws}) {
    *count = take<std::uint64_t>(rest);
  }

  if (blocks > rest.size() / sizeof(std::uint32_t)) return cut_short();
  auto sizes = rest.first(blocks * sizeof(std::uint32_t));
  rest = rest.subspan(sizes.size());
  while (!sizes.empty()) {
    const auto size = take<std::uint32_t>(sizes);
    if (size > rest.size()) return cut_short();
    header.blocks.push_back(rest.first(size));
    rest = rest.subspan(size);
  }
  if (!rest.empty()) return fault("it is longer than its index says");
  return header;
}

bool checksum_matches(std::span<const std::uint8_t> file) {
  if (file.size() < kChecksumBytes) return false;
  auto stored = file.last(kChecksumBytes);
  return take<std::uint64_t>(stored) == XXH3_64bits(file.data(), file.size() - kChecksumBytes);
}

void BlockCodec::Free::operator()(ZSTD_CCtx* context) const { ZSTD_freeCCtx(context); }
void BlockCodec::Free::operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }

Bytes BlockCodec::compress(std::span<const Entry> entries) {
  if (!compressor_) {
    compressor_.reset(ZSTD_createCCtx());
    if (!compressor_) throw std::bad_alloc{};
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, kCompressionLevel);
    // The file's checksum is read once. This one catches damage done while the file is in use.
    ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
  }
  scratch_.resize(ZSTD_compressBound(entries.size()));
  const std::size_t size =
      ZSTD_compress2(compressor_.get(), scratch_.data(), scratch_.size(), entries.data(), entries.size());
  // With room for the worst case, only an allocation can fail.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc{};
  return {scratch_.data(), scratch_.data() + size};
}

bool BlockCodec::expand(std::span<const std::uint8_t> block, std::span<Entry> entries) {
  if (!expander_) expander_.reset(ZSTD_createDCtx());
  if (!expander_) throw std::bad_alloc{};
  return ZSTD_decompressDCtx(expander_.get(), entries.data(), entries.size(), block.data(), block.size()) ==
         entries.size();
}

}  // namespace kono::engine
