#include "server/core/core.hpp"

#include <algorithm>
#include <utility>

namespace kono::core {
namespace {

/// A sleep of the host shows as a deadline that is missed by more than this.
constexpr Millis kLateness{1000};
/// So while a feature needs sleep detection, there is always a deadline this near.
constexpr Millis kSleepCheckInterval{500};
constexpr Millis kUptimeSaveInterval = std::chrono::hours{1};
/// A crash loses the uptime since it was saved, and so gives that much back to the deadlines that are stored.
constexpr Millis kBusyUptimeSaveInterval = std::chrono::minutes{1};
/// While one of those is this near, a minute would be much of what is left, so uptime is saved more often.
constexpr Millis kSoon = std::chrono::minutes{2};
constexpr Millis kUrgentUptimeSaveInterval{1000};
constexpr Millis kWriteRetryInterval{1000};

}  // namespace

Unexpected<proto::Error> cannot_read() {
  return refuse(proto::Code::unavailable,
                "The server cannot read its database. Its host will find the cause in the log.");
}

Unexpected<proto::Error> cannot_save() {
  return refuse(proto::Code::unavailable,
                "The server cannot save just now, and its host will find the cause in the log. "
                "Nothing is lost: try again soon.");
}

Core::Core(Storage& storage, secrets::Entropy& entropy, Instant start)
    : storage_{storage},
      entropy_{entropy},
      instant_{start},
      now_{storage.uptime()},
      save_uptime_at_{start.steady},
      awake_by_{start.steady + kLateness} {}

void Core::advance(Instant instant) {
  if (stopped_) return;
  using std::chrono::floor;
  const Millis elapsed = floor<Millis>(instant.steady) - floor<Millis>(instant_.steady);
  instant_ = instant;
  if (instant.steady > awake_by_) {
    awake_by_ = instant.steady + kLateness;
    notify(&Feature::uptime_resumed);
  } else if (can_write_) {
    now_ += elapsed;
  }
  if (must_save_uptime() && !needs_commit()) {
    uptime_saved_at_ = instant.steady;
    save_uptime_at_ = instant.steady + kUptimeSaveInterval;
    note_storage(storage_.save_uptime(now_).has_value());
  }
  while (can_write_ && !timers_.empty() && timers_.begin()->first <= now_) {
    require([&] { timers_.begin()->second->fire(); });
  }
}

SteadyTime Core::deadline() const {
  if (!can_write_) return save_uptime_at_;
  Millis wait = needs_sleep_detection() ? kSleepCheckInterval : kUptimeSaveInterval;
  if (!timers_.empty()) wait = std::clamp(timers_.begin()->first - now_, Millis{}, wait);
  return std::min(save_uptime_at_, instant_.steady + wait);
}

const Session& Core::open_session(Connection& connection, const guard::Address& address, LinkBase links) {
  const SessionId id{++sessions_opened_};
  auto session = std::make_unique<Session>(Session{id, address, std::move(links)});
  if (stopped_) connection.close_for_restart();
  return *sessions_.emplace(id, Open{&connection, std::move(session)}).first->second.session;
}

void Core::close_session(const Session& session) {
  for (Feature* feature : features_) require([&] { feature->session_closed(session); });
  sessions_.erase(SessionId{session.id});
}

void Core::receive(const Session& session, const proto::RequestId& id, const Answer<proto::Request>& request) {
  if (stopped_) return;
  Call call{session, id, outbox_};
  const Answer<> answer =
      request ? attempt([&] { return handler_(call, *request); }) : Unexpected<proto::Error>{request.error()};
  if (!answer) {
    send_error(session.id, id, answer.error());
  } else if (!call.replied() && !id.empty()) {
    call.reply(proto::Ok{});
  }
  received_.push_back({session.id, id});
}

bool Core::end_tick() {
  if (stopped_) return false;
  const bool stored = !needs_commit() || commit();
  received_.clear();
  outbox_.deliver([&](SessionId to, std::string_view text) {
    if (const auto found = sessions_.find(to); found != sessions_.end()) found->second.connection->send(text);
  });
  notify(&Feature::tick_ended);
  for (const SessionId id : std::exchange(to_disconnect_, {})) {
    if (const auto found = sessions_.find(id); found != sessions_.end()) found->second.connection->close_for_restart();
  }
  awake_by_ = deadline() + kLateness;
  return stored;
}

void Core::stop() {
  end_tick();
  stopped_ = true;
  // Failing here only makes absences count a little more slowly.
  (void)storage_.save_uptime(now_);
  disconnect_all();
}

bool Core::needs_sleep_detection() const { return std::ranges::any_of(features_, &Feature::needs_sleep_detection); }

bool Core::must_save_uptime() const {
  if (instant_.steady >= save_uptime_at_) return true;
  return std::ranges::any_of(features_, [&](const Feature* feature) {
    const auto deadline = feature->stored_deadline();
    if (!deadline) return false;
    const Millis interval = *deadline - now_ < kSoon ? kUrgentUptimeSaveInterval : kBusyUptimeSaveInterval;
    return instant_.steady >= uptime_saved_at_ + interval;
  });
}

/// Keeps the first cause, for the storage to log when the commit throws it again.
void Core::fail_tick() {
  if (!failure_) failure_ = std::current_exception();
}

/// These calls come when it is too late to fail the tick, so a feature that cannot read goes without.
void Core::notify(void (Feature::*event)()) {
  for (Feature* feature : features_) {
    try {
      (feature->*event)();
    } catch (const StorageError& error) {
      storage_.log_failed_read(error);
    }
  }
}

void Core::send_error(SessionId to, const proto::RequestId& id, const proto::Error& error) {
  ++errors_sent_[static_cast<std::size_t>(error.code)];
  outbox_.post(to, outbox_.encode(error, id));
}

/// After a failure, it is as if the tick's requests had never come.
bool Core::commit() {
  const Expected<void> stored = storage_.transaction([&] {
    if (failure_) std::rethrow_exception(failure_);
    for (Feature* feature : features_) feature->write();
  });
  failure_ = nullptr;
  writes_before_tick_ = writes();
  if (stored) {
    notify(&Feature::committed);
    note_storage(true);
    return true;
  }
  note_storage(false);
  outbox_.clear();
  const proto::Error error = cannot_save().value();
  for (const Received& request : received_) send_error(request.from, request.id, error);
  notify(&Feature::reload);
  return false;
}

void Core::note_storage(bool works) {
  const bool worked = std::exchange(can_write_, works);
  if (!works) save_uptime_at_ = std::min(save_uptime_at_, instant_.steady + kWriteRetryInterval);
  if (works && !worked) notify(&Feature::uptime_resumed);
}

}  // namespace kono::core
