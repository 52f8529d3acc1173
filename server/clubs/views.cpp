#include "server/clubs/views.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/clubs/standings.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/views.hpp"

namespace kono::clubs {
namespace {

constexpr std::size_t kNamesInSummary = 5;
constexpr std::size_t kPastEventsListed = 100;

/// Two entrants who have since become one player keep their two rows, so the second needs an ID of its own.
std::vector<std::string> entrant_ids(const RoundRobin& table) {
  std::vector<std::string> ids;
  for (const Entrant& entrant : table.entrants) {
    const bool is_first = table.find(entrant.player) == ids.size();
    ids.emplace_back((is_first ? entrant.player : PlayerId::from_number(entrant.id)).text());
  }
  return ids;
}

proto::EventInfo info_of(Club& club, const Event& event, const Names& names, std::span<const Member> members) {
  proto::EventInfo info{.id = std::string{event.id.text()},
                        .status = event.over ? proto::EventStatus::over : proto::EventStatus::running,
                        .started_at = event.started.time_since_epoch(),
                        .terms = event.terms,
                        .all_met = all_have_met(event.table, members),
                        .name = event.name};
  if (const auto end = club.context().event_ends.get(event.id.text()))
    info.ends_in = std::max(*end - club.context().core.now(), Millis{});
  const std::vector<std::string> ids = entrant_ids(event.table);
  for (const Standing& standing : standings_of(event.table)) {
    info.standings.push_back({.player = ids[standing.entrant],
                              .name = names.entrants()[standing.entrant],
                              .points = standing.points,
                              .games = standing.games,
                              .tie_break = standing.tie_break,
                              .wins = standing.wins,
                              .rank = standing.rank});
  }
  return info;
}

proto::ClubMember view_of(Club& club, const Member& member, const Names& names) {
  const players::Players& players = club.context().players;
  proto::ClubMember view{.player = std::string{member.player.text()},
                         .name = names.of(member.player),
                         .online = players.is_online(member.player),
                         .organiser = member.role == Role::organiser};
  if (member.claims && club.member(*member.claims)) view.claims = member.claims->text();
  const Event* const event = club.running_event();
  if (const auto entrant = event != nullptr ? event->table.find(member.player) : std::nullopt) {
    view.ready = is_ready(*event, event->table.entrants[*entrant], players);
    view.paused = event->table.entrants[*entrant].paused;
  }
  return view;
}

BySide<proto::Person> people_in(const rooms::GameHeader& game, const Names& names) {
  BySide<proto::Person> people;
  for (const Side side : kSides) {
    people[side] = db::value_or_damage(rooms::person_of(game.occupants[side]));
    if (const auto player = game.occupants[side].owner()) people[side].name = names.of(*player);
  }
  return people;
}

}  // namespace

Names::Names(Club& club, const Event* event) : club_{club} {
  for (const PlayerId player :
       people_of(club.context().database, club.id(), event != nullptr ? std::optional{event->id} : std::nullopt)) {
    names_.emplace(player, distinct_name(player));
  }
  if (event == nullptr) return;
  for (const Entrant& entrant : event->table.entrants) {
    const bool is_named = names_.contains(entrant.player) && event->table.find(entrant.player) == entrants_.size();
    entrants_.push_back(is_named ? names_.at(entrant.player) : distinct_name(entrant.player));
  }
}

std::string Names::of(PlayerId player) const {
  const auto found = names_.find(player);
  return found == names_.end() ? plain_name(player) : found->second;
}

std::string Names::plain_name(PlayerId player) const {
  return players::or_guest(players::read_name(club_.context().database, player, club_.id()));
}

std::string Names::distinct_name(PlayerId player) {
  const std::string plain = plain_name(player);
  std::string name = plain;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    const std::string suffix = fmt::format(" ({})", number);
    name = std::string{first_code_points(plain, kMaxNameLength - suffix.size())} + suffix;
  }
  return name;
}

bool is_ready(const Event& event, const Entrant& entrant, const players::Players& players) {
  return entrant.ready_since && (event.is_league() || players.is_online(entrant.player));
}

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

