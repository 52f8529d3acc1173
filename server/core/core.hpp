// What every feature runs on: sessions, uptime and timers, and the rule that nothing is sent before it is stored.
//
// Its driver works in ticks. It gives the time with `advance`, passes in any number of requests, and calls `end_tick`,
// which commits the tick's changes together and only then sends its messages. It must `advance` again by `deadline`.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/core/feature.hpp"
#include "server/core/outbox.hpp"
#include "server/core/timer.hpp"
#include "server/db/store.hpp"
#include "server/guard/limiter.hpp"

namespace kono::core {

/// A value, or the refusal that the client gets instead. Whatever refuses has changed nothing.
template <class T = void>
using Answer = Expected<T, proto::Error>;

/// Passes on the refusal in an answer of another type.
template <class T>
[[nodiscard]] Unexpected<proto::Error> refusal(const Answer<T>& answer) {
  return Unexpected<proto::Error>{answer.error()};
}

[[nodiscard]] Unexpected<proto::Error> cannot_save();

/// One request while it is being handled.
class Call {
 public:
  Call(const Session& session, const proto::RequestId& id, Outbox& outbox)
      : session_{session}, id_{id}, outbox_{outbox} {}

  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] bool replied() const { return replied_; }

  /// Sends the one message that echoes the request's `id`. A request that succeeds without one is answered by `ok`.
  void reply(const proto::Message& message) {
    outbox_.post(session_.id, outbox_.encode(message, id_));
    replied_ = true;
  }

 private:
  const Session& session_;
  const proto::RequestId& id_;
  Outbox& outbox_;
  bool replied_ = false;
};

class Core {
 public:
  using Handler = std::function<Answer<>(Call&, const proto::Request&)>;
  using Callback = std::function<void()>;
  using CountByCode = std::array<std::uint64_t, kNames<proto::Code>.size()>;

  Core(db::Store& store, guard::Limiter& limiter, secrets::Entropy& entropy, Instant start);

  // For features.

  /// The feature must last until the final tick has ended.
  void add(Feature& feature) { features_.push_back(&feature); }
  void set_handler(Handler handler) { handler_ = std::move(handler); }

  [[nodiscard]] Uptime now() const { return timers_.now; }
  [[nodiscard]] const Instant& instant() const { return instant_; }
  [[nodiscard]] WallTime date() const { return instant_.wall; }
  [[nodiscard]] secrets::Entropy& entropy() { return entropy_; }
  [[nodiscard]] TimerQueue& timers() { return timers_; }
  [[nodiscard]] Outbox& outbox() { return outbox_; }
  [[nodiscard]] db::Store& store() { return store_; }
  /// What is written here joins the present tick's commit. Its failures are for `attempt` and the core to catch.
  [[nodiscard]] db::Database& database() { return store_.database(); }
  /// Says that one more change is held back until `Feature::before_commit`.
  void note_write() { ++held_writes_; }

  /// This is the one way to undo. If the commit fails, these are called, latest first, to put memory right again. By
  /// then the database has gone back to where it was, and the outbox has been dropped.
  void on_failure(Callback undo) { on_failure_.push_back(std::move(undo)); }
  /// Otherwise these are called, in order, outside any transaction. They do not write.
  void on_commit(Callback callback) { on_commit_.push_back(std::move(callback)); }

  /// Null once it has closed.
  [[nodiscard]] const Session* find_session(SessionId id) const;
  /// Asks a client to connect again, once it has had this tick's messages. Its requests are ignored from now on.
  void disconnect(SessionId session) { to_disconnect_.push_back(session); }

  /// Runs work, and refuses if the database fails. The tick goes on if the work had not yet written or posted anything.
  [[nodiscard]] Answer<> attempt(std::invocable auto work) {
    const std::size_t effects = outbox_.messages() + writes();
    try {
      return work();
    } catch (const db::Error& error) {
      return note_failure(error, effects != outbox_.messages() + writes());
    }
  }

  [[nodiscard]] bool succeeds(std::invocable auto work) {
    return attempt([&] { return work(), Answer<>{}; }).has_value();
  }

  // The limits on an address, as of now.

