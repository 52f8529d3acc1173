// What kono-server is asked to do, from its flags and its environment.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/db/data_folder.hpp"
#include "server/guard/limiter.hpp"
#include "server/guard/origin.hpp"
#include "server/notify/services.hpp"
#include "server/solver/analyst.hpp"
#include "server/system/log.hpp"

namespace kono::app {

enum class Task : std::uint8_t { serve, backup, restore, health, host_link, solve };

struct ServerSettings {
  std::uint16_t port = 5525;
  std::optional<guard::Address> bind;  ///< Nothing for every interface, IPv4 and IPv6.
  std::optional<std::uint16_t> ssh_port;
  std::optional<guard::Url> public_url;
  bool tunnel = false;
  std::vector<guard::Url> allowed_origins;
  std::string password;
  guard::Limits limits;
  solver::Analyst::Settings solver;
  push::Settings push;

  /// The address at which programs on this machine reach the server.
  [[nodiscard]] guard::Address own_address() const {
    return bind && !bind->is_unspecified() ? *bind : *guard::Address::parse("127.0.0.1");
  }
};

struct Command {
  Task task = Task::serve;
  db::Settings storage;
  ServerSettings server;
  log::Level log_level = log::Level::info;
  std::filesystem::path backup_file;
  std::filesystem::path while_locked;  ///< If given, the server stops once nobody else holds a lock on this file.
  bool replace_key = false;
  Variant variant = Variant::standard;  ///< The one to solve.
};

/// After help, the version or a mistake has been printed, it gives the exit code instead.
[[nodiscard]] Expected<Command, int> read_command_line(int argc, char** argv);

}  // namespace kono::app
