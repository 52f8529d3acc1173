// One low-priority thread, started on first need, whose time is shared equally among those who have work waiting.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "server/solver/requester.hpp"

namespace kono::solver {

/// This is start-time fair queueing. Each requester has a virtual time, which grows by as long as its jobs run, and the
/// one with the least goes next. A newcomer starts at the least, so it waits only for the step that is running and for
/// other newcomers.
class Worker {
 public:
  using Clock = std::chrono::steady_clock;
  /// Each call does one short step, and returns true if that was the last. Other jobs may run between two steps.
  using Job = std::function<bool()>;

  enum class Admission : std::uint8_t { queued, requester_full, unavailable };

  /// The most unfinished ordinary jobs of one requester, and of all together.
  static constexpr std::size_t kMaxJobsEach = 128;
  static constexpr std::size_t kMaxJobs = 1024;

  explicit Worker(std::function<Clock::time_point()> now = Clock::now) : now_{std::move(now)} {}
  ~Worker() { stop(); }

  /// A requester's ordinary jobs run in the order of posting, so only one of them at a time holds a partial result.
  /// A job counts as `weight` of them against the limits.
  [[nodiscard]] Admission post(Requester requester, Job job, std::size_t weight = 1);
  /// Goes ahead of the same requester's ordinary jobs. It is never refused, so the caller must bound their number.
  void post_urgent(Requester requester, Job job);

  /// Waits for the step that is running. No other will run.
  void stop();

 private:
  struct Posted {
    Job job;
    std::size_t weight = 0;  ///< An urgent job weighs nothing.
  };

  /// Lists, because a job runs in place while others are posted.
  struct Queue {
    std::list<Posted> urgent;
    std::list<Posted> ordinary;
    std::size_t weight = 0;
  };

  // These two need the mutex held.
  Queue& queue_of(Requester requester);
  /// False if the thread is not running and cannot be started.
  bool wake();

  void run();

  const std::function<Clock::time_point()> now_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Requester, Queue> queues_;
  /// By virtual time, every requester in `queues_` but the one whose step is running.
  std::multimap<Clock::duration, Requester> order_;
  Clock::duration least_time_{};  ///< The virtual time of the requester that was chosen last.
  std::size_t weight_ = 0;        ///< That of all queues together.
  bool stopped_ = false;
  std::thread thread_;
};

}  // namespace kono::solver
