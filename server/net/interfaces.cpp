#include "server/net/interfaces.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <optional>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

namespace kono::net {
namespace {

std::optional<guard::Address> address_of(const sockaddr& raw) {
  if (raw.sa_family == AF_INET6) {
    guard::Address::Bytes bytes{};
    std::memcpy(bytes.data(), &reinterpret_cast<const sockaddr_in6&>(raw).sin6_addr, bytes.size());
    return guard::Address{bytes};
  }
  if (raw.sa_family != AF_INET) return {};
  std::array<char, INET_ADDRSTRLEN> text{};
  return guard::Address::parse(
      inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(raw).sin_addr, text.data(), text.size()));
}

bool is_virtual(std::string_view name) {
  constexpr std::array kPrefixes{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet",
                                 "podman", "lxc", "lxd",  "tun",   "utun",  "wg"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

}  // namespace

std::vector<guard::Address> outward_addresses() {
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner{list, &freeifaddrs};

  const std::array link_local{*guard::Network::parse("fe80::/10"), *guard::Network::parse("169.254.0.0/16")};
  std::multimap<std::pair<bool, bool>, guard::Address> ranked;
  for (const ifaddrs* each = list; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || (each->ifa_flags & IFF_RUNNING) == 0) continue;
    const auto address = address_of(*each->ifa_addr);
    if (!address || address->is_loopback() || guard::is_among(*address, link_local)) continue;
    ranked.emplace(std::pair{is_virtual(each->ifa_name), !address->is_v4()}, *address);
  }
  std::vector<guard::Address> addresses;
  addresses.reserve(ranked.size());
  for (const auto& [rank, address] : ranked) addresses.push_back(address);
  return addresses;
}

}  // namespace kono::net
