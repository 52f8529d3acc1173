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
#include "server/guard/work.hpp"
#include "server/system/secrets.hpp"

namespace kono::core {

/// A value, or the refusal that the client gets instead. Whatever refuses has changed nothing.
template <class T = void>
using Answer = Expected<T, proto::Error>;

[[nodiscard]] Unexpected<proto::Error> cannot_read();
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
  using CountByCode = std::array<std::uint64_t, kNames<proto::Code>.size()>;

  Core(Storage& storage, secrets::Entropy& entropy, Instant start);

  // For features.

  /// The feature must last until the final tick has ended.
  void add(Feature& feature) { features_.push_back(&feature); }
  void set_handler(Handler handler) { handler_ = std::move(handler); }

  [[nodiscard]] Uptime now() const { return now_; }
  [[nodiscard]] const Instant& instant() const { return instant_; }
  [[nodiscard]] WallTime date() const { return std::chrono::floor<std::chrono::seconds>(instant_.wall); }
  [[nodiscard]] secrets::Entropy& entropy() { return entropy_; }
  [[nodiscard]] TimerQueue& timers() { return timers_; }
  [[nodiscard]] Outbox& outbox() { return outbox_; }
  /// Asks a client to connect again, once it has had this tick's messages. Its session is closed later.
  void disconnect(SessionId session) { to_disconnect_.push_back(session); }
  /// Says that one more change waits for `Feature::write`.
  void note_write() { ++staged_writes_; }

  /// Runs work that the tick cannot do without, as it does every timer's: if a repository fails, so does the commit.
  void require(std::invocable auto work) {
    try {
      work();
    } catch (const StorageError&) {
      fail_tick();
    }
  }

  /// Runs a request's handler, and refuses if a repository fails. The tick goes on if nothing was written or posted.
  [[nodiscard]] Answer<> attempt(std::invocable auto handler) {
    const std::size_t effects = outbox_.messages() + writes();
    try {
      return handler();
    } catch (const StorageError& error) {
      effects == outbox_.messages() + writes() ? storage_.log_failed_read(error) : fail_tick();
      return cannot_read();
    }
  }

  // For the driver.

  /// Also fires the timers that are due.
  void advance(Instant instant);
  [[nodiscard]] SteadyTime deadline() const;

  /// The session lasts until it is closed.
  [[nodiscard]] const Session& open_session(Connection& connection, const guard::Address& address, LinkBase links);
  void close_session(const Session& session);
  /// Between ticks: asks every client to connect again.
  void disconnect_all() const {
    for (const auto& [id, open] : sessions_) open.connection->close_for_restart();
  }
  void receive(const Session& session, const proto::RequestId& id, const Answer<proto::Request>& request);

  /// Afterwards all that features hold is committed. It may be called at any time between requests.
  /// False if the tick's changes could not be stored, and are undone.
  bool end_tick();
  /// Ends the final tick and closes every connection. No request or timer is handled after it.
  void stop();

  [[nodiscard]] std::size_t requests_in_tick() const { return received_.size(); }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] bool can_write() const { return can_write_; }
  [[nodiscard]] std::size_t sessions() const { return sessions_.size(); }
  [[nodiscard]] const CountByCode& errors_sent() const { return errors_sent_; }
  /// All that was ever posted or marked for writing. What a request costs is the difference that it makes to this.
  [[nodiscard]] guard::Work work_so_far() const { return {outbox_.messages(), outbox_.bytes(), writes()}; }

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

  [[nodiscard]] std::size_t writes() const { return staged_writes_ + storage_.writes(); }
  [[nodiscard]] bool needs_commit() const { return failure_ || writes() != writes_before_tick_; }
  [[nodiscard]] bool needs_sleep_detection() const;
  [[nodiscard]] bool must_save_uptime() const;
  void fail_tick();
  void notify(void (Feature::*event)());
  void send_error(SessionId to, const proto::RequestId& id, const proto::Error& error);
  [[nodiscard]] bool commit();
  void note_storage(bool works);

  Storage& storage_;
  secrets::Entropy& entropy_;
  std::vector<Feature*> features_;
  Handler handler_;
  boost::unordered_flat_map<SessionId, Open> sessions_;
  std::uint64_t sessions_opened_ = 0;
  CountByCode errors_sent_{};
  std::size_t staged_writes_ = 0;
  bool can_write_ = true;
  bool stopped_ = false;

  Instant instant_;
  Uptime now_;
  TimerQueue timers_;
  SteadyTime uptime_saved_at_;
  SteadyTime save_uptime_at_;
  SteadyTime awake_by_;  ///< If the next tick begins later than this, the host has slept.

  // The present tick.
  Outbox outbox_;
  std::size_t writes_before_tick_ = 0;
  std::exception_ptr failure_;
  std::vector<SessionId> to_disconnect_;
  std::vector<Received> received_;
};

}  // namespace kono::core
