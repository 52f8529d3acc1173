#include "client/console/commands/availability.hpp"

#include "client/console/model/ladder.hpp"

namespace kono::console {
namespace {

Expected<void> require(bool condition, const char* otherwise) {
  if (condition) return {};
  return fault(otherwise);
}

Expected<void> check_playing(const Room& room) {
  if (room.is_over()) return fault("The game is over.");
  return require(room.is_playing(), "The game has not started: waiting for an opponent.");
}

Expected<void> check_turn(const Room& room) {
  return check_playing(room).and_then([&] { return require(room.my_turn(), "It is not your turn."); });
}

Expected<void> check_not_cancelled(const Room& room) {
  return require(!room.is_cancelled(), "The invite was cancelled, so there is no game. Type create for a new one.");
}

Expected<void> check_finished(const Room& room, const char* otherwise) {
  return room.is_over() ? check_not_cancelled(room) : fault(otherwise);
}

Expected<void> check_solver(const Client& client) {
  return require(client.api.has_solver(), "This server runs without the solver, which hints and reviews need.");
}

Expected<void> check_offer(proto::OfferKind kind, const Room& room) {
  if (room.offer_to_me() == kind) return {};
  if (room.joined.in_event && kind != proto::OfferKind::draw)
    return fault("An event's games have no takeback or rematch.");
  if (room.i_offer(kind)) return fault("You have already offered that.");
  if (kind == proto::OfferKind::rematch) return check_finished(room, "This game is not over yet.");
  return check_playing(room).and_then([&] {
    return require(kind == proto::OfferKind::draw || room.has_moved(*room.side()), "You have no move to take back.");
  });
}

Expected<void> check_reseat(const Room& room) {
  const auto& other = room.state.players[opponent(*room.side())];
  if (room.joined.terms.per_move || room.joined.club_id)
    return fault("Slow games and club games give out no links to another's seat.");
  if (room.joined.is_public) return fault("A public room gives out no links to another's seat.");
  if (room.both) return fault("Both seats are yours.");
  if (room.is_over()) return check_playing(room);
  if (!other) return fault("That seat is free: send the invite link.");
  return require(!other->online, "Your opponent is in their seat and needs no new link.");
}

Expected<void> check_for_player(Verb verb, const Client& client, const Room& room) {
  switch (verb) {
    case Verb::move: return check_turn(room);
    case Verb::resign: return check_playing(room);
    case Verb::draw: return check_offer(proto::OfferKind::draw, room);
    case Verb::takeback: return check_offer(proto::OfferKind::takeback, room);
    case Verb::rematch: return check_offer(proto::OfferKind::rematch, room);
    case Verb::accept:
    case Verb::decline: return require(room.offer_to_me().has_value(), "There is no such offer to answer.");
    case Verb::abort:
      if (room.is_over()) return check_playing(room);
      return require(room.may_claim(proto::ClaimKind::abort),
                     "A game can be aborted only until both sides have moved.");
    case Verb::ready:
      return require(room.is_over() && client.club() != nullptr && client.club()->may_get_ready(),
                     "No event waits for you.");
    case Verb::sharp: return check_finished(room, "This game is not over yet. For a new one, type create sharp.");
    case Verb::harder:
      return require(next_step(room, client.api.has_solver()).has_value(),
                     "Beat the computer first, or type computer and a level.");
    case Verb::reseat: return check_reseat(room);
    case Verb::hint:
      if (!room.against_computer()) return fault("Hints are for games against the computer.");
      return check_solver(client).and_then([&] { return check_turn(room); });
    default: return {};
  }
}

}  // namespace

Expected<void> check_available(Verb verb, const Client& client) {
  if (client.room() == nullptr) return fault("You are not in a game. Type create, computer, join CODE or help.");
  const Room& room = *client.room();
  switch (verb) {
    case Verb::moves:
    case Verb::history:
    case Verb::flip:
    case Verb::say: return {};
    case Verb::invite:
    case Verb::save: return check_not_cancelled(room);
    case Verb::share: return check_finished(room, "A game can be shared once it is over. Until then, type invite.");
    case Verb::review:
      return check_finished(room, "A game can be reviewed once it is over.").and_then([&] {
        return check_solver(client);
      });
    default: break;
  }
  if (!room.side()) return fault("You are watching this game; only its players can do that.");
  return check_for_player(verb, client, room);
}

}  // namespace kono::console
