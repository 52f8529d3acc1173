#include "server/rooms/seating.hpp"

#include "server/rooms/queries.hpp"

namespace kono::rooms {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::size_t kMaxBorrowedTokens = 16;

Unexpected<proto::Error> bad_token() {
  return refuse(Code::bad_token,
                "That link is not for a seat in this room, or it has ended. Ask your opponent for a new one.");
}

Unexpected<proto::Error> has_other_seat() {
  return refuse(Code::not_allowed, Cause::other_seat, "You have the other seat in this room.");
}

/// A device's token for the second of two seats that its player has.
std::string second_key(const players::Login& login) { return login.secret + " both"; }

}  // namespace

Answer<Occupant> occupant_for(players::Players& players, const core::Session& session, const std::string& name) {
  if (!players.player_of(session.id)) return Occupant{.guest = players::or_guest(name)};
  return players.keep(session, name).map([](const players::Device& device) {
    return Occupant{.player = device.player};
  });
}

Answer<std::optional<Hold>> Seating::find_seat(const proto::Join& request) {
  if (request.token) {
    const std::optional<Token> token = find_token(*request.token);
    if (token && token->rescues) return rescue(*token, request);
    // The opponent may be the one who plays now, so no player may later adopt what this seat has done.
    if (token && token->borrowed) note_seat_borrowed(context_.core.database(), token->room, token->seat);
    if (token) return Hold{token->seat, *request.token, token->device};
    // A player may bring a token that has ended, such as that of the link by which they came to the seat.
    const bool has_ended =
        read_token(context_.core.database(), room_.record().code, digest_of(*request.token)).has_value();
    if (auto own = has_ended ? own_seat(request.both) : std::nullopt) return own;
    return bad_token();
  }
  if (request.watch) return std::nullopt;
  if (request.key) {
    const std::string text = token_for(*request.key);
    if (const auto token = find_token(text); token && !token->rescues) return Hold{token->seat, text, token->device};
  }
  return own_seat(request.both);
}

Answer<std::optional<Hold>> Seating::admit(const proto::Join& request) {
  const GameRecord& game = room_.current();
  const bool is_welcome = !game.invited || game.invited == context_.players.player_of(session_.id);
  if (!request.watch && is_welcome && game.status == proto::Status::waiting)
    return take_seat(game.free_side(), request);
  if (room_.audience().spectators() < kMaxSpectators) return std::nullopt;
  return refuse(Code::room_full, "This room has all the spectators it can take.");
}

Hold Seating::issue_token(Side side, std::string_view key) {
  Hold hold{room_.match().across_rematches(side), token_for(key)};
  if (room_.current().occupants[side].player) hold.device = login_->device.id;
  const Token token{room_.record().code, digest_of(hold.token), hold.first_side, hold.device};
  const auto known = read_token(context_.core.database(), token.room, token.digest);
  if (!known || known->seat != token.seat || known->device != token.device)
    write_token(context_.core.database(), token);
  return hold;
}

Answer<> Seating::adopt(const proto::Adopt& request) {
  std::optional<Token> token = find_token(request.token);
  if (!token) return bad_token();
  const Side side = side_of(*token);
  const std::optional<std::string> name = room_.current().occupants[side].guest;
  if (!name) return refuse(Code::not_allowed, Cause::seat_owned, "That seat has a player already.");
  if (token->borrowed) {
    return refuse(Code::not_allowed, Cause::borrowed_seat,
                  "A seat that has been opened by a link from the opponent cannot become yours.");
  }
  if (!request.both && room_.current().side_of(login_->device.player)) return has_other_seat();
  return context_.players.keep(session_, name == players::or_guest({}) ? "" : *name)
      .map([&](const players::Device& device) {
        // From now on the token is this device's. No link that the opponent has seen may act for the player.
        token->device = device.id;
        delete_tokens(context_.core.database(), token->room, token->seat);
        write_token(context_.core.database(), *token);
        for (Visitor* visitor : room_.audience().visitors()) {
          if (visitor->side != side) continue;
          Hold& hold = *visitor->identity.hold;
          hold.token == request.token ? void(hold.device = device.id) : context_.core.disconnect(visitor->session.id);
        }
        room_.adopt(side, device.player);
      });
}

