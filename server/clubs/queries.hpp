// Clubs, their members and their events in the database. A club's games are the rooms' games that are in its group.
#pragma once

#include <optional>
#include <vector>

#include "server/clubs/records.hpp"

namespace kono::clubs {

using db::Database;

// Clubs.

/// By its present code, or one that it had earlier.
[[nodiscard]] std::optional<ClubId> club_with_code(Database& database, ClubCode code);
[[nodiscard]] std::optional<ClubId> club_made_with(Database& database, const secrets::Digest& creator);
[[nodiscard]] std::optional<ClubRecord> read_club(Database& database, ClubId club);
void write_club(Database& database, const ClubRecord& club);
/// Its members and their aliases go with it. Its events are left for `delete_orphaned_event`.
void delete_club(Database& database, ClubId club);

// Members.

/// Those who are in it, in the order in which they first joined.
[[nodiscard]] std::vector<Member> read_members(Database& database, ClubId club);
/// This also finds one who has gone.
[[nodiscard]] std::optional<Member> read_member(Database& database, ClubId club, PlayerId player);
/// Those who are in the club or have entered the event, in the order in which they first joined.
[[nodiscard]] std::vector<PlayerId> people_of(Database& database, ClubId club, std::optional<EventId> event);
void write_member(Database& database, const Member& member);
void delete_member(Database& database, ClubId club, PlayerId player);
[[nodiscard]] std::vector<ClubId> clubs_of(Database& database, PlayerId player);
/// With the clubs that they have left or were removed from.
[[nodiscard]] std::vector<ClubId> clubs_ever_of(Database& database, PlayerId player, std::size_t limit);
/// The members who ask for another's place, in the clubs that this player organises.
[[nodiscard]] std::vector<Member> claims_for(Database& database, PlayerId organiser);
/// Whether they have entered more than so many events, or been in more than so many clubs.
[[nodiscard]] bool has_more_entries_than(Database& database, PlayerId player, std::size_t count);

// Events. They are read without their tables.

[[nodiscard]] std::optional<Event> read_event(Database& database, EventId event);
[[nodiscard]] std::optional<Event> latest_event(Database& database, ClubId club);
/// Those that are over, latest first.
[[nodiscard]] std::vector<Event> past_events(Database& database, ClubId club, std::size_t limit);
[[nodiscard]] std::optional<Event> event_of(Database& database, GameId game);
[[nodiscard]] std::optional<Event> event_in(Database& database, RoomCode room);
[[nodiscard]] RoundRobin read_table(Database& database, EventId event);
[[nodiscard]] std::vector<PlayerId> winners_of(Database& database, EventId event);
/// The clubs in whose events the player is marked ready, leagues apart.
[[nodiscard]] std::vector<ClubId> clubs_ready_in(Database& database, PlayerId player);

void write_event(Database& database, const Event& event);
void write_entrant(Database& database, EventId event, const Entrant& entrant);
void write_meeting(Database& database, const Event& event, const Meeting& meeting);
void delete_event(Database& database, EventId event);
/// A large one takes several calls. False if no deleted club has one left.
bool delete_orphaned_event(Database& database);
void delete_entrant(Database& database, EventId event, const Entrant& entrant);
void delete_meeting(Database& database, GameId game);
/// In all of the club's events.
void move_entrants(Database& database, ClubId club, PlayerId from, PlayerId to);

// Games.

/// In either direction, and in any club.
[[nodiscard]] std::size_t count_challenges(Database& database, PlayerId one, PlayerId other);
/// The club's challenges that are from or to someone who is not in it.
[[nodiscard]] std::vector<RoomCode> lapsed_challenges(Database& database, ClubId club, std::size_t limit);
/// Those of events first, and then the latest.
[[nodiscard]] std::vector<RoomCode> games_under_way(Database& database, ClubId club, std::size_t limit);
/// The player's games that are under way in the club's events, each with whether it is a league's.
[[nodiscard]] std::vector<std::tuple<RoomCode, bool>> event_games_of(Database& database, ClubId club, PlayerId player);
/// The latest few of the player's games that are under way and have a clock.
[[nodiscard]] std::vector<RoomCode> clocked_games_of(Database& database, PlayerId player);
/// The numbers of finished games, latest first.
[[nodiscard]] std::vector<std::int64_t> past_games(Database& database, ClubId club, std::int64_t before,
                                                   std::size_t limit);

}  // namespace kono::clubs
