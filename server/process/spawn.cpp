#include "server/process/spawn.hpp"

#include <sys/ioctl.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "common/text.hpp"

#ifndef __GLIBC__
extern char** environ;
#endif

namespace kono::process {
namespace {

constexpr int kCannotRun = 127;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs after `fork`, where another thread may have held the allocator's lock. So it makes only system calls.
[[noreturn]] void become(char* const* command, char* const* environment, const Streams& streams, pid_t parent) {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  ::setsid();
#ifdef __linux__
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  ::dup2(streams.input, STDIN_FILENO);
  ::dup2(streams.output, STDOUT_FILENO);
  ::dup2(streams.errors, STDERR_FILENO);
  ::ioctl(STDIN_FILENO, TIOCSCTTY, 0);
#ifdef __GLIBC__
  ::closefrom(STDERR_FILENO + 1);
#else
  for (int number = STDERR_FILENO + 1, end = ::getdtablesize(); number < end; ++number) ::close(number);
#endif
  if (::getppid() == parent) ::execve(command[0], command, environment);
  ::_exit(kCannotRun);
}

}  // namespace

Unexpected<Fault> system_fault(std::string_view what) {
  return fault(fmt::format("{}: {}", what, std::generic_category().message(errno)));
}

Expected<Pipe> make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return system_fault("cannot make a pipe");
  return Pipe{Descriptor{ends[0]}, Descriptor{ends[1]}};
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  for (std::string_view folders = path == nullptr ? "" : path; !folders.empty();) {
    auto file = std::filesystem::path{take_until(folders, ':')} / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0) return file;
  }
  return {};
}

std::vector<std::string> inheritable_environment() {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view{*each}.starts_with("KONO_PASSWORD=")) variables.emplace_back(*each);
  }
  return variables;
}

Expected<pid_t> spawn(Program program, const Streams& streams) {
  const std::vector<char*> command = pointers_to(program.command);
  const std::vector<char*> environment = pointers_to(program.environment);
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) return system_fault("cannot start a process");
  if (child == 0) become(command.data(), environment.data(), streams, parent);
  return child;
}

}  // namespace kono::process
