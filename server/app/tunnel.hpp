// A quick tunnel of Cloudflare's, which gives this server a public address for as long as it stays connected.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "server/guard/origin.hpp"
#include "server/process/supervisor.hpp"

namespace kono::app {

class Tunnel {
 public:
  /// Called on another thread with each new address once it works, and with nothing when it has stopped working.
  using Changed = std::function<void(const std::optional<guard::Url>&)>;

  /// Without cloudflared it throws std::runtime_error, saying how to install it.
  Tunnel(const guard::Url& server, Changed changed);
  ~Tunnel();

 private:
  using Clock = std::chrono::steady_clock;

  /// What is known of one run of cloudflared.
  struct Run {
    std::optional<guard::Url> address;
    std::optional<std::uint16_t> metrics_port;
    std::optional<Clock::time_point> registered;
    std::optional<Clock::time_point> last_connected;  ///< Until it connects, the time of its first line.
    std::chrono::seconds shown_wait{};                ///< What the host was last told is left of the wait.
    bool announced = false;
  };

  void hear(std::string_view line);
  void ended(const std::string& how, std::chrono::seconds pause);
  void watch();
  void announce_when_due(Clock::time_point now);

  Changed changed_;
  std::chrono::seconds wait_for_name_;
  std::chrono::seconds patience_;

  std::mutex mutex_;  ///< Guards the next two.
  Run run_;
  bool stopping_ = false;
  std::condition_variable stopped_;

  process::Supervisor supervisor_;
  std::thread watcher_{&Tunnel::watch, this};
};

}  // namespace kono::app
