// Runs kono-ssh, the program that serves the console over ssh, and starts it again if it ends.
#pragma once

#include <cstdint>
#include <future>
#include <mutex>
#include <optional>
#include <string>

#include "proto/bodies.hpp"
#include "server/app/command_line.hpp"
#include "server/process/supervisor.hpp"

namespace kono::app {

class SshService {
 public:
  struct Secrets {
    std::string players;    ///< Turns a public key into a player's key, so it must last.
    std::string addresses;  ///< Signs the address of each visitor.
  };

  /// Returns once the port is served. Throws std::runtime_error, with advice for the host.
  SshService(const Command& command, const guard::Url& server, const Secrets& secrets);

  /// All but the host, which depends on who asks.
  [[nodiscard]] proto::SshInfo info() const;

 private:
  void hear(std::string_view line);
  void ended(const std::string& how, std::chrono::seconds pause);

  mutable std::mutex mutex_;
  proto::SshInfo info_;
  std::optional<std::promise<void>> first_start_{std::in_place};  ///< Gone once it is fulfilled.
  std::optional<process::Supervisor> supervisor_;
};

}  // namespace kono::app
