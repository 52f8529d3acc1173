// What /metrics reports, in Prometheus's text format.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "server/core/core.hpp"

namespace kono::app {

class Metrics final : private core::Feature {
 public:
  explicit Metrics(core::Core& core) : core_{core} { core.add(*this); }

  /// The move counts, and is timed, once it has been stored and the new state sent.
  void note_move() {
    moves_read_at_.push_back(core_.instant().steady);
    core_.on_failure([this] { moves_read_at_.pop_back(); });
  }

  [[nodiscard]] std::string report(std::size_t rooms_in_memory) const;

 private:
  static constexpr std::array kBucketSeconds{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 1.0};

  void tick_ended() override;

  core::Core& core_;
  std::vector<core::SteadyTime> moves_read_at_;
  std::array<std::uint64_t, kBucketSeconds.size() + 1> buckets_{};
  double total_seconds_ = 0;
};

}  // namespace kono::app
