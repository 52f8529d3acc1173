#include "client/console/model/club_listings.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

using Needs = Listing::Needs;

constexpr const char* kTieBreaks =
    "Ties go by Sonneborn-Berger (SB: the points of those beaten, and half the points of those drawn with), then by "
    "wins.";

std::string versus(const BySide<proto::Person>& players) { return players.black.name + " v " + players.white.name; }

/// For the player of `side`: 1, = or 0, and * while the game is under way.
char cell_of(const proto::Meeting& meeting, Side side) {
  if (!meeting.result) return '*';
  if (!meeting.result->winner) return '=';
  return meeting.result->winner == side ? '1' : '0';
}

std::string name_in(const proto::EventInfo& event, const std::string& player) {
  const auto found = std::ranges::find(event.standings, player, &proto::Standing::player);
  return found == event.standings.end() ? "a former member" : found->name;
}

std::string versus(const proto::EventInfo& event, const proto::Meeting& meeting) {
  return name_in(event, meeting.players.black) + " v " + name_in(event, meeting.players.white);
}

Listing::Row meeting_row(const proto::EventInfo& event, const proto::Meeting& meeting, const std::string& me) {
  if (meeting.result) {
    return {meeting.room ? "review " + meeting.game : "", versus(event, meeting), std::string(score_of(meeting.result)),
            headline(*meeting.result)};
  }
  const bool is_mine = meeting.players.black == me || meeting.players.white == me;
  std::string state = meeting.turn ? name_in(event, meeting.players[*meeting.turn]) + " to move" : "under way";
  if (meeting.move_left) state += ", " + span_text(*meeting.move_left) + " left";
  return {meeting.room ? (is_mine ? "join " : "watch ") + *meeting.room : "", versus(event, meeting), state};
}

Listing::Row readiness_row(const Club& club) {
  if (!club.league_runs())
    return club.ready ? Listing::Row{"pause", "Pause", "you are ready"} : Listing::Row{"ready", "Ready for a game"};
  if (club.ready) return {"pause", "Pause", "no new games"};
  const proto::ClubMember* me = club.member(club.me);
  return {"ready", me != nullptr && me->paused ? "Come back" : "Join the league"};
}

void add_claims(const Club& club, Listing& list) {
  for (const proto::ClubMember& member : club.info.members) {
    const proto::ClubMember* claimed = member.claims ? club.member(*member.claims) : nullptr;
    if (claimed == nullptr || !club.i_organise()) continue;
    list.rows.push_back(
        {"organise confirm " + club.handle_of(member), fmt::format("Give {}'s place to {}", claimed->name, member.name),
         "", "Only if you know that they are the same person.", "organise refuse " + club.handle_of(member)});
  }
}

}  // namespace

Listing::Row club_row(const proto::ClubSummary& club) {
  std::string state =
      club.online.empty() ? counted(club.members, "member") : fmt::format("{} here", fmt::join(club.online, ", "));
  if (club.games > 0) state.insert(0, counted(club.games, "game") + ", ");
  if (club.event_running) state.insert(0, "event on, ");
  return {"club " + club.club, club.name, state, "Open this club."};
}

Listing clubs_listing(const std::vector<proto::ClubSummary>& clubs) {
  Listing list{"Clubs", "A club is one link for a group of friends, with a chat, challenges and events."};
  for (const proto::ClubSummary& club : clubs) list.rows.push_back(club_row(club));
  list.rows.push_back({"club new", "Make a club", "", "Give it a name. You will be its organiser.", "", Needs::name});
  list.rows.push_back({"club", "Join a club", "", "Type its code, or paste its link.", "", Needs::code});
  return list;
}

Listing club_listing(const Club& club, const std::vector<proto::GameEntry>& challenges) {
  Listing list{club.info.name, fmt::format("Club {}. {} {}", club.info.name, presence_of(club), event_status_of(club))};
  auto& rows = list.rows;
  // Someone who played under a new name while their claim waited would split their results.
  if (club.i_claim()) {
    rows.push_back({"club unclaim", "Withdraw my request"});
  } else if (club.ready ? club.event_runs() : club.may_get_ready()) {
    rows.push_back(readiness_row(club));
  }
  if (club.league_runs()) rows.push_back({"games", "Your games"});
  if (const proto::ClubMember* me = club.member(club.me); me != nullptr && me->name == "Guest")
    rows.push_back({"name", "Give your name", "", "The club sees you as Guest.", "", Needs::name});
  add_claims(club, list);
  for (const proto::GameEntry& game : challenges)
    rows.push_back({"join " + game.room, "You challenged " + game.invited->name});
  if (club.info.event) rows.push_back({"standings", "Standings"});
  if (club.info.members.size() > 1) {
    rows.push_back({"members", "Challenge a member"});
    rows.push_back(
        {"boards", "Watch", club.boards.empty() ? "" : counted(static_cast<int>(club.boards.size()), "game")});
  }
  rows.push_back({"club link", "Invite friends"});
  rows.push_back({"club past", "Past events and games"});
  if (club.i_organise() && !club.event_runs())
    rows.push_back({.command = "event start", .label = "Start an event", .needs = Needs::event_terms});
  rows.push_back(club.i_organise() ? Listing::Row{"organise", "Organise"}
                                   : Listing::Row{"club claim", "Been here before?"});
  rows.push_back({"club leave", "End my membership"});
  return list;
}

