// Asking a program on this machine how it is, over HTTP.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/expected.hpp"
#include "server/guard/address.hpp"

namespace kono::net {

/// Whether it answers a GET with 200. It is a fault if nothing answers within a few seconds.
[[nodiscard]] Expected<bool> answers_ok(const guard::Address& address, std::uint16_t port, std::string_view path);

/// For `kono-server health`, as a container has no curl.
[[nodiscard]] Expected<void> check_health(const guard::Address& address, std::uint16_t port);

}  // namespace kono::net
