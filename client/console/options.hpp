// What the command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/console/address.hpp"
#include "proto/requests.hpp"

namespace kono::console {

struct Options {
  std::optional<Address> address;
  std::optional<std::string> name;
  std::optional<proto::Create> create;
  bool watch = false;
  bool plain = false;
  std::optional<bool> bell;
  std::optional<bool> warnings;
  std::string ca_file;
  std::string password;
  /// Where a server on this machine is looked for.
  std::uint16_t local_port = kDefaultPort;
};

/// Or the exit code, once help, the version or the mistake has been printed.
[[nodiscard]] Expected<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace kono::console
