#include <unordered_map>
#include <utility>

#include "server/db/club_repository.hpp"
#include "server/db/row_layout.hpp"

namespace kono::db {
namespace {

using clubs::Event;
using rooms::GameId;
using rooms::RoomCode;

constexpr auto kEventColumns = [](auto& column, auto& event) {
  column.key("id", event.id);
  column.fixed("club", event.club);
  column("started_at", event.started);
  column("variant", event.terms.variant);
  column.optional(event.terms.clock, [&](auto& control) {
    column("initial_ms", control.initial);
    column("increment_ms", control.increment);
  });
  column("sharp", event.terms.sharp);
  column("ended", event.over);
};

constexpr auto kResultColumns = [](auto& column, auto& result) {
  column("reason", result.reason);
  column("winner", result.winner);
};

/// As read, `entrants` holds the IDs of their rows.
constexpr auto kMeetingColumns = [](auto& column, auto& meeting) {
  column("game", meeting.game);
  column("nullif(room, '')", meeting.room);
  column("black", meeting.entrants.black);
  column("white", meeting.entrants.white);
  column.optional(meeting.result, [&](auto& result) { kResultColumns(column, result); });
};

constexpr auto kPastGameColumns = [](auto& column, auto& cursor, auto& game, auto& started) {
  column("cursor", cursor);
  column("id", game.id);
  column("started_at", started);
  column.by_side(game.players, [&](auto& person) {
    column("name", person.name);
    column("player", person.player);
  });
  kResultColumns(column, game.result);
};

const RowLayout<kEventColumns, Event> kEvents{"events", "WHERE id = ?"};
const RowLayout<kEventColumns, Event> kLatestEvent{"events", "WHERE club = ? ORDER BY number DESC LIMIT 1"};
const RowLayout<kMeetingColumns, clubs::Meeting> kMeetings{"club_games", "WHERE event = ? ORDER BY id"};
const RowLayout<kPastGameColumns, std::int64_t, proto::PastGame, core::WallTime> kPastGames{
    "(SELECT id AS cursor, game FROM club_games WHERE club = ? AND reason IS NOT NULL AND id < ?)",
    "CROSS JOIN games ON games.id = game ORDER BY cursor DESC"};

std::optional<Event> read_event(Query row) {
  Event event;
  return kEvents.read(row, event) ? std::optional{std::move(event)} : std::nullopt;
}

}  // namespace

std::optional<Event> ClubRepository::find_event(EventId event) { return read_event(kEvents.find(tick_.read(), event)); }

std::optional<Event> ClubRepository::latest_event(ClubId club) {
  return read_event(kLatestEvent.find(tick_.read(), club));
}

clubs::RoundRobin ClubRepository::load_table(EventId event) {
  clubs::RoundRobin table;
  std::unordered_map<std::size_t, clubs::EntrantIndex> index_of_row;
  for (Query row = tick_.read().query(
           "SELECT id, player, number, club, owner FROM entrants WHERE event = ? ORDER BY id", event);
       row.next();) {
    index_of_row.emplace(row.integer(), table.entrants.size());
    clubs::Entrant& entrant = table.entrants.emplace_back(clubs::Entrant{row.id<PlayerId>()});
    if (const auto number = row.maybe_integer()) entrant.number = static_cast<int>(*number);
    const auto club = row.id<ClubId>();
    entrant.name = name_in(club, row.bytes()).value_or("Guest");
  }

  Query rows = kMeetings.find(tick_.read(), event);
  for (clubs::Meeting meeting; kMeetings.read(rows, meeting);) {
    for (const Side side : kSides) {
      const auto found = index_of_row.find(meeting.entrants[side]);
      meeting.entrants[side] = value_or_damage(found == index_of_row.end() ? nullptr : &found->second);
    }
    table.meetings.push_back(meeting);
  }
  return table;
}

void ClubRepository::save_event(const Event& event) { kEvents.write(tick_.write(), event); }

void ClubRepository::delete_event(EventId event) {
  for (const char* const sql : {"DELETE FROM club_games WHERE event = ?", "DELETE FROM entrants WHERE event = ?",
                                "DELETE FROM events WHERE id = ?"}) {
    tick_.write().run(sql, event);
  }
}

void ClubRepository::save_entrant(const Event& event, const clubs::Entrant& entrant) {
  tick_.write().run(R"sql(
      INSERT INTO entrants (event, player, club, owner, number) VALUES (?1, ?2, ?3, ?2, ?4)
      ON CONFLICT (event, player) DO UPDATE SET number = excluded.number)sql",
                    event.id, entrant.player, event.club, std::optional<std::int64_t>{entrant.number});
}

void ClubRepository::delete_entrant(EventId event, PlayerId player) {
  tick_.write().run("DELETE FROM entrants WHERE event = ? AND player = ?", event, player);
}

void ClubRepository::move_entrants(ClubId club, PlayerId from, PlayerId to) {
  for (const char* const sql :
       {"UPDATE OR IGNORE entrants SET player = ?3 WHERE club = ?1 AND owner = ?2 AND player = ?2",
        "UPDATE entrants SET owner = ?3 WHERE club = ?1 AND owner = ?2"}) {
    tick_.write().run(sql, club, from, to);
  }
}

