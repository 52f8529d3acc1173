#include "engine/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace kono::engine {

int hardware_threads() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

void parallel_for(int tasks, int threads, const std::function<void(int, int)>& work) {
  std::atomic<int> left{tasks};
  const auto run_tasks = [&](int worker) {
    try {
      for (int task = --left; task >= 0; task = --left) work(task, worker);
    } catch (...) {
      left = 0;
      throw;
    }
  };
  // The futures wait for their threads when destroyed, so nothing outlives an exception.
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < std::min(threads, tasks); ++worker) {
    others.push_back(std::async(std::launch::async, run_tasks, worker));
  }
  run_tasks(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace kono::engine
