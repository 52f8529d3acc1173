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
#include "server/net/health.hpp"
#include "server/process/init.hpp"
#include "server/solver/child.hpp"

namespace kono::app {
namespace {

int fail(std::string_view why) {
  fmt::print(stderr, "kono-server: {}\n", why);
  return EXIT_FAILURE;
}

int report(const Expected<void>& outcome, std::string_view success) {
  if (!outcome) return fail(outcome.error().message);
  fmt::print("{}\n", success);
  return EXIT_SUCCESS;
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
    case Task::backup:
      return report(db::back_up(command.data_dir, command.backup_file), "Wrote " + command.backup_file.string());
    case Task::health: return report(net::check_health(command.server.own_address(), command.server.port), "ok");
    case Task::host_link: return report({}, host_link(command));
    case Task::solve: return solver::run_child(command.variant, command.data_dir);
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
