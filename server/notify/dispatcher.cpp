#include "server/notify/dispatcher.hpp"

#include <algorithm>
#include <random>

namespace kono::notify {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kNoticesPerTick = 16;
constexpr long kMaxSendingPerService = 32;
constexpr long kMaxSendingPerUser = 8;

constexpr Millis kFirstDelay = 1s;
constexpr Millis kLongestDelay = 1h;
/// With delays that double, these take about a day.
constexpr int kMaxTries = 42;
/// After a 429 that names no time.
constexpr Millis kUsualPause = 10s;

constexpr Millis kAfterFailedRead = 1min;
constexpr Millis kPruneInterval = 1min;

}  // namespace

Dispatcher::Dispatcher(core::Core& core, Repository& repository, Sender& sender, const guard::Limiter& limiter,
                       Compose compose)
    : core_{core}, repository_{repository}, sender_{sender}, limiter_{limiter}, compose_{std::move(compose)} {
  core.add(*this);
  wake_by(core.now());
}

void Dispatcher::queue(const Notice& notice, const Subscription& to) {
  repository_.queue(notice, to);
  wake_by(notice.due);
}

void Dispatcher::reconsider(std::optional<rooms::RoomCode> room) {
  const auto is_affected = [&](const Delivery& delivery) {
    return !room || sending_.at(delivery.notice).queued.notice.room == room;
  };
  const auto withdraw = [&](const Delivery& delivery) {
    return is_affected(delivery) && sending_.erase(delivery.notice) > 0;
  };
  if (std::erase_if(ready_, withdraw) > 0) wake_by(core_.now() + 1ms);
}

void Dispatcher::hear(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    outcomes_.emplace_back(std::move(sending_.extract(outcome.notice).mapped()), outcome);
  }
  wake_by(core_.now());
}

void Dispatcher::store_outcomes() {
  for (; outcomes_written_ < outcomes_.size(); ++outcomes_written_) {
    const auto& [sent, outcome] = outcomes_[outcomes_written_];
    store_outcome(sent, outcome);
  }
}

void Dispatcher::committed() {
  outcomes_.erase(outcomes_.begin(), outcomes_.begin() + static_cast<long>(std::exchange(outcomes_written_, 0)));
}

void Dispatcher::reload() {
  outcomes_written_ = 0;
  reconsider();
  wake_by(core_.now() + kFirstDelay);
}

void Dispatcher::tick_ended() {
  for (Delivery& delivery : std::exchange(ready_, {})) sender_.send(std::move(delivery));
}

void Dispatcher::wake_by(Uptime time) { timer_.set(core::earlier(timer_.due(), std::max(time, core_.now()))); }

/// A failure to read notices is no reason to refuse the tick's moves.
void Dispatcher::wake() {
  const core::Answer<> done = core_.attempt([&] {
    store_outcomes();
    send_due();
    return core::Answer<>{};
  });
  if (!done) wake_by(core_.now() + kAfterFailedRead);

  if (core_.now() < prune_at_) return;
  prune_at_ = core_.now() + kPruneInterval;
  std::erase_if(rates_, [&](const auto& entry) { return entry.second.is_full(core_.instant().steady); });
  std::erase_if(throttled_until_, [&](const auto& entry) { return entry.second <= core_.now(); });
}

void Dispatcher::send_due() {
  auto due = repository_.due(core_.now(), kNoticesPerTick, [&](NoticeId id) { return sending_.contains(id); });
  for (QueuedNotice& queued : due) try_to_send(std::move(queued));
  // A timer for the present moment would fire again within this tick.
  const auto next = due.size() == kNoticesPerTick ? core_.now() + 1ms : repository_.next_due_after(core_.now());
  if (next) wake_by(*next);
}

void Dispatcher::try_to_send(QueuedNotice queued) {
  const NoticeId id = queued.id;
  const Service* const service = sender_.service_of(queued.to.destination);
  auto delivery = compose_(queued);
  if (!delivery) return postpone(queued);
  if (service == nullptr || !*delivery) return repository_.remove(id);

  Sending sending{std::move(queued), service};
  const auto pause = throttled_until_.find(sending.throttled_name());
  if (pause != throttled_until_.end() && pause->second > core_.now()) {
    return postpone(sending.queued, pause->second - core_.now());
  }
  if (!take_share(sending)) return postpone(sending.queued);
  sending_.emplace(id, std::move(sending));
  ready_.push_back(std::move(**delivery));
}

/// A service that is slow uses up only its own share, and an address only its own part of that.
bool Dispatcher::take_share(const Sending& sending) {
  long of_service = 0;
  long of_user = 0;
  for (const auto& [id, other] : sending_) {
    of_service += other.service == sending.service ? 1 : 0;
    of_user += other.user() == sending.user() ? 1 : 0;
  }
  if (of_service >= kMaxSendingPerService) return false;
  if (!limiter_.paces(guard::Address{})) return true;  // The host has lifted the limits for every address.
  return of_user < kMaxSendingPerUser && rates_[sending.user()].take(sending.service->rate, core_.instant().steady);
}

void Dispatcher::store_outcome(const Sending& sent, const Outcome& outcome) {
  switch (outcome.kind) {
    case Outcome::Kind::delivered:
    case Outcome::Kind::refused: return repository_.remove(outcome.notice);
    case Outcome::Kind::gone: return repository_.unsubscribe(sent.queued.to.destination.target.endpoint);
    case Outcome::Kind::failed: return postpone(sent.queued, outcome.retry_after);
    case Outcome::Kind::throttled: break;
  }
  const Millis pause = outcome.retry_after > Millis{} ? outcome.retry_after : kUsualPause;
  Uptime& until = throttled_until_[sent.throttled_name()];
  until = std::max(until, core_.now() + pause);
  postpone(sent.queued, pause);
}

/// The delay is partly random, so that notices which had to wait together do not all come back together.
void Dispatcher::postpone(const QueuedNotice& queued, Millis at_least) {
  if (queued.tries >= kMaxTries) return repository_.remove(queued.id);
  const Millis longest = std::min<Millis>(kFirstDelay * (std::int64_t{1} << queued.tries), kLongestDelay);
  const Millis delay{std::uniform_int_distribution{longest.count() / 2, longest.count()}(core_.entropy())};
  repository_.postpone(queued.id, core_.now() + std::max(delay, at_least));
}

}  // namespace kono::notify
