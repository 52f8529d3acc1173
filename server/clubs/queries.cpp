#include "server/clubs/queries.hpp"

#include <algorithm>

#include "server/db/row_layout.hpp"
#include "server/rooms/terms_columns.hpp"

namespace kono::clubs {
namespace {

constexpr auto kClubColumns = [](auto& column, auto& club) {
  column.key("id", club.id);
  column("code", club.code);
  column("name", club.name);
  column("created_at", club.created);
  column("creator", club.creator);
};

constexpr auto kMemberColumns = [](auto& column, auto& member) {
  column.key("player", member.player);
  column.key("club", member.club);
  column("role", member.role);
  column("claims", member.claims);
};

constexpr auto kEventColumns = [](auto& column, auto& event) {
  column.key("id", event.id);
  column.fixed("club", event.club);
  column("name", event.name);
  column("started_at", event.started);
  column("active_at", event.active);
  rooms::kTermsColumns(column, event.terms);
  column("ended", event.over);
};

struct EntrantRow : Entrant {
  EventId event;
};

constexpr auto kEntrantColumns = [](auto& column, auto& entrant) {
  column.key("event", entrant.event);
  column.key("id", entrant.id);
  column("player", entrant.player);
  column("number", entrant.number);
  column("ready_since", entrant.ready_since);
  column("paused", entrant.paused);
  column("won", entrant.won);
};

/// In a row, `entrants` holds their IDs and not their places in the table.
struct MeetingRow : Meeting {
  EventId event;
};

constexpr auto kMeetingColumns = [](auto& column, auto& meeting) {
  column.key("game", meeting.game);
  column.fixed("event", meeting.event);
  column.fixed("room", meeting.room);
  column("black", meeting.entrants.black);
  column("white", meeting.entrants.white);
  rooms::kResultColumns(column, meeting.result);
};

const db::RowLayout<ClubRecord, kClubColumns> kClubs{"clubs"};
const db::RowLayout<Member, kMemberColumns> kMembers{"members"};
const db::RowLayout<Event, kEventColumns> kEvents{"events"};
const db::RowLayout<EntrantRow, kEntrantColumns> kEntrants{"entrants"};
const db::RowLayout<MeetingRow, kMeetingColumns> kMeetings{"meetings"};

}  // namespace

std::optional<ClubId> club_with_code(Database& database, ClubCode code) {
  return database.first<ClubId>("SELECT club FROM club_codes WHERE code = ?", code);
}

std::optional<ClubId> club_made_with(Database& database, const secrets::Digest& creator) {
  return database.first<ClubId>("SELECT id FROM clubs WHERE creator = ?", creator);
}

std::optional<ClubRecord> read_club(Database& database, ClubId club) {
  return kClubs.find(database, "WHERE id = ?", club);
}

void write_club(Database& database, const ClubRecord& club) {
  kClubs.write(database, club);
  database.write("INSERT OR IGNORE INTO club_codes VALUES (?, ?)", club.code, club.id);
}

void delete_club(Database& database, ClubId club) { database.write("DELETE FROM clubs WHERE id = ?", club); }

std::vector<Member> read_members(Database& database, ClubId club) {
  return kMembers.all(database, "WHERE club = ? AND role IN ('member', 'organiser') ORDER BY id", club);
}

std::optional<Member> read_member(Database& database, ClubId club, PlayerId player) {
  return kMembers.find(database, "WHERE club = ? AND player = ?", club, player);
}

std::vector<PlayerId> people_of(Database& database, ClubId club, std::optional<EventId> event) {
  return database.all<PlayerId>(R"sql(
      SELECT player, id FROM members WHERE club = ?1 AND role IN ('member', 'organiser') UNION
      SELECT player, members.id FROM entrants CROSS JOIN members USING (player) WHERE event = ?2 AND club = ?1 ORDER BY 2)sql",
                                club, event);
}

