// The server's tables: opens each on first need, and has it solved if it is missing or cannot be trusted.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/table/table.hpp"
#include "server/solver/analyst.hpp"
#include "server/solver/process.hpp"

namespace kono::solver {

/// Any thread may use it.
class TableLoader {
 public:
  using File = std::shared_ptr<const engine::TableFile>;

  explicit TableLoader(Analyst::Settings settings) : settings_{std::move(settings)} {}
  ~TableLoader() { close(); }

  /// The table, or else `solving` or `no_solver`.
  [[nodiscard]] Expected<File, proto::Error> get(Variant variant);

  /// Calls `then` once the variant is not being solved, which may be now. `then` must not use the loader.
  void after_solving(Variant variant, std::function<void()> then);

  /// Gives up a table that turned out to be damaged, starts to solve it again, and says why there is none now.
  [[nodiscard]] proto::Error discard(Variant variant, const std::string& cause);

  /// Kills the solving child, and starts no other.
  void close();

 private:
  using Clock = std::chrono::steady_clock;

  struct Slot {
    File file;
    bool solving = false;
    Clock::time_point retry_at = Clock::time_point::min();  ///< In the future after a failure.
    std::vector<std::function<void()>> waiting;
    std::thread supervisor;
  };

  Slot& slot_of(Variant variant) { return slots_[static_cast<std::size_t>(variant)]; }
  // These three need the mutex held.
  void open_or_solve(Variant variant);
  void start_solving(Variant variant);
  void finish_solving(Variant variant, const Expected<File>& outcome);

  void supervise(Variant variant);

  const Analyst::Settings settings_;
  ProcessRunner runner_;
  std::mutex mutex_;
  std::array<Slot, kNames<Variant>.size()> slots_;
  bool closed_ = false;
};

}  // namespace kono::solver