Listing members_listing(const Club& club) {
  Listing list{"Members", presence_of(club)};
  auto members = club.info.members;
  std::ranges::stable_partition(members, &proto::ClubMember::online);
  std::ranges::stable_partition(members, [&](const proto::ClubMember& member) { return member.player != club.me; });
  for (const proto::ClubMember& member : members) {
    const bool is_me = member.player == club.me;
    std::string state = is_me ? "you" : member.online ? "here" : "away";
    if (member.ready) state += ", ready";
    if (member.paused) state += ", paused";
    if (member.organiser) state += ", organiser";
    list.rows.push_back({is_me ? "" : "challenge " + club.handle_of(member), member.name, state,
                         is_me ? "" : "Challenge this member, who can answer from anywhere in Kono.",
                         club.i_organise() ? "organise member " + club.handle_of(member) : "", Needs::game_terms});
  }
  return list;
}

Listing boards_listing(const Club& club) {
  Listing list{"Games under way", club.boards.empty() ? "No game of the club is under way." : ""};
  for (const proto::ClubBoard& board : club.boards) {
    const bool is_mine = board.players.black.player == club.me || board.players.white.player == club.me;
    list.rows.push_back({(is_mine ? "join " : "watch ") + board.room, versus(board.players),
                         fmt::format("{}{} to move", board.in_event ? "event, " : "", title_of(board.position.turn())),
                         "", board.in_event && club.i_organise() ? "organise decide " + board.room : ""});
  }
  return list;
}

Listing places_listing(const Club& club) {
  Listing list{"Been here before?",
               "If the club knew you on another device, pick your name. Once an organiser confirms, that place and its "
               "results are yours."};
  for (const proto::ClubMember& member : club.info.members) {
    if (!member.online) list.rows.push_back({"club claim " + club.handle_of(member), member.name});
    if (member.player == club.me && member.claims) list.rows.push_back({"club unclaim", "Withdraw my request"});
  }
  if (list.rows.empty()) list.intro = "Every member is online, so there is no place to ask for.";
  return list;
}

Listing past_listing(const proto::ClubPast& past) {
  Listing list{"Past events and games"};
  for (const proto::PastEvent& event : past.events) {
    list.rows.push_back({"standings " + event.id, date_text(event.started_at) + " " + event.name.value_or("Event"),
                         event.winners.empty() ? "" : fmt::format("won by {}", fmt::join(event.winners, " and "))});
  }
  for (const proto::PastGame& game : past.games) {
    list.rows.push_back({"review " + game.id, date_text(game.started_at) + " " + versus(game.players),
                         std::string(score_of(game.result)), headline(game.result)});
  }
  if (past.next) list.rows.push_back({"club past " + *past.next, "Older games"});
  if (list.rows.empty()) list.intro = "The club has finished no game yet.";
  return list;
}

Listing standings_listing(const proto::CrossTable& cross_table, const std::string& me) {
  // More columns do not fit beside the names, so a player's row then opens its games and shows none.
  constexpr std::size_t kMostColumns = 16;
  const auto& [event, meetings] = cross_table;
  const std::size_t columns = event.standings.size() <= kMostColumns ? event.standings.size() : 0;
  std::map<std::pair<std::string_view, std::string_view>, char> cells;
  for (const proto::Meeting& meeting : meetings) {
    for (const Side side : kSides)
      cells[{meeting.players[side], meeting.players[opponent(side)]}] = cell_of(meeting, side);
  }

  const bool is_over = event.status == proto::EventStatus::over;
  Listing list{.title = "Standings",
               .intro = (event.name ? *event.name + ". " : "") + (is_over ? winners_of(event) + " " : "") + kTieBreaks,
               .heading = "Points     SB "};
  for (std::size_t column = 0; column < columns; ++column) list.heading += fmt::format(" {}", (column + 1) % 10);
  for (const proto::Standing& standing : event.standings) {
    std::string value =
        fmt::format("{:>6} {:>6g} ", fmt::format("{:g}/{}", standing.points, standing.games), standing.tie_break);
    for (std::size_t column = 0; column < columns; ++column) {
      const std::string& other = event.standings[column].player;
      const auto cell = cells.find({standing.player, other});
      value += {' ', other == standing.player ? 'x' : cell == cells.end() ? '.' : cell->second};
    }
    const std::string label = fmt::format("{}. {}", standing.rank, standing.name);
    list.rows.push_back({.command = fmt::format("standings {} {}", event.id, standing.player),
                         .label = label,
                         .value = value,
                         .about = "Opens these games. 1 is a win, = a draw, 0 a loss and * a game under way.",
                         .sentence = fmt::format("{}, {:g} of {}, SB {:g}", label, standing.points, standing.games,
                                                 standing.tie_break)});
  }
  for (const proto::Meeting& meeting : meetings) {
    if (!meeting.result) list.rows.push_back(meeting_row(event, meeting, me));
  }
  list.rows.push_back({"event csv " + event.id, "Save the results as CSV"});
  return list;
}

