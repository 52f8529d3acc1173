#include "server/guard/signed_address.hpp"

#include <sodium.h>

#include "server/system/secrets.hpp"

namespace kono::guard {

std::string sign_address(const Address& address, std::string_view secret) {
  return address.host() + ' ' + secrets::derive_secret(secret, address.host());
}

std::optional<Address> read_signed_address(std::string_view text, std::string_view secret) {
  const auto address = Address::parse(text.substr(0, text.find(' ')));
  if (!address || secret.empty()) return {};
  const std::string expected = sign_address(*address, secret);
  if (text.size() != expected.size() || sodium_memcmp(text.data(), expected.data(), text.size()) != 0) return {};
  return address;
}

}  // namespace kono::guard
