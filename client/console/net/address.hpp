// What a person may give as ADDRESS: a host, a server's URL, or a link to a room, seat, game, club or player.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/expected.hpp"

namespace kono::console {

inline constexpr std::uint16_t kDefaultPort = 5525;

/// Where a server is. Every field is printable ASCII, and so safe in an HTTP request.
struct Server {
  bool secure = false;
  /// In lower case; an IPv6 address has no brackets.
  std::string host;
  std::uint16_t port = kDefaultPort;
  /// Empty, or a path such as "/kono" with no slash at the end.
  std::string prefix;

  /// "host:port" as in a URL or a Host header: the scheme's own port is left out.
  [[nodiscard]] std::string authority() const;
  [[nodiscard]] std::string url() const;
  [[nodiscard]] bool is_this_machine() const;
  [[nodiscard]] bool is_private() const;
  /// Its URL, or "your private server".
  [[nodiscard]] std::string name() const;

  bool operator==(const Server&) const = default;
};

/// `http://local` stands for the user's private server, whose port changes with each run.
[[nodiscard]] Server private_server();

/// Equal, or the same port of this machine under two names.
[[nodiscard]] bool same_server(const Server& a, const Server& b);

struct Address {
  Server server;
  /// From an invite, in upper case.
  std::string room;
  /// From a seat link.
  std::string token;
  /// From the permanent link of a game.
  std::string game;
  /// From a club's link, in upper case.
  std::string club;
  /// From the link that makes this machine the same player as another device.
  std::string link_code;

  bool operator==(const Address&) const = default;
};

/// A fault never repeats `text`, which may hold a token.
[[nodiscard]] Expected<Address> parse_address(std::string_view text);

/// As `parse_address`, but a bare word is, by its length, the code of a room, a link or a club on `server`.
[[nodiscard]] Expected<Address> parse_invite(std::string_view text, const Server& server);

/// Whether `text` is a club's code just as a server writes it. Anything else of that length may be a host's name.
[[nodiscard]] bool is_club_code(std::string_view text);

/// Makes `text` safe as the value of a query parameter.
[[nodiscard]] std::string percent_encoded(std::string_view text);

}  // namespace kono::console
