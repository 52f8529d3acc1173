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
constexpr Millis kWriteRetryInterval{1000};

}  // namespace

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
  if (instant.steady >= save_uptime_at_) {
    save_uptime_at_ = instant.steady + kUptimeSaveInterval;
    note_storage(storage_.save_uptime(now_).has_value());
  }
  while (can_write_ && !timers_.empty() && timers_.begin()->first <= now_) timers_.begin()->second->fire();
}

SteadyTime Core::deadline() const {
  if (!can_write_) return save_uptime_at_;
  const bool watchful = std::ranges::any_of(features_, &Feature::needs_sleep_detection);
  Millis wait = watchful ? kSleepCheckInterval : kUptimeSaveInterval;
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
  for (Feature* feature : features_) feature->session_closed(session);
  sessions_.erase(SessionId{session.id});
}

void Core::receive(const Session& session, const proto::RequestId& id, const Answer<proto::Request>& request) {
  if (stopped_) return;
  Call call{session, id, outbox_};
  const Answer<> answer = request.and_then([&](const proto::Request& asked) { return handler_(call, asked); });
  if (!answer) {
    send_error(session.id, id, answer.error());
  } else if (!call.replied() && !id.empty()) {
    call.reply(proto::Ok{});
  }
  received_.push_back({session.id, id});
}

void Core::end_tick() {
  if (stopped_) return;
  if (std::exchange(needs_commit_, false)) commit();
  received_.clear();
  outbox_.deliver([&](SessionId to, std::string_view text) {
    if (const auto found = sessions_.find(to); found != sessions_.end()) found->second.connection->send(text);
  });
  notify(&Feature::tick_ended);
  awake_by_ = deadline() + kLateness;
}

void Core::stop() {
  end_tick();
  stopped_ = true;
  // Failing here only makes absences count a little more slowly.
  (void)storage_.save_uptime(now_);
  disconnect_all();
}

void Core::notify(void (Feature::*event)()) {
  for (Feature* feature : features_) (feature->*event)();
}

void Core::send_error(SessionId to, const proto::RequestId& id, const proto::Error& error) {
  ++errors_sent_[static_cast<std::size_t>(error.code)];
  outbox_.post(to, outbox_.encode(error, id));
}

/// After a failure, it is as if the tick's requests had never come.
void Core::commit() {
  if (storage_.transaction([&] { notify(&Feature::write); })) {
    notify(&Feature::committed);
    note_storage(true);
    return;
  }
  note_storage(false);
  outbox_.clear();
  const proto::Error error{proto::Code::unavailable,
                           "The server cannot save just now, and its host will find the cause in the log. "
                           "Nothing is lost: try again soon."};
  for (const Received& request : received_) send_error(request.from, request.id, error);
  notify(&Feature::reload);
}

void Core::note_storage(bool works) {
  const bool worked = std::exchange(can_write_, works);
  if (!works) save_uptime_at_ = std::min(save_uptime_at_, instant_.steady + kWriteRetryInterval);
  if (works && !worked) notify(&Feature::uptime_resumed);
}

}  // namespace kono::core
