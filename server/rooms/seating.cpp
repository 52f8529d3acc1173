#include "server/rooms/seating.hpp"

#include <utility>

namespace kono::rooms {

using proto::Code;
using proto::refuse;

std::string token_for_key(const RoomRecord& room, std::string_view key) {
  return secrets::derive_secret(room.salt, key);
}

std::string name_or_guest(const std::string& name) { return name.empty() ? "Guest" : name; }

Answer<Identity> admit(Room& room, const proto::Join& request, secrets::Entropy& entropy) {
  const Match& match = room.match();
  std::string name = name_or_guest(request.name);
  if (request.token) {
    if (match.seat_of(digest_of(*request.token))) return Identity{std::move(name), request.token};
    return refuse(Code::bad_token, "That link is not for a seat in this room. Ask your opponent for a new one.");
  }
  if (!request.watch) {
    std::string token = request.key ? token_for_key(room.record(), *request.key) : secrets::random_secret(entropy);
    const Digest digest = digest_of(token);
    if (!match.seat_of(digest) && match.status() == proto::Status::waiting) {
      room.fill_seat(room.record().current.players.black ? Side::white : Side::black, {name, std::nullopt}, digest);
    }
    if (match.seat_of(digest)) return Identity{std::move(name), std::move(token)};
  }
  if (room.audience().spectators() >= kMaxSpectators) {
    return refuse(Code::room_full, "This room has all the spectators it can take.");
  }
  return Identity{std::move(name), std::nullopt};
}

Answer<std::string> reseat_opponent(Room& room, const Visitor& player) {
  constexpr std::size_t kMaxSpareTokens = 16;
  const RoomRecord& record = room.record();
  const Side other = opponent(*player.side);
  // Whoever asks could use the link themselves, so it is for friends only.
  if (record.is_public) return refuse(Code::not_allowed, "A public room gives out no links to another's seat.");
  if (!record.current.players[other]) return refuse(Code::not_allowed, "That seat is free: send the invite link.");
  if (room.audience().connected()[other] || room.match().bot(other)) {
    return refuse(Code::not_allowed, "Your opponent is in their seat and needs no new link.");
  }

  // Derived and not drawn, so that asking again gives the same link and stores nothing.
  std::string token = token_for_key(record, "reseat " + *player.identity.token);
  if (room.match().seat_of(digest_of(token))) return token;
  if (record.seats[other].spare_tokens.size() >= kMaxSpareTokens) {
    return refuse(Code::not_allowed, "That seat has all the links it can take. Send one that was made earlier.");
  }
  room.add_spare_token(other, digest_of(token));
  return token;
}

}  // namespace kono::rooms
