// What the core tells a feature that keeps something in memory.
#pragma once

#include <optional>

#include "server/core/session.hpp"
#include "server/core/time.hpp"

namespace kono::core {

/// Features are called in the order in which they were added.
class Feature {
 public:
  virtual ~Feature() = default;

  /// This is the last chance to write and post with the present tick.
  virtual void before_commit() {}
  /// This comes last in every tick, after the outbox has been sent.
  virtual void tick_ended() {}

  virtual void session_closed(const Session& /*session*/) {}

  /// Whether it matters just now that even a short sleep of the host is left out of uptime.
  [[nodiscard]] virtual bool needs_sleep_detection() const { return false; }
  /// The first of its deadlines in uptime that outlast a restart.
  [[nodiscard]] virtual std::optional<Uptime> stored_deadline() const { return {}; }
  /// Uptime has stood still for a while, because the host slept or could not write.
  virtual void uptime_resumed() {}
};

}  // namespace kono::core
