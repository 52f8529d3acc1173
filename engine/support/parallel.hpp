// Shares numbered pieces of work among threads.
#pragma once

#include <functional>

namespace kono::engine {

/// The number of threads that the machine runs at once; at least 1.
[[nodiscard]] int hardware_threads();

/// Calls `work(piece, worker)` once for each piece from `pieces - 1` down to 0, and returns when all are done. `worker`
/// is below `threads`, and no two calls with the same one overlap. The first exception stops the rest and is rethrown.
void for_each_piece(int pieces, int threads, const std::function<void(int piece, int worker)>& work);

}  // namespace kono::engine
