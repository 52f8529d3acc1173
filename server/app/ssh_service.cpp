#include "server/app/ssh_service.hpp"

#include <stdexcept>
#include <utility>

#include "common/folders.hpp"
#include "server/net/listening_socket.hpp"

namespace kono::app {
namespace {

/// Beside the server, as in a build folder, or where `cmake --install` puts a program that people do not run.
std::string own_program(std::string_view name, std::string_view advice) {
  const std::filesystem::path folder = own_executable().parent_path();
  for (const auto& file : {folder / name, folder.parent_path() / "libexec/kono" / name}) {
    if (::access(file.c_str(), X_OK) == 0) return file.string();
  }
  throw std::runtime_error{fmt::format("--ssh-port needs {}, which is not in {}. {}", name, folder.string(), advice)};
}

/// server/ssh/settings.cpp reads these.
process::Program ssh_program(const Command& command, const guard::Url& server, const SshService::Secrets& secrets) {
  const guard::Limits& limits = command.server.limits;
  process::Program program{
      .command = {own_program("kono-ssh", "It is built only where libssh is installed (libssh-dev on Debian).")},
      .environment = {"KONO_SSH_CONSOLE=" + own_program("kono", "Build or install the console too."),
                      "KONO_SSH_HOST_KEY=" + (command.storage.folder / "ssh_host_key").string(),
                      "KONO_SSH_SERVER=" + server.text(), "KONO_SSH_PLAYER_SECRET=" + secrets.players,
                      "KONO_SSH_ADDRESS_SECRET=" + secrets.addresses,
                      fmt::format("KONO_SSH_ADDRESS_LIMIT={}", limits.per_address),
                      fmt::format("KONO_SSH_RATE_LIMIT={}", limits.messages_per_second)}};
  for (std::string& variable : process::inheritable_environment()) program.environment.push_back(std::move(variable));
  return program;
}

}  // namespace

SshService::SshService(const Command& command, const guard::Url& server, const Secrets& secrets) {
  const ServerSettings& settings = command.server;
  process::Program program = ssh_program(command, server, secrets);
  // The socket is the server's, so that the port stays the same and visitors wait while kono-ssh is restarted.
  net::ListeningSocket listening = net::listen_on(settings.bind, *settings.ssh_port, "--ssh-port");
  info_.port = listening.port;
  std::future<void> started = first_start_->get_future();
  supervisor_.emplace(
      std::move(program), std::move(listening.socket),
      process::Supervisor::Events{std::bind_front(&SshService::hear, this), std::bind_front(&SshService::ended, this)});
  started.get();
  if (settings.public_url && settings.bind && settings.bind->is_loopback()) {
    log::warn("With this --bind, ssh answers only this machine. Friends need its port forwarded, or no --bind.");
  }
}

proto::SshInfo SshService::info() const {
  const std::scoped_lock lock{mutex_};
  return info_;
}

void SshService::hear(std::string_view line) {
  if (!line.starts_with("SHA256:")) return log::warn("kono-ssh: {}", line);
  const std::scoped_lock lock{mutex_};
  info_.fingerprint = line;
  if (auto first = std::exchange(first_start_, std::nullopt)) first->set_value();
}

void SshService::ended(const std::string& how, std::chrono::seconds pause) {
  if (auto first = std::exchange(first_start_, std::nullopt)) {
    return first->set_exception(std::make_exception_ptr(std::runtime_error{"Cannot start kono-ssh: " + how}));
  }
  log::warn("kono-ssh has stopped: {}. Games go on. Starting it again in {} s.", how, pause.count());
}

}  // namespace kono::app
