// Hands stored notices to the sender when they are due, shares it fairly, and tries again after a failure.
//
// A notice is deleted only once its outcome is known, so none is lost. One that must wait, for whatever reason, is
// given a later time in its row, so memory holds only those that are being sent.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/guard/limiter.hpp"
#include "server/notify/repository.hpp"

namespace kono::notify {

class Dispatcher final : private core::Feature {
 public:
  /// Words a notice as things stand now. Nothing if it is no longer worth sending.
  using Compose = std::function<core::Answer<std::optional<Delivery>>(const QueuedNotice&)>;

  Dispatcher(core::Core& core, Repository& repository, Sender& sender, const guard::Limiter& limiter, Compose compose);

  void queue(const Notice& notice, const Subscription& to);
  /// Has what this tick was about to send composed again in a later one: all of it, or what concerns one room.
  void reconsider(std::optional<rooms::RoomCode> room = {});

  void hear(const std::vector<Outcome>& outcomes);
  /// Ticks do this by themselves. After the last one, it keeps a restart from repeating what has just been delivered.
  void store_outcomes();

 private:
  /// An address's use of a service.
  using User = std::pair<const Service*, std::uint16_t>;

  struct Sending {
    QueuedNotice queued;
    const Service* service = nullptr;

    [[nodiscard]] User user() const { return {service, queued.to.source}; }
    /// What a 429 is about: ntfy counts all that the server posts, and a push service counts by subscription.
    [[nodiscard]] const std::string& throttled_name() const {
      const Destination& to = queued.to.destination;
      return to.channel == Channel::ntfy ? service->name : to.target.endpoint;
    }
  };

  void committed() override;
  void reload() override;
  void tick_ended() override;

  void wake_by(Uptime time);
  void wake();
  void send_due();
  void try_to_send(QueuedNotice queued);
  [[nodiscard]] bool take_share(const Sending& sending);
  void store_outcome(const Sending& sent, const Outcome& outcome);
  void postpone(const QueuedNotice& queued, Millis at_least = {});

  core::Core& core_;
  Repository& repository_;
  Sender& sender_;
  const guard::Limiter& limiter_;
  Compose compose_;
  core::Timer timer_{core_.timers(), [this] { wake(); }};

  std::vector<Delivery> ready_;                        ///< For the end of this tick, if it commits.
  std::map<NoticeId, Sending> sending_;                ///< Those, and the ones that the sender has.
  std::vector<std::pair<Sending, Outcome>> outcomes_;  ///< Until they are committed.
  std::size_t outcomes_written_ = 0;

  std::map<User, guard::TokenBucket> rates_;
  std::map<std::string, Uptime> throttled_until_;
  Uptime prune_at_;
};

}  // namespace kono::notify
