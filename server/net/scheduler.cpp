#include "server/net/scheduler.hpp"

#include <ctime>

namespace kono::net {
namespace {

/// Not the time on the wall, or a client would pay for whatever else the machine is doing.
std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace

void Scheduler::end_tick() {
  const auto began = thread_cpu_time();
  core_.end_tick();
  charged_from_ += thread_cpu_time() - began;
}

void Scheduler::run_paced(const guard::Address& address, Job job) {
  if (!waiting_.contains(address) && is_ready(address)) return run_and_charge(address, job);
  const auto [entry, is_new] = waiting_.try_emplace(address, executor_);
  entry->second.jobs.push_back(std::move(job));
  if (is_new) serve_later(address, entry->second);
}

void Scheduler::run_and_charge(const guard::Address& address, const Job& job) {
  ticker_.join_tick();
  const guard::Work before = core_.work_so_far();
  charged_from_ = thread_cpu_time();
  job();
  const guard::Work after = core_.work_so_far();
  limiter_.charge(address, Clock::now(),
                  {.messages = after.messages - before.messages,
                   .bytes = after.bytes - before.bytes,
                   .writes = after.writes - before.writes,
                   .cpu_time = thread_cpu_time() - charged_from_});
}

void Scheduler::serve_later(const guard::Address& address, Queue& queue) {
  queue.timer.expires_at(limiter_.ready_at(address, Clock::now()));
  queue.timer.async_wait([this, address, &queue](ErrorCode cancelled) {
    if (cancelled) return;
    for (; !queue.jobs.empty() && is_ready(address); queue.jobs.pop_front())
      run_and_charge(address, queue.jobs.front());
    if (queue.jobs.empty()) {
      waiting_.erase(address);
    } else {
      serve_later(address, queue);
    }
  });
}

bool Scheduler::is_ready(const guard::Address& address) {
  const auto now = Clock::now();
  return limiter_.ready_at(address, now) <= now;
}

}  // namespace kono::net
