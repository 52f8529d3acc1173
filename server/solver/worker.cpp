#include "server/solver/worker.hpp"

#include <unistd.h>

#include <system_error>
#include <utility>

namespace kono::solver {
namespace {

void lower_thread_priority() {
  // Only on Linux does niceness belong to a thread. Any nicer, and a bot on a busy machine would keep its player
  // waiting.
#ifdef __linux__
  constexpr int kNicerBy = 5;
  [[maybe_unused]] const int niceness = ::nice(kNicerBy);
#endif
}

}  // namespace

Worker::Admission Worker::post(Requester requester, Job job, std::size_t weight) {
  const std::scoped_lock lock{mutex_};
  if (const auto found = queues_.find(requester);
      found != queues_.end() && found->second.weight + weight > kMaxJobsEach) {
    return Admission::requester_full;
  }
  if (weight_ + weight > kMaxJobs || !wake()) return Admission::unavailable;
  Queue& queue = queue_of(requester);
  queue.ordinary.push_back({std::move(job), weight});
  queue.weight += weight;
  weight_ += weight;
  return Admission::queued;
}

void Worker::post_urgent(Requester requester, Job job) {
  const std::scoped_lock lock{mutex_};
  queue_of(requester).urgent.push_back({std::move(job)});
  // If no thread can be had now, the job waits for the next post to try again.
  wake();
}

void Worker::stop() {
  {
    const std::scoped_lock lock{mutex_};
    stopped_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

Worker::Queue& Worker::queue_of(Requester requester) {
  const auto [entry, is_new] = queues_.try_emplace(requester);
  if (is_new) order_.emplace(least_time_, requester);
  return entry->second;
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
  lower_thread_priority();
  std::unique_lock lock{mutex_};
  for (;;) {
    changed_.wait(lock, [this] { return stopped_ || !order_.empty(); });
    if (stopped_) return;
    auto next = order_.extract(order_.begin());
    least_time_ = next.key();
    Queue& queue = queues_.at(next.mapped());
    std::list<Posted>& jobs = queue.urgent.empty() ? queue.ordinary : queue.urgent;
    // An idle requester is forgotten only now that the others have had as much time. Any sooner, and one that posts a
    // job at a time would always be a newcomer.
    if (jobs.empty()) {
      queues_.erase(next.mapped());
      continue;
    }

    auto& [job, weight] = jobs.front();
    lock.unlock();
    const Clock::time_point start = now_();
    const bool finished = job();
    if (finished) job = nullptr;  // What it captured is destroyed without the mutex held.
    next.key() += now_() - start;
    lock.lock();

    order_.insert(std::move(next));
    if (!finished) continue;
    queue.weight -= weight;
    weight_ -= weight;
    jobs.pop_front();
  }
}

}  // namespace kono::solver
