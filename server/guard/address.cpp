#include "server/guard/address.hpp"

#include <algorithm>

#include <arpa/inet.h>

#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::guard {
namespace {

constexpr int kBits = 128;
constexpr int kV4Offset = 12;
constexpr Address::Bytes kV4Mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

bool is_in(const Address& address, std::initializer_list<std::string_view> networks) {
  return std::ranges::any_of(networks, [&](std::string_view text) { return Network::parse(text)->contains(address); });
}

}  // namespace

std::optional<Address> Address::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return {};
  Bytes bytes = kV4Mapped;
  if (inet_pton(AF_INET, std::string{text}.c_str(), &bytes[kV4Offset]) == 1) return Address{bytes};
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (inet_pton(AF_INET6, std::string{text}.c_str(), bytes.data()) == 1) return Address{bytes};
  return {};
}

bool Address::is_v4() const { return prefix(8 * kV4Offset).bytes_ == kV4Mapped; }

bool Address::is_unspecified() const { return bytes_ == Bytes{} || bytes_ == kV4Mapped; }

bool Address::is_loopback() const { return is_in(*this, {"127.0.0.0/8", "::1"}); }

bool Address::is_private() const {
  return is_in(*this, {"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16", "fc00::/7",
                       "fe80::/10"});
}

Address Address::prefix(int bits) const {
  Address kept = *this;
  for (unsigned char& byte : kept.bytes_) {
    byte &= static_cast<unsigned char>(0xFF00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return kept;
}

std::size_t Address::hash() const {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes_.data()), bytes_.size()});
}

std::string Address::host() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (is_v4()) return inet_ntop(AF_INET, &bytes_[kV4Offset], text.data(), text.size());
  return '[' + std::string{inet_ntop(AF_INET6, bytes_.data(), text.data(), text.size())} + ']';
}

std::optional<Network> Network::parse(std::string_view text) {
  const bool has_length = text.find('/') != std::string_view::npos;
  const std::string_view written = take_until(text, '/');
  const auto base = Address::parse(written);
  if (!base) return {};
  if (!has_length) return Network{*base, kBits};

  const int skipped = written.find(':') == std::string_view::npos ? 8 * kV4Offset : 0;
  const int bits = parse_integer<int>(text).value_or(-1);
  if (bits < 0 || bits > kBits - skipped) return {};
  return Network{*base, skipped + bits};
}

bool is_among(const Address& address, std::span<const Network> networks) {
  return std::ranges::any_of(networks, [&](const Network& network) { return network.contains(address); });
}

Address client_behind(Address peer, std::string_view forwarded_for, std::span<const Network> proxies) {
  while (is_among(peer, proxies) && !forwarded_for.empty()) {
    const std::size_t comma = forwarded_for.rfind(',');
    const auto hop = Address::parse(trim(forwarded_for.substr(comma + 1)));
    if (!hop) break;
    peer = *hop;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return peer;
}

}  // namespace kono::guard
