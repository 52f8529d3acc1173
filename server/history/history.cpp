#include "server/history/history.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::history {
namespace {

using proto::kGamesInPage;
using proto::Status;
using rooms::Event;

/// A filtered page looks at no more games than this, and then gives `next` however few it has found.
constexpr std::size_t kMostGamesRead = 5 * kGamesInPage;

std::optional<Cursor> parse_cursor(std::string_view text) {
  const auto started = parse_integer<std::int64_t>(take_until(text, '-'));
  const auto row = parse_integer<std::int64_t>(text);
  return started && row ? std::optional{Cursor{*started, *row}} : std::nullopt;
}

bool is_cancelled(const proto::GameEntry& entry) { return entry.status == Status::over && !entry.opponent; }

}  // namespace

History::History(core::Core& core, players::Players& players, rooms::Rooms& rooms, Repository& repository)
    : core_{core}, players_{players}, rooms_{rooms}, repository_{repository} {
  core.add(*this);
  rooms.listen([this](Event event, const rooms::Room& room) { follow(event, room); });
}

core::Answer<proto::GamePage> History::page(PlayerId player, Filter filter, const std::optional<std::string>& before) {
  std::optional<Cursor> cursor = before ? parse_cursor(*before) : Cursor{};
  if (!cursor) {
    return proto::refuse(proto::Code::bad_message,
                         fault(Cause::bad_parameter, "The parameter {} must be a page's `next`.", "before").value());
  }
  proto::GamePage page;
  for (std::size_t read = 0; read < kMostGamesRead && page.games.size() < kGamesInPage;) {
    // One more than fits shows whether there is a next page.
    const std::size_t wanted = filter == Filter::waiting ? kGamesInPage : kGamesInPage - page.games.size();
    const std::vector<Overview> games = filter == Filter::all ? repository_.games_of(player, *cursor, wanted + 1)
                                                              : repository_.open_games_of(player, *cursor, wanted + 1);
    std::size_t used = 0;
    for (; used < games.size() && page.games.size() < kGamesInPage; ++used) {
      proto::GameEntry entry = entry_of(games[used], player);
      if (filter == Filter::waiting ? entry.waits : !is_cancelled(entry)) page.games.push_back(std::move(entry));
      cursor = games[used].place;
    }
    if (used == games.size() && games.size() <= wanted) return page;
    read += used;
  }
  page.next = fmt::format("{}-{}", cursor->started, cursor->row);
  return page;
}

/// Reads each game back, so that an update and a list can never disagree.
void History::committed() {
  for (const auto& [game, room, player] : changed_) {
    std::optional<core::Outbox::Payload> update;
    for (const core::Session* session : players_.sessions_of(player)) {
      if (rooms_.room_of(session->id) == room) continue;
      if (!update) {
        const auto overview = repository_.find(game);
        if (!overview) break;
        update = core_.outbox().encode(proto::GameUpdate{entry_of(*overview, player)}, {});
      }
      core_.outbox().post(session->id, *update);
    }
  }
}

void History::follow(Event event, const rooms::Room& room) {
  if (event != Event::turn_changed && event != Event::game_ended && event != Event::changed) return;
  const rooms::RoomRecord& record = room.record();
  for (const auto& player : {record.current.owners.black, record.current.owners.white, record.invited}) {
    if (!player || !players_.is_online(*player)) continue;
    const Change change{record.current.id, record.code, *player};
    if (std::ranges::find(changed_, change) != changed_.end()) continue;
    changed_.push_back(change);
    core_.outbox().expect(players_.sessions_of(*player).size());
  }
}

proto::GameEntry History::entry_of(const Overview& game, PlayerId player) const {
  const auto is_mine = [&](const std::optional<proto::Person>& seat) { return seat && seat->player == player.text(); };
  const bool challenge = is_mine(game.invited);
  const bool is_black = challenge ? !game.players.black : is_mine(game.players.black);
  const Side side = is_black ? Side::black : Side::white;

  proto::GameEntry entry{.id = std::string{game.id.text()},
                         .room = std::string{game.room.text()},
                         .side = side,
                         .opponent = game.players[opponent(side)],
                         .status = game.players.black && game.players.white ? Status::playing : Status::waiting,
                         .result = game.result,
                         .started_at = std::chrono::seconds{game.place.started},
                         .terms = {game.variant, game.time_control, game.per_move, game.sharp},
                         .challenge = challenge,
                         .invited = challenge ? std::nullopt : game.invited};
  if (game.result) entry.status = Status::over;
  entry.my_turn = entry.status == Status::playing && game.turn == side;
  if (game.offer && game.offer->by != side) entry.offer = game.offer->kind;
  if (game.due) entry.move_left = std::max(*game.due - core_.now(), core::Millis{});
  entry.waits = entry.my_turn || entry.offer || (challenge && !game.result);
  return entry;
}

}  // namespace kono::history
