// A limit on how often something may happen, with room for a burst.
#pragma once

#include <algorithm>
#include <chrono>

namespace kono::guard {

using Clock = std::chrono::steady_clock;

/// One every `interval` in the long run, and `burst` at once. The default is no limit.
struct Rate {
  Clock::duration interval{};
  long burst = 1;
};

/// A token bucket in one number: the time at which it will be full again.
class TokenBucket {
 public:
  [[nodiscard]] bool has_room(const Rate& rate, Clock::time_point now) const { return has_room_at(rate) <= now; }
  [[nodiscard]] Clock::time_point has_room_at(const Rate& rate) const {
    return full_at_ - rate.interval * (rate.burst - 1);
  }
  /// It may spend more than there is room for, and is then in debt for longer.
  void spend(const Rate& rate, Clock::time_point now, long cost = 1) {
    full_at_ = std::max(full_at_, now) + rate.interval * cost;
  }
  /// Spends if there is room.
  [[nodiscard]] bool take(const Rate& rate, Clock::time_point now, long cost = 1) {
    if (!has_room(rate, now)) return false;
    spend(rate, now, cost);
    return true;
  }
  [[nodiscard]] bool is_full(Clock::time_point now) const { return full_at_ <= now; }

 private:
  Clock::time_point full_at_;
};

}  // namespace kono::guard
