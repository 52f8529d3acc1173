// Timers that run on uptime. However many there are, the event loop sees one next deadline.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "server/core/time.hpp"

namespace kono::core {

class Timer;

/// Timers that are due at the same time fire in the order in which they were set.
using TimerQueue = std::multimap<Uptime, Timer*>;

/// Calls back once for each time that it is set to, inside a tick. Destroying it cancels it.
class Timer {
 public:
  Timer(TimerQueue& queue, std::function<void()> callback) : queue_{queue}, callback_{std::move(callback)} {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { set(std::nullopt); }

  [[nodiscard]] std::optional<Uptime> due() const { return entry_ ? std::optional{(*entry_)->first} : std::nullopt; }

  /// Replaces any earlier setting. `std::nullopt` cancels it.
  void set(std::optional<Uptime> time) {
    if (time == due()) return;
    if (entry_) queue_.erase(*entry_);
    entry_ = time ? std::optional{queue_.emplace(*time, this)} : std::nullopt;
  }

  void fire() {
    set(std::nullopt);
    callback_();
  }

 private:
  TimerQueue& queue_;
  std::function<void()> callback_;
  std::optional<TimerQueue::iterator> entry_;
};

}  // namespace kono::core
