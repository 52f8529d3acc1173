// What every feature runs on: sessions, uptime and timers, and the rule that nothing is sent before it is stored.
//
// Its driver works in ticks. It gives the time with `advance`, passes in any number of requests, and calls `end_tick`,
// which commits the tick's changes together and only then sends its messages. It must `advance` again by `deadline`.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/core/feature.hpp"
#include "server/core/outbox.hpp"
#include "server/core/timer.hpp"
#include "server/guard/work.hpp"
#include "server/secrets/secrets.hpp"

namespace kono::core {

/// A value, or the refusal that the client gets instead. Whatever refuses has changed nothing.
template <class T = void>
using Answer = Expected<T, proto::Error>;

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
  using CountByCode = std::array<std::uint64_t, Names<proto::Code>::kWords.size()>;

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
  /// Asks a client to connect again. Its session is closed later.
  void disconnect(const Session& session) { sessions_.at(session.id).connection->close_for_restart(); }
  /// Says that one more change waits for `Feature::write`.
  void note_write() {
    ++writes_;
    needs_commit_ = true;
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
  void end_tick();
  /// Ends the final tick and closes every connection. No request or timer is handled after it.
  void stop();

  [[nodiscard]] std::size_t requests_in_tick() const { return received_.size(); }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] bool can_write() const { return can_write_; }
  [[nodiscard]] std::size_t sessions() const { return sessions_.size(); }
  [[nodiscard]] const CountByCode& errors_sent() const { return errors_sent_; }
  /// All that was ever posted or marked for writing. What a request costs is the difference that it makes to this.
  [[nodiscard]] guard::Work work_so_far() const { return {outbox_.messages(), outbox_.bytes(), writes_}; }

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

  void notify(void (Feature::*event)());
  void send_error(SessionId to, const proto::RequestId& id, const proto::Error& error);
  void commit();
  void note_storage(bool works);

  Storage& storage_;
  secrets::Entropy& entropy_;
  std::vector<Feature*> features_;
  Handler handler_;
  boost::unordered_flat_map<SessionId, Open> sessions_;
  std::uint64_t sessions_opened_ = 0;
  CountByCode errors_sent_{};
  std::size_t writes_ = 0;
  bool can_write_ = true;
  bool stopped_ = false;

  Instant instant_;
  Uptime now_;
  TimerQueue timers_;
  SteadyTime save_uptime_at_;
  SteadyTime awake_by_;  ///< If the next tick begins later than this, the host has slept.

  // The present tick.
  Outbox outbox_;
  bool needs_commit_ = false;
  std::vector<Received> received_;
};

}  // namespace kono::core
