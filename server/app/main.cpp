// kono-server: puts the parts together and runs them.
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

#include "banner.hpp"
#include "command_line.hpp"
#include "server/net/health.hpp"
#include "server/solver/child.hpp"

namespace kono {
namespace {

class SystemEntropy final : public secrets::Entropy {
 public:
  SystemEntropy() {
    if (sodium_init() < 0) throw std::runtime_error{"This system has no secure source of random numbers."};
  }

  result_type operator()() override {
    result_type bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
  }
};

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  // macOS reports no hard limit and then refuses a large soft one, so ask for less until it agrees.
  const rlim_t present = limit.rlim_cur;
  for (limit.rlim_cur = limit.rlim_max; limit.rlim_cur > present; limit.rlim_cur /= 2) {
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return;
  }
}

void serve(const Command& command) {
  raise_descriptor_limit();
  SystemEntropy entropy;
  store::Store store{command.data_dir, command.sync, entropy};
  net::Server server{command.server, store, store.secret(), entropy};
  std::fputs(banner(command, server.urls(), isatty(STDOUT_FILENO) != 0).c_str(), stdout);
  std::fflush(stdout);
  server.run();
  const auto closed = store.close(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
  if (!closed) throw std::runtime_error{"Stopped, but the next start may not find the games. The log says why."};
  log::info("Every game is stored, and will go on at the next start.");
}

guard::Address own_address(const net::Settings& settings) {
  return settings.bind && !settings.bind->is_unspecified() ? *settings.bind : *guard::Address::parse("127.0.0.1");
}

int fail(std::string_view why) {
  fmt::print(stderr, "kono-server: {}\n", why);
  return EXIT_FAILURE;
}

int report(const Expected<void>& outcome, std::string_view success) {
  if (!outcome) return fail(outcome.error().message);
  fmt::print("{}\n", success);
  return EXIT_SUCCESS;
}

int run(const Command& command) {
  // A closed pipe or a file at its size limit is a failed write, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  log::set_level(command.log_level);
  switch (command.task) {
    case Task::backup:
      return report(store::back_up(command.data_dir, command.backup_file), "Wrote " + command.backup_file.string());
    case Task::health: return report(net::check_health(own_address(command.server), command.server.port), "ok");
    case Task::solve: return solver::run_child(command.variant, command.data_dir);
    case Task::serve: serve(command);
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace kono

int main(int argc, char** argv) {
  try {
    const auto command = kono::read_command_line(argc, argv);
    return command ? kono::run(*command) : command.error();
  } catch (const std::runtime_error& error) {
    return kono::fail(error.what());
  }
}
