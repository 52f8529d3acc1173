// The addresses at which other machines may reach this one.
#pragma once

#include <vector>

#include "server/guard/address.hpp"

namespace kono::net {

/// Best first: those of the default route's interface, then of other real networks, then of VPNs, containers and
/// virtual machines. Within each, IPv4 comes before IPv6.
[[nodiscard]] std::vector<guard::Address> outward_addresses();

}  // namespace kono::net
