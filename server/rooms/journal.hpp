// Where moves go first. A commit appends one row to a table with no index, and so touches one page however many games
// moved. Each room's moves are later folded, that is, written with the room's rows, a few rooms at a time. Then the
// journal's oldest rows are deleted.
//
// A journalled ply counts only if its rev is above that of its room's row, so saving a whole room need not touch the
// journal.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::rooms {

/// A move after which the game goes on. It is the one change that is frequent enough to be stored by itself.
struct Ply {
  RoomCode room;
  proto::Rev rev = 0;
  Move move;
  BySide<Millis> clock;
};

class Journal final : private core::Feature {
 public:
  /// Reads what the last run left unfolded.
  explicit Journal(core::Core& core);

  /// The ply is written with the present tick.
  void add(const Ply& ply);
  /// A room's rows, with the plies that they lack.
  [[nodiscard]] std::optional<RoomRecord> read(RoomCode code);

  /// Has all that is in the journal now folded soon, and not only once it is old. Gives a mark for `holds`.
  [[nodiscard]] std::int64_t hurry();
  [[nodiscard]] bool holds(std::int64_t mark) const { return !starts_.empty() && starts_.front().row < mark; }

 private:
  /// A room's latest plies, whose revs follow one another.
  struct Tail {
    std::string moves;
    proto::Rev rev = 0;
    BySide<Millis> clock;
  };

  /// When a room's tail began.
  struct Start {
    RoomCode room;
    std::int64_t row = 0;
    std::uint64_t ply = 0;
    Uptime time;
  };

  void before_commit() override;
  void remember(const Ply& ply);
  [[nodiscard]] bool is_due(const Start& start) const;
  void schedule();
  void fold_some();
  void delete_rows_before(std::int64_t end);

  core::Core& core_;
  std::vector<Ply> staged_;  ///< The present tick's.
  std::unordered_map<RoomCode, Tail> tails_;
  std::deque<Start> starts_;              ///< One for each tail, oldest first.
  std::unordered_set<RoomCode> damaged_;  ///< Their plies cannot be folded, and stay for a later run.
  std::int64_t first_row_ = 1;
  std::int64_t next_row_ = 1;
  std::int64_t hurry_until_ = 0;
  std::uint64_t plies_ = 0;  ///< How many have been journalled in this run.
  bool is_folding_ = false;  ///< A step waits for its commit.
  core::Timer timer_{core_.timers(), [this] { fold_some(); }};
};

}  // namespace kono::rooms
