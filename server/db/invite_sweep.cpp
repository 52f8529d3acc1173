#include "server/db/invite_sweep.hpp"

#include <limits>
#include <utility>
#include <vector>

#include "server/system/log.hpp"

namespace kono::db {
namespace {

constexpr std::int64_t kInvitesPerStep = 32;

}  // namespace

void InviteSweep::begin(core::WallTime unused_since) {
  unused_since_ = unused_since.time_since_epoch().count();
  if (!last_) last_ = Invite{.unused_at = std::numeric_limits<std::int64_t>::min()};
}

void InviteSweep::step() {
  const std::optional<Invite> after = std::exchange(last_, std::nullopt);
  if (!after) return;
  std::vector<Invite> invites;
  for (Query row = database_.query(R"sql(
           SELECT unused_at, rowid FROM rooms WHERE (unused_at, rowid) > (?, ?) AND unused_at < ?
           ORDER BY unused_at, rowid LIMIT ?)sql",
                                   after->unused_at, after->row, unused_since_, kInvitesPerStep);
       row.next();) {
    invites.push_back({row.integer(), row.integer()});
  }
  if (!invites.empty()) delete_invites(invites);
  if (std::ssize(invites) == kInvitesPerStep) last_ = invites.back();
}

void InviteSweep::delete_invites(std::span<const Invite> invites) try {
  database_.transaction([&] {
    for (const Invite& invite : invites) {
      database_.run("DELETE FROM chat WHERE room = (SELECT code FROM rooms WHERE rowid = ?)", invite.row);
      database_.run("DELETE FROM tokens WHERE room = (SELECT code FROM rooms WHERE rowid = ?)", invite.row);
      database_.run("DELETE FROM games WHERE id = (SELECT game FROM rooms WHERE rowid = ?)", invite.row);
      database_.run("DELETE FROM rooms WHERE rowid = ?", invite.row);
    }
  });
} catch (const DatabaseError& error) {
  if (!error.is_damage()) throw;
  if (invites.size() == 1) {
    log::error("An expired invite cannot be deleted, because the database is damaged: {}. Play goes on.", error.what());
    return;
  }
  for (const Invite& invite : invites) delete_invites({&invite, 1});
}

}  // namespace kono::db
