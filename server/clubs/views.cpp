#include "server/clubs/views.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/clubs/standings.hpp"

namespace kono::clubs {
namespace {

constexpr std::size_t kNamesInSummary = 5;

/// Those who have left the club are not waited for.
bool all_have_met(const RoundRobin& table, std::span<const Member> members) {
  std::vector<bool> is_member(table.entrants.size());
  for (const Member& member : members) {
    if (const auto entrant = table.find(member.player)) is_member[*entrant] = true;
  }
  const auto players = std::count(is_member.begin(), is_member.end(), true);
  const auto results = std::ranges::count_if(table.meetings, [&](const Meeting& meeting) {
    return meeting.result && is_member[meeting.entrants.black] && is_member[meeting.entrants.white];
  });
  return players >= 2 && results == players * (players - 1) / 2;
}

proto::EventInfo info_of(Club& club, const Event& event) {
  proto::EventInfo info{.id = std::string{event.id.text()},
                        .status = event.over ? proto::EventStatus::over : proto::EventStatus::running,
                        .started_at = event.started.time_since_epoch(),
                        .terms = event.terms,
                        .all_met = all_have_met(event.table, club.members())};
  for (const Standing& standing : standings_of(event.table)) {
    const Entrant& entrant = event.table.entrants[standing.entrant];
    info.standings.push_back({.player = std::string{entrant.player.text()},
                              .name = entrant.name,
                              .points = standing.points,
                              .games = standing.games,
                              .tie_break = standing.tie_break,
                              .wins = standing.wins,
                              .rank = standing.rank});
  }
  return info;
}

proto::ClubMember view_of(Club& club, const Member& member) {
  proto::ClubMember view{.player = std::string{member.player.text()},
                         .name = member.name,
                         .online = club.context().players.is_online(member.player),
                         .organiser = member.role == Role::organiser,
                         .ready = std::ranges::count(club.ready(), member.player) > 0};
  if (member.claims && club.member(*member.claims)) view.claims = member.claims->text();
  return view;
}

}  // namespace

proto::Club club_message(Club& club, const core::LinkBase& links, Update update) {
  proto::Club message{.club = club.code(),
                      .club_id = std::string{club.id().text()},
                      .name = club.record().name,
                      .link = fmt::format("{}/c/{}", links.url, club.code()),
                      .reach = links.reach,
                      .chat_off = club.record().chat_off};
  for (const Member& member : club.members()) message.members.push_back(view_of(club, member));
  if (const Event* event = club.event()) message.event = info_of(club, *event);
  if (update == Update::with_chat) {
    message.chat = club.context().repository.chat(club.id());
    for (proto::ClubLine& line : *message.chat) line.club = message.club;
  }
  return message;
}

proto::ClubSummary summary_of(Club& club, PlayerId reader) {
  Repository& repository = club.context().repository;
  const auto event = repository.latest_event(club.id());
  proto::ClubSummary summary{.club = club.code(),
                             .club_id = std::string{club.id().text()},
                             .name = club.record().name,
                             .members = static_cast<int>(club.members().size()),
                             .games = static_cast<int>(repository.games_under_way(club.id(), kMaxBoards).size()),
                             .event_running = event && !event->over};
  for (const Member& member : club.members()) {
    const bool is_named = member.player != reader && club.context().players.is_online(member.player);
    if (is_named && summary.online.size() < kNamesInSummary) summary.online.push_back(member.name);
  }
  return summary;
}

proto::CrossTable cross_table_of(Club& club, const Event& event) {
  proto::CrossTable table{.event = info_of(club, event)};
  table.meetings.reserve(event.table.meetings.size());
  const auto id_of = [&](EntrantIndex entrant) { return std::string{event.table.entrants[entrant].player.text()}; };
  for (const auto& [game, room, entrants, result] : event.table.meetings) {
    table.meetings.push_back({.game = std::string{game.text()},
                              .room = room ? std::optional{std::string{room->text()}} : std::nullopt,
                              .players = {id_of(entrants.black), id_of(entrants.white)},
                              .result = result});
  }
  return table;
}

proto::ClubBoard board_of(Club& club, const rooms::RoomRecord& room) {
  const Game& game = room.current.game;
  proto::ClubBoard board{.room = std::string{room.code.text()}, .position = game.position(), .in_event = room.in_event};
  for (const Side side : kSides) {
    const auto owner = room.current.owners[side];
    const auto member = owner ? club.member(*owner) : std::nullopt;
    board.players[side].name = member ? member->name : room.current.players[side]->name;
    if (owner) board.players[side].player = owner->text();
  }
  if (game.ply() > 0) board.last = game.moves().back();
  return board;
}

}  // namespace kono::clubs
