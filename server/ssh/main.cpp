// kono-ssh: accepts connections on the socket that kono-server gives it as standard input, and forks a session for
// each. It prints its host key's fingerprint when it is ready, and ends when nobody reads its output any more.
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>

#include "server/guard/socket_address.hpp"
#include "server/ssh/admission.hpp"
#include "server/ssh/host_key.hpp"
#include "server/ssh/session.hpp"

namespace kono::ssh {
namespace {

/// Whatever guests make their consoles do, the server's games come first.
constexpr int kNiceness = 10;
constexpr std::chrono::milliseconds kAcceptPause{100};
constexpr int kKeepAliveSeconds = 15;

using Host = std::unique_ptr<ssh_bind_struct, decltype(&ssh_bind_free)>;

Host make_host(Key key) {
  Host host{ssh_bind_new(), &ssh_bind_free};
  const bool reads_system_configuration = false;
  if (ssh_bind_options_set(host.get(), SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_configuration) != SSH_OK ||
      ssh_bind_options_set(host.get(), SSH_BIND_OPTIONS_IMPORT_KEY, key.release()) != SSH_OK) {
    throw std::runtime_error{"libssh does not take the host key."};
  }
  return host;
}

/// Without this, a visitor whose network has gone would look present until the idle limit.
void probe_when_silent(int connection) {
  const int on = 1;
  ::setsockopt(connection, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
#ifdef __linux__
  const int give_up_ms = 4 * 1000 * kKeepAliveSeconds;
  ::setsockopt(connection, IPPROTO_TCP, TCP_KEEPIDLE, &kKeepAliveSeconds, sizeof kKeepAliveSeconds);
  ::setsockopt(connection, IPPROTO_TCP, TCP_KEEPINTVL, &kKeepAliveSeconds, sizeof kKeepAliveSeconds);
  ::setsockopt(connection, IPPROTO_TCP, TCP_USER_TIMEOUT, &give_up_ms, sizeof give_up_ms);
#endif
}

/// A session outlives this program by the moment that it needs to say why it ends. So it leaves the process group,
/// lets go of the port and of the server's pipe, and leaves SIGTERM to its console.
void detach() {
  ::setsid();
  const Descriptor nothing{::open("/dev/null", O_RDWR)};
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(nothing.get(), stream);
  std::signal(SIGTERM, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  if (::getpriority(PRIO_PROCESS, 0) < kNiceness) ::setpriority(PRIO_PROCESS, 0, kNiceness);
  const rlimit no_core_files{};
  ::setrlimit(RLIMIT_CORE, &no_core_files);
}

/// False once the server is gone.
bool await_visitor() {
  std::array<pollfd, 2> files{{{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = STDOUT_FILENO, .events = POLLHUP}}};
  ::poll(files.data(), files.size(), -1);
  return files[1].revents == 0;
}

void serve(const Settings& settings) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_IGN);
  Key key = load_host_key(settings.host_key);
  const std::string fingerprint = fingerprint_of(key.get());
  const Host host = make_host(std::move(key));
  std::puts(fingerprint.c_str());
  std::fflush(stdout);

  auto admission = std::make_unique<Admission>(settings);
  while (await_visitor()) {
    sockaddr_storage peer{};
    socklen_t size = sizeof peer;
    Descriptor connection{::accept(STDIN_FILENO, reinterpret_cast<sockaddr*>(&peer), &size)};
    const auto visitor = guard::address_of(reinterpret_cast<const sockaddr&>(peer));
    if (!connection || !visitor) {
      std::this_thread::sleep_for(kAcceptPause);  // Whatever ran out, trying again at once would spin.
      continue;
    }
    const auto link = admission->admit(*visitor, guard::Clock::now());
    const pid_t child = link ? ::fork() : -1;
    if (child < 0) {
      admission->refuse(std::move(connection), link ? "The server is busy." : link.error().message);
      continue;
    }
    if (child > 0) continue;

    admission.reset();  // It holds the descriptors of other visitors.
    detach();
    ::fcntl(connection.get(), F_SETFL, O_NONBLOCK);
    probe_when_silent(connection.get());
    return serve_session(settings, host.get(), ::dup(connection.get()), *visitor, *link);
  }
}

}  // namespace
}  // namespace kono::ssh

int main() {
  try {
    kono::ssh::serve(kono::ssh::Settings::from_environment());
    return EXIT_SUCCESS;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
