// The addresses at which other machines may reach this one.
#pragma once

#include <vector>

#include "server/guard/address.hpp"

namespace kono::net {

/// Best first: IPv4 before IPv6, and real networks before those of containers and virtual machines.
[[nodiscard]] std::vector<guard::Address> outward_addresses();

}  // namespace kono::net
