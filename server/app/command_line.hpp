// What kono-server is asked to do, from its flags and its environment.
#pragma once

#include <cstdint>
#include <filesystem>

#include "server/log/log.hpp"
#include "server/net/server.hpp"
#include "server/store/store.hpp"

namespace kono {

enum class Task : std::uint8_t { serve, backup, health, solve };

struct Command {
  Task task = Task::serve;
  std::filesystem::path data_dir;
  net::Settings server;
  store::Sync sync = store::Sync::normal;
  log::Level log_level = log::Level::info;
  std::filesystem::path backup_file;
  Variant variant = Variant::standard;  ///< The one to solve.
};

/// After help, the version or a mistake has been printed, it gives the exit code instead.
[[nodiscard]] Expected<Command, int> read_command_line(int argc, char** argv);

}  // namespace kono
