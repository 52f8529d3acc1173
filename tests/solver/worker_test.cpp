// How the worker shares its thread. The jobs move the clock themselves, so their order is exact.

#include "server/solver/worker.hpp"

#include <string>

#include <gtest/gtest.h>

#include "awaited.hpp"

namespace kono::solver {
namespace {

using Admission = Worker::Admission;

class Sharing : public ::testing::Test {
 protected:
  /// Holds the thread until `run`.
  Sharing() {
    Awaited<bool> busy;
    worker.post_urgent({}, [this, announce = busy.callback()] {
      announce(true);
      return released.get();
    });
    busy.get();
  }

  static Requester requester(char name) { return static_cast<Requester>(name); }

  /// Each step takes `milliseconds`, and adds `name` to the trace.
  Worker::Job job(char name, int milliseconds, int steps = 1) {
    return [=, this]() mutable {
      now += std::chrono::milliseconds{milliseconds};
      trace += name;
      if (trace.size() == steps_wanted) traced.callback()(trace);
      return --steps == 0;
    };
  }

  void post(char name, Worker::Job work) {
    EXPECT_EQ(worker.post(requester(name), std::move(work)), Admission::queued);
  }

  /// The names of the first so many steps.
  std::string run(std::size_t steps) {
    steps_wanted = steps;
    released.callback()(true);
    std::string names = traced.get();
    worker.stop();
    return names;
  }

  Worker::Clock::time_point now;
  std::string trace;
  std::size_t steps_wanted = 0;
  Awaited<bool> released;
  Awaited<std::string> traced;
  Worker worker{[this] { return now; }};
};

TEST_F(Sharing, GivesEachRequesterEqualTimeWhateverItsJobsCost) {
  for (int bot = 0; bot < 200; ++bot) worker.post_urgent(requester('a'), job('a', 3));
  post('b', job('b', 1, 9));
  EXPECT_EQ(run(12), "abbbabbbabbb");
}

TEST_F(Sharing, ANewcomerGoesNextButGetsNoCreditForTheTimeThatItWasAway) {
  post('a', job('a', 2, 3));
  post('a', [this, step = job('a', 2)] {
    post('b', job('b', 2, 3));
    return step();
  });
  post('a', job('a', 2, 3));
  EXPECT_EQ(run(10), "aaaabababa");
}

TEST_F(Sharing, PostingOneJobAtATimeEarnsNoMoreTime) {
  post('a', job('a', 3));
  post('b', job('b', 1));
  post('b', [this, step = job('b', 1)] {
    post('a', job('a', 3));
    return step();
  });
  post('b', job('b', 1, 2));
  EXPECT_EQ(run(6), "abbbab");
}

TEST_F(Sharing, ARequestersUrgentJobsGoFirstAndItsOthersOneAfterAnother) {
  post('a', job('1', 1, 2));
  post('a', job('2', 1, 2));
  worker.post_urgent(requester('a'), job('u', 1));
  EXPECT_EQ(run(5), "u1122");
}

TEST_F(Sharing, RefusesOrdinaryJobsBeyondEitherLimitUntilSomeHaveFinished) {
  const auto nothing = [] { return true; };
  for (std::size_t count = 0; count < Worker::kMaxJobs; ++count) {
    post(static_cast<char>('a' + (count / Worker::kMaxJobsEach)), nothing);
  }
  EXPECT_EQ(worker.post(requester('a'), nothing), Admission::requester_full);
  EXPECT_EQ(worker.post(requester('z'), nothing), Admission::unavailable);
  // This takes time and the others take none, so the next comes after them all.
  worker.post_urgent(requester('z'), job('u', 1));
  worker.post_urgent(requester('z'), [this] {
    post('a', job('a', 1));
    return true;
  });
  EXPECT_EQ(run(2), "ua");
}

}  // namespace
}  // namespace kono::solver
