// Clubs in the database. Their members and chat are in club_repository.cpp, and their events and games in
// club_repository_events.cpp.
#pragma once

#include "server/clubs/repository.hpp"
#include "server/db/tick_transaction.hpp"

namespace kono::db {

class ClubRepository final : public clubs::Repository {
 public:
  explicit ClubRepository(TickTransaction& tick) : tick_{tick} {}

 private:
  using ClubId = clubs::ClubId;
  using EventId = clubs::EventId;
  using PlayerId = players::PlayerId;

  std::optional<ClubId> find_club(clubs::ClubCode code) override;
  std::optional<clubs::ClubRecord> load_club(ClubId club) override;
  void save_club(const clubs::ClubRecord& club) override;
  void delete_club(ClubId club) override;

  std::vector<clubs::Member> members(ClubId club) override;
  std::optional<clubs::Member> find_member(ClubId club, PlayerId player) override;
  void save_member(ClubId club, const clubs::Member& member) override;
  std::vector<ClubId> clubs_of(PlayerId player) override;
  std::vector<ClubId> clubs_ever_of(PlayerId player) override;
  std::size_t count_entries(PlayerId player, std::size_t most) override;
  void delete_member(ClubId club, PlayerId player) override;

  std::vector<proto::ClubLine> chat(ClubId club) override;
  std::optional<std::int64_t> add_line(ClubId club, const proto::ClubLine& line,
                                       const std::optional<secrets::Digest>& key) override;
  void delete_line(ClubId club, std::int64_t line) override;
  void move_lines(ClubId club, PlayerId from, PlayerId to) override;

  std::optional<clubs::Event> find_event(EventId event) override;
  std::optional<clubs::Event> latest_event(ClubId club) override;
  clubs::RoundRobin load_table(EventId event) override;
  void save_event(const clubs::Event& event) override;
  void delete_event(clubs::EventId event) override;
  void save_entrant(const clubs::Event& event, const clubs::Entrant& entrant) override;
  void delete_entrant(EventId event, PlayerId player) override;
  void move_entrants(ClubId club, PlayerId from, PlayerId to) override;
  void save_winners(EventId event, std::span<const PlayerId> winners) override;
  std::vector<proto::PastEvent> past_events(ClubId club, std::size_t limit) override;

  std::vector<rooms::RoomCode> waiting_challenges(PlayerId one, PlayerId other) override;
  void add_game(ClubId club, const rooms::GameRecord& game, rooms::RoomCode room) override;
  void add_meeting(const clubs::Event& event, const clubs::Meeting& meeting) override;
  std::optional<clubs::Event> event_of(rooms::GameId game) override;
  void end_game(rooms::GameId game, rooms::RoomCode room, Result result) override;
  void forget_room_of(rooms::GameId game) override;
  std::vector<rooms::RoomCode> games_under_way(ClubId club, std::size_t limit) override;
  proto::ClubPast past_games(ClubId club, std::int64_t before, std::size_t limit) override;
  std::vector<rooms::RoomCode> unopened_meetings() override;
  void mark_opened(rooms::RoomCode room) override;

  /// In this club, whether or not they are still in it. Nothing for someone who has no row there.
  [[nodiscard]] std::optional<std::string> name_in(ClubId club, std::string_view player);

  template <class Id>
  [[nodiscard]] static std::vector<Id> all_ids(Query rows) {
    std::vector<Id> ids;
    while (rows.next()) ids.push_back(rows.id<Id>());
    return ids;
  }

  TickTransaction& tick_;
};

}  // namespace kono::db
