#include "engine/table/verify.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "common/notation.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/random.hpp"

namespace kono::engine {
namespace {

/// What one thread reads from and has found. Aligned so that threads share no cache line.
struct alignas(128) Checker {
  Table table;
  Census census;
  Expected<void> result;
};

/// Calls `check(checker, task)` for every task, until one of them leaves a fault as its result.
template <class Check>
Expected<Census> check_tasks(const std::shared_ptr<const TableFile>& file, int tasks, int threads, Check check) {
  std::vector<Checker> checkers;
  checkers.reserve(threads);
  for (int worker = 0; worker < threads; ++worker) checkers.push_back({Table{file}});
  std::atomic<bool> failed{false};
  parallel_for(tasks, threads, [&](int task, int worker) {
    if (failed) return;
    check(checkers[worker], task);
    if (!checkers[worker].result) failed = true;
  });

  Census total;
  for (const Checker& checker : checkers) {
    if (!checker.result) return Unexpected<Fault>{checker.result.error()};
    total.over += checker.census.over;
    total.wins += checker.census.wins;
    total.losses += checker.census.losses;
    total.draws += checker.census.draws;
    total.longest = std::max(total.longest, checker.census.longest);
  }
  return total;
}

void count(Census& census, Value value) {
  census.longest = std::max(census.longest, value.plies);
  if (value.outcome == Outcome::draw) {
    ++census.draws;
  } else if (value.plies == 0) {
    ++census.over;
  } else {
    ++(value.outcome == Outcome::win ? census.wins : census.losses);
  }
}

/// Every layout, mirror images too, so that the symmetry is checked and not assumed.
std::vector<Layout> with_images(const Layouts& layouts) {
  std::vector<Layout> all;
  for (int number = 0; number < layouts.size(); ++number) {
    all.push_back(layouts[number]);
    if (layouts.images(number) == 2) all.push_back(mirrored(layouts[number]));
  }
  return all;
}

}  // namespace

Expected<void> verify_position(Table& table, const Position& position) {
  const MoveList moves = legal_moves(position, table.variant());
  if (moves.empty()) return {};
  Value best = Value::loss(0);
  for (const Move move : moves) best = std::max(best, table.value(position.after(move)).for_mover());
  const Value stored = table.value(position);
  if (stored == best) return {};
  return fault(fmt::format("the table says {} for {}, but its moves say {}", to_string(stored), to_string(position),
                           to_string(best)));
}

Expected<void> verify_sample(const std::shared_ptr<const TableFile>& file, int count, std::uint64_t seed, int threads) {
  // Positions that share an even layout share their blocks, which are slow to expand.
  constexpr int kPerLayout = 250;
  const std::vector<Layout> evens = with_images(Layouts::even());
  const std::vector<Layout> odds = with_images(Layouts::odd());
  const std::uint64_t base = Random{seed}.next_seed();
  const auto check = [&](Checker& checker, int task) {
    Random random{base + task};
    const Layout& even = evens[random.below(static_cast<int>(evens.size()))];
    for (int left = std::min(kPerLayout, count - (task * kPerLayout)); left > 0 && checker.result; --left) {
      const Layout& odd = odds[random.below(static_cast<int>(odds.size()))];
      checker.result = verify_position(checker.table, combine(even, odd, kSides[left % 2]));
    }
  };
  return check_tasks(file, (count / kPerLayout) + 1, threads, check).map([](const Census&) {});
}

Expected<std::uint64_t> verify_all(const std::shared_ptr<const TableFile>& file, int threads,
                                   const std::function<void(int)>& on_progress) {
  const std::vector<Layout> evens = with_images(Layouts::even());
  const std::vector<Layout> odds = with_images(Layouts::odd());
  const int tasks = static_cast<int>(evens.size());
  std::atomic<int> finished{0};
  const auto census = check_tasks(file, tasks, threads, [&](Checker& checker, int task) {
    for (const Layout& odd : odds) {
      const Position position = combine(evens[task], odd, Side::black);
      checker.result = verify_position(checker.table, position);
      if (!checker.result) return;
      count(checker.census, checker.table.value(position));
    }
    const int done = ++finished;
    if (100 * done / tasks != 100 * (done - 1) / tasks) on_progress(100 * done / tasks);
  });
  if (!census) return Unexpected<Fault>{census.error()};
  if (*census != file->header.census) return fault("the counts in the table's header are not those of its entries");
  return evens.size() * odds.size();
}

}  // namespace kono::engine
