#include "server/rooms/routes.hpp"

namespace kono::rooms {
namespace {

using http::Exchange;

proto::GameInfo info_of(const GameRecord& stored) {
  proto::GameInfo info = describe(stored.game);
  info.id = stored.id.text();
  info.date = date_of(stored.started);
  for (const Side side : kSides) {
    if (const Occupant& seated = stored.occupants[side]; !seated.is_empty())
      info.players[side] = {seated.name(), seated.bot};
  }
  return info;
}

}  // namespace

proto::GameInfo describe(const Game& game) {
  return {.variant = game.variant(),
          .start = game.start(),
          .moves = {game.moves().begin(), game.moves().end()},
          .result = game.result()};
}

http::Routes routes(core::Core& core, Rooms& rooms) {
  using enum http::Access;
  const auto get_room = [&](const Exchange& exchange) {
    return exchange.reply(core.guess(exchange.client, [&] { return rooms.find_room(exchange.argument); }));
  };
  const auto get_game = [&](const Exchange& exchange) {
    return exchange.reply(core.guess(exchange.client, [&] { return rooms.find_game(exchange.argument); }).map(info_of));
  };
  return {{http::Method::get, "/api/rooms/**", ticket, get_room},
          {http::Method::get, "/api/games/*", ticket, get_game}};
}

}  // namespace kono::rooms
