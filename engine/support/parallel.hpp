// Shares numbered tasks among threads.
#pragma once

#include <functional>

namespace kono::engine {

/// The number of threads that the machine runs at once; at least 1.
[[nodiscard]] int hardware_threads();

/// Calls `work(task, worker)` once for each task from `tasks - 1` down to 0, and returns when all are done. `worker`
/// is below `threads`, and no two calls with the same one overlap. The first exception stops the rest and is rethrown.
void parallel_for(int tasks, int threads, const std::function<void(int task, int worker)>& work);

}  // namespace kono::engine
