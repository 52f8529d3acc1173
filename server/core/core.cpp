#include "server/core/core.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "server/system/log.hpp"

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

/// With the time on the wall, a client would pay for whatever else the machine is doing.
std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace

Unexpected<proto::Error> cannot_save() {
  return refuse(proto::Code::unavailable,
                "The server cannot save just now, and its host will find the cause in the log. "
                "Nothing is lost: try again soon.");
}

Core::Core(db::Store& store, guard::Limiter& limiter, secrets::Entropy& entropy, Instant start)
    : store_{store},
      limiter_{limiter},
      entropy_{entropy},
      instant_{start},
      timers_{.now = Uptime{store.first_uptime()}},
      uptime_saved_at_{start.steady},
      save_uptime_at_{start.steady},
      awake_by_{start.steady + kLateness},
      writes_before_tick_{writes()} {}

const Session* Core::find_session(SessionId id) const {
  const auto found = sessions_.find(id);
  return found == sessions_.end() ? nullptr : found->second.session.get();
}

Answer<> Core::take_storage(const guard::Address& from, std::size_t bytes) {
  if (!store_.file().has_room()) {
    return refuse(proto::Code::unavailable, Cause::disk_full,
                  "The server's disk is nearly full, so it takes nothing new until its host makes room. Games under "
                  "way go on.");
  }
  return limiter_.take(guard::Action::stored_byte, from, instant_.steady, static_cast<long>(bytes));
}

void Core::count_storage(std::size_t bytes) {
  if (timers_.payer)
    limiter_.count(guard::Action::stored_byte, *timers_.payer, instant_.steady, static_cast<long>(bytes));
}

void Core::advance(Instant instant) {
  if (stopped_) return;
  using std::chrono::floor;
  const Millis elapsed = floor<Millis>(instant.steady) - floor<Millis>(instant_.steady);
  instant_ = instant;
  if (instant.steady > awake_by_) {
    awake_by_ = instant.steady + kLateness;
    tell_features(&Feature::uptime_resumed);
  } else if (can_write_) {
    timers_.now += elapsed;
  }
  if (instant.steady >= next_uptime_save() && !needs_commit()) save_uptime();
  while (can_write_ && !timers_.entries.empty() && timers_.entries.begin()->first <= now()) {
    Timer& timer = *timers_.entries.begin()->second;
    const auto fire = [&] { (void)succeeds([&] { timer.fire(); }); };
    // The payer is not charged for messages, because a topic charges each of its messages to the follower.
    const std::optional<guard::Address> payer = timer.payer();
    payer ? charge(*payer, fire, false) : fire();
  }
}

SteadyTime Core::deadline() const {
  if (!can_write_) return save_uptime_at_;
  const bool is_counting = until_stored_deadline().value_or(kSoon) < kSoon ||
                           std::ranges::any_of(features_, &Feature::needs_sleep_detection);
  Millis wait = is_counting ? kSleepCheckInterval : kUptimeSaveInterval;
  if (!timers_.entries.empty()) wait = std::clamp(timers_.entries.begin()->first - now(), Millis{}, wait);
  return std::clamp(next_uptime_save(), instant_.steady, instant_.steady + wait);
}

void Core::charge(const guard::Address& address, const Callback& job, bool with_messages) {
  const guard::Work before{outbox_.messages(), outbox_.bytes(), writes()};
  timers_.payer = address;
  charged_from_ = thread_cpu_time();
  job();
  timers_.payer.reset();
  limiter_.charge(address, instant_.steady,
                  {.messages = with_messages ? outbox_.messages() - before.messages : 0,
                   .bytes = with_messages ? outbox_.bytes() - before.bytes : 0,
                   .writes = writes() == before.writes ? 0U : 1U,
                   .cpu_time = thread_cpu_time() - charged_from_});
}

const Session& Core::open_session(Connection& connection, const guard::Address& address, LinkBase links) {
  const SessionId id{++sessions_opened_};
  auto session = std::make_unique<Session>(Session{id, address, std::move(links)});
  if (stopped_) connection.close_for_restart();
  return *sessions_.emplace(id, Open{&connection, std::move(session)}).first->second.session;
}

void Core::close_session(const Session& session) {
  for (Feature* feature : features_) (void)succeeds([&] { feature->session_closed(session); });
  sessions_.erase(SessionId{session.id});
}

