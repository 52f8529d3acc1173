#include "server/rooms/ownership.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace kono::rooms {
namespace {

using proto::Code;
using proto::refuse;

bool involves(const RoomRecord& room, PlayerId player) {
  return room.current.side_of(player) || room.invited == player;
}

/// Gathered first, since a change may make a listener load another room.
std::vector<Room*> rooms_of(RoomCache& cache, PlayerId player) {
  std::vector<Room*> found;
  cache.for_each([&](Room& room) {
    if (involves(room.record(), player)) found.push_back(&room);
  });
  return found;
}

}  // namespace

void replace_player(Room& room, PlayerId from, std::optional<PlayerId> to) {
  if (to && involves(room.record(), *to)) to.reset();
  if (const auto side = room.record().current.side_of(from)) room.set_owner(*side, to);
  if (room.record().invited == from) room.set_invited(to);
}

/// A stored game takes its players' names when it is read, so only those in memory need the new one.
void Ownership::renamed(PlayerId player) {
  for (Room* room : rooms_of(cache_, player)) {
    if (const auto side = room->record().current.side_of(player)) room->rename(*side, context_.players.name_of(player));
  }
}

void Ownership::signed_out(players::DeviceId device) {
  cache_.for_each([&](Room& room) {
    for (const Visitor* visitor : room.audience().visitors()) {
      const std::optional<Hold>& hold = visitor->identity.hold;
      if (hold && hold->device == device) context_.core.disconnect(visitor->session.id);
    }
  });
}

Answer<> Ownership::can_merge(PlayerId from, PlayerId into) {
  if (context_.repository.count_games(from, kMostGamesMoved + 1) > kMostGamesMoved) {
    return refuse(
        Code::not_allowed,
        fmt::format("The device that opened the link has over {} games. Make the link there, and open it on the other.",
                    kMostGamesMoved));
  }
  const auto is_shared = [&](const Room* room) {
    return involves(room->record(), into) && room->match().status() != proto::Status::over;
  };
  if (std::ranges::none_of(rooms_of(cache_, from), is_shared) &&
      !context_.repository.share_unfinished_game(from, into)) {
    return {};
  }
  return refuse(Code::not_allowed, Fault{"These two players are playing each other. Finish or cancel that game first.",
                                         Cause::shared_game});
}

void Ownership::reassign(PlayerId from, std::optional<PlayerId> to) {
  context_.repository.reassign(from, to);
  for (Room* room : rooms_of(cache_, from)) replace_player(*room, from, to);
}

}  // namespace kono::rooms
