#include "server/process/init.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace kono::process {
namespace {

/// Shells report an end by signal N as 128 + N.
constexpr int kSignalled = 128;

[[noreturn]] void collect_until_end_of(pid_t child, const sigset_t& signals) {
  for (;;) {
    int number = 0;
    ::sigwait(&signals, &number);
    if (number != SIGCHLD) ::kill(child, number);
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status));
    }
  }
}

}  // namespace

void leave_orphans_to_a_parent() {
  if (::getpid() != 1) return;
  sigset_t signals;
  sigset_t before;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, number);
  ::sigprocmask(SIG_BLOCK, &signals, &before);
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error{errno, std::generic_category(), "cannot start a process"};
  if (child > 0) collect_until_end_of(child, signals);
  // In the parent's session, it would get a terminal's Ctrl-C twice.
  ::setsid();
  ::sigprocmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace kono::process
