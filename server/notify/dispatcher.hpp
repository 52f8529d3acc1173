// Hands stored notices to the sender when they are due, shares it fairly, and tries again after a failure.
//
// A notice is deleted only once its outcome is known, so none is lost. Each has a stored deadline, which for one that
// is being sent is a moment ahead. So memory holds only those, and after a crash they are due again.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "proto/host.hpp"
#include "server/core/deadlines.hpp"
#include "server/notify/queries.hpp"

namespace kono::notify {

/// A notice in words, as things stand now.
struct Draft {
  Delivery delivery;
  Millis too_early_by{};
};

class Dispatcher {
 public:
  /// Gives nothing for a notice that is no longer worth sending.
  using Compose = std::function<std::optional<Draft>(const Notice&, const Subscription&)>;

  Dispatcher(core::Core& core, players::Players& players, Sender& sender, Compose compose);

  /// Replaces any notice of the same occasion that still waits.
  void queue(Notice notice, const Subscription& to, Millis delay = {});
  void withdraw(NoticeId id);
  void hear(const std::vector<Outcome>& outcomes);
  [[nodiscard]] const std::optional<proto::HostFailure>& last_failure() const { return last_failure_; }

 private:
  /// An address's use of a service.
  using User = std::pair<const Service*, std::uint16_t>;

  struct Sending {
    Notice notice;
    Subscription to;
    const Service* service = nullptr;
    std::optional<Outcome> outcome;  ///< It is kept until it is committed.

    [[nodiscard]] User user() const { return {service, to.source}; }
    /// What a 429 is about: ntfy counts all that the server posts, and a push service counts by subscription.
    [[nodiscard]] const std::string& throttled_name() const {
      return to.destination.channel == Channel::ntfy ? service->name : to.destination.target.endpoint;
    }
  };

  void set_due(NoticeId id, Millis delay) { deadlines_.set(std::to_string(id), core_.date() + delay); }
  void handle_due(NoticeId id);
  void send_if_still_true(NoticeId id);
  [[nodiscard]] bool take_share(const Sending& sending);
  void store_outcome(const Sending& sent);
  void postpone(NoticeId id, const Notice& notice, Millis at_least = {});

  core::Core& core_;
  players::Players& players_;
  Sender& sender_;
  Compose compose_;
  core::Deadlines<WallTime> deadlines_;
  std::map<NoticeId, Sending> sending_;
  std::map<User, guard::TokenBucket> rates_;
  std::map<std::string, WallTime> throttled_until_;
  std::optional<proto::HostFailure> last_failure_;
};

}  // namespace kono::notify
