#include "server/clubs/events.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/clubs/standings.hpp"
#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::News;
using proto::refuse;

constexpr int kPairingsInStep = 4;
/// How soon a ready player who is in another game is looked at again.
constexpr Millis kBusyInterval{2000};
constexpr Millis kFullDiskInterval = std::chrono::minutes{1};
constexpr std::size_t kEntrantBytes = 256;
constexpr std::size_t kMostWinnersAnnounced = 5;

Unexpected<proto::Error> no_event() {
  return refuse(Code::not_allowed, Cause::no_event, "No event is running in this club.");
}

std::pair<Result, News> meaning_of(proto::Ruling ruling) {
  switch (ruling) {
    case proto::Ruling::black: return {{Side::black, Reason::ruling}, News::ruled_black};
    case proto::Ruling::white: return {{Side::white, Reason::ruling}, News::ruled_white};
    case proto::Ruling::draw: return {{std::nullopt, Reason::ruling}, News::ruled_draw};
    case proto::Ruling::abort: break;
  }
  return {{std::nullopt, Reason::aborted}, News::voided};
}

}  // namespace

void withdraw_ready(Club& club, PlayerId player) {
  Event* const event = club.running_event();
  const auto index = event != nullptr ? event->table.find(player) : std::nullopt;
  if (index && std::exchange(event->table.entrants[*index].ready_since, std::nullopt))
    club.save(event->table.entrants[*index]);
}

EventRunner::EventRunner(ClubCache& cache)
    : cache_{cache},
      pairings_{context_.core, "pairing",
                [this](const std::string& id) {
                  const ClubId club = db::value_or_damage(ClubId::parse(id));
                  if (read_club(context_.database, club)) pair_some(cache_.open(club));
                },
                1} {
  context_.rooms.events().on<rooms::GameEnded>([this](const auto& event) {
    if (event.room.record().policy.is_final) note_game_over(event.room.current());
  });
  // Being ready lapses offline. A crash cannot store that, so it is stored only when the player comes back.
  context_.players.events().on<players::PresenceChanged>([this](const auto& event) {
    if (!event.online) return;
    for (const ClubId id : clubs_ready_in(context_.database, event.player))
      withdraw_ready(cache_.open(id), event.player);
  });
}

Answer<> EventRunner::start(Club& club, const proto::EventStart& request) {
  if (club.running_event() != nullptr)
    return refuse(Code::not_allowed, Cause::event_running, "An event is running. End it first.");
  core::Core& core = context_.core;
  const Event event{EventId::random(core.entropy()), club.id(), request.name, core.date(), core.date(), request.terms};
  write_event(context_.database, event);
  if (request.duration) context_.event_ends.set(event.id.text(), core.now() + *request.duration);
  club.forget_event();
  return {};
}

Answer<> EventRunner::end(Club& club) {
  Event* const event = club.running_event();
  if (event == nullptr) return no_event();
  for (const Entrant& entrant : event->table.entrants) withdraw_ready(club, entrant.player);
  event->over = true;
  event->active = context_.core.date();
  write_event(context_.database, *event);
  context_.event_ends.set(event->id.text(), std::nullopt);
  const bool is_news =
      event->is_league() && !event->table.has_game_under_way() && !all_have_met(event->table, club.members());
  store_winners(club, *event, is_news ? std::optional{News::league_won} : std::nullopt);
  club.note_change();
  return {};
}

Answer<> EventRunner::decide(Club& club, const proto::EventDecide& request) {
  const auto code = RoomCode::parse(trim(request.room));
  // Loading the room comes first, since it may make a flag fall.
  const auto is_ours = [&](const std::optional<Event>& event) { return event && event->club == club.id(); };
  rooms::Room* const room =
      code && is_ours(event_in(context_.database, *code)) ? context_.rooms.cache().open(*code) : nullptr;
  std::optional<Event> stored = room != nullptr ? event_in(context_.database, *code) : std::nullopt;
  // All other rooms get one answer, so that this is no way to guess their codes.
  if (!stored) return refuse(Code::no_such_game, "No game in that room has a line in a table of this club.");

  const Event& before = with_table(club, *stored);
  const Meeting meeting = *std::ranges::find(before.table.meetings, room->current().id, &Meeting::game);
  const auto [result, news] = meaning_of(request.result);
  if (meeting.result == result) return {};
  club.say({.player = before.table.entrants[meeting.entrants.black].player,
            .news = news,
            .about = before.table.entrants[meeting.entrants.white].player});
  meeting.result ? enter_result(club, with_table(club, *stored), meeting.game, result) : room->end(result);
  return {};
}

