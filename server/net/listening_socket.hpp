// A port that the server opens for another program to serve.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/descriptor.hpp"
#include "server/guard/address.hpp"

namespace kono::net {

struct ListeningSocket {
  Descriptor socket;
  std::uint16_t port = 0;
};

/// Without an address it takes every interface. Throws std::runtime_error, with advice that names the port's `flag`.
[[nodiscard]] ListeningSocket listen_on(const std::optional<guard::Address>& address, std::uint16_t port,
                                        std::string_view flag);

}  // namespace kono::net
