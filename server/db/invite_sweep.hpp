// Deletes the invites that have expired, a few at a time, so that no backlog holds up play.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "server/core/time.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {

class InviteSweep {
 public:
  explicit InviteSweep(Database& database) : database_{database} {}

  /// Sets out to delete the invites that nobody has taken up or visited since then.
  void begin(core::WallTime unused_since);
  [[nodiscard]] bool is_due() const { return last_.has_value(); }
  /// Takes a millisecond or two. An invite whose rows are damaged is logged and passed over. Any other failure is
  /// thrown, and ends the sweep.
  void step();

 private:
  /// An entry of the index `rooms_unused`, which can be read even if the room's row cannot.
  struct Invite {
    std::int64_t unused_at = 0;
    std::int64_t row = 0;
  };

  void delete_invites(std::span<const Invite> invites);

  Database& database_;
  std::int64_t unused_since_ = 0;
  std::optional<Invite> last_;  ///< Where the next step goes on from, while a sweep is under way.
};

}  // namespace kono::db
