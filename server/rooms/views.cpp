#include "server/rooms/views.hpp"

#include <algorithm>

#include "common/progress.hpp"

namespace kono::rooms {
namespace {

proto::Players players_of(const GameHeader& game, BySide<bool> connected) {
  proto::Players players;
  for (const Side side : kSides) {
    const Occupant& seated = game.occupants[side];
    if (!seated.is_empty())
      players[side] = proto::Player{seated.name(), connected[side] || seated.bot, seated.bot, seated.plays_as};
  }
  return players;
}

}  // namespace

std::string invite_link(RoomCode code, const core::LinkBase& links) {
  return fmt::format("{}/r/{}", links.url, code.text());
}

std::vector<PlayerId> players_in(const GameHeader& game) {
  std::vector<PlayerId> players;
  for (const auto& player : {game.occupants.black.player, game.occupants.white.player, game.invited}) {
    if (player && std::ranges::count(players, *player) == 0) players.push_back(*player);
  }
  return players;
}

std::optional<proto::Person> person_of(const Occupant& occupant) {
  if (occupant.is_empty()) return {};
  return proto::Person{occupant.name(), secrets::text_of(occupant.owner()), occupant.bot};
}

proto::ChatLine view_of(const chat::Line& line, std::string name) {
  return {std::move(name),
          line.role,
          line.text,
          line.number,
          line.at ? std::optional{line.at->time_since_epoch()} : std::nullopt,
          line.news};
}

proto::RoomSummary summary_of(const RoomRecord& room, BySide<bool> connected) {
  const GameRecord& current = room.current;
  proto::RoomSummary summary{std::string{room.code.text()}, current.status, current.terms,
                             players_of(current, connected)};
  if (current.status == proto::Status::playing) summary.turn = current.game.position().turn();
  if (current.game.start() != Position{}) summary.start = current.game.start();
  return summary;
}

proto::State state_of(const Match& match, const Audience& audience, Uptime now, bool abandoned) {
  const RoomRecord& room = match.record();
  const Game& game = match.game();
  proto::State state{.room = std::string{room.code.text()},
                     .game = std::string{room.current.id.text()},
                     .rev = room.rev,
                     .status = match.status(),
                     .variant = game.variant(),
                     .position = game.position(),
                     .ply = game.ply(),
                     .players = players_of(room.current, audience.connected()),
                     .spectators = audience.spectators(),
                     .clock = match.read_clocks(now),
                     .offer = room.current.offer,
                     .result = game.result(),
                     .claims = match.claims(abandoned),
                     .abort = room.current.abort};
  if (game.ply() > 0) state.last = game.moves().back();
  if (state.status == proto::Status::playing) {
    state.legal = steps(game.position());
    state.risky = risky_moves(game.position(), game.variant(), state.legal);
    if (room.current.terms.per_move) {
      state.move_left = match.time_left(now).value_or(*room.current.terms.per_move);
    } else if (room.due) {
      state.first_move_left = match.time_left(now);
    }
  }
  if (room.rematches > 0) state.score = {room.seats.black.half_points / 2.0, room.seats.white.half_points / 2.0};
  state.no_progress = !state.claims.black.empty() && !game.is_threefold() && has_no_progress(game);
  return state;
}

}  // namespace kono::rooms
