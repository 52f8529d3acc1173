// kono-server: does the task that its command line names.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "server/app/host_link.hpp"
#include "server/app/serve.hpp"
#include "server/db/backups.hpp"
#include "server/net/health.hpp"
#include "server/process/init.hpp"
#include "server/solver/child.hpp"

namespace kono::app {
namespace {

int fail(std::string_view why) {
  fmt::print(stderr, "kono-server: {}\n", why);
  return EXIT_FAILURE;
}

int report(const Expected<std::string>& outcome) {
  if (!outcome) return fail(outcome.error().message);
  fmt::print("{}\n", *outcome);
  return EXIT_SUCCESS;
}

std::string backup_report(const std::filesystem::path& written) { return "Wrote " + written.string(); }

std::string restore_report(const std::optional<std::filesystem::path>& replaced) {
  if (!replaced) return "Restored. Start the server.";
  return fmt::format(
      "Restored. The database that was there is now {}.\n"
      "Devices that were signed out, members who were removed and links that were replaced since the backup work "
      "again.",
      replaced->string());
}

/// The system drops a program's lock however that program ends. This process keeps its own to the end, so that whoever
/// asks for one meanwhile waits until a new server can be started.
void stop_once_unlocked(const std::filesystem::path& file) {
  std::thread{[lock = ::open(file.c_str(), O_RDWR | O_CLOEXEC)] {
    while (::flock(lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    ::kill(::getpid(), SIGTERM);
  }}.detach();
}

int run(const Command& command) {
  // A closed pipe or a file at its size limit is a failed write, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  ::umask(S_IRWXG | S_IRWXO);
  log::set_level(command.log_level);
  if (!command.while_locked.empty()) stop_once_unlocked(command.while_locked);
  switch (command.task) {
    case Task::backup: return report(db::back_up(command.storage.folder, command.backup_file).map(backup_report));
    case Task::restore: return report(db::restore(command.storage.folder, command.backup_file).map(restore_report));
    case Task::health:
      return report(
          net::check_health(command.server.own_address(), command.server.port).map([] { return std::string{"ok"}; }));
    case Task::host_link: return report(host_link(command));
    case Task::solve: return solver::run_child(command.variant, command.storage.folder);
    case Task::serve: serve(command);
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace kono::app

int main(int argc, char** argv) {
  try {
    kono::process::leave_orphans_to_a_parent();
    const auto command = kono::app::read_command_line(argc, argv);
    return command ? kono::app::run(*command) : command.error();
  } catch (const std::runtime_error& error) {
    return kono::app::fail(error.what());
  }
}
