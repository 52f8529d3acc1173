// Web origins: reading the URLs that a host configures, and deciding which pages may open a WebSocket.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kono::guard {

/// An http or https URL in the form in which browsers compare them: lower case, and without a default port.
struct Url {
  bool secure = false;
  std::string host;  ///< In brackets if it is an IPv6 address.
  std::string port;  ///< With its colon, or empty.
  std::string path;  ///< With no slash at its end, so empty at the root.

  /// Refuses credentials, queries, fragments and any character that would need escaping in a page or a header.
  [[nodiscard]] static std::optional<Url> parse(std::string_view text);
  /// The URL at which a request with this Host header was aimed.
  [[nodiscard]] static std::optional<Url> from_host(std::string_view host, bool secure);

  [[nodiscard]] std::string origin() const { return (secure ? "https://" : "http://") + host + port; }
  [[nodiscard]] std::string text() const { return origin() + path; }
};

/// Whether a request with these Origin and Host headers comes from our own page, a listed one, or no page at all.
[[nodiscard]] bool is_allowed_origin(std::string_view origin, std::string_view host, std::span<const Url> listed);

}  // namespace kono::guard