  [[nodiscard]] guard::Limiter& limiter() { return limiter_; }
  [[nodiscard]] Answer<> take(guard::Action action, const guard::Address& from) {
    return limiter_.take(action, from, instant_.steady);
  }
  /// Looks something up by a secret name, and counts a miss as a wrong guess.
  [[nodiscard]] auto guess(const guard::Address& from, std::invocable auto lookup,
                           guard::Action wrong = guard::Action::wrong_code) {
    return limiter_.guess(wrong, from, instant_.steady, lookup);
  }
  /// Comes before storing anything new of about this size. It refuses once the address has stored its share, or the
  /// disk has only its reserve left. Moves and deletions never ask.
  [[nodiscard]] Answer<> take_storage(const guard::Address& from, std::size_t bytes);

  /// For what is stored although no request is there to be refused. It counts against whoever set the work going.
  void count_storage(std::size_t bytes);

  // For the driver.

  /// Also fires the timers that are due.
  void advance(Instant instant);
  [[nodiscard]] SteadyTime deadline() const;
  /// Runs a job, and charges its time, messages and writes to an address, as it does those of the timers that it sets.
  void charge_to(const guard::Address& address, const Callback& job) { charge(address, job, true); }

  /// The session lasts until it is closed.
  [[nodiscard]] const Session& open_session(Connection& connection, const guard::Address& address, LinkBase links);
  void close_session(const Session& session);
  /// Between ticks: asks every client to connect again.
  void disconnect_all() const {
    for (const auto& [id, open] : sessions_) open.connection->close_for_restart();
  }
  void receive(const Session& session, const proto::RequestId& id, const Answer<proto::Request>& request);

  /// Afterwards all that features hold is committed. It may be called at any time between requests.
  void end_tick();
  /// Ends the final tick and closes every connection. No request or timer is handled after it.
  void stop();

  [[nodiscard]] std::size_t requests_in_tick() const { return received_.size(); }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] bool can_write() const { return can_write_; }
  [[nodiscard]] std::size_t sessions() const { return sessions_.size(); }
  [[nodiscard]] const CountByCode& errors_sent() const { return errors_sent_; }

 private:
  /// The connection is beside the key, so that sending a message follows no other pointer.
  struct Open {
    Connection* connection = nullptr;
    std::unique_ptr<Session> session;
  };

  struct Received {
    SessionId from{};
    proto::RequestId id;
  };

  [[nodiscard]] std::size_t writes() const { return held_writes_ + store_.database().writes(); }
  [[nodiscard]] bool needs_commit() const { return failure_ || writes() != writes_before_tick_; }
  [[nodiscard]] std::optional<Millis> until_stored_deadline() const;
  [[nodiscard]] SteadyTime next_uptime_save() const;
  [[nodiscard]] Unexpected<proto::Error> note_failure(const db::Error& error, bool fails_tick);
  void charge(const guard::Address& address, const Callback& job, bool with_messages);
  void send_error(SessionId to, const proto::RequestId& id, const proto::Error& error);
  void save_uptime();
  void commit();
  void note_storage(bool works);
  void tell_features(void (Feature::*event)());

  db::Store& store_;
  guard::Limiter& limiter_;
  secrets::Entropy& entropy_;
  std::vector<Feature*> features_;
  Handler handler_;
  boost::unordered_flat_map<SessionId, Open> sessions_;
  std::uint64_t sessions_opened_ = 0;
  CountByCode errors_sent_{};
  std::size_t held_writes_ = 0;
  std::chrono::nanoseconds charged_from_{};  ///< On the thread's CPU clock, for the job that is running.
  bool can_write_ = true;
  bool stopped_ = false;

  Instant instant_;
  TimerQueue timers_;
  SteadyTime uptime_saved_at_;
  SteadyTime save_uptime_at_;
  SteadyTime awake_by_;  ///< If the next tick begins later than this, the host has slept.

  // The present tick.
  Outbox outbox_;
  std::size_t writes_before_tick_ = 0;
  std::exception_ptr failure_;
  std::vector<Callback> on_failure_;
  std::vector<Callback> on_commit_;
  std::vector<SessionId> to_disconnect_;
  std::vector<Received> received_;
};

}  // namespace kono::core
