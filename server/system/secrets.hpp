// Random secrets, and the hashes that are stored in their place.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace kono::secrets {

/// A source of random bits, usable with <random>. The server's is the system's secure one.
class Entropy {
 public:
  using result_type = std::uint64_t;
  virtual ~Entropy() = default;
  virtual result_type operator()() = 0;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
};

/// What is stored in place of a secret: its BLAKE2b hash.
using Digest = std::array<unsigned char, 16>;

[[nodiscard]] Digest digest_of(std::string_view secret);

/// 128 random bits in hexadecimal.
[[nodiscard]] std::string random_secret(Entropy& entropy);

/// A secret that only someone who knows both parts can work out. A seat's token is made from the room's salt and the
/// client's key, so that a repeated request can be given the same token although only its digest is stored.
[[nodiscard]] std::string derive_secret(std::string_view salt, std::string_view key);

}  // namespace kono::secrets
