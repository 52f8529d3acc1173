// Shares the network thread fairly between addresses.
//
// Everything that a connection does for its client is a job, and the job's cost is charged to the client's address.
// The jobs of an address in debt wait, in order. A connection reads nothing while its job waits, so the queues hold
// at most one job for each connection, and whoever floods is slowed by TCP itself.
#pragma once

#include <concepts>
#include <deque>
#include <functional>
#include <map>

#include "server/guard/limiter.hpp"
#include "server/net/ticker.hpp"

namespace kono::net {

class Scheduler {
 public:
  using Job = std::function<void()>;

  Scheduler(const Executor& executor, Ticker& ticker, core::Core& core, guard::Limiter& limiter)
      : executor_{executor}, ticker_{ticker}, core_{core}, limiter_{limiter} {}

  /// Runs the job inside a tick, now or later. A job must not call this itself.
  template <std::invocable Callable>
  void run(const guard::Address& client, Callable job) {
    if (limiter_.paces(client)) return run_paced(client.limit_key(), std::move(job));
    ticker_.join_tick();
    job();
  }

 private:
  struct Queue {
    explicit Queue(const Executor& executor) : timer{executor} {}
    Timer timer;
    std::deque<Job> jobs;
  };

  void run_paced(const guard::Address& address, Job job);
  void run_and_charge(const guard::Address& address, const Job& job);
  void serve_later(const guard::Address& address, Queue& queue);
  [[nodiscard]] bool is_ready(const guard::Address& address);

  Executor executor_;
  Ticker& ticker_;
  core::Core& core_;
  guard::Limiter& limiter_;
  std::map<guard::Address, Queue> waiting_;
};

}  // namespace kono::net
