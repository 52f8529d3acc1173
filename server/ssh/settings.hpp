// What kono-server tells kono-ssh, through the environment, and kono-ssh's own limits.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "server/guard/token_bucket.hpp"

namespace kono::ssh {

struct Settings {
  std::string console;   ///< The file of `kono`.
  std::string host_key;  ///< Its file.
  std::string server;    ///< The URL at which consoles reach the server.
  std::string player_secret;
  std::string address_secret;

  /// Both count handshakes too.
  std::size_t sessions = 0;
  std::size_t sessions_per_address = 0;
  guard::Rate handshakes;  ///< From one address.
  guard::Rate bytes;       ///< From one visitor.
  /// From connecting until the console starts. It includes the time that a person takes to check the fingerprint.
  std::chrono::seconds handshake_time{};
  std::chrono::seconds idle_time{};

  /// Throws std::runtime_error.
  [[nodiscard]] static Settings from_environment();
};

}  // namespace kono::ssh
