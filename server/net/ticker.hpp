// Drives the core from the event loop: it gives it the time, ends its ticks, and wakes it for its timers.
#pragma once

#include "server/core/core.hpp"
#include "server/net/asio.hpp"

namespace kono::net {

class Ticker {
 public:
  Ticker(asio::io_context& loop, core::Core& core) : loop_{loop}, core_{core}, timer_{loop.get_executor()} {}

  /// Begins a tick, or joins the present one. It ends after every handler that is ready now, so the busier the
  /// server, the more each commit holds.
  void join_tick() {
    // Enough to share out the cost of a commit, and few enough that their sockets are still in the cache when answered.
    constexpr std::size_t kRequestsPerTick = 64;
    if (core_.requests_in_tick() >= kRequestsPerTick) core_.end_tick();
    core_.advance(core::Instant::now());
    if (!std::exchange(in_tick_, true)) asio::post(loop_.get_executor(), [this] { end_tick(); });
  }

 private:
  void end_tick() {
    in_tick_ = false;
    core_.end_tick();
    if (!core_.stopped()) {
      set_timer();
    } else if (core_.sessions() == 0) {
      loop_.stop();
    }
  }

  /// Setting a timer is a system call, so one that is set too early is left to go off.
  void set_timer() {
    const Clock::time_point deadline = core_.deadline();
    if (timer_is_set_ && timer_.expiry() <= deadline) return;
    timer_is_set_ = true;
    timer_.expires_at(deadline);
    timer_.async_wait([this](ErrorCode cancelled) {
      if (cancelled) return;
      timer_is_set_ = false;
      join_tick();
    });
  }

  asio::io_context& loop_;
  core::Core& core_;
  Timer timer_;
  bool timer_is_set_ = false;
  bool in_tick_ = false;
};

}  // namespace kono::net
