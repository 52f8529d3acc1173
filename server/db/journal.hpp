// Where moves go first. A commit appends one row to a table with no index, and so touches one page however many games
// moved. Each room's moves are later folded, that is, added to its rows in `games` and `rooms`, a few rooms at a time.
// Then the journal's oldest rows are deleted.
//
// A journalled ply counts only if its rev is above that of its room's row, so saving a whole room need not touch the
// journal.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "server/db/sqlite.hpp"
#include "server/rooms/repository.hpp"

namespace kono::db {

class Journal {
 public:
  /// Reads what the last run left unfolded.
  explicit Journal(Database& database);

  /// Writes the plies. Nothing in memory changes until `committed`, so that a failure needs no undoing.
  void append(std::span<const rooms::Ply> plies);
  void committed(const rooms::Changes& changes, rooms::WallTime now);

  /// Adds the unfolded plies to what was read from the rows.
  void complete(rooms::RoomRecord& room) const;
  [[nodiscard]] std::size_t unfolded_plies(rooms::RoomCode room) const;

  /// Does a bounded amount of folding, if any is due. A room whose rows are damaged is logged, and its plies stay here.
  void fold_some(rooms::WallTime now);
  void fold_all(rooms::WallTime now);

 private:
  /// A room's plies since its rows were written.
  struct Tail {
    std::uint64_t first_ply = 0;  ///< The value of `plies_` when it began, as in its Mark.
    std::string moves;
    proto::Rev rev = 0;
    BySide<rooms::Millis> clock;
  };

  /// An entry in the queue of tails to fold, oldest first. It is skipped if its room has been saved whole since.
  struct Mark {
    rooms::RoomCode room;
    std::uint64_t first_ply = 0;
    std::int64_t row = 0;
    rooms::WallTime time;
  };

  void remember(const rooms::Ply& ply, std::int64_t row, rooms::WallTime now);
  [[nodiscard]] const Tail* tail_of(const Mark& mark) const;
  void fold(std::size_t marks, rooms::WallTime now);
  void write_tail(rooms::RoomCode room, const Tail& tail, rooms::WallTime now);
  void note_damage(rooms::RoomCode room, const DatabaseError& error);
  void drop_folded_rows();

  Database& database_;
  std::unordered_map<rooms::RoomCode, Tail> tails_;
  std::deque<Mark> marks_;
  std::unordered_set<rooms::RoomCode> damaged_;  ///< Rooms whose plies cannot be folded.
  std::int64_t first_row_ = 0;                   ///< Rows before it are dropped, or left for the next start.
  std::int64_t next_row_ = 1;
  std::uint64_t plies_ = 0;  ///< How many have been journalled in this run.
  std::uint64_t plies_at_last_fold_ = 0;
  rooms::WallTime last_fold_;
};

}  // namespace kono::db
