#include "client/console/net/address.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/alnum_chars.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "client/console/text/hangul.hpp"
#include "client/console/text/words.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

namespace urls = boost::urls;

constexpr std::size_t kMaxAddressBytes = 2048;
constexpr std::size_t kCodeLength = 6;
constexpr std::size_t kLinkCodeLength = 8;
constexpr std::size_t kClubCodeLength = 12;
constexpr std::uint16_t kHttpPort = 80;
constexpr std::uint16_t kHttpsPort = 443;
constexpr const char* kBadHost = "The address needs a host name made of a-z, digits, dots and hyphens.";
constexpr const char* kBadPort = "The port must be a number from 1 to 65535.";

/// The ASCII letters, digits and characters of `others` with which `text` starts.
std::string_view leading_word(std::string_view text, std::string_view others = "") {
  const auto* end = std::ranges::find_if_not(
      text, [&](char c) { return urls::grammar::alnum_chars(c) || others.find(c) != std::string_view::npos; });
  return {text.begin(), end};
}

/// Removes what a message leaves round an address. Quotes and a full stop may go with any. A link to a room, club or
/// game also ends at the first character that no such link has, such as a space, a bracket or a Korean particle.
std::string_view without_surroundings(std::string_view text) {
  text = trim(text);
  while (text.find_first_of("<(\"'") == 0) text.remove_prefix(1);
  if (const auto page = std::min({text.find("/r/"), text.find("/g/"), text.find("/c/"), text.find("/link#")});
      page != std::string_view::npos) {
    text = text.substr(0, page + leading_word(text.substr(page), "/#?=&%-._~+:@,;!$'()*").size());
  }
  return text.substr(0, text.find_last_not_of(">)\"'.,") + 1);
}

/// Boost.URL says only that a URL is wrong, so the part at fault is found by parsing the authority alone.
const char* syntax_fault(std::string_view authority) {
  if (urls::parse_authority(authority)) return "The path of the address holds a character that a link cannot have.";
  if (authority.starts_with('[')) return "An IPv6 address looks like [::1]:5525.";
  return authority.find(':') == std::string_view::npos ? kBadHost : kBadPort;
}

/// All but the prefix. With an empty `scheme`, the port decides whether to use TLS.
Expected<Server> server_of(const urls::url_view& url, std::string_view scheme) {
  if (url.has_userinfo()) return fault("An address holds no user name or password; kono asks if it needs one.");
  Server server{.secure = scheme == "https" || scheme == "wss", .host = lower_case(url.encoded_host_address())};
  const bool is_name =
      !server.host.empty() && leading_word(url.encoded_host(), ".-_") == std::string_view(url.encoded_host());
  if (!is_name && url.host_type() != urls::host_type::ipv6) return fault(kBadHost);

  if (url.has_port()) {
    const auto port = parse_number(url.port(), 1, 65535);
    if (!port) return fault(kBadPort);
    server.port = static_cast<std::uint16_t>(*port);
  } else if (!scheme.empty()) {
    server.port = server.secure ? kHttpsPort : kHttpPort;
  }
  if (scheme.empty()) server.secure = server.port == kHttpsPort;
  return server;
}

/// Splits `path` into the server's prefix and the page that the link leads to.
Expected<Address> with_path(Server server, std::string_view path, bool is_socket) {
  Address address{std::move(server)};
  auto parts = split(path, "/");
  if (parts.size() >= 3 && parts.back() == "screen" && parts[parts.size() - 3] == "c") parts.pop_back();
  // Punctuation may follow the code, even after a slash.
  const auto last = std::find_if(parts.rbegin(), parts.rend(), [](auto part) { return !leading_word(part).empty(); });
  const std::string_view word = last == parts.rend() ? "" : *last;
  const std::string_view page = parts.rend() - last >= 2 ? last[1] : "";
  // A server may itself be under a path such as /c/kono.
  const bool is_club = page == "c" && leading_word(word).size() == kClubCodeLength;
  if (page == "r" || page == "g" || is_club) {
    if (is_club) address.club = upper_case(leading_word(word));
    if (page == "r") address.room = upper_case(leading_word(word));
    if (page == "g") address.game = leading_word(word);
    parts.erase(last.base() - 2, parts.end());
  } else if (word == "r") {
    return fault("The invite is cut short: the room's code should follow /r/.");
  } else if (is_socket && word == "ws") {
    parts.erase(last.base() - 1, parts.end());
  }
  for (const auto part : parts) address.server.prefix.append("/").append(part);
  return address;
}

