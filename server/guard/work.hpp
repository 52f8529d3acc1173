// The cost of a request, as it is charged to the address that sent it.
#pragma once

#include <chrono>
#include <cstddef>

namespace kono::guard {

struct Work {
  // These are done at the end of the tick, together with other people's, so they are counted and not timed.
  std::size_t messages = 0;
  std::size_t bytes = 0;
  std::size_t writes = 0;

  std::chrono::nanoseconds cpu_time{};
};

}  // namespace kono::guard
