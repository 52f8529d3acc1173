// What /metrics reports, in Prometheus's text format.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

#include "server/rooms/hall.hpp"

namespace kono::http {

class Metrics {
 public:
  /// `latency` runs from reading a move to having stored it and sent the new state.
  void count_move(std::chrono::nanoseconds latency);

  [[nodiscard]] std::string report(const rooms::Hall& hall, int connections) const;

 private:
  static constexpr std::array kBucketSeconds{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 1.0};

  std::array<std::uint64_t, kBucketSeconds.size() + 1> buckets_{};
  double total_seconds_ = 0;
};

}  // namespace kono::http