void Core::receive(const Session& session, const proto::RequestId& id, const Answer<proto::Request>& request) {
  if (stopped_ || std::ranges::count(to_disconnect_, session.id) > 0) return;
  Call call{session, id, outbox_};
  const Answer<> answer = request ? attempt([&] { return handler_(call, *request); }) : refusal(request);
  if (!answer) {
    send_error(session.id, id, answer.error());
  } else if (!call.replied() && !id.empty()) {
    call.reply(proto::Ok{});
  }
  received_.push_back({session.id, id});
}

void Core::end_tick() {
  if (stopped_) return;
  // Committing and sending serve every request in the tick, so their time is not charged to the job that ends it.
  const std::optional<guard::Address> payer = std::exchange(timers_.payer, std::nullopt);
  const auto began = payer ? thread_cpu_time() : std::chrono::nanoseconds{};
  commit();
  outbox_.deliver([&](SessionId to, std::string_view text) {
    if (const auto found = sessions_.find(to); found != sessions_.end()) found->second.connection->send(text);
  });
  tell_features(&Feature::tick_ended);
  for (const SessionId id : std::exchange(to_disconnect_, {})) {
    if (const auto found = sessions_.find(id); found != sessions_.end()) found->second.connection->close_for_restart();
  }
  awake_by_ = deadline() + kLateness;
  timers_.payer = payer;
  if (payer) charged_from_ += thread_cpu_time() - began;
}

void Core::stop() {
  end_tick();
  stopped_ = true;
  save_uptime();
  disconnect_all();
}

std::optional<Millis> Core::until_stored_deadline() const {
  std::optional<Uptime> first;
  for (const Feature* feature : features_) first = earlier(first, feature->stored_deadline());
  return first ? std::optional{*first - now()} : std::nullopt;
}

SteadyTime Core::next_uptime_save() const {
  const std::optional<Millis> left = until_stored_deadline();
  if (!left || !can_write_) return save_uptime_at_;
  return uptime_saved_at_ + (*left < kSoon ? kUrgentUptimeSaveInterval : kBusyUptimeSaveInterval);
}

/// The tick keeps its first failure, for the store to log when the commit throws it again.
Unexpected<proto::Error> Core::note_failure(const db::Error& error, bool fails_tick) {
  if (!fails_tick) log::error("Cannot read the database: {}.", error.what());
  if (fails_tick && !failure_) failure_ = std::current_exception();
  return refuse(proto::Code::unavailable,
                "The server cannot read its database. Its host will find the cause in the log.");
}

void Core::send_error(SessionId to, const proto::RequestId& id, const proto::Error& error) {
  ++errors_sent_[static_cast<std::size_t>(error.code)];
  outbox_.post(to, outbox_.encode(error, id));
}

/// This has a transaction of its own, so that finding out whether writing works refuses nobody's request.
void Core::save_uptime() {
  uptime_saved_at_ = instant_.steady;
  save_uptime_at_ = instant_.steady + kUptimeSaveInterval;
  const bool stored = store_.save_uptime(now().time_since_epoch());
  writes_before_tick_ = writes();
  note_storage(stored);
}

/// After a failure, it is as if the tick's requests had never come.
void Core::commit() {
  tell_features(&Feature::before_commit);
  const bool writes_anything = needs_commit();
  const bool stored = !writes_anything || store_.commit([&] {
    if (failure_) std::rethrow_exception(failure_);
  });
  failure_ = nullptr;
  writes_before_tick_ = writes();
  if (!stored) {
    outbox_.clear();
    for (const Received& request : received_) send_error(request.from, request.id, cannot_save().value());
    std::ranges::reverse(on_failure_);
  }
  for (const Callback& callback : std::exchange(stored ? on_commit_ : on_failure_, {})) (void)succeeds(callback);
  if (writes_anything) note_storage(stored);
  on_commit_.clear();
  on_failure_.clear();
  received_.clear();
}

void Core::note_storage(bool works) {
  const bool worked = std::exchange(can_write_, works);
  if (!works) save_uptime_at_ = std::min(save_uptime_at_, instant_.steady + kWriteRetryInterval);
  if (works && !worked) tell_features(&Feature::uptime_resumed);
}

void Core::tell_features(void (Feature::*event)()) {
  for (Feature* feature : features_) (void)succeeds([&] { (feature->*event)(); });
}

}  // namespace kono::core
