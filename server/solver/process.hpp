// Runs child processes one at a time, in a way that another thread can cut short.
#pragma once

#include <sys/types.h>

#include <mutex>
#include <string>
#include <vector>

#include "common/expected.hpp"

namespace kono::solver {

class ProcessRunner {
 public:
  /// Waits for any earlier command to end, then runs this one to its end. If that fails, the fault is what it printed,
  /// or else how it ended. It inherits standard input and error, and no other descriptor.
  [[nodiscard]] Expected<void> run(std::vector<std::string> command);

  /// Kills the running command, and fails all later ones.
  void stop();

 private:
  /// Reaps the child, and says how it ended.
  Expected<void> wait_for(pid_t child);

  std::mutex run_mutex_;  ///< Held while a command runs.
  std::mutex mutex_;      ///< Guards the rest.
  pid_t running_ = 0;
  bool stopped_ = false;
};

}  // namespace kono::solver
