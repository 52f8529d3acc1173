// Something that sessions can follow, such as the lobby.
#pragma once

#include <functional>
#include <set>
#include <utility>

#include "server/core/core.hpp"

namespace kono::core {

/// After a change, every subscriber is sent the topic's whole message again, at most once in each interval.
class Topic final : private Feature {
 public:
  Topic(Core& core, Millis interval, std::function<proto::Message()> build_message)
      : core_{core}, interval_{interval}, build_message_{std::move(build_message)} {
    core.add(*this);
  }

  /// The caller is expected to send the newcomer the message as it stands.
  void subscribe(const Session& session) {
    subscribers_.insert(session.id);
    // That counts as an update, but newcomers must not put off one that others are waiting for.
    if (!update_.due()) quiet_until_ = core_.now() + interval_;
  }

  void unsubscribe(const Session& session) { subscribers_.erase(session.id); }

  void note_change() {
    if (!subscribers_.empty()) update_.set(quiet_until_);
  }

 private:
  void session_closed(const Session& session) override { unsubscribe(session); }
  /// An update may have been dropped with the outbox.
  void reload() override { note_change(); }

  void publish() {
    const auto payload = core_.outbox().encode(build_message_(), {});
    for (const SessionId subscriber : subscribers_) core_.outbox().post(subscriber, payload);
    quiet_until_ = core_.now() + interval_;
  }

  Core& core_;
  Millis interval_;
  std::function<proto::Message()> build_message_;
  std::set<SessionId> subscribers_;
  Uptime quiet_until_;
  Timer update_{core_.timers(), [this] { publish(); }};
};

}  // namespace kono::core
