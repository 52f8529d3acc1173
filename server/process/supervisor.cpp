#include "server/process/supervisor.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

namespace kono::process {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds kShortestPause = 1s;
constexpr std::chrono::seconds kLongestPause = 1min;
constexpr auto kTimeToStop = 1s;
constexpr std::size_t kMaxLineBytes = 4096;

}  // namespace

Supervisor::Supervisor(Program program, Descriptor input, Events events)
    : program_{std::move(program)}, input_{std::move(input)}, events_{std::move(events)} {}

Supervisor::~Supervisor() {
  {
    std::unique_lock lock{mutex_};
    stopping_ = true;
    changed_.notify_all();
    if (running_ != 0) ::kill(running_, SIGTERM);
    if (!changed_.wait_for(lock, kTimeToStop, [this] { return running_ == 0; })) ::kill(running_, SIGKILL);
  }
  thread_.join();
}

void Supervisor::restart() {
  const std::scoped_lock lock{mutex_};
  if (running_ != 0) ::kill(running_, SIGKILL);
}

void Supervisor::supervise() {
  for (auto pause = kShortestPause;; pause = std::min(2 * pause, kLongestPause)) {
    const auto began = std::chrono::steady_clock::now();
    const std::string how = run_once();
    if (std::chrono::steady_clock::now() - began > kLongestPause) pause = kShortestPause;

    std::unique_lock lock{mutex_};
    if (stopping_) return;
    events_.ended(how, pause);
    if (changed_.wait_for(lock, pause, [this] { return stopping_; })) return;
  }
}

std::string Supervisor::run_once() {
  auto pipe = make_pipe();
  const auto child = pipe.and_then([this](Pipe& made) { return start(std::move(made.writer)); });
  if (!child) return child.error().message;

  // Apart from the wait, because a process that the program started may keep the pipe open after the program ends.
  std::string last_line;
  std::thread reader{[&] { last_line = read_lines(pipe->reader); }};
  const std::string how = wait_for(*child);
  reader.join();
  return last_line.empty() ? how : fmt::format("{}, after printing \"{}\"", how, last_line);
}

Expected<pid_t> Supervisor::start(Descriptor output) {
  const std::scoped_lock lock{mutex_};
  if (stopping_) return fault("the server is stopping");
  return spawn(program_, {input_.get(), output.get(), output.get()}).map([this](pid_t id) { return running_ = id; });
}

std::string Supervisor::wait_for(pid_t child) {
  // It is reaped last, so that no other process can have its ID while signals are sent to that.
  siginfo_t end{};
  while (::waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  {
    const std::scoped_lock lock{mutex_};
    running_ = 0;
    changed_.notify_all();
  }
  ::kill(-child, SIGKILL);
  ::waitpid(child, nullptr, 0);
  return fmt::format("it {} {}", end.si_code == CLD_EXITED ? "exited with code" : "was ended by signal", end.si_status);
}

std::string Supervisor::read_lines(const Descriptor& output) const {
  std::string last_line;
  std::string line;
  std::array<char, kMaxLineBytes> buffer;
  for (;;) {
    const ssize_t size = ::read(output.get(), buffer.data(), buffer.size());
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) return last_line;
    for (const char byte : std::string_view{buffer.data(), static_cast<std::size_t>(size)}) {
      if (byte != '\n' && line.size() < kMaxLineBytes) line += byte;
      if (byte != '\n' || line.empty()) continue;
      events_.printed(line);
      last_line = std::exchange(line, {});
    }
  }
}

}  // namespace kono::process