void write_member(Database& database, const Member& member) { kMembers.write(database, member); }

void delete_member(Database& database, ClubId club, PlayerId player) {
  database.write("DELETE FROM members WHERE club = ? AND player = ?", club, player);
}

std::vector<ClubId> clubs_of(Database& database, PlayerId player) {
  return database.all<ClubId>(
      "SELECT club FROM members WHERE player = ? AND role IN ('member', 'organiser') ORDER BY id", player);
}

std::vector<ClubId> clubs_ever_of(Database& database, PlayerId player, std::size_t limit) {
  return database.all<ClubId>("SELECT club FROM members WHERE player = ? LIMIT ?", player, limit);
}

std::vector<Member> claims_for(Database& database, PlayerId organiser) {
  return kMembers.all(database, R"sql(
      WHERE club IN (SELECT club FROM members WHERE player = ? AND role = 'organiser')
        AND role IN ('member', 'organiser') AND claims IS NOT NULL)sql",
                      organiser);
}

bool has_more_entries_than(Database& database, PlayerId player, std::size_t count) {
  return database.exists("SELECT 1 FROM entrants WHERE player = ? LIMIT 1 OFFSET ?", player, count) ||
         database.exists("SELECT 1 FROM members WHERE player = ? LIMIT 1 OFFSET ?", player, count);
}

std::optional<Event> read_event(Database& database, EventId event) {
  return kEvents.find(database, "WHERE id = ?", event);
}

std::optional<Event> latest_event(Database& database, ClubId club) {
  return kEvents.find(database, "WHERE club = ? ORDER BY number DESC LIMIT 1", club);
}

std::vector<Event> past_events(Database& database, ClubId club, std::size_t limit) {
  return kEvents.all(database, "WHERE club = ? AND ended ORDER BY number DESC LIMIT ?", club, limit);
}

std::optional<Event> event_of(Database& database, GameId game) {
  return kEvents.find(database, "WHERE id = (SELECT event FROM meetings WHERE game = ?)", game);
}

std::optional<Event> event_in(Database& database, RoomCode room) {
  return kEvents.find(database, "WHERE id = (SELECT event FROM meetings WHERE room = ?)", room);
}

RoundRobin read_table(Database& database, EventId event) {
  RoundRobin table;
  for (const Entrant& entrant : kEntrants.all(database, "WHERE event = ? ORDER BY id", event))
    table.entrants.push_back(entrant);
  for (Meeting& meeting : kMeetings.all(database, "WHERE event = ? ORDER BY id", event)) {
    for (const Side side : kSides) {
      const auto entrant = std::ranges::lower_bound(table.entrants, meeting.entrants[side], {}, &Entrant::id);
      if (entrant == table.entrants.end()) throw db::Error{db::Error::Kind::damage, "a meeting has no entrant"};
      meeting.entrants[side] = static_cast<EntrantIndex>(entrant - table.entrants.begin());
    }
    table.meetings.push_back(meeting);
  }
  return table;
}

std::vector<PlayerId> winners_of(Database& database, EventId event) {
  return database.all<PlayerId>("SELECT player FROM entrants WHERE event = ? AND won ORDER BY id", event);
}

std::vector<ClubId> clubs_ready_in(Database& database, PlayerId player) {
  return database.all<ClubId>(R"sql(
      SELECT club FROM entrants INDEXED BY entrants_ready CROSS JOIN events ON events.id = event
      WHERE player = ? AND ready_since IS NOT NULL AND per_move_ms IS NULL AND club IS NOT NULL)sql",
                              player);
}

void write_event(Database& database, const Event& event) { kEvents.write(database, event); }

void write_entrant(Database& database, EventId event, const Entrant& entrant) {
  kEntrants.write(database, {entrant, event});
}

void write_meeting(Database& database, const Event& event, const Meeting& meeting) {
  MeetingRow row{meeting, event.id};
  for (const Side side : kSides) row.entrants[side] = event.table.entrants[meeting.entrants[side]].id;
  kMeetings.write(database, row);
}

