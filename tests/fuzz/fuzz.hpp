// What the fuzz targets share: libFuzzer's entry point, and a check that holds in every kind of build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "common/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace kono::fuzz {

[[nodiscard]] inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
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
