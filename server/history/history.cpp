#include "server/history/history.hpp"

#include <algorithm>

#include "common/number.hpp"
#include "common/text.hpp"
#include "server/http/router.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/views.hpp"

namespace kono::history {
namespace {

using proto::kGamesInPage;
using proto::Status;
using rooms::GameHeader;

/// A filtered page looks at no more games than this, and then gives `next` however few it has found.
constexpr std::size_t kMostGamesRead = 5 * kGamesInPage;

std::optional<Cursor> parse_cursor(std::string_view text) {
  if (text.empty()) return Cursor{};
  const auto time = parse_integer<std::int64_t>(take_until(text, '-'));
  const auto number = parse_integer<std::int64_t>(text);
  return time && number ? std::optional{Cursor{*time, *number}} : std::nullopt;
}

/// A challenge that was declined stays in its maker's list, since that is how they learn of it.
bool is_cancelled(const GameHeader& game) {
  return game.status == Status::over && !game.is_full() && !(game.abort && game.abort->by == game.free_side());
}

}  // namespace

History::History(core::Core& core, players::Players& players, rooms::Rooms& rooms)
    : core_{core}, players_{players}, rooms_{rooms} {
  core.add(*this);
  rooms.events().on<rooms::RoomChanged>([this](const auto& event) {
    for (const PlayerId player : rooms::players_in(event.room.current()))
      note_change(event.room.current(), &event.room.match(), player);
  });
  rooms.events().on<rooms::RoomDeleted>([this](const auto& event) {
    std::erase_if(updates_, [&](const Update& update) { return update.room == event.room.record().code; });
  });
  players.events().on<players::Renamed>([this](const auto& event) { note_new_name(event.player); });
}

core::Answer<proto::GamePage> History::page(PlayerId player, Filter filter, std::string_view before) {
  const std::optional<Cursor> cursor = parse_cursor(before);
  if (!cursor) return http::bad_parameter("before");
  // One more than may be read shows whether there is a next page.
  const std::vector<Cursor> places = games_of(core_.database(), player, filter, *cursor, kMostGamesRead + 1);
  proto::GamePage page;
  std::size_t read = 0;
  for (; read < std::min(places.size(), kMostGamesRead) && page.games.size() < kGamesInPage; ++read) {
    const GameHeader game = rooms::read_header(core_.database(), places[read].number);
    const std::optional<rooms::Match> match = match_of(game);
    proto::GameEntry entry =
        match ? entry_of(match->record().current, &*match, player) : entry_of(game, nullptr, player);
    if (filter == Filter::waiting ? entry.waits : !is_cancelled(game)) page.games.push_back(std::move(entry));
  }
  if (read < places.size()) page.next = fmt::format("{}-{}", places[read - 1].time, places[read - 1].number);
  return page;
}

/// The updates wait until now, because whoever made or joined a room is in it by then, and needs none.
void History::before_commit() {
  for (const auto& [player, code, entry] : std::exchange(updates_, {})) {
    std::optional<core::Outbox::Payload> update;
    for (const core::Session* session : players_.sessions_of(player)) {
      if (const rooms::Room* room = rooms_.room_of(session->id); room != nullptr && room->record().code == code)
        continue;
      if (!update) update = core_.outbox().encode(proto::GameUpdate{entry});
      core_.outbox().post(session->id, *update);
    }
  }
}

void History::note_change(const GameHeader& game, const rooms::Match* match, PlayerId player) {
  if (!players_.is_online(player)) return;
  std::erase_if(updates_,
                [&](const Update& update) { return update.player == player && update.entry.id == game.id.text(); });
  updates_.push_back({player, game.room, entry_of(game, match, player)});
  core_.outbox().expect(players_.sessions_of(player).size());
}

/// An opponent's older games show the name the next time that they are listed.
void History::note_new_name(PlayerId player) {
  for (const Filter filter : {Filter::open, Filter::ended}) {
    for (const Cursor place : games_of(core_.database(), player, filter, {}, kGamesInPage)) {
      const GameHeader game = rooms::read_header(core_.database(), place.number);
      for (const PlayerId other : rooms::players_in(game)) {
        if (other == player || !players_.is_online(other) || is_cancelled(game)) continue;
        const std::optional<rooms::Match> match = match_of(game);
        match ? note_change(match->record().current, &*match, other) : note_change(game, nullptr, other);
      }
    }
  }
}

/// Only a game under way needs its room, which has its latest moves and its time.
std::optional<rooms::Match> History::match_of(const GameHeader& game) {
  return game.status == Status::playing ? rooms_.peek(game.room) : std::nullopt;
}

proto::GameEntry History::entry_of(const GameHeader& game, const rooms::Match* match, PlayerId player) {
  const bool is_challenged = game.invited == player && !game.side_of(player);
  const Side side = game.side_of(player).value_or(game.free_side());
  proto::GameEntry entry{.id = std::string{game.id.text()},
                         .room = std::string{game.room.text()},
                         .side = side,
                         .opponent = rooms::person_of(game.occupants[opponent(side)]),
                         .status = game.status,
                         .result = game.result,
                         .started_at = game.started.time_since_epoch(),
                         .terms = game.terms,
                         .abort = game.abort,
                         .both = game.is_at_one_device(),
                         .club_id = secrets::text_of(game.group),
                         .challenge = is_challenged};
  if (game.result) entry.ended_at = game.active.time_since_epoch();
  if (game.offer && game.offer->by != side) entry.offer = game.offer->kind;
  if (game.invited && !is_challenged) {
    entry.invited = rooms::person_of(
        {.player = game.invited, .player_name = players::read_name(core_.database(), *game.invited, game.group)});
  }
  if (game.status == Status::playing) {
    entry.my_turn = match->game().position().turn() == side;
    entry.move_left = match->time_left(core_.now());
  }
  const bool is_against_person = !entry.both && !game.occupants[opponent(side)].bot;
  entry.waits = is_against_person && (entry.my_turn || entry.offer || (is_challenged && !game.result));
  return entry;
}

}  // namespace kono::history