proto::Club club_message(Club& club, const core::LinkBase& links, core::Detail detail) {
  const ClubRecord record = club.record();
  proto::Club message{.club = std::string{record.code.text()},
                      .club_id = std::string{club.id().text()},
                      .name = record.name,
                      .link = fmt::format("{}/c/{}", links.url, record.code.text()),
                      .reach = links.reach,
                      .chat_off = chat::is_muted(club.context().database, club.id())};
  const Names names{club, club.event()};
  const std::vector<Member> members = club.members();
  for (const Member& member : members) message.members.push_back(view_of(club, member, names));
  if (const Event* event = club.event()) message.event = info_of(club, *event, names, members);
  if (detail == core::Detail::full) {
    message.chat.emplace();
    for (const chat::Line& line : club.context().chat.lines(club.channel()))
      message.chat->push_back(view_of(line, message.club, names));
  }
  return message;
}

proto::ClubBoards boards_of(Club& club) {
  proto::ClubBoards message{club.code()};
  const Names names{club, club.event()};
  for (const RoomCode code : games_under_way(club.context().database, club.id(), kMaxBoards)) {
    const rooms::Match match = db::value_or_damage(club.context().rooms.peek(code));
    const Game& game = match.game();
    message.boards.push_back({std::string{code.text()}, people_in(match.record().current, names), game.position(),
                              game.ply() > 0 ? std::optional{game.moves().back()} : std::nullopt,
                              match.record().policy.is_final});
  }
  return message;
}

proto::ClubLine view_of(const chat::Line& line, const std::string& code, const Names& names) {
  const PlayerId player = db::value_or_damage(line.player);
  const auto text = [&] { return line.about ? names.of(*line.about) : players::or_guest({}); };
  return {code,
          line.number,
          std::string{player.text()},
          names.of(player),
          line.news ? text() : line.text,
          line.at->time_since_epoch(),
          line.news};
}

proto::ClubSummary summary_of(Club& club, PlayerId reader) {
  Context& context = club.context();
  const ClubRecord record = club.record();
  const std::vector<Member> members = club.members();
  const auto event = latest_event(context.database, club.id());
  proto::ClubSummary summary{.club = std::string{record.code.text()},
                             .club_id = std::string{club.id().text()},
                             .name = record.name,
                             .members = static_cast<int>(members.size()),
                             .games = static_cast<int>(games_under_way(context.database, club.id(), kMaxBoards).size()),
                             .event_running = event && !event->over};
  for (const Member& member : members) {
    const bool is_named = member.player != reader && context.players.is_online(member.player);
    if (is_named && summary.online.size() < kNamesInSummary)
      summary.online.push_back(context.players.name_of(member.player, club.id()));
  }
  return summary;
}

proto::CrossTable cross_table_of(Club& club, const Event& event) {
  proto::CrossTable table{.event = info_of(club, event, Names{club, &event}, club.members())};
  const std::vector<std::string> ids = entrant_ids(event.table);
  table.meetings.reserve(event.table.meetings.size());
  for (const auto& [game, room, entrants, result] : event.table.meetings) {
    proto::Meeting& view = table.meetings.emplace_back(proto::Meeting{
        std::string{game.text()}, secrets::text_of(room), {ids[entrants.black], ids[entrants.white]}, result});
    if (const auto match = event.is_league() && !result ? club.context().rooms.peek(*room) : std::nullopt) {
      view.turn = match->game().position().turn();
      view.move_left = match->time_left(club.context().core.now());
    }
  }
  return table;
}

proto::ClubPast past_of(Club& club, std::optional<std::int64_t> before) {
  Database& database = club.context().database;
  const Names names{club, nullptr};
  proto::ClubPast past;
  // One more than fits shows whether there is a next page.
  const auto numbers = past_games(database, club.id(), before.value_or(std::numeric_limits<std::int64_t>::max()),
                                  proto::kGamesInPage + 1);
  if (numbers.size() > proto::kGamesInPage) past.next = std::to_string(numbers[proto::kGamesInPage - 1]);
  for (const std::int64_t number : std::span{numbers}.first(std::min(numbers.size(), proto::kGamesInPage))) {
    const rooms::GameHeader game = rooms::read_header(database, number);
    past.games.push_back(
        {std::string{game.id.text()}, game.started.time_since_epoch(), people_in(game, names), *game.result});
  }
  if (before) return past;
  for (const Event& event : past_events(database, club.id(), kPastEventsListed)) {
    past.events.push_back(
        {.id = std::string{event.id.text()}, .started_at = event.started.time_since_epoch(), .name = event.name});
    for (const PlayerId winner : winners_of(database, event.id)) past.events.back().winners.push_back(names.of(winner));
  }
  return past;
}

}  // namespace kono::clubs