Answer<std::string> Seating::borrow_token(const Visitor& visitor) {
  const GameRecord& game = room_.current();
  const Side other = opponent(*visitor.side);
  const Occupant& occupant = game.occupants[other];
  // Whoever asks could use the link themselves, so it is for friends only.
  if (game.is_public || game.terms.per_move || game.group) {
    return refuse(Code::not_allowed, Cause::no_seat_links,
                  "A public, slow or club game gives out no links to another's seat.");
  }
  if (occupant.is_empty())
    return refuse(Code::not_allowed, Cause::seat_free, "That seat is free: send the invite link.");
  if (occupant.bot || !is_away(other)) {
    return refuse(Code::not_allowed, Cause::opponent_online, "Your opponent is online and needs no new link.");
  }
  if (occupant.player && game.result) {
    return refuse(Code::not_allowed, Cause::game_over, "The game is over, so its seats stay with their players.");
  }
  // The token is derived and not drawn, so that asking again gives the same link and stores nothing.
  std::string text = token_for("reseat " + visitor.identity.hold->token);
  const Token token{room_.record().code, digest_of(text), room_.match().across_rematches(other), std::nullopt, true,
                    occupant.player};
  db::Database& database = context_.core.database();
  if (find_token(text)) return text;
  if (count_borrowed_tokens(database, token.room, token.seat) >= kMaxBorrowedTokens) {
    return refuse(Code::not_allowed, Cause::many_seat_links,
                  "That seat has all the links it can take. Send one that was made earlier.");
  }
  write_token(database, token);
  return text;
}

std::string Seating::token_for(std::string_view key) const { return secrets::derive_secret(room_.record().salt, key); }

/// Nothing if the token is unknown, or if the seat has since passed to someone else.
std::optional<Token> Seating::find_token(std::string_view token) {
  const std::optional<Token> found = read_token(context_.core.database(), room_.record().code, digest_of(token));
  if (!found) return {};
  const Occupant& occupant = room_.current().occupants[side_of(*found)];
  const std::optional<PlayerId> holder = found->device ? context_.players.owner_of(*found->device) : found->rescues;
  const bool is_valid =
      found->device || found->rescues ? holder && holder == occupant.owner() : occupant.guest.has_value();
  return is_valid ? found : std::nullopt;
}

/// A player who has both seats gets the second by asking for it, and the first otherwise.
std::optional<Hold> Seating::own_seat(bool second) {
  const GameRecord& game = room_.current();
  const std::optional<Side> side = login_ != nullptr ? game.side_of(login_->device.player) : std::nullopt;
  if (!side || (second && game.status == proto::Status::waiting && !game.invited)) return {};
  if (!game.is_at_one_device()) return issue_token(*side, login_->secret);
  const auto known = find_token(token_for(second_key(*login_)));
  const Side second_side = known ? side_of(*known) : room_.match().across_rematches(Side::white);
  return second ? issue_token(second_side, second_key(*login_)) : issue_token(opponent(second_side), login_->secret);
}

bool Seating::is_away(Side side) const {
  const std::optional<PlayerId> player = room_.current().occupants[side].player;
  return !room_.audience().connected()[side] && !(player && context_.players.is_online(*player));
}

Answer<Hold> Seating::take_seat(Side side, const proto::Join& request) {
  return occupant_for(context_.players, session_, request.name).map([&](Occupant occupant) {
    room_.seat(side, std::move(occupant));
    if (room_.current().is_at_one_device()) return issue_token(side, second_key(*login_));
    return issue_token(side, request.key.value_or(login_ != nullptr ? login_->secret
                                                                    : secrets::random_secret(context_.core.entropy())));
  });
}

/// The link cannot show that its user is the seat's player, so they take the seat as themselves.
Answer<Hold> Seating::rescue(Token link, const proto::Join& request) {
  const Side side = side_of(link);
  if (room_.current().result || !is_away(side)) return bad_token();
  if (login_ != nullptr && room_.current().side_of(login_->device.player)) return has_other_seat();
  return take_seat(side, request).map([&](Hold hold) {
    // This answer may be lost, so the link is kept. It then opens a guest's seat, but a player's only to that player.
    if (login_ == nullptr) link.rescues.reset();
    write_token(context_.core.database(), link);
    return hold;
  });
}

}  // namespace kono::rooms
