#include "server/net/interfaces.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <map>
#include <memory>
#include <sstream>

#include <ifaddrs.h>
#include <net/if.h>

#include "server/guard/socket_address.hpp"

namespace kono::net {
namespace {

bool is_virtual(std::string_view name) {
  constexpr std::array kPrefixes{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet",   "podman",
                                 "lxc",    "lxd", "tun",  "utun",  "wg",    "tailscale", "zt"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

struct Route {
  std::string interface;
  in_addr_t gateway = 0;
  unsigned metric = std::numeric_limits<unsigned>::max();
};

/// IPv4's best default route in Linux's main table. Without one, or on another system, it names no interface.
Route default_route() {
  std::ifstream table{"/proc/self/net/route"};
  Route best;
  for (std::string line; std::getline(table, line);) {
    std::istringstream row{line};
    Route route;
    std::string skipped;
    in_addr_t mask = 0;
    // Iface Destination Gateway Flags RefCnt Use Metric Mask
    row >> route.interface >> skipped >> std::hex >> route.gateway >> skipped >> skipped >> skipped >> std::dec >>
        route.metric >> std::hex >> mask;
    if (row && mask == 0 && route.metric < best.metric) best = route;
  }
  return best;
}

bool shares_a_subnet(const ifaddrs& entry, in_addr_t other) {
  if (entry.ifa_addr->sa_family != AF_INET || entry.ifa_netmask == nullptr) return false;
  const auto bits = [](const sockaddr* raw) { return reinterpret_cast<const sockaddr_in*>(raw)->sin_addr.s_addr; };
  return ((bits(entry.ifa_addr) ^ other) & bits(entry.ifa_netmask)) == 0;
}

}  // namespace

std::vector<guard::Address> outward_addresses() {
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner{list, &freeifaddrs};

  const Route route = default_route();
  const std::array link_local{*guard::Network::parse("fe80::/10"), *guard::Network::parse("169.254.0.0/16")};
  // By what speaks against each, the gravest first.
  std::multimap<std::array<bool, 4>, guard::Address> ranked;
  for (const ifaddrs* each = list; each != nullptr; each = each->ifa_next) {
    // WSL 2 keeps an ordinary private address on the loopback interface.
    if (each->ifa_addr == nullptr || (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
    const auto address = guard::address_of(*each->ifa_addr);
    if (!address || guard::is_among(*address, link_local)) continue;
    ranked.emplace(std::array{each->ifa_name != route.interface, is_virtual(each->ifa_name), !address->is_v4(),
                              !shares_a_subnet(*each, route.gateway)},
                   *address);
  }
  std::vector<guard::Address> addresses;
  addresses.reserve(ranked.size());
  for (const auto& [rank, address] : ranked) addresses.push_back(address);
  return addresses;
}

}  // namespace kono::net
