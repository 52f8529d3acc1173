#include "server/system/secrets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

namespace kono::secrets {

Digest digest_of(std::string_view secret) {
  Digest digest{};
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
                     nullptr, 0);
  return digest;
}

std::string random_secret(Entropy& entropy) {
  const auto high = entropy();
  return fmt::format("{:016x}{:016x}", high, entropy());
}

std::string derive_secret(std::string_view salt, std::string_view key) {
  return fmt::format("{:02x}", fmt::join(digest_of(fmt::format("{}:{}", salt, key)), ""));
}

}  // namespace kono::secrets
