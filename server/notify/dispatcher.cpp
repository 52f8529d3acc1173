#include "server/notify/dispatcher.hpp"

#include <algorithm>
#include <random>

#include "common/number.hpp"

namespace kono::notify {
namespace {

using namespace std::chrono_literals;

constexpr long kMaxSendingPerService = 32;
constexpr long kMaxSendingPerUser = 8;
constexpr Millis kWhileSending = 2s;
constexpr Millis kFirstDelay = 1s;
constexpr Millis kLongestDelay = 1h;
/// With delays that double, these take about a day.
constexpr int kMaxTries = 42;
/// After a 429 that names no time.
constexpr Millis kUsualPause = 10s;

}  // namespace

Dispatcher::Dispatcher(core::Core& core, players::Players& players, Sender& sender, Compose compose)
    : core_{core},
      players_{players},
      sender_{sender},
      compose_{std::move(compose)},
      deadlines_{core, "notice",
                 [this](const std::string& id) { handle_due(db::value_or_damage(parse_integer<NoticeId>(id))); }} {}

void Dispatcher::queue(Notice notice, const Subscription& to, Millis delay) {
  notice.device = to.device;
  notice.channel = to.destination.channel;
  if (const auto earlier = notice_like(core_.database(), notice)) withdraw(*earlier);
  set_due(add_notice(core_.database(), notice), delay);
}

void Dispatcher::withdraw(NoticeId id) {
  delete_notice(core_.database(), id);
  // The deadline of one that is being sent stays, to store its outcome if the first try at that fails.
  if (!sending_.contains(id)) deadlines_.set(std::to_string(id), std::nullopt);
}

void Dispatcher::hear(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    Sending& sent = sending_.at(outcome.notice);
    sent.outcome = outcome;
    if (outcome.kind != Outcome::Kind::delivered) {
      last_failure_ = {core_.date().time_since_epoch(), fmt::format("{}: {}", sent.service->name, outcome.reason)};
    }
    (void)core_.succeeds([&] { store_outcome(sent); });
  }
}

void Dispatcher::handle_due(NoticeId id) {
  if (const auto found = sending_.find(id); found != sending_.end()) {
    return found->second.outcome ? store_outcome(found->second) : set_due(id, kWhileSending);
  }
  const std::optional<Notice> notice = read_notice(core_.database(), id);
  if (!notice) return;
  Sending sending{*notice, db::value_or_damage(read_subscription(core_.database(), notice->device, notice->channel))};
  sending.service = sender_.service_of(sending.to.destination);
  const std::optional<Draft> draft = compose_(*notice, sending.to);
  if (sending.service == nullptr || !draft) return withdraw(id);
  if (draft->too_early_by > Millis{}) return set_due(id, draft->too_early_by);

  std::erase_if(throttled_until_, [&](const auto& entry) { return entry.second <= core_.date(); });
  if (const auto pause = throttled_until_.find(sending.throttled_name()); pause != throttled_until_.end()) {
    return postpone(id, *notice, pause->second - core_.date());
  }
  if (!take_share(sending)) return postpone(id, *notice);
  set_due(id, kWhileSending);
  sending_.emplace(id, std::move(sending));
  core_.on_failure([this, id] { sending_.erase(id); });
  core_.on_commit([this, id] { send_if_still_true(id); });
}

/// The notice is composed again, because the rest of its tick may have changed what it is about.
void Dispatcher::send_if_still_true(NoticeId id) {
  auto entry = sending_.extract(id);
  const Sending& sending = entry.mapped();
  std::optional<Draft> draft = read_notice(core_.database(), id) ? compose_(sending.notice, sending.to) : std::nullopt;
  if (!draft) return;
  sending_.insert(std::move(entry));
  draft->delivery.notice = id;
  sender_.send(std::move(draft->delivery));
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
  if (!core_.limiter().paces(guard::Address{})) return true;  // The host has lifted the limits for every address.
  const core::SteadyTime now = core_.instant().steady;
  std::erase_if(rates_, [&](const auto& entry) { return entry.second.is_full(now); });
  return of_user < kMaxSendingPerUser && rates_[sending.user()].take(sending.service->rate, now);
}

void Dispatcher::store_outcome(const Sending& sent) {
  using enum Outcome::Kind;
  const Outcome& outcome = *sent.outcome;
  const NoticeId id = outcome.notice;
  if (const auto player = sent.notice.occasion == Occasion::test ? players_.owner_of(sent.to.device) : std::nullopt) {
    players_.send(*player, proto::NoticeTested{sent.notice.channel, outcome.kind == delivered, outcome.status},
                  sent.to.device);
  }
  if (outcome.kind == throttled) {
    const Millis pause = outcome.retry_after > Millis{} ? outcome.retry_after : kUsualPause;
    WallTime& until = throttled_until_[sent.throttled_name()];
    until = std::max(until, core_.date() + pause);
    postpone(id, sent.notice, pause);
  } else if (outcome.kind == failed) {
    postpone(id, sent.notice, outcome.retry_after);
  } else {
    if (outcome.kind == gone) delete_subscription(core_.database(), sent.to.destination.target.endpoint);
    delete_notice(core_.database(), id);
    deadlines_.set(std::to_string(id), std::nullopt);
  }
  core_.on_commit([this, id] { sending_.erase(id); });
}

/// The delay is partly random, so that notices which had to wait together do not all come back together.
void Dispatcher::postpone(NoticeId id, const Notice& notice, Millis at_least) {
  if (notice.tries >= kMaxTries) return withdraw(id);
  const Millis longest = std::min<Millis>(kFirstDelay * (std::int64_t{1} << notice.tries), kLongestDelay);
  const Millis delay{std::uniform_int_distribution{longest.count() / 2, longest.count()}(core_.entropy())};
  count_try(core_.database(), id);
  set_due(id, std::max(delay, at_least));
}

}  // namespace kono::notify
