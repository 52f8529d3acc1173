#include "engine/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kono::engine {

int hardware_threads() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

void for_each_piece(int pieces, int threads, const std::function<void(int, int)>& work) {
  std::atomic<int> left{pieces};
  const auto drain = [&](int worker) {
    try {
      for (int piece = --left; piece >= 0; piece = --left) work(piece, worker);
    } catch (...) {
      left = 0;
      throw;
    }
  };
  // The futures wait for their threads when destroyed, so nothing outlives an exception.
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < std::min(threads, pieces); ++worker) {
    others.push_back(std::async(std::launch::async, drain, worker));
  }
  drain(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace kono::engine