void EventRunner::delete_if_finished(EventId event) {
  const std::optional<Event> stored = read_event(context_.database, event);
  if (!stored || read_table(context_.database, event).has_game_under_way()) return;
  delete_event(context_.database, event);
  if (stored->club) cache_.open(*stored->club).forget_event();
}

Answer<> EventRunner::get_ready(Club& club, const Member& member, const guard::Address& from) {
  Event* const event = club.running_event();
  if (event == nullptr) return no_event();
  if (member.claims && club.member(*member.claims)) {
    return refuse(Code::not_allowed, Cause::claim_waiting,
                  "Wait until an organiser has given you your place back, or withdraw that request. Otherwise your "
                  "results would be split.");
  }
  std::vector<Entrant>& entrants = event->table.entrants;
  if (!event->table.find(member.player) && entrants.size() >= proto::kMaxClubMembers) {
    return refuse(Code::club_full,
                  fmt::format("This event has {} players, which is all that it can take.", proto::kMaxClubMembers));
  }
  core::Core& core = context_.core;
  return core.limiter()
      .check(guard::Action::new_room, from, core.instant().steady)
      .and_then([&] { return core.take_storage(from, kEntrantBytes); })
      .map([&] {
        club.save(event->table.get_ready(member.player));
        if (pair_some(club) > 0) core.limiter().count(guard::Action::new_room, from, core.instant().steady);
      });
}

/// The latest event is the club's own copy. An earlier one is read into `stored`.
Event& EventRunner::with_table(Club& club, Event& stored) {
  if (club.event()->id == stored.id) return *club.event();
  stored.table = read_table(context_.database, stored.id);
  return stored;
}

void EventRunner::note_game_over(const rooms::GameRecord& game) {
  std::optional<Event> stored = event_of(context_.database, game.id);
  if (!stored || !stored->club) return;
  Club& club = cache_.open(*stored->club);
  Event& event = with_table(club, *stored);
  // In a league the pair would otherwise be given a new game at once, so aborting one counts as missing it.
  if (game.abort && (game.abort->no_show || event.is_league()))
    pause(club, event, *game.occupants[game.abort->by].player);
  enter_result(club, event, game.id, *game.result);
}

void EventRunner::enter_result(Club& club, Event& event, GameId game, Result result) {
  const Meeting meeting = event.table.end_meeting(game, result);
  meeting.result ? write_meeting(context_.database, event, meeting) : delete_meeting(context_.database, game);
  for (const Side side : kSides)
    write_entrant(context_.database, event.id, event.table.entrants[meeting.entrants[side]]);
  event.active = context_.core.date();
  write_event(context_.database, event);

  std::optional<News> announcement;
  if (event.is_league() && !event.table.has_game_under_way()) {
    if (event.over) announcement = News::league_won;
    if (all_have_met(event.table, club.members())) announcement = News::all_met;
  }
  if (event.over || announcement) store_winners(club, event, announcement);
  club.note_change();
  // This is not done at once, so that players hear of the end of one game before they hear of the next.
  pair_soon(club);
}

void EventRunner::pause(Club& club, Event& event, PlayerId player) {
  const auto index = event.table.find(player);
  if (!index) return;
  Entrant& entrant = event.table.entrants[*index];
  const bool was_ready = std::exchange(entrant.ready_since, std::nullopt).has_value();
  if (!was_ready || !event.is_league()) return;
  entrant.paused = true;
  club.say({.player = player, .news = News::paused, .about = player});
}

