// Between our addresses and Asio's.
#pragma once

#include <cstdint>

#include "server/guard/address.hpp"
#include "server/net/asio.hpp"

namespace kono::net {

[[nodiscard]] inline Tcp::endpoint to_endpoint(const guard::Address& address, std::uint16_t port) {
  const asio::ip::address_v6 v6{address.bytes()};
  if (address.is_v4()) return {asio::ip::make_address_v4(asio::ip::v4_mapped, v6), port};
  return {v6, port};
}

[[nodiscard]] inline guard::Address to_address(const Tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  return guard::Address{
      (address.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes()};
}

}  // namespace kono::net
