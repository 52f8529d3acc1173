// Asking a running server how it is, for a container that has no curl.
#pragma once

#include <cstdint>

#include "common/expected.hpp"
#include "server/guard/address.hpp"

namespace kono::net {

[[nodiscard]] Expected<void> check_health(const guard::Address& address, std::uint16_t port);

}  // namespace kono::net
