#include "server/net/scheduler.hpp"

namespace kono::net {
void Scheduler::run_paced(const guard::Address& address, Job job) {
  if (!waiting_.contains(address) && is_ready(address)) return run_and_charge(address, job);
  const auto [entry, is_new] = waiting_.try_emplace(address, executor_);
  entry->second.jobs.push_back(std::move(job));
  if (is_new) serve_later(address, entry->second);
}

void Scheduler::run_and_charge(const guard::Address& address, const Job& job) {
  ticker_.join_tick();
  core_.charge_to(address, job);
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
