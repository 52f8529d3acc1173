#include "server/rooms/views.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/progress.hpp"

namespace kono::rooms {
namespace {

proto::Players players_of(const GameRecord& game, BySide<bool> connected) {
  proto::Players players;
  for (const Side side : kSides) {
    if (const auto& seated = game.players[side]) {
      players[side] = proto::Player{seated->name, connected[side] || seated->bot, seated->bot};
    }
  }
  return players;
}

}  // namespace

std::string invite_link(RoomCode code, const core::LinkBase& links) {
  return fmt::format("{}/r/{}", links.url, code.text());
}

proto::RoomSummary summary_of(const RoomRecord& room, BySide<bool> connected) {
  const Game& game = room.current.game;
  proto::RoomSummary summary{.room = std::string{room.code.text()},
                             .status = room.current.status(),
                             .terms = {game.variant(), room.time_control, room.per_move, room.sharp},
                             .players = players_of(room.current, connected)};
  if (summary.status == proto::Status::playing) summary.turn = game.position().turn();
  if (game.start() != Position{}) summary.start = game.start();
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
                     .offer = room.offer,
                     .result = game.result(),
                     .claims = match.claims(abandoned)};
  if (game.ply() > 0) state.last = game.moves().back();
  if (state.status == proto::Status::playing) {
    state.legal = steps(game.position());
    state.risky = risky_moves(game.position(), game.variant(), state.legal);
  }
  if (room.rematches > 0) state.score = {room.seats.black.half_points / 2.0, room.seats.white.half_points / 2.0};
  if (room.per_move && state.status == proto::Status::playing) {
    state.move_left = room.due ? std::max(*room.due - now, Millis{}) : *room.per_move;
  }
  state.no_progress = !state.claims.black.empty() && !game.is_threefold() && has_no_progress(game);
  return state;
}

proto::Joined joined_for(const Visitor& visitor, const RoomRecord& room, std::vector<proto::ChatLine> chat) {
  const Game& game = room.current.game;
  const std::optional<Hold>& hold = visitor.identity.hold;
  return {.room = std::string{room.code.text()},
          .invite = invite_link(room.code, visitor.session.links),
          .reach = visitor.session.links.reach,
          .side = proto::role_of(visitor.side),
          .token = hold ? std::optional{hold->token} : std::nullopt,
          .start = game.start(),
          .terms = {game.variant(), room.time_control, room.per_move, room.sharp},
          .moves = {game.moves().begin(), game.moves().end()},
          .chat = std::move(chat),
          .is_public = room.is_public,
          .club_id = room.club ? std::optional{std::string{room.club->text()}} : std::nullopt,
          .in_event = room.in_event};
}

}  // namespace kono::rooms
