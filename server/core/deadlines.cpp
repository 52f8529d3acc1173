#include "server/core/deadlines.hpp"

#include <algorithm>

namespace kono::core {
namespace {

constexpr std::chrono::seconds kRetryInterval{1};
constexpr std::chrono::minutes kFailedRetryInterval{1};
/// The date jumps ahead of uptime when the host sleeps, so the rows are looked at again this often.
constexpr std::chrono::hours kLongestWait{1};

}  // namespace

template <class Time>
Deadlines<Time>::Deadlines(Core& core, std::string_view kind, Handler handler, std::size_t most_in_step)
    : core_{core}, kind_{kind}, handler_{std::move(handler)}, most_in_step_{most_in_step} {
  core.add(*this);
  timer_.set(core.now());
}

template <class Time>
void Deadlines<Time>::set(std::string_view subject, std::optional<Time> due) {
  db::Database& database = core_.database();
  if (!due) return void(database.write("DELETE FROM deadlines WHERE kind = ? AND subject = ?", kind_, subject));
  database.write("REPLACE INTO deadlines VALUES (?, ?, ?)", kind_, subject, *due);
  // Save the uptime with the deadline. Otherwise a crash could leave it earlier than the time from which that counts.
  if constexpr (std::same_as<Time, Uptime>) database.write("UPDATE server SET uptime_ms = ?", core_.now());
  wake_by(*due);
}

template <class Time>
std::optional<Time> Deadlines<Time>::get(std::string_view subject) const {
  return core_.database().template first<Time>("SELECT due_at FROM deadlines WHERE kind = ? AND subject = ?", kind_,
                                               subject);
}

template <class Time>
std::optional<Uptime> Deadlines<Time>::stored_deadline() const {
  if constexpr (std::same_as<Time, Uptime>) return first_;
  return {};
}

template <class Time>
Time Deadlines<Time>::now() const {
  if constexpr (std::same_as<Time, Uptime>) {
    return core_.now();
  } else {
    return core_.date();
  }
}

template <class Time>
void Deadlines<Time>::wake_by(Time time) {
  first_ = std::min(first_.value_or(time), time);
  timer_.set_by(core_.now() + std::clamp<Millis>(time - now(), Millis{}, kLongestWait));
}

template <class Time>
void Deadlines<Time>::wake() {
  const auto retry = [this] { wake_by(now() + kRetryInterval); };
  core_.on_failure(retry);
  first_.reset();
  if (!core_.succeeds([&] { handle_due(); })) retry();
}

template <class Time>
void Deadlines<Time>::handle_due() {
  if (retry_failed_at_ <= core_.now()) failed_.clear();
  db::Database& database = core_.database();
  const auto rows =
      database.all<std::string, Time>("SELECT subject, due_at FROM deadlines WHERE kind = ? ORDER BY due_at LIMIT ?",
                                      kind_, most_in_step_ + failed_.size() + 1);
  std::size_t handled = 0;
  for (const auto& [subject, due] : rows) {
    if (due > now()) return wake_by(due);
    if (!failed_.contains(subject)) {
      const bool is_step_full = handled == most_in_step_ || (handled > 0 && database.has_written_enough());
      if (is_step_full) return timer_.set(core_.now() + kPauseBetweenSteps);
      ++handled;
      if (core_.succeeds([&, &name = subject] { handler_(name); })) {
        database.write("DELETE FROM deadlines WHERE kind = ? AND subject = ? AND due_at = ?", kind_, subject, due);
        continue;
      }
      if (failed_.empty()) retry_failed_at_ = core_.now() + kFailedRetryInterval;
      failed_.insert(subject);
    }
    timer_.set_by(retry_failed_at_);
  }
}

template class Deadlines<Uptime>;
template class Deadlines<WallTime>;

}  // namespace kono::core
