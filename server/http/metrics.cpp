#include "server/http/metrics.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace kono::http {

void Metrics::count_move(std::chrono::nanoseconds latency) {
  const double seconds = std::chrono::duration<double>{latency}.count();
  ++buckets_[std::ranges::lower_bound(kBucketSeconds, seconds) - kBucketSeconds.begin()];
  total_seconds_ += seconds;
}

std::string Metrics::report(const rooms::Hall& hall, int connections) const {
  std::string text;
  const auto describe = [&](std::string_view name, std::string_view type, std::string_view help) {
    text += fmt::format("# HELP kono_{0} {2}\n# TYPE kono_{0} {1}\n", name, type, help);
  };
  const auto single = [&](std::string_view name, std::string_view type, std::string_view help, std::uint64_t value) {
    describe(name, type, help);
    text += fmt::format("kono_{} {}\n", name, value);
  };
  const std::uint64_t moves = std::reduce(buckets_.begin(), buckets_.end());
  single("connections", "gauge", "Open WebSockets.", connections);
  single("rooms", "gauge", "Rooms in memory.", hall.rooms_in_memory());
  single("moves_total", "counter", "Moves that players sent and the server stored.", moves);

  describe("errors_total", "counter", "Refusals sent over WebSockets.");
  for (std::size_t code = 0; code < hall.errors_sent().size(); ++code) {
    text += fmt::format("kono_errors_total{{code=\"{}\"}} {}\n", Names<proto::Code>::kWords[code],
                        hall.errors_sent()[code]);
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

}  // namespace kono::http