void delete_event(Database& database, EventId event) { database.write("DELETE FROM events WHERE id = ?", event); }

bool delete_orphaned_event(Database& database) {
  constexpr std::size_t kMeetingsInStep = 500;
  const auto event = database.first<EventId>("SELECT id FROM events WHERE club IS NULL");
  if (!event) return false;
  const std::size_t deleted = database.write(
      "DELETE FROM meetings WHERE id IN (SELECT id FROM meetings WHERE event = ? LIMIT ?)", *event, kMeetingsInStep);
  if (deleted < kMeetingsInStep) delete_event(database, *event);
  return true;
}

void delete_entrant(Database& database, EventId event, const Entrant& entrant) {
  database.write("DELETE FROM entrants WHERE event = ? AND id = ?", event, entrant.id);
}

void delete_meeting(Database& database, GameId game) { database.write("DELETE FROM meetings WHERE game = ?", game); }

void move_entrants(Database& database, ClubId club, PlayerId from, PlayerId to) {
  database.write(
      "UPDATE entrants SET player = ?3 WHERE player = ?2 AND (SELECT club FROM events WHERE id = event) = ?1", club,
      from, to);
}

std::size_t count_challenges(Database& database, PlayerId one, PlayerId other) {
  return *database.first<std::size_t>(R"sql(
      SELECT count(*) FROM games WHERE invited IN (?1, ?2) AND status = 'waiting'
        AND coalesce(black_player, white_player) IN (?1, ?2))sql",
                                      one, other);
}

std::vector<RoomCode> lapsed_challenges(Database& database, ClubId club, std::size_t limit) {
  return database.all<RoomCode>(R"sql(
      WITH present AS (SELECT player FROM members WHERE club = ?1 AND role IN ('member', 'organiser'))
      SELECT room FROM games WHERE group_id = ?1 AND status = 'waiting'
        AND NOT (invited IN present AND coalesce(black_player, white_player) IN present) LIMIT ?2)sql",
                                club, limit);
}

std::vector<RoomCode> games_under_way(Database& database, ClubId club, std::size_t limit) {
  return database.all<RoomCode>(R"sql(
      SELECT room FROM games CROSS JOIN rooms ON code = room WHERE group_id = ? AND status = 'playing'
      ORDER BY is_final DESC, number DESC LIMIT ?)sql",
                                club, limit);
}

std::vector<std::tuple<RoomCode, bool>> event_games_of(Database& database, ClubId club, PlayerId player) {
  return database.all<RoomCode, bool>(R"sql(
      SELECT room, per_move_ms IS NOT NULL FROM games INDEXED BY games_by_group CROSS JOIN rooms ON code = room
      WHERE group_id = ? AND status = 'playing' AND ? IN (black_player, white_player) AND is_final)sql",
                                      club, player);
}

std::vector<RoomCode> clocked_games_of(Database& database, PlayerId player) {
  return database.all<RoomCode>(R"sql(
      SELECT room, started_at FROM games INDEXED BY games_open_black
      WHERE black_player = ?1 AND (status != 'over' OR offer IS NOT NULL) AND initial_ms IS NOT NULL UNION ALL
      SELECT room, started_at FROM games INDEXED BY games_open_white
      WHERE white_player = ?1 AND (status != 'over' OR offer IS NOT NULL) AND initial_ms IS NOT NULL
      ORDER BY 2 DESC LIMIT 8)sql",
                                player);
}

std::vector<std::int64_t> past_games(Database& database, ClubId club, std::int64_t before, std::size_t limit) {
  return database.all<std::int64_t>(R"sql(
      SELECT number FROM games WHERE group_id = ? AND status = 'over' AND reason != 'aborted' AND number < ?
      ORDER BY number DESC LIMIT ?)sql",
                                    club, before, limit);
}

}  // namespace kono::clubs
