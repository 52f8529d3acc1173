// The kinds of time that features are told about.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

namespace kono::core {

using Millis = std::chrono::milliseconds;

/// How long the server has been awake and able to write, over all its runs. Players are charged in this time only.
struct UptimeClock {
  using duration = Millis;
};
using Uptime = std::chrono::time_point<UptimeClock>;

/// For dates, and for deadlines that run on while the server is down.
using WallTime = std::chrono::sys_time<Millis>;

/// For limits on rate, and for waking the server.
using SteadyTime = std::chrono::steady_clock::time_point;

/// A reading of the host's clocks.
struct Instant {
  SteadyTime steady;
  WallTime wall;

  [[nodiscard]] static Instant now() {
    return {std::chrono::steady_clock::now(), std::chrono::floor<Millis>(std::chrono::system_clock::now())};
  }
};

/// The earlier of two deadlines, either of which may be absent.
[[nodiscard]] constexpr std::optional<Uptime> earlier(std::optional<Uptime> a, std::optional<Uptime> b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

}  // namespace kono::core