void ClubRepository::save_winners(EventId event, std::span<const PlayerId> winners) {
  Database& database = tick_.write();
  database.run("UPDATE entrants SET won = 0 WHERE event = ? AND won", event);
  for (const PlayerId winner : winners) {
    database.run("UPDATE entrants SET won = 1 WHERE event = ? AND player = ?", event, winner);
  }
}

std::vector<proto::PastEvent> ClubRepository::past_events(ClubId club, std::size_t limit) {
  Database& database = tick_.read();
  std::vector<proto::PastEvent> events;
  for (Query row =
           database.query("SELECT id, started_at FROM events WHERE club = ? AND ended ORDER BY number DESC LIMIT ?",
                          club, static_cast<std::int64_t>(limit));
       row.next();) {
    proto::PastEvent event{std::string{row.bytes()}, std::chrono::seconds{row.integer()}};
    for (Query winner = database.query("SELECT owner FROM entrants WHERE event = ? AND won ORDER BY id", event.id);
         winner.next();) {
      event.winners.push_back(name_in(club, winner.bytes()).value_or("Guest"));
    }
    events.push_back(std::move(event));
  }
  return events;
}

std::vector<RoomCode> ClubRepository::waiting_challenges(PlayerId one, PlayerId other) {
  return all_ids<RoomCode>(tick_.read().query(R"sql(
      SELECT code FROM (SELECT ?1 AS black, ?2 AS white UNION ALL SELECT ?2, ?1)
      CROSS JOIN rooms INDEXED BY waiting_challenges
      WHERE black_open_for = black AND white_open_for = white AND invited IS NOT NULL AND unused_at IS NOT NULL)sql",
                                              one, other));
}

void ClubRepository::add_game(ClubId club, const rooms::GameRecord& game, RoomCode room) {
  tick_.write().run(R"sql(
      INSERT INTO club_games (game, club, room) SELECT ?1, ?2, ?3
      WHERE (SELECT count(*) FROM club_members
             WHERE club = ?2 AND player IN (?4, ?5) AND +role IN ('member', 'organiser')) = 2)sql",
                    game.id, club, room, game.owners.black, game.owners.white);
}

void ClubRepository::add_meeting(const Event& event, const clubs::Meeting& meeting) {
  const auto player = [&](Side side) { return event.table.entrants[meeting.entrants[side]].player; };
  tick_.write().run(R"sql(
      INSERT INTO club_games (game, club, room, event, unopened, black, white)
      VALUES (?1, ?2, ?3, ?4, 1, (SELECT id FROM entrants WHERE event = ?4 AND player = ?5),
                                 (SELECT id FROM entrants WHERE event = ?4 AND player = ?6)))sql",
                    meeting.game, event.club, *meeting.room, event.id, player(Side::black), player(Side::white));
}

std::optional<Event> ClubRepository::event_of(GameId game) {
  Query row = tick_.read().query("SELECT event FROM club_games WHERE game = ? AND reason IS NULL", game);
  const auto event = row.next() ? row.maybe_id<EventId>() : std::nullopt;
  return event ? find_event(*event) : std::nullopt;
}

void ClubRepository::end_game(GameId game, RoomCode room, Result result) {
  Database& database = tick_.write();
  database.run("UPDATE club_members SET playing = NULL WHERE playing = ?", room);
  if (result.reason == Reason::aborted) return database.run("DELETE FROM club_games WHERE game = ?", game);
  const auto winner = result.winner ? std::optional{name_of(*result.winner)} : std::nullopt;
  database.run("UPDATE club_games SET reason = ?, winner = ?, unopened = 0 WHERE game = ?", name_of(result.reason),
               winner, game);
}

void ClubRepository::forget_room_of(GameId game) {
  tick_.write().run("UPDATE club_games SET room = '' WHERE game = ?", game);
}

std::vector<RoomCode> ClubRepository::games_under_way(ClubId club, std::size_t limit) {
  return all_ids<RoomCode>(tick_.read().query(R"sql(
      SELECT room FROM club_games WHERE club = ? AND reason IS NULL ORDER BY event IS NOT NULL DESC, id DESC LIMIT ?)sql",
                                              club, static_cast<std::int64_t>(limit)));
}

proto::ClubPast ClubRepository::past_games(ClubId club, std::int64_t before, std::size_t limit) {
  proto::ClubPast past;
  std::int64_t cursor = 0;
  core::WallTime started;
  Query rows = kPastGames.find(tick_.read(), club, before);
  for (proto::PastGame game; past.games.size() < limit && kPastGames.read(rows, cursor, game, started);) {
    game.started_at = started.time_since_epoch();
    for (const Side side : kSides) {
      proto::Person& person = game.players[side];
      if (person.player) person.name = name_in(club, *person.player).value_or(person.name);
    }
    past.games.push_back(game);
  }
  if (past.games.size() == limit && rows.next()) past.next = std::to_string(cursor);
  return past;
}

std::vector<RoomCode> ClubRepository::unopened_meetings() {
  return all_ids<RoomCode>(tick_.read().query("SELECT room FROM club_games WHERE unopened"));
}

void ClubRepository::mark_opened(RoomCode room) {
  tick_.write().run("UPDATE club_games SET unopened = 0 WHERE room = ? AND unopened", room);
}

}  // namespace kono::db
