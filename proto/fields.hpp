// Each type's fields on the wire, listed once for both reading and writing. Private to the codec.
//
// `field` is always written, with null for an empty optional. `extra` is left out when it has nothing to say.
#pragma once

#include <concepts>
#include <type_traits>

#include "proto/bodies.hpp"
#include "proto/messages.hpp"
#include "proto/requests.hpp"

namespace kono::proto {

/// `T`, const when writing and mutable when reading.
template <class Self, class T>
concept Is = std::same_as<std::remove_const_t<Self>, T>;

template <class Self>
concept Sided = Is<Self, BySide<std::remove_cvref_t<decltype(std::declval<Self>().black)>>>;

void fields(auto& io, Sided auto& self) {
  if constexpr (Is<std::remove_reference_t<decltype(self)>, Claims>) {
    io.extra("black", self.black).extra("white", self.white);
  } else {
    io.field("black", self.black).field("white", self.white);
  }
}

void fields(auto& io, Is<TimeControl> auto& self) {
  io.field("initial_ms", self.initial).field("increment_ms", self.increment);
}
void fields(auto& io, Is<Player> auto& self) {
  io.field("name", self.name).field("online", self.online).extra("bot", self.bot);
}
void fields(auto& io, Is<Offer> auto& self) {
  io.field("kind", self.kind).field("by", self.by).extra("standing", self.standing);
}
void fields(auto& io, Is<Result> auto& self) { io.field("winner", self.winner).field("reason", self.reason); }

// Requests.

void fields(auto& io, Is<Create> auto& self) {
  io.field("name", self.name).extra("side", self.side).extra("variant", self.variant);
  io.extra("position", self.position).extra("public", self.is_public).extra("clock", self.clock);
  io.extra("bot", self.bot).extra("key", self.key);
}
void fields(auto& io, Is<Join> auto& self) {
  io.field("room", self.room).extra("name", self.name).extra("token", self.token).extra("watch", self.watch);
  io.extra("key", self.key);
}
void fields(auto& io, Is<Play> auto& self) {
  io.field("move", self.move).extra("rev", self.rev).extra("think_ms", self.think);
}
void fields(auto& io, Is<Propose> auto& self) {
  io.extra("rev", self.rev).extra("accept", self.accept).extra("standing", self.standing);
}
void fields(auto& io, Is<Decline> auto& self) { io.extra("rev", self.rev); }
void fields(auto& io, Is<Resign> auto& self) { io.extra("rev", self.rev); }
void fields(auto& io, Is<Claim> auto& self) { io.field("result", self.result).extra("rev", self.rev); }
void fields(auto& io, Is<Say> auto& self) { io.field("text", self.text).extra("key", self.key); }
void fields(auto& io, Is<List> auto& self) { io.extra("subscribe", self.subscribe); }

template <class Self>
  requires std::is_empty_v<Self>
void fields(auto& /*io*/, Self& /*self*/) {}

// Messages.

void fields(auto& io, Is<ChatLine> auto& self) {
  io.field("name", self.name).field("side", self.side).field("text", self.text);
  io.extra("line", self.line).extra("at", self.at);
}
void fields(auto& io, Is<Joined> auto& self) {
  io.field("protocol", self.protocol).field("room", self.room).field("invite", self.invite).field("reach", self.reach);
  io.field("side", self.side).extra("token", self.token).field("start", self.start);
  io.field("time_control", self.time_control).field("moves", self.moves).field("chat", self.chat);
  io.extra("public", self.is_public);
}
void fields(auto& io, Is<ClockReading> auto& self) {
  io.field("black_ms", self.left.black).field("white_ms", self.left.white).field("running", self.running);
}
void fields(auto& io, Is<State> auto& self) {
  io.field("room", self.room).field("game", self.game).field("rev", self.rev).field("status", self.status);
  io.field("variant", self.variant).field("position", self.position).field("ply", self.ply).field("last", self.last);
  io.field("legal", self.legal).field("players", self.players).field("spectators", self.spectators);
  io.field("clock", self.clock).field("offer", self.offer).field("result", self.result);
  io.extra("risky", self.risky).extra("claims", self.claims).extra("score", self.score);
}
void fields(auto& io, Is<RoomSummary> auto& self) {
  io.field("room", self.room).field("status", self.status).field("variant", self.variant);
  io.field("players", self.players).field("time_control", self.time_control).field("turn", self.turn);
  io.extra("start", self.start);
}
void fields(auto& io, Is<Rooms> auto& self) { io.field("rooms", self.rooms); }
void fields(auto& io, Is<SeatLink> auto& self) { io.field("side", self.side).field("link", self.link); }
void fields(auto& io, Is<Error> auto& self) { io.field("code", self.code).field("message", self.message); }

// HTTP bodies.

void fields(auto& io, Is<ServerInfo> auto& self) {
  io.field("version", self.version).field("protocol", self.protocol).field("solver", self.solver);
  io.field("locked", self.locked).field("base_url", self.base_url).field("reach", self.reach);
}
void fields(auto& io, Is<Login> auto& self) { io.field("password", self.password); }
void fields(auto& io, Is<Ticket> auto& self) { io.field("ticket", self.ticket); }
void fields(auto& io, Is<PositionInfo> auto& self) {
  io.field("position", self.position).field("variant", self.variant).field("legal", self.legal);
  io.field("risky", self.risky).field("result", self.result);
}
void fields(auto& io, Is<GameInfo::Entrant> auto& self) { io.field("name", self.name).extra("bot", self.bot); }
void fields(auto& io, Is<GameInfo> auto& self) {
  io.field("id", self.id).field("players", self.players).field("variant", self.variant).field("start", self.start);
  io.field("moves", self.moves).field("result", self.result).field("date", self.date);
}

}  // namespace kono::proto
