// What clubs need from the database. Writes join the present tick, and a failure is thrown as core::StorageError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/clubs/records.hpp"

namespace kono::clubs {

class Repository {
 public:
  virtual ~Repository() = default;

  // Clubs.

  /// By its present code, or one that it had earlier.
  [[nodiscard]] virtual std::optional<ClubId> find_club(ClubCode code) = 0;
  [[nodiscard]] virtual std::optional<ClubRecord> load_club(ClubId club) = 0;
  virtual void save_club(const ClubRecord& club) = 0;
  /// With its members, chat and events. Its games stay with their players.
  virtual void delete_club(ClubId club) = 0;

  // Members.

  /// Those who are in it, in the order in which they first joined.
  [[nodiscard]] virtual std::vector<Member> members(ClubId club) = 0;
  /// Also one who has gone.
  [[nodiscard]] virtual std::optional<Member> find_member(ClubId club, PlayerId player) = 0;
  virtual void save_member(ClubId club, const Member& member) = 0;
  [[nodiscard]] virtual std::vector<ClubId> clubs_of(PlayerId player) = 0;
  /// With the clubs that they have left or were removed from.
  [[nodiscard]] virtual std::vector<ClubId> clubs_ever_of(PlayerId player) = 0;
  /// One for each event that they entered, and for each other club that they were in. Counts no further than `most`.
  [[nodiscard]] virtual std::size_t count_entries(PlayerId player, std::size_t most) = 0;
  /// Deletes them as a member, and their chat. Their results stay, without a name.
  virtual void delete_member(ClubId club, PlayerId player) = 0;

  // Chat.

  /// The lines that are kept, oldest first and without the club's code.
  [[nodiscard]] virtual std::vector<proto::ClubLine> chat(ClubId club) = 0;
  /// Gives its number, or nothing if a line with this key has been said already.
  [[nodiscard]] virtual std::optional<std::int64_t> add_line(ClubId club, const proto::ClubLine& line,
                                                             const std::optional<secrets::Digest>& key) = 0;
  virtual void delete_line(ClubId club, std::int64_t line) = 0;
  virtual void move_lines(ClubId club, PlayerId from, PlayerId to) = 0;

  // Events. These two come without their tables.

  [[nodiscard]] virtual std::optional<Event> find_event(EventId event) = 0;
  [[nodiscard]] virtual std::optional<Event> latest_event(ClubId club) = 0;
  [[nodiscard]] virtual RoundRobin load_table(EventId event) = 0;
  /// All but its table.
  virtual void save_event(const Event& event) = 0;
  /// With its table.
  virtual void delete_event(EventId event) = 0;
  virtual void save_entrant(const Event& event, const Entrant& entrant) = 0;
  /// Only for one who has no meeting.
  virtual void delete_entrant(EventId event, PlayerId player) = 0;
  /// In all of the club's events. One that both entered keeps its two rows, under one name.
  virtual void move_entrants(ClubId club, PlayerId from, PlayerId to) = 0;
  virtual void save_winners(EventId event, std::span<const PlayerId> winners) = 0;
  /// Those that are over, latest first.
  [[nodiscard]] virtual std::vector<proto::PastEvent> past_events(ClubId club, std::size_t limit) = 0;

  // Games.

  /// In either direction, and in any club.
  [[nodiscard]] virtual std::vector<RoomCode> waiting_challenges(PlayerId one, PlayerId other) = 0;
  /// A challenge that was accepted, or its rematch. Does nothing unless both players are in the club.
  virtual void add_game(ClubId club, const rooms::GameRecord& game, RoomCode room) = 0;
  virtual void add_meeting(const Event& event, const Meeting& meeting) = 0;
  /// The event that a game under way belongs to, without its table.
  [[nodiscard]] virtual std::optional<Event> event_of(GameId game) = 0;
  /// An aborted game is forgotten. Either way, nobody is `playing` it any more.
  virtual void end_game(GameId game, RoomCode room, Result result) = 0;
  /// A meeting keeps its result when its room is deleted.
  virtual void forget_room_of(GameId game) = 0;
  /// Those of events first, and then the latest.
  [[nodiscard]] virtual std::vector<RoomCode> games_under_way(ClubId club, std::size_t limit) = 0;
  /// Fills `games` and `next`.
  [[nodiscard]] virtual proto::ClubPast past_games(ClubId club, std::int64_t before, std::size_t limit) = 0;

  /// The meetings under way in which it is not yet known that both have moved.
  [[nodiscard]] virtual std::vector<RoomCode> unopened_meetings() = 0;
  virtual void mark_opened(RoomCode room) = 0;
};

}  // namespace kono::clubs
