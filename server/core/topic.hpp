// A message that sessions follow, such as the lobby or a club, and are sent whole again after it changes.
//
// Whoever causes a change can cause another at once, so the cost is limited where it is read. A follower is sent no
// more than a slow line can carry, and what it is sent is charged to its address, like a request. One who must wait
// misses only versions that are out of date.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "server/core/core.hpp"

namespace kono::core {

/// A full message also has the part that seldom changes, such as a club's chat.
enum class Detail : std::uint8_t { usual, full };

class Topic {
 public:
  using Builder = std::function<proto::Message(const LinkBase&, Detail)>;

  /// A follower is sent at most one message in each interval. The topic may be destroyed only when a tick has ended.
  Topic(Core& core, Millis interval, Builder build) : core_{core}, interval_{interval}, build_{std::move(build)} {}

  /// The caller is expected to send the newcomer the message as it stands, and to remove it when it closes.
  void add(const Session& session);
  void remove(const Session& session);
  [[nodiscard]] std::vector<const Session*> sessions() const;
  [[nodiscard]] bool empty() const { return followers_.empty(); }

  void note_change(Detail detail = Detail::usual);

 private:
  struct Follower {
    const Session* session = nullptr;
    Uptime quiet_until;
    std::uint64_t version = 0;
  };

  void send_some();

  Core& core_;
  Millis interval_;
  Builder build_;
  std::vector<Follower> followers_;  ///< Those who were passed over come first.
  std::uint64_t version_ = 0;
  std::uint64_t last_full_change_ = 0;
  Uptime quiet_until_;  ///< Nothing can be sent to anyone before this.
  Timer timer_{core_.timers(), [this] { send_some(); }};
};

}  // namespace kono::core
