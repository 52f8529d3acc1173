// The user's own kono-server, which their consoles start when they need it and share while it runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono::console {

/// Any user of the machine can connect to a loopback port, so each run has a new password that only its owner can read.
class PrivateServer {
 public:
  struct Access {
    std::uint16_t port = 0;
    std::string password;
  };

  explicit PrivateServer(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Starts the server unless it runs, and keeps it running for as long as this object lives. Ask before every
  /// connection: the port of a server that has died may be someone else's by then.
  [[nodiscard]] Expected<Access> ensure();

 private:
  [[nodiscard]] Expected<Access> start(const Descriptor& access_file) const;

  std::filesystem::path folder_;
  /// Each console holds a shared lock on this file, and the server stops when none is left.
  std::optional<Descriptor> in_use_;
};

}  // namespace kono::console
