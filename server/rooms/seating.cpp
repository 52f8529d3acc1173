#include "server/rooms/seating.hpp"

#include <utility>

namespace kono::rooms {
namespace {

using players::Login;
using proto::Code;
using proto::refuse;

Unexpected<proto::Error> bad_token() {
  return refuse(Code::bad_token, "That link is not for a seat in this room. Ask your opponent for a new one.");
}

Hold hold_of(const Match& match, Side side, std::string token, std::optional<players::DeviceId> device) {
  return {match.across_rematches(side), std::move(token), device};
}

/// A device's token holds whichever seat its player has, for as long as it is signed in.
std::optional<Hold> hold_by_token(Context& context, const Match& match, const std::string& token) {
  const Digest digest = digest_of(token);
  if (const auto side = match.seat_of(digest)) return hold_of(match, *side, token, std::nullopt);
  const GameRecord& game = match.record().current;
  if (!game.owners.black && !game.owners.white) return {};
  const auto device = context.repository.holder_of_token(match.record().code, digest);
  const auto player = device ? context.players.owner_of(*device) : std::nullopt;
  const auto side = player ? game.side_of(*player) : std::nullopt;
  return side ? std::optional{hold_of(match, *side, token, device)} : std::nullopt;
}

Answer<Hold> take_free_seat(Context& context, Room& room, const core::Session& session, const proto::Join& request) {
  const RoomRecord& record = room.record();
  const Side side = record.current.players.black ? Side::white : Side::black;
  const Login* const login = context.players.login_of(session.id);
  if (login == nullptr) {
    std::string token =
        request.key ? token_for_key(record, *request.key) : secrets::random_secret(context.core.entropy());
    room.fill_seat(side, {{players::name_or_guest(request.name), std::nullopt}, digest_of(token)});
    return hold_of(room.match(), side, std::move(token), std::nullopt);
  }
  return context.players.keep(session, request.name).map([&](const players::Device& device) {
    const std::string key = request.key.value_or(login->secret);
    issue_token(context, record, key, device.id);
    room.fill_seat(side, {{context.players.name_of(device.player), std::nullopt}, std::nullopt, device.player});
    return hold_of(room.match(), side, token_for_key(record, key), device.id);
  });
}

}  // namespace

std::string token_for_key(const RoomRecord& room, std::string_view key) {
  return secrets::derive_secret(room.salt, key);
}

void issue_token(Context& context, const RoomRecord& room, std::string_view key, players::DeviceId device) {
  const Digest digest = digest_of(token_for_key(room, key));
  if (context.repository.holder_of_token(room.code, digest) != device) {
    context.repository.write_token(room.code, digest, device);
  }
}

Answer<std::optional<Hold>> find_seat(Context& context, const Room& room, const core::Session& session,
                                      const proto::Join& request) {
  const Match& match = room.match();
  if (request.token) {
    if (auto hold = hold_by_token(context, match, *request.token)) return hold;
    return bad_token();
  }
  if (request.watch) return std::nullopt;
  if (request.key) {
    if (auto hold = hold_by_token(context, match, token_for_key(room.record(), *request.key))) return hold;
  }
  const Login* const login = context.players.login_of(session.id);
  const auto side = login != nullptr ? room.record().current.side_of(login->device.player) : std::nullopt;
  if (!side) return std::nullopt;
  issue_token(context, room.record(), login->secret, login->device.id);
  return hold_of(match, *side, token_for_key(room.record(), login->secret), login->device.id);
}

Answer<std::optional<Hold>> admit(Context& context, Room& room, const core::Session& session,
                                  const proto::Join& request) {
  const Login* const login = context.players.login_of(session.id);
  const std::optional<PlayerId>& invited = room.record().invited;
  const bool is_welcome = !invited || (login != nullptr && login->device.player == invited);
  if (!request.watch && is_welcome && room.match().status() == proto::Status::waiting) {
    return take_free_seat(context, room, session, request);
  }
  if (room.audience().spectators() < kMaxSpectators) return std::nullopt;
  return refuse(Code::room_full, "This room has all the spectators it can take.");
}

Answer<> adopt_seat(Context& context, Room& room, const core::Session& session, const std::string& token) {
  const auto hold = hold_by_token(context, room.match(), token);
  if (!hold) return bad_token();
  const RoomRecord& record = room.record();
  const Side side = room.match().across_rematches(hold->first_side);
  const Digest digest = digest_of(token);
  if (record.current.owners[side]) return refuse(Code::not_allowed, "That seat has a player already.");
  if (record.seats[side].token != digest) {
    return refuse(Code::not_allowed, "A link from the opponent opens the seat, but does not make it yours.");
  }
  if (record.current.side_of(context.players.login_of(session.id)->device.player)) {
    return refuse(Code::not_allowed, "You have the other seat in this room.");
  }

  const std::string& name = record.current.players[side]->name;
  return context.players.keep(session, name == players::name_or_guest("") ? "" : name)
      .map([&](const players::Device& device) {
        // From now on the token is this device's, and ends when it is signed out.
        context.repository.write_token(record.code, digest, device.id);
        context.repository.adopt_earlier_games(record, side, device.player);
        for (Visitor* visitor : room.audience().visitors()) {
          std::optional<Hold>& held = visitor->identity.hold;
          if (held && held->token == token) held->device = device.id;
        }
        room.set_owner(side, device.player);
      });
}

Answer<std::string> reseat_opponent(Room& room, const Visitor& player) {
  constexpr std::size_t kMaxSpareTokens = 16;
  const RoomRecord& record = room.record();
  const Side other = opponent(*player.side);
  // Whoever asks could use the link themselves, so it is for friends only.
  if (record.is_public) return refuse(Code::not_allowed, "A public room gives out no links to another's seat.");
  if (record.per_move || record.club) {
    return refuse(Code::not_allowed, "A slow game or a club's game gives out no links to another's seat.");
  }
  if (!record.current.players[other]) return refuse(Code::not_allowed, "That seat is free: send the invite link.");
  if (room.audience().connected()[other] || room.match().bot(other)) {
    return refuse(Code::not_allowed, "Your opponent is in their seat and needs no new link.");
  }

  // Derived and not drawn, so that asking again gives the same link and stores nothing.
  std::string token = token_for_key(record, "reseat " + player.identity.hold->token);
  if (room.match().seat_of(digest_of(token))) return token;
  if (record.seats[other].spare_tokens.size() >= kMaxSpareTokens) {
    return refuse(Code::not_allowed, "That seat has all the links it can take. Send one that was made earlier.");
  }
  room.add_spare_token(other, digest_of(token));
  return token;
}

}  // namespace kono::rooms
