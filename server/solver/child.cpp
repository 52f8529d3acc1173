#include "server/solver/child.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "engine/solve/solver.hpp"
#include "engine/support/parallel.hpp"

namespace kono::solver {
namespace {

/// About a tenth of a contested core: games come first, yet a busy machine still finishes.
constexpr int kNiceness = 10;
constexpr int kMaxThreads = 4;

void lower_priority() {
  // A process that was started with a higher niceness keeps it.
  if (::getpriority(PRIO_PROCESS, 0) < kNiceness) ::setpriority(PRIO_PROCESS, 0, kNiceness);
  // If memory runs out, Linux is to kill this process first. Other systems have no such file.
  std::ofstream{"/proc/self/oom_score_adj"} << 1000;
}

/// Standard output is a pipe that only the server reads, so it hangs up when the server ends for any reason.
void exit_with_the_server() {
#ifdef __linux__
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // This reaches even a process that has been stopped.
#endif
  std::thread{[] {
    pollfd output{.fd = STDOUT_FILENO, .events = POLLHUP};
    while (::poll(&output, 1, -1) < 0) continue;
    std::_Exit(EXIT_FAILURE);
  }}.detach();
}

}  // namespace

int run_child(Variant variant, const std::filesystem::path& data_dir) {
  lower_priority();
  exit_with_the_server();
  // A limit on file size then fails the write, with a cause to report.
  std::signal(SIGXFSZ, SIG_IGN);

  const int threads = std::clamp(engine::hardware_threads() - 1, 1, kMaxThreads);
  const auto solved = engine::solve(variant, data_dir, {.threads = threads});
  if (!solved) std::puts(solved.error().message.c_str());
  return solved ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace kono::solver
