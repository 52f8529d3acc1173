#include "server/rooms/journal.hpp"

#include <fmt/compile.h>

#include "common/notation.hpp"
#include "common/number.hpp"
#include "common/text.hpp"
#include "server/rooms/queries.hpp"
#include "server/system/log.hpp"

namespace kono::rooms {
namespace {

/// A tail is folded once its first ply is this old, or once all rooms together have added this many plies since.
constexpr std::chrono::minutes kOldestTail{1};
constexpr std::uint64_t kLongestJournal = 250'000;
constexpr std::size_t kRoomsPerStep = 32;
/// A step that is not full waits this long, so that an ordinary evening adds few commits.
constexpr Millis kLeisure{1000};

std::int64_t take_number(std::string_view& line) {
  return db::value_or_damage(parse_integer<std::int64_t>(take_until(line, ' ')));
}

std::vector<Ply> parse_plies(std::string_view lines) {
  std::vector<Ply> plies;
  while (!lines.empty()) {
    std::string_view line = take_until(lines, '\n');
    plies.push_back({.room = db::value_or_damage(RoomCode::parse(take_until(line, ' '))),
                     .rev = take_number(line),
                     .move = db::value_or_damage(parse_move(take_until(line, ' '))),
                     .clock = {Millis{take_number(line)}, Millis{take_number(line)}}});
  }
  return plies;
}

/// `moves` end with the ply that has this `rev`. Those that the room has already are passed over.
void catch_up(RoomRecord& room, std::string_view moves, proto::Rev rev, BySide<Millis> clock) {
  if (rev <= room.rev) return;
  const auto lacking = static_cast<std::size_t>(rev - room.rev) * kPlyLength;
  if (lacking > moves.size()) throw db::Error{db::Error::Kind::damage, "a stored game lacks a move"};
  replay(room.current.game, moves.substr(moves.size() - lacking));
  room.rev = rev;
  room.clock = clock;
  room.current.offer.reset();
  room.parked.reset();
}

}  // namespace

Journal::Journal(core::Core& core) : core_{core} {
  core.add(*this);
  for (db::Query row = core.database().query("SELECT id, plies FROM journal ORDER BY id"); row.next(); ++next_row_) {
    next_row_ = row.get<std::int64_t>();
    for (const Ply& ply : parse_plies(row.get<std::string_view>())) remember(ply);
  }
  first_row_ = starts_.empty() ? next_row_ : starts_.front().row;
  schedule();
}

void Journal::add(const Ply& ply) {
  staged_.push_back(ply);
  core_.on_failure([this] { staged_.pop_back(); });
  core_.note_write();
}

std::optional<RoomRecord> Journal::read(RoomCode code) {
  std::optional<RoomRecord> room = read_room(core_.database(), code);
  if (!room) return {};
  if (const auto tail = tails_.find(code); tail != tails_.end()) {
    catch_up(*room, tail->second.moves, tail->second.rev, tail->second.clock);
  }
  for (const Ply& ply : staged_) {
    if (ply.room == code) catch_up(*room, {spell(ply.move).data(), kPlyLength}, ply.rev, ply.clock);
  }
  return room;
}

std::int64_t Journal::hurry() {
  hurry_until_ = next_row_;
  schedule();
  return hurry_until_;
}

void Journal::before_commit() {
  if (staged_.empty()) return;
  fmt::memory_buffer text;
  for (const Ply& ply : staged_) {
    const auto move = spell(ply.move);
    fmt::format_to(fmt::appender{text}, FMT_COMPILE("{} {} {} {} {}\n"), ply.room.text(), ply.rev,
                   std::string_view{move.data(), move.size()}, ply.clock.black.count(), ply.clock.white.count());
  }
  core_.database().write("INSERT INTO journal VALUES (?, ?)", next_row_, std::string_view{text.data(), text.size()});
  core_.on_commit([this] {
    for (const Ply& ply : staged_) remember(ply);
    staged_.clear();
    ++next_row_;
    schedule();
  });
}

void Journal::remember(const Ply& ply) {
  const auto [found, is_new] = tails_.try_emplace(ply.room);
  if (is_new) starts_.push_back({ply.room, next_row_, plies_, core_.now()});
  Tail& tail = found->second;
  // A gap in the revs is a change that saved the room whole, and the earlier plies with it.
  if (ply.rev != tail.rev + 1) tail.moves.clear();
  tail.moves.append(spell(ply.move).data(), kPlyLength);
  tail.rev = ply.rev;
  tail.clock = ply.clock;
  ++plies_;
}

bool Journal::is_due(const Start& start) const {
  return start.time + kOldestTail <= core_.now() || plies_ - start.ply >= kLongestJournal || start.row < hurry_until_;
}

void Journal::schedule() {
  if (starts_.empty() || is_folding_) return;
  const Start& oldest = starts_.front();
  const bool is_urgent =
      oldest.row < hurry_until_ || (starts_.size() > kRoomsPerStep && is_due(starts_[kRoomsPerStep]));
  const Uptime at_leisure = std::max(is_due(oldest) ? Uptime{} : oldest.time + kOldestTail, core_.now() + kLeisure);
  timer_.set_by(is_urgent ? core_.now() + Millis{1} : at_leisure);
}

void Journal::fold_some() {
  const auto try_later = [this] {
    is_folding_ = false;
    timer_.set(core_.now() + kLeisure);
  };
  is_folding_ = true;
  core_.on_failure(try_later);
  db::Database& database = core_.database();
  // All is read before anything is written, because SQLite ends a transaction in which it meets damage.
  std::vector<RoomRecord> behind;
  std::size_t count = 0;
  for (; count < std::min(starts_.size(), kRoomsPerStep) && is_due(starts_[count]); ++count) {
    const RoomCode code = starts_[count].room;
    try {
      const auto stored = database.first<proto::Rev>("SELECT rev FROM rooms WHERE code = ?", code);
      if (stored && *stored < tails_.at(code).rev) behind.push_back(*read(code));
      damaged_.erase(code);
    } catch (const db::Error& error) {
      if (!error.is_damage()) return try_later();
      damaged_.insert(code);
      log::error("A room's latest moves stay in the journal, because the database is damaged: {}. Play goes on.",
                 error.what());
    }
  }
  for (RoomRecord& room : behind) {
    room.active = room.current.active = core_.date();
    write_room(database, room);
  }
  const std::int64_t end = count < starts_.size() ? starts_[count].row : next_row_;
  if (count > 0) delete_rows_before(end);
  core_.on_commit([this, count, end] {
    for (std::size_t folded = 0; folded < count; ++folded, starts_.pop_front()) {
      if (!damaged_.contains(starts_.front().room)) tails_.erase(starts_.front().room);
    }
    first_row_ = end;
    is_folding_ = false;
    schedule();
  });
}

/// A row that holds a ply of a damaged room is kept.
void Journal::delete_rows_before(std::int64_t end) {
  db::Database& database = core_.database();
  std::vector<std::int64_t> kept;
  if (!damaged_.empty()) {
    for (const auto& [row, lines] : database.all<std::int64_t, std::string>(
             "SELECT id, plies FROM journal WHERE id >= ? AND id < ?", first_row_, end)) {
      if (std::ranges::any_of(parse_plies(lines), [&](const Ply& ply) { return damaged_.contains(ply.room); }))
        kept.push_back(row);
    }
  }
  kept.push_back(end);
  for (std::int64_t begin = first_row_; const std::int64_t row : kept) {
    database.write("DELETE FROM journal WHERE id >= ? AND id < ?", std::exchange(begin, row + 1), row);
  }
}

}  // namespace kono::rooms
