#include "server/solver/worker.hpp"

#include <unistd.h>

#include <system_error>
#include <utility>

namespace kono::solver {
namespace {

void lower_priority() {
  // Only on Linux does niceness belong to a thread. Any nicer, and a bot on a busy machine would keep its player
  // waiting.
#ifdef __linux__
  constexpr int kNicerBy = 5;
  [[maybe_unused]] const int niceness = ::nice(kNicerBy);
#endif
}

}  // namespace

void Worker::post_urgent(Job job) {
  const std::scoped_lock lock{mutex_};
  urgent_.push_back(std::move(job));
  // If no thread can be had now, the job waits for the next post to try again.
  wake();
}

bool Worker::try_post(Job job) {
  const std::scoped_lock lock{mutex_};
  if (ordinary_.size() >= kMaxWaiting || !wake()) return false;
  ordinary_.push_back(std::move(job));
  return true;
}

void Worker::stop() {
  {
    const std::scoped_lock lock{mutex_};
    stopped_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

bool Worker::wake() try {
  if (stopped_) return false;
  if (!thread_.joinable()) thread_ = std::thread{&Worker::run, this};
  changed_.notify_one();
  return true;
} catch (const std::system_error&) {
  return false;
}

void Worker::run() {
  lower_priority();
  for (;;) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return stopped_ || !urgent_.empty() || !ordinary_.empty(); });
    if (stopped_) return;
    std::deque<Job>& queue = urgent_.empty() ? ordinary_ : urgent_;
    const Job job = std::move(queue.front());
    queue.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace kono::solver