Listing meetings_listing(const proto::CrossTable& cross_table, const std::string& player, const std::string& me,
                         bool may_rule) {
  const auto& [event, meetings] = cross_table;
  Listing list{name_in(event, player) + " in the event"};
  for (const proto::Meeting& meeting : meetings) {
    if (meeting.players.black != player && meeting.players.white != player) continue;
    list.rows.push_back(meeting_row(event, meeting, me));
    if (may_rule && meeting.room) list.rows.back().alternative = "organise decide " + *meeting.room;
  }
  if (list.rows.empty()) list.intro = "They have played no game in it.";
  return list;
}

Listing organiser_listing(const Club& club) {
  Listing list{"Organise"};
  auto& rows = list.rows;
  add_claims(club, list);
  if (club.event_runs()) rows.push_back({"event end", "End the event", "", "Games that are under way still count."});
  for (const proto::ClubBoard& board : club.boards) {
    if (board.in_event)
      rows.push_back({"organise decide " + board.room, "Void or decide " + versus(board.players), "",
                      "For a game that is stuck."});
  }
  if (club.info.event)
    rows.push_back(
        {"standings", "Change a finished game's result", "", "Choose a player, and then press Right on the game."});
  rows.push_back({"organise name", "Rename the club", "", "", "", Needs::name});
  rows.push_back({"organise member", "Rename, remove or promote a member"});
  rows.push_back({"organise erase", "Delete a chat line"});
  rows.push_back(club.info.chat_off ? Listing::Row{"organise chat on", "Turn the chat on"}
                                    : Listing::Row{"organise chat off", "Turn the chat off"});
  rows.push_back({"organise relink", "Replace the link", "", "The old one will then work for members only."});
  rows.push_back({"organise delete", "Delete the club"});
  return list;
}

Listing member_listing(const Club& club, const std::string& player) {
  const proto::ClubMember* member = club.member(player);
  if (member == nullptr) {
    Listing list{"Choose a member"};
    for (const proto::ClubMember& each : club.info.members)
      list.rows.push_back({"organise member " + club.handle_of(each), each.name});
    return list;
  }
  const std::string handle = club.handle_of(*member);
  Listing list{member->name,
               "",
               {{"organise rename " + handle, "Rename", "", "The new name holds in this club only.", "", Needs::name}}};
  if (!member->organiser) list.rows.push_back({"organise promote " + handle, "Make an organiser"});
  if (player != club.me) list.rows.push_back({"organise remove " + handle, "Remove from the club"});
  return list;
}

Listing lines_listing(const Club& club) {
  Listing list{"Delete a chat line"};
  for (const proto::ClubLine& line : club.chat) {
    if (!line.news) list.rows.push_back({fmt::format("organise erase {}", line.line), line.name + ": " + line.text});
  }
  std::ranges::reverse(list.rows);
  if (list.rows.empty()) list.intro = "The chat is empty.";
  return list;
}

Listing rulings_listing(const Club& club, const std::string& room) {
  const auto meetings = club.meetings.value_or(std::vector<proto::Meeting>{});
  const auto meeting = std::ranges::find(meetings, room, &proto::Meeting::room);
  if (meeting == meetings.end()) return {"Void or decide", "That is no game of the latest event."};
  const proto::EventInfo& event = *club.info.event;
  const std::string command = "organise decide " + room;
  return {"Void or decide",
          versus(event, *meeting),
          {{command + " void", "Void it", "", "The two can meet again."},
           {command + " black", name_in(event, meeting->players.black) + " wins"},
           {command + " white", name_in(event, meeting->players.white) + " wins"},
           {command + " draw", "A draw"}}};
}

}  // namespace kono::console
