#include "client/console/net/address.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "client/console/text/words.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxAddressBytes = 2048;
constexpr std::uint16_t kHttpPort = 80;
constexpr std::uint16_t kHttpsPort = 443;

/// Is `text` one or more ASCII letters, digits and characters of `others`?
bool is_word(std::string_view text, std::string_view others = "") {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           others.find(c) != std::string_view::npos;
  });
}

bool is_ipv6(std::string_view host) {
  in6_addr ignored{};
  return is_word(host, ":.") && inet_pton(AF_INET6, std::string(host).c_str(), &ignored) == 1;
}

/// Cuts `text` at the first `mark`, and returns what followed it.
std::string_view cut_off(std::string_view& text, char mark) {
  const auto at = text.find(mark);
  if (at == std::string_view::npos) return {};
  const auto tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

/// Links copied out of a message often bring its quotes or its full stop along.
std::string_view without_punctuation(std::string_view text) {
  text = trim(text);
  while (text.find_first_of("<(\"'") == 0) text.remove_prefix(1);
  return text.substr(0, text.find_last_not_of(">)\"'.,") + 1);
}

struct Authority {
  std::string host;
  std::optional<std::uint16_t> port;
};

Expected<Authority> parse_authority(std::string_view text) {
  if (text.find('@') != std::string_view::npos) {
    return fault("An address holds no user name or password; kono asks if it needs one.");
  }
  if (is_ipv6(text)) return Authority{lower_case(text), std::nullopt};

  std::string_view host = text.substr(0, text.find(':'));
  std::string_view rest = text.substr(host.size());
  if (text.starts_with('[')) {
    const auto end = text.find(']');
    if (end == std::string_view::npos || !is_ipv6(text.substr(1, end - 1))) {
      return fault("An IPv6 address looks like [::1]:5525.");
    }
    host = text.substr(1, end - 1);
    rest = text.substr(end + 1);
  } else if (!is_word(host, ".-_")) {
    return fault("The address needs a host name made of a-z, digits, dots and hyphens.");
  }
  if (rest.empty()) return Authority{lower_case(host), std::nullopt};

  const auto port = rest.starts_with(':') ? parse_number(rest.substr(1), 1, 65535) : std::nullopt;
  if (!port) return fault("The port must be a number from 1 to 65535.");
  return Authority{lower_case(host), static_cast<std::uint16_t>(*port)};
}

/// Tells the server's own prefix from the page that the link leads to.
Expected<Address> with_path(Address address, std::string_view path, bool socket) {
  auto parts = split(path, "/");
  if (!std::ranges::all_of(parts, [](auto part) { return is_word(part, "-._~%+=:@,"); })) {
    return fault("The path of the address holds a character that a link cannot have.");
  }
  const std::string_view page = parts.size() >= 2 ? parts[parts.size() - 2] : "";
  if (page == "r" || page == "g") {
    if (!is_word(parts.back())) return fault("A link ends in letters and digits, as /r/K7QM2X.");
    if (page == "r") address.room = upper_case(parts.back());
    if (page == "g") address.game = parts.back();
    parts.resize(parts.size() - 2);
  } else if (!parts.empty() && parts.back() == "r") {
    return fault("The invite is cut short: the room's code should follow /r/.");
  } else if (socket && !parts.empty() && parts.back() == "ws") {
    parts.pop_back();
  }
  for (const auto part : parts) address.server.prefix.append("/").append(part);
  return address;
}

}  // namespace

std::string Server::authority() const {
  std::string text = host.find(':') == std::string::npos ? host : "[" + host + "]";
  if (port != (secure ? kHttpsPort : kHttpPort)) text += ":" + std::to_string(port);
  return text;
}

std::string Server::url() const { return (secure ? "https://" : "http://") + authority() + prefix; }

bool Server::is_this_machine() const { return host == "localhost" || host == "127.0.0.1" || host == "::1"; }

bool same_server(const Server& a, const Server& b) {
  return a.secure == b.secure && a.port == b.port && a.prefix == b.prefix &&
         (a.host == b.host || (a.is_this_machine() && b.is_this_machine()));
}

Expected<Address> parse_address(std::string_view text) {
  if (text.size() > kMaxAddressBytes) return fault("The address is too long.");
  text = without_punctuation(text);
  const auto fragment = cut_off(text, '#');
  cut_off(text, '?');

  std::string scheme;
  if (const auto end = text.find("://"); end != std::string_view::npos) {
    scheme = lower_case(text.substr(0, end));
    text.remove_prefix(end + 3);
    if (scheme != "http" && scheme != "https" && scheme != "ws" && scheme != "wss") {
      return fault("A URL must start with http://, https://, ws:// or wss://.");
    }
  }
  const auto path = cut_off(text, '/');
  auto authority = parse_authority(text);
  if (!authority) return Unexpected(authority.error());

  Address address;
  Server& server = address.server;
  server.host = std::move(authority->host);
  if (scheme.empty()) {
    server.port = authority->port.value_or(kDefaultPort);
    server.secure = server.port == kHttpsPort;
  } else {
    server.secure = scheme == "https" || scheme == "wss";
    server.port = authority->port.value_or(server.secure ? kHttpsPort : kHttpPort);
  }

  constexpr std::string_view kTokenMark = "token=";
  if (fragment.starts_with(kTokenMark)) {
    address.token = fragment.substr(kTokenMark.size());
    if (!is_word(address.token, "-_")) return fault("The seat link is damaged; copy it again.");
  }
  auto whole = with_path(std::move(address), path, scheme.starts_with("ws"));
  if (whole && !whole->token.empty() && whole->room.empty()) {
    return fault("The seat link names no room; copy it again.");
  }
  return whole;
}

Expected<Address> parse_invite(std::string_view text, const Server& server) {
  // A code that was read aloud may be typed in groups.
  std::string code;
  for (const auto group : split(without_punctuation(text), " -")) code += group;
  if (is_word(code)) return Address{server, upper_case(code), {}, {}};

  auto address = parse_address(text);
  if (code.empty() || (address && address->room.empty() && address->game.empty())) {
    return fault("Give a room's code, such as K7QM2X, or an invite link.");
  }
  return address;
}

std::string percent_encoded(std::string_view text) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_word({&c, 1}, "-._~")) {
      encoded += c;
    } else {
      encoded += {'%', kHex[byte / 16U], kHex[byte % 16U]};
    }
  }
  return encoded;
}

}  // namespace kono::console
