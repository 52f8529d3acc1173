// Something that the player has asked for, and how to tell from the room what became of it.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "client/console/model/room.hpp"
#include "proto/requests.hpp"

namespace kono::console {

using Answer = Expected<proto::Message, proto::Error>;

struct Action {
  proto::Request request;
  /// The room's state, and the player's side, when they asked.
  proto::State before;
  Side side = Side::black;
  /// Without it, a refusal is shown as a note.
  std::function<void(const Answer&)> answered;
};

KONO_ENUM(Fate,
          send,     ///< It still means what the player meant, and is safe to send again.
          done,     ///< The room shows its effect.
          not_sent  ///< The game has moved on without it.
);

[[nodiscard]] Fate fate_of(const Action& action, const Room& room);

/// "your move a1b2, your resignation". Requests that change nothing in a room are left out.
[[nodiscard]] std::string describe(const std::deque<Action>& actions);

}  // namespace kono::console
