// From the system's form of an address to ours.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>
#include <optional>

#include "server/guard/address.hpp"

namespace kono::guard {

/// Nothing unless it is IPv4 or IPv6.
[[nodiscard]] inline std::optional<Address> address_of(const sockaddr& raw) {
  Address::Bytes bytes{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  if (raw.sa_family == AF_INET6) {
    std::memcpy(bytes.data(), &reinterpret_cast<const sockaddr_in6&>(raw).sin6_addr, bytes.size());
  } else if (raw.sa_family == AF_INET) {
    std::memcpy(&bytes[bytes.size() - sizeof(in_addr)], &reinterpret_cast<const sockaddr_in&>(raw).sin_addr,
                sizeof(in_addr));
  } else {
    return {};
  }
  return Address{bytes};
}

}  // namespace kono::guard
