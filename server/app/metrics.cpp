#include "server/app/metrics.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

namespace kono::app {

void Metrics::tick_ended() {
  if (moves_read_at_.empty()) return;
  const auto now = std::chrono::steady_clock::now();
  for (const core::SteadyTime read_at : moves_read_at_) {
    const double seconds = std::chrono::duration<double>{now - read_at}.count();
    ++buckets_[std::ranges::lower_bound(kBucketSeconds, seconds) - kBucketSeconds.begin()];
    total_seconds_ += seconds;
  }
  moves_read_at_.clear();
}

std::string Metrics::report(std::size_t rooms_in_memory) const {
  std::string text;
  const auto describe = [&](std::string_view name, std::string_view type, std::string_view help) {
    text += fmt::format("# HELP kono_{0} {2}\n# TYPE kono_{0} {1}\n", name, type, help);
  };
  const auto single = [&](std::string_view name, std::string_view type, std::string_view help, std::uint64_t value) {
    describe(name, type, help);
    text += fmt::format("kono_{} {}\n", name, value);
  };
  const std::uint64_t moves = std::reduce(buckets_.begin(), buckets_.end());
  single("connections", "gauge", "Open WebSockets.", core_.sessions());
  single("rooms", "gauge", "Rooms in memory.", rooms_in_memory);
  single("moves_total", "counter", "Moves that players sent and the server stored.", moves);

  describe("errors_total", "counter", "Refusals sent over WebSockets.");
  for (std::size_t code = 0; code < core_.errors_sent().size(); ++code) {
    text += fmt::format("kono_errors_total{{code=\"{}\"}} {}\n", kNames<proto::Code>[code], core_.errors_sent()[code]);
  }

  describe("move_latency_seconds", "histogram", "From reading a move to having stored it and sent the new state.");
  std::uint64_t below = 0;
  for (std::size_t index = 0; index < kBucketSeconds.size(); ++index) {
    below += buckets_[index];
    text += fmt::format("kono_move_latency_seconds_bucket{{le=\"{}\"}} {}\n", kBucketSeconds[index], below);
  }
  text += fmt::format("kono_move_latency_seconds_bucket{{le=\"+Inf\"}} {}\n", moves);
  text += fmt::format("kono_move_latency_seconds_sum {}\nkono_move_latency_seconds_count {}\n", total_seconds_, moves);
  return text;
}

}  // namespace kono::app
