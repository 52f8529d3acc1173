// Timers that run on uptime. However many there are, the event loop sees one next deadline.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "server/core/time.hpp"
#include "server/guard/address.hpp"

namespace kono::core {

class Timer;

struct TimerQueue {
  using Entries = std::multimap<Uptime, Timer*>;

  Entries entries;  ///< Timers that are due at the same time fire in the order in which they were set.
  Uptime now;
  std::optional<guard::Address> payer;  ///< Whom the present work is charged to.
};

/// Calls back once for each time that it is set to, inside a tick. Destroying it cancels it.
class Timer {
 public:
  Timer(TimerQueue& queue, std::function<void()> callback) : queue_{queue}, callback_{std::move(callback)} {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { set(std::nullopt); }

  [[nodiscard]] std::optional<Uptime> due() const { return entry_ ? std::optional{(*entry_)->first} : std::nullopt; }
  /// Work that a request puts off for a moment is still that request's, and its address pays for it.
  [[nodiscard]] const std::optional<guard::Address>& payer() const { return payer_; }

  /// Replaces any earlier setting. `std::nullopt` cancels it.
  void set(std::optional<Uptime> time) {
    constexpr Millis kMoment{2000};
    if (time == due()) return;
    if (entry_) queue_.entries.erase(*entry_);
    entry_ = time ? std::optional{queue_.entries.emplace(*time, this)} : std::nullopt;
    payer_ = time && *time <= queue_.now + kMoment ? queue_.payer : std::nullopt;
  }

  /// Sets it, unless it is due before then anyway.
  void set_by(Uptime time) { set(earlier(due(), time)); }

  void fire() {
    set(std::nullopt);
    callback_();
  }

 private:
  TimerQueue& queue_;
  std::function<void()> callback_;
  std::optional<TimerQueue::Entries::iterator> entry_;
  std::optional<guard::Address> payer_;
};

/// Long work is done in steps of a few milliseconds with this pause between them, so that games get most of the time.
inline constexpr Millis kPauseBetweenSteps{20};

}  // namespace kono::core
