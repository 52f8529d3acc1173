#include "server/solver/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fmt/format.h>

#include "common/descriptor.hpp"
#include "common/text.hpp"

#ifndef __GLIBC__
extern char** environ;
#endif

namespace kono::solver {
namespace {

constexpr std::size_t kMaxReportBytes = 1024;

Expected<pid_t> spawn(std::vector<std::string>& command, int output) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  // A child that held the server's sockets would keep closed connections and the port open.
#ifdef __GLIBC__
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#else
  for (int number = STDERR_FILENO + 1, end = ::getdtablesize(); number < end; ++number) {
    if (::fcntl(number, F_GETFD) >= 0) posix_spawn_file_actions_addclose(&actions, number);
  }
#endif
  pid_t child = 0;
  const int error = ::posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return fault("cannot run " + command.front() + ": " + std::generic_category().message(error));
  return child;
}

std::string read_to_end(const Descriptor& input) {
  std::string text;
  std::array<char, kMaxReportBytes> buffer;
  for (;;) {
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the lock is held so that one child runs at a time.
    const ssize_t size = ::read(input.get(), buffer.data(), buffer.size());
    if (size == 0 || (size < 0 && errno != EINTR)) return text;
    if (size > 0 && text.size() < kMaxReportBytes) text.append(buffer.data(), size);
  }
}

}  // namespace

Expected<void> ProcessRunner::run(std::vector<std::string> command) {
  const std::scoped_lock one_at_a_time{run_mutex_};
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return fault("cannot make a pipe: " + std::generic_category().message(errno));
  const Descriptor report{ends[0]};

  const auto child = [&]() -> Expected<pid_t> {
    const Descriptor output{ends[1]};
    const std::scoped_lock lock{mutex_};
    if (stopped_) return fault("the server is stopping");
    return spawn(command, output.get()).map([this](pid_t started) { return running_ = started; });
  }();
  if (!child) return Unexpected<Fault>{child.error()};

  const std::string printed = clean_text(read_to_end(report));
  const auto ended = wait_for(*child);
  return ended || printed.empty() ? ended : fault(printed);
}

Expected<void> ProcessRunner::wait_for(pid_t child) {
  // Reaped only after `running_` is cleared, or `stop` might kill another process that has been given its id.
  siginfo_t end{};
  while (::waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  {
    const std::scoped_lock lock{mutex_};
    running_ = 0;
  }
  ::waitpid(child, nullptr, 0);

  if (end.si_status == 0) return {};
  if (end.si_code == CLD_EXITED) return fault(fmt::format("it exited with code {}", end.si_status));
  return fault(fmt::format("it was ended by signal {}{}", end.si_status,
                           end.si_status == SIGKILL ? ", as happens when memory runs out" : ""));
}

void ProcessRunner::stop() {
  const std::scoped_lock lock{mutex_};
  stopped_ = true;
  if (running_ != 0) ::kill(running_, SIGKILL);
}

}  // namespace kono::solver
