// One connection, as rooms see it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "proto/vocabulary.hpp"
#include "server/rooms/ids.hpp"

namespace kono::rooms {

class Room;

/// How the invite links that a connection is given begin.
struct LinkBase {
  std::string url;
  proto::Reach reach = proto::Reach::this_machine;
};

/// What someone enters a room with.
struct Pass {
  std::string name;                  ///< Shown in chat while they only watch.
  std::optional<std::string> token;  ///< Held in the clear while they are connected, and never stored.
};

struct Visitor {
  ClientId id{};
  LinkBase links;

  // Kept by the room that the visitor is in.
  Room* room = nullptr;
  std::size_t slot = 0;
  Pass pass;
  std::optional<Side> side;
};

}  // namespace kono::rooms
