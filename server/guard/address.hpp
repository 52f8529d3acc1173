// IP addresses and ranges of them, and whose address a request counts against.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kono::guard {

/// IPv6, with IPv4 held in its mapped form, so that the two ways of writing one compare equal.
class Address {
 public:
  using Bytes = std::array<unsigned char, 16>;

  Address() = default;
  explicit Address(const Bytes& bytes) : bytes_{bytes} {}
  /// Takes IPv6 with or without brackets.
  [[nodiscard]] static std::optional<Address> parse(std::string_view text);

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  [[nodiscard]] bool is_v4() const;
  [[nodiscard]] bool is_unspecified() const;
  [[nodiscard]] bool is_loopback() const;
  /// Whether it belongs to a local network rather than the internet.
  [[nodiscard]] bool is_private() const;
  [[nodiscard]] Address prefix(int bits) const;
  /// What limits count by. Anyone with an IPv6 address has its whole /64.
  [[nodiscard]] Address limit_key() const { return is_v4() ? *this : prefix(64); }
  [[nodiscard]] std::size_t hash() const;
  /// As it stands in a URL.
  [[nodiscard]] std::string host() const;

  friend auto operator<=>(const Address&, const Address&) = default;

 private:
  Bytes bytes_{};
};

class Network {
 public:
  /// An address, or a range such as `10.0.0.0/8`.
  [[nodiscard]] static std::optional<Network> parse(std::string_view text);
  [[nodiscard]] bool contains(const Address& address) const { return address.prefix(bits_) == base_; }

 private:
  Network(const Address& base, int bits) : base_{base.prefix(bits)}, bits_{bits} {}

  Address base_;
  int bits_;
};

[[nodiscard]] bool is_among(const Address& address, std::span<const Network> networks);

/// Follows X-Forwarded-For from its end, where the nearest proxy wrote, for as long as the writer is trusted.
[[nodiscard]] Address client_behind(Address peer, std::string_view forwarded_for, std::span<const Network> proxies);

}  // namespace kono::guard
