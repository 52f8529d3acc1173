#include "server/ssh/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>

#include "common/number.hpp"

namespace kono::ssh {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMaxSessions = 256;
constexpr std::size_t kMaxSessionsPerAddress = 128;
constexpr guard::Rate kHandshakes{500ms, kMaxSessionsPerAddress};
constexpr guard::Rate kBytes{100us, 256'000};
constexpr unsigned kHandshakeSeconds = 60;
constexpr unsigned kIdleSeconds = 3600;

std::string text_of(const char* variable) {
  if (const char* value = std::getenv(variable)) return value;
  throw std::runtime_error{"This program is started by kono-server --ssh-port, not by hand."};
}

unsigned number_of(const char* variable) {
  if (const auto number = parse_integer<unsigned>(text_of(variable))) return *number;
  throw std::runtime_error{fmt::format("{} must be a whole number.", variable)};
}

std::chrono::seconds seconds_of(const char* variable, unsigned usual) {
  return std::chrono::seconds{std::getenv(variable) == nullptr ? usual : std::max(1U, number_of(variable))};
}

}  // namespace

Settings Settings::from_environment() {
  const std::size_t per_address = number_of("KONO_SSH_ADDRESS_LIMIT");
  const bool limits_rates = number_of("KONO_SSH_RATE_LIMIT") > 0;
  return {.console = text_of("KONO_SSH_CONSOLE"),
          .host_key = text_of("KONO_SSH_HOST_KEY"),
          .server = text_of("KONO_SSH_SERVER"),
          .player_secret = text_of("KONO_SSH_PLAYER_SECRET"),
          .address_secret = text_of("KONO_SSH_ADDRESS_SECRET"),
          .sessions = kMaxSessions,
          .sessions_per_address = per_address == 0 ? kMaxSessions : std::min(per_address, kMaxSessionsPerAddress),
          .handshakes = limits_rates && per_address > 0 ? kHandshakes : guard::Rate{},
          .bytes = limits_rates ? kBytes : guard::Rate{},
          .handshake_time = seconds_of("KONO_SSH_HANDSHAKE_SECONDS", kHandshakeSeconds),
          .idle_time = seconds_of("KONO_SSH_IDLE_SECONDS", kIdleSeconds)};
}

}  // namespace kono::ssh
