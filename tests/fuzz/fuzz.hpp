// What the fuzz targets share: libFuzzer's entry point, inputs of full size, and a check that holds in every kind of
// build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace kono::fuzz {

/// The longest head of an HTTP request, and the longest line that the console reads.
inline constexpr std::size_t kMaxHeadBytes = std::size_t{16} * 1024;

/// The input and, now and then, a copy in which a short piece is repeated until it fills `limit`. libFuzzer seldom
/// grows an input that far by itself, and only there does a cost that is not linear run into the time-out.
[[nodiscard]] inline std::vector<std::string> inputs(const std::uint8_t* data, std::size_t size, std::size_t limit) {
  const std::string text{data, data + size};
  const std::size_t hash = std::hash<std::string>{}(text);
  if (text.empty() || hash % (limit / 512) != 0) return {text};
  const std::size_t at = (hash >> 16) % size;
  const std::string piece = text.substr(at, 1 + ((hash >> 40) % 8));
  std::string full = text.substr(0, at);
  while (full.size() + piece.size() + size - at <= limit) full += piece;
  return {text, full + text.substr(at)};
}

inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "It is not true that %s.\n", claim);
  std::abort();
}

/// A refusal is shown on pages and terminals, so it must not pass on what was wrong with its input.
inline void require_printable(std::string_view message) {
  require(!message.empty() && clean_text(message) == message, "a refusal is one printable line");
}

}  // namespace kono::fuzz
