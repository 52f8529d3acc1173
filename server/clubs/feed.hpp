// A message that sessions follow, and are sent whole again after it changes.
//
// Whoever causes a change can cause another at once, so the cost is limited where it is read. A follower is sent no
// more than a slow line can carry, and what it is sent is charged to its address, like a request. One who must wait
// misses only versions that are out of date.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "server/core/core.hpp"
#include "server/guard/limiter.hpp"

namespace kono::clubs {

/// How much a follower lacks. Each value includes the one before it.
enum class Update : std::uint8_t { none, usual, with_chat };

class Feed {
 public:
  using Builder = std::function<proto::Message(const core::LinkBase&, Update)>;

  Feed(core::Core& core, guard::Limiter& limiter, core::Millis interval, Builder build);

  /// The caller is expected to send the newcomer the message as it stands.
  void add(const core::Session& session);
  void remove(const core::Session& session);
  [[nodiscard]] std::vector<const core::Session*> sessions() const;
  [[nodiscard]] bool empty() const { return followers_.empty(); }

  void note_change(Update update = Update::usual);

 private:
  struct Follower {
    const core::Session* session = nullptr;
    core::Uptime quiet_until;
    Update lacks = Update::none;
  };

  void publish();
  [[nodiscard]] std::optional<core::Outbox::Payload> encode(const core::LinkBase& links, Update update);
  void schedule();

  core::Core& core_;
  guard::Limiter& limiter_;
  core::Millis interval_;
  Builder build_;
  std::vector<Follower> followers_;  ///< Those who were passed over come first.
  core::Uptime next_publication_;
  core::Timer timer_{core_.timers(), [this] { publish(); }};
};

}  // namespace kono::clubs
