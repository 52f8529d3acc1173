#include "server/db/journal.hpp"

#include <utility>
#include <vector>

#include <fmt/compile.h>

#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/text.hpp"
#include "server/db/rows.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace {

/// A tail is folded once its first ply is this old, or once all rooms together have added this many plies since.
constexpr std::chrono::minutes kOldestTail{1};
constexpr std::uint64_t kLongestJournal = 250'000;

/// One step of folding takes about a millisecond, and comes after this many plies or once a second.
constexpr std::size_t kRoomsPerStep = 32;
constexpr std::uint64_t kPliesPerStep = 512;

std::int64_t take_number(std::string_view& line) {
  return value_or_damage(parse_integer<std::int64_t>(take_until(line, ' ')));
}

rooms::Ply parse_ply(std::string_view line) {
  return {.room = value_or_damage(rooms::RoomCode::parse(take_until(line, ' '))),
          .rev = take_number(line),
          .move = value_or_damage(parse_move(take_until(line, ' '))),
          .clock = {rooms::Millis{take_number(line)}, rooms::Millis{take_number(line)}}};
}

}  // namespace

Journal::Journal(Database& database) : database_{database} {
  std::unordered_map<rooms::RoomCode, proto::Rev> stored_revs;
  Query row = database_.query("SELECT id, plies FROM journal ORDER BY id");
  while (row.next()) {
    const std::int64_t id = row.integer();
    next_row_ = id + 1;
    for (std::string_view lines = row.bytes(); !lines.empty();) {
      const rooms::Ply ply = parse_ply(take_until(lines, '\n'));
      if (damaged_.contains(ply.room)) continue;
      try {
        const auto [stored, is_new] = stored_revs.try_emplace(ply.room);
        if (is_new) stored->second = database_.integer("SELECT rev FROM rooms WHERE code = ?", ply.room.text());
        if (ply.rev > stored->second) remember(ply, id, rooms::WallTime{});
      } catch (const DatabaseError& error) {
        if (!error.is_damage()) throw;
        note_damage(ply.room, error);
      }
    }
  }
}

void Journal::append(std::span<const rooms::Ply> plies) {
  if (plies.empty()) return;
  fmt::memory_buffer text;
  for (const rooms::Ply& ply : plies) {
    const auto move = spell(ply.move);
    fmt::format_to(fmt::appender{text}, FMT_COMPILE("{} {} {} {} {}\n"), ply.room.text(), ply.rev,
                   std::string_view{move.data(), move.size()}, ply.clock.black.count(), ply.clock.white.count());
  }
  database_.run("INSERT INTO journal VALUES (?, ?)", next_row_, std::string_view{text.data(), text.size()});
}

void Journal::committed(const rooms::Changes& changes, rooms::WallTime now) {
  for (const rooms::Ply& ply : changes.plies) remember(ply, next_row_, now);
  if (!changes.plies.empty()) ++next_row_;
  for (const rooms::RoomRecord* room : changes.rooms) {
    tails_.erase(room->code);
    damaged_.erase(room->code);
  }
}

void Journal::complete(rooms::RoomRecord& room) const {
  const auto found = tails_.find(room.code);
  if (found == tails_.end()) return;
  replay(room.current.game, found->second.moves);
  room.rev = found->second.rev;
  room.clock = found->second.clock;
  room.offer.reset();
}

std::size_t Journal::unfolded_plies(rooms::RoomCode room) const {
  const auto found = tails_.find(room);
  return found == tails_.end() ? 0 : found->second.moves.size() / kPlyLength;
}

void Journal::fold_some(rooms::WallTime now) {
  if (now == last_fold_ && plies_ - plies_at_last_fold_ < kPliesPerStep) return;
  last_fold_ = now;
  plies_at_last_fold_ = plies_;

  std::size_t marks = 0;
  for (std::size_t folded = 0; marks < marks_.size() && folded < kRoomsPerStep; ++marks) {
    const Mark& mark = marks_[marks];
    if (tail_of(mark) == nullptr) continue;
    if (now - mark.time < kOldestTail && plies_ - mark.first_ply < kLongestJournal) break;
    ++folded;
  }
  if (marks == 0) return;
  fold(marks, now);
  drop_folded_rows();
}

void Journal::fold_all(rooms::WallTime now) {
  fold(marks_.size(), now);
  drop_folded_rows();
}

void Journal::remember(const rooms::Ply& ply, std::int64_t row, rooms::WallTime now) {
  ++plies_;
  const auto [found, is_new] = tails_.try_emplace(ply.room);
  Tail& tail = found->second;
  if (is_new) {
    tail.first_ply = plies_;
    marks_.push_back({ply.room, plies_, row, now});
  }
  const auto move = spell(ply.move);
  tail.moves.append(move.data(), move.size());
  tail.rev = ply.rev;
  tail.clock = ply.clock;
}

const Journal::Tail* Journal::tail_of(const Mark& mark) const {
  const auto found = tails_.find(mark.room);
  return found != tails_.end() && found->second.first_ply == mark.first_ply ? &found->second : nullptr;
}

/// Folds the tails of the first so many marks: together if it can, and otherwise one by one.
void Journal::fold(std::size_t marks, rooms::WallTime now) try {
  database_.transaction([&] {
    for (std::size_t index = 0; index < marks; ++index) {
      if (const Tail* tail = tail_of(marks_[index])) write_tail(marks_[index].room, *tail, now);
    }
  });
  for (; marks > 0; --marks, marks_.pop_front()) {
    if (tail_of(marks_.front()) != nullptr) tails_.erase(marks_.front().room);
  }
} catch (const DatabaseError& error) {
  if (!error.is_damage()) throw;
  if (marks == 1) {
    note_damage(marks_.front().room, error);
    marks_.pop_front();
    return;
  }
  for (; marks > 0; --marks) fold(1, now);
}

void Journal::write_tail(rooms::RoomCode room, const Tail& tail, rooms::WallTime now) {
  database_.run("UPDATE games SET moves = moves || ? WHERE id = (SELECT game FROM rooms WHERE code = ?)", tail.moves,
                room.text());
  database_.run(R"sql(
      UPDATE rooms SET rev = ?, black_ms = ?, white_ms = ?, offer = NULL, offer_by = NULL, listed_at = max(listed_at, ?)
      WHERE code = ?)sql",
                tail.rev, tail.clock.black.count(), tail.clock.white.count(), now.time_since_epoch().count(),
                room.text());
}

void Journal::note_damage(rooms::RoomCode room, const DatabaseError& error) {
  damaged_.insert(room);
  log::error("A room's latest moves stay in the journal, because the database is damaged: {}. Play goes on.",
             error.what());
}

/// Drops the rows before the oldest mark, except those that hold a ply of a damaged room.
void Journal::drop_folded_rows() {
  const std::int64_t end = marks_.empty() ? next_row_ : marks_.front().row;
  std::int64_t begin = std::exchange(first_row_, end);
  std::vector<std::int64_t> kept;
  if (!damaged_.empty()) {
    Query row = database_.query("SELECT id, plies FROM journal WHERE id >= ? AND id < ? ORDER BY id", begin, end);
    while (row.next()) {
      const std::int64_t id = row.integer();
      for (std::string_view lines = row.bytes(); !lines.empty();) {
        if (damaged_.contains(parse_ply(take_until(lines, '\n')).room)) kept.push_back(id);
      }
    }
  }
  kept.push_back(end);
  database_.transaction([&] {
    for (const std::int64_t id : kept) {
      database_.run("DELETE FROM journal WHERE id >= ? AND id < ?", std::exchange(begin, id + 1), id);
    }
  });
}

}  // namespace kono::db