Expected<Address> with_secret(Address address, std::string_view fragment) {
  const std::string_view kind = take_until(fragment, '=');
  if (std::string& prefix = address.server.prefix; kind == "code" && prefix.ends_with("/link")) {
    prefix.erase(prefix.rfind('/'));
    address.link_code = upper_case(leading_word(fragment, "-"));
    if (address.link_code.empty()) return fault("The link is cut short; copy it again.");
  }
  if (kind != "token") return address;
  address.token = leading_word(fragment, "-_");
  if (address.token.empty()) return fault("The seat link is damaged; copy it again.");
  if (address.room.empty()) return fault("The seat link names no room; copy it again.");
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

bool Server::is_private() const { return *this == private_server(); }

std::string Server::name() const { return is_private() ? "your private server" : url(); }

Server private_server() { return {.host = "local", .port = kHttpPort}; }

bool same_server(const Server& a, const Server& b) {
  return a.secure == b.secure && a.port == b.port && a.prefix == b.prefix &&
         (a.host == b.host || (a.is_this_machine() && b.is_this_machine()));
}

Expected<Address> parse_address(std::string_view text) {
  if (text.size() > kMaxAddressBytes) return fault("The address is too long.");
  text = without_surroundings(text);

  std::string scheme;
  if (const auto end = text.find("://"); end != std::string_view::npos) {
    scheme = lower_case(text.substr(0, end));
    text.remove_prefix(end + 3);
    if (scheme != "http" && scheme != "https" && scheme != "ws" && scheme != "wss") {
      return fault("A URL must start with http://, https://, ws:// or wss://.");
    }
  }
  // People leave out the scheme, and the brackets of an IPv6 address.
  std::string authority(text.substr(0, text.find_first_of("/?#")));
  text.remove_prefix(authority.size());
  if (urls::parse_ipv6_address(authority)) authority = "[" + authority + "]";
  const std::string whole = ("http://" + authority).append(text);

  const auto url = urls::parse_uri(whole);
  if (!url) return fault(syntax_fault(authority));
  return server_of(*url, scheme)
      .and_then([&](const Server& server) { return with_path(server, url->encoded_path(), scheme.starts_with("ws")); })
      .and_then([&](const Address& address) { return with_secret(address, url->encoded_fragment()); });
}

Expected<Address> parse_invite(std::string_view text, const Server& server) {
  if (text.find_first_of("/:") != std::string_view::npos) {
    auto address = parse_address(text);
    if (!address || *address != Address{address->server}) return address;
  } else {
    // A code that was read aloud may be typed in groups.
    std::string code;
    for (const auto group : split(without_surroundings(text), " -!?")) code += group;
    // Hangul after a whole code is a particle. Anywhere else, the keyboard was left in Hangul mode.
    const std::string typed = latin_keys(code);
    if (leading_word(typed) == typed && !typed.empty()) {
      code = upper_case(leading_word(code).size() >= kCodeLength ? leading_word(code) : typed);
      if (code.size() == kClubCodeLength) return Address{.server = server, .club = code};
      if (code.size() == kLinkCodeLength) return Address{.server = server, .link_code = code};
      return Address{server, code};
    }
  }
  return fault("Give a room's code, such as K7QM2X, or an invite link.");
}

bool is_club_code(std::string_view text) {
  return text.size() == kClubCodeLength &&
         text.find_first_not_of("23456789ABCDEFGHJKMNPQRSTUVWXYZ") == std::string_view::npos;
}

std::string percent_encoded(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

}  // namespace kono::console
