// What the command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/console/net/address.hpp"
#include "proto/bodies.hpp"
#include "proto/requests.hpp"

namespace kono::console {

/// What kono-ssh says of the visitor for whom it runs this console.
struct Guest {
  /// Makes the server's limits count the visitor's address, and not this machine's.
  std::string signed_address;
  /// Their player's key, or empty if they came without an ssh key.
  std::string key;
  std::optional<proto::SshInfo> ssh;
};

struct Options {
  std::optional<Address> address;
  /// The code of a club on whichever server is found, when there is no address.
  std::string club;
  /// A file to review, with whichever server is found.
  std::string record;
  /// Which of its games, from 1.
  std::optional<int> game;
  std::optional<std::string> name;
  std::optional<proto::Create> create;
  bool watch = false;
  /// Only print the games that wait for the player.
  bool check = false;
  bool plain = false;
  std::optional<bool> bell;
  std::optional<bool> warnings;
  std::string ca_file;
  std::string password;
  /// Where a server on this machine is looked for.
  std::uint16_t local_port = kDefaultPort;
  /// A guest always has an `address`.
  std::optional<Guest> guest;
};

}  // namespace kono::console
