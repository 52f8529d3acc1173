// The two things that plug into the core: features, and the database that they share.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>

#include "common/expected.hpp"
#include "server/core/session.hpp"
#include "server/core/time.hpp"

namespace kono::core {

/// A part of the server that has state of its own. Features are called in the order in which they were added.
class Feature {
 public:
  virtual ~Feature() = default;

  /// Stores what the tick changed. Runs inside the tick's one transaction, if there is anything to commit.
  virtual void write() {}
  /// Follows `write` if the transaction succeeded.
  virtual void committed() {}
  /// Follows `write` if it failed. The outbox has been dropped, and memory must now go back to what is stored.
  virtual void reload() {}
  /// Comes last in every tick, after the outbox has been sent.
  virtual void tick_ended() {}

  virtual void session_closed(const Session& /*session*/) {}

  /// Whether it matters just now that even a short sleep of the host is left out of uptime.
  [[nodiscard]] virtual bool needs_sleep_detection() const { return false; }
  /// The first of its deadlines that outlast a restart.
  [[nodiscard]] virtual std::optional<Uptime> stored_deadline() const { return {}; }
  /// Uptime has stood still for a while, because the host slept or could not write.
  virtual void uptime_resumed() {}
};

/// Thrown by a repository that cannot read or write. Features leave it to `Core::attempt` and `Core::require`.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Storage {
 public:
  virtual ~Storage() = default;

  /// Stores all that `write` writes and that repositories have written since the last call, or none of it.
  [[nodiscard]] virtual Expected<void> transaction(const std::function<void()>& write) = 0;
  /// How many changes repositories have ever written outside `transaction`.
  [[nodiscard]] virtual std::size_t writes() const = 0;
  /// Tells the host of a failure that cost only one request.
  virtual void log_failed_read(const StorageError& error) = 0;

  /// As last saved.
  [[nodiscard]] virtual Uptime uptime() const = 0;
  /// Always reaches the disk, so it also shows whether writing works.
  [[nodiscard]] virtual Expected<void> save_uptime(Uptime uptime) = 0;
};

}  // namespace kono::core