/// Winners are stored although they follow from the table, because a club's past lists a hundred events at once.
void EventRunner::store_winners(Club& club, Event& event, std::optional<News> announcement) {
  std::size_t winners = 0;
  for (const Standing& standing : standings_of(event.table)) {
    Entrant& entrant = event.table.entrants[standing.entrant];
    const bool won = standing.rank == 1 && standing.games > 0;
    if (std::exchange(entrant.won, won) != won) write_entrant(context_.database, event.id, entrant);
    if (won && announcement && ++winners <= kMostWinnersAnnounced)
      club.say({.player = entrant.player, .news = announcement, .about = entrant.player});
  }
  if (winners > 0) events_.raise(LeagueWon{event.id, club.members()});
}

void EventRunner::pair_soon(const Club& club, Millis delay) {
  pairings_.set(club.id().text(), context_.core.date() + delay);
}

int EventRunner::pair_some(Club& club) {
  Event* const event = club.running_event();
  if (event == nullptr) return 0;
  if (!context_.core.store().file().has_room()) return pair_soon(club, kFullDiskInterval), 0;

  const RoundRobin& table = event->table;
  std::vector<EntrantIndex> waiting = table.ready_in_order();
  std::erase_if(waiting, [&](EntrantIndex each) { return !is_ready(*event, table.entrants[each], context_.players); });
  if (!event->is_league() && table.next_pairing(waiting)) {
    const auto busy =
        std::erase_if(waiting, [&](EntrantIndex each) { return is_busy(club, table.entrants[each].player); });
    if (busy > 0) pair_soon(club, kBusyInterval);
  }
  for (int paired = 0;; ++paired) {
    const std::vector<std::size_t> games = table.games_under_way();
    std::erase_if(waiting, [&](EntrantIndex each) {
      return games[each] >= (event->is_league() ? proto::kLeagueGamesAtOnce : 1);
    });
    std::ranges::stable_sort(waiting, {}, [&](EntrantIndex each) { return games[each]; });
    const std::optional<Pairing> pairing = table.next_pairing(waiting);
    if (!pairing) return paired;
    if (paired == kPairingsInStep) return pair_soon(club, core::kPauseBetweenSteps), paired;
    begin_meeting(club, *event, *pairing);
  }
}

/// A pairing takes a player to their game, and so must not take them from another in which they could lose on time.
bool EventRunner::is_busy(Club& club, PlayerId player) {
  for (const auto& [code, is_league] : event_games_of(context_.database, club.id(), player)) {
    if (!is_league) return true;
  }
  return std::ranges::any_of(clocked_games_of(context_.database, player), [&](RoomCode code) {
    const rooms::Match match = db::value_or_damage(context_.rooms.peek(code));
    const rooms::Room* const room = context_.rooms.cache().find(code);
    const bool is_there = room != nullptr && room->audience().connected()[*room->current().side_of(player)];
    return match.status() == proto::Status::playing && (match.clock_runs() || is_there);
  });
}

void EventRunner::begin_meeting(Club& club, Event& event, const Pairing& pairing) {
  rooms::RoomSpec spec{.terms = event.terms, .policy = {.is_final = true}, .group = club.id()};
  if (!event.is_league()) spec.policy.first_move = kTimeForFirstMove;
  for (const Side side : kSides) spec.occupants[side].player = event.table.entrants[pairing.entrants[side]].player;
  const rooms::Room& room = context_.rooms.cache().create(spec);
  context_.core.count_storage(rooms::kGameBytes);
  write_meeting(context_.database, event, event.table.begin_meeting(pairing, room.current().id, room.record().code));
  for (const Side side : kSides) {
    Entrant& entrant = event.table.entrants[pairing.entrants[side]];
    if (!event.is_league()) {
      entrant.ready_since.reset();
      context_.players.send(entrant.player, proto::Paired{club.code(), std::string{room.record().code.text()}});
    }
    club.save(entrant);
  }
}

}  // namespace kono::clubs
