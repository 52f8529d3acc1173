// One low-priority thread, started on first need, with a queue for bots and a bounded one for analysis.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace kono::solver {

class Worker {
 public:
  using Job = std::function<void()>;

  /// The most ordinary jobs that may wait. Urgent ones are bounded by the number of rooms.
  static constexpr std::size_t kMaxWaiting = 256;

  ~Worker() { stop(); }

  /// Goes ahead of every ordinary job.
  void post_urgent(Job job);
  /// False, with the job dropped, if there is no room for it.
  [[nodiscard]] bool try_post(Job job);

  /// Lets the running job finish, which takes milliseconds. No other will run.
  void stop();

 private:
  /// Needs the mutex held. False if the thread is not running and cannot be started.
  bool wake();
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> urgent_;
  std::deque<Job> ordinary_;
  bool stopped_ = false;
  std::thread thread_;
};

}  // namespace kono::solver
