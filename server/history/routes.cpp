#include "server/history/routes.hpp"

#include "common/record.hpp"
#include "server/players/routes.hpp"
#include "server/rooms/queries.hpp"

namespace kono::history {
namespace {

using http::Exchange;
using players::Device;

constexpr std::size_t kGamesInPiece = 32;
constexpr std::string_view kRecordType = "text/plain; charset=utf-8";

Filter filter_of(const http::Request& request) {
  if (request.parameter("waiting") == "1") return Filter::waiting;
  if (request.parameter("open") == "1") return Filter::open;
  return request.parameter("ended") == "1" ? Filter::ended : Filter::all;
}

std::string record_text(const rooms::GameRecord& game, std::string_view base_url, const EventOfGame& event_of) {
  Record record{.date = rooms::date_of(game.started),
                .game = game.game,
                .link = fmt::format("{}/g/{}", base_url, game.id.text())};
  for (const Side side : kSides)
    record.names[side] = game.occupants[side].is_empty() ? "" : game.occupants[side].name();
  if (const auto& clock = game.terms.clock) record.time_control = time_control_tag(clock->initial, clock->increment);
  if (game.terms.per_move) record.time_control = time_control_tag(*game.terms.per_move);
  if (game.group) record.event = event_of(game.id);
  return write_record(record);
}

/// Gives a player's games a few at a time, latest first. An invite that was never taken up is no game.
struct Download {
  core::Core& core;
  rooms::Rooms& rooms;
  EventOfGame event_of;
  PlayerId player;
  std::string base_url;
  Cursor cursor;
  bool is_first = true;

  std::optional<std::string> operator()() {
    const std::vector<Cursor> places = games_of(core.database(), player, Filter::all, cursor, kGamesInPiece);
    if (places.empty()) return {};
    cursor = places.back();
    std::string piece;
    for (const Cursor place : places) {
      const rooms::GameRecord game = rooms.whole_game(place.number);
      if (game.is_full())
        piece.append(std::exchange(is_first, false) ? "" : "\n").append(record_text(game, base_url, event_of));
    }
    return piece;
  }
};

}  // namespace

http::Routes routes(core::Core& core, players::Players& players, rooms::Rooms& rooms, History& history,
                    const EventOfGame& event_of) {
  const auto get_games = [&](const Exchange& exchange, const Device& asker) {
    return exchange.reply(
        history.page(asker.player, filter_of(exchange.request), exchange.request.parameter("before").value_or("")));
  };
  const auto get_scores = [&](const Exchange& exchange, const Device& asker) {
    return exchange.reply(proto::Scores{scores_of(core.database(), asker.player, proto::kGamesInPage)});
  };
  const auto get_records = [&, event_of](const Exchange& exchange, const Device& asker) {
    exchange.respond({.content_type = kRecordType,
                      .headers = {http::attachment("games.kono")},
                      .next_piece = Download{core, rooms, event_of, asker.player, exchange.base().url}});
    return core::Answer<>{};
  };
  const auto get_record = [&, event_of](const Exchange& exchange) {
    return core.guess(exchange.client, [&] { return rooms.find_game(exchange.argument); })
        .map([&](const rooms::GameRecord& game) {
          exchange.respond({200,
                            kRecordType,
                            record_text(game, exchange.base().url, event_of),
                            {http::attachment(fmt::format("{}.kono", game.id.text()))}});
        });
  };
  return {
      player_route(players, "/api/me/games", get_games),
      player_route(players, "/api/me/scores", get_scores),
      player_route(players, "/api/me/games.kono", get_records),
      {http::Method::get, "/api/games/*.kono", http::Access::ticket, get_record},
  };
}

}  // namespace kono::history
