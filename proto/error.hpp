// A refusal, as the sender of a request receives it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "common/expected.hpp"
#include "common/names.hpp"

namespace kono::proto {

enum class Code : std::uint8_t {
  bad_message,
  no_such_room,
  bad_token,
  not_a_player,
  not_playing,
  stale,
  not_your_turn,
  illegal_move,
  rate_limited,
  unavailable,
  not_allowed,
  bad_position,
  solving,
  no_solver,
  room_full,
  server_full,
  password_required,
  bad_password,
  no_such_game,
  bad_record,
  not_found,
  too_large,
  unknown,  ///< A code from a newer server.
};

struct Error {
  static constexpr std::string_view kType = "error";
  Code code = Code::unknown;
  std::string message;  ///< Something that a player can act on.

  friend bool operator==(const Error&, const Error&) = default;
};

[[nodiscard]] inline Unexpected<Error> refuse(Code code, std::string message) {
  return Unexpected<Error>{{code, std::move(message)}};
}

}  // namespace kono::proto

template <>
struct kono::Names<kono::proto::Code> {
  static constexpr auto kWords =
      words("bad_message", "no_such_room", "bad_token", "not_a_player", "not_playing", "stale", "not_your_turn",
            "illegal_move", "rate_limited", "unavailable", "not_allowed", "bad_position", "solving", "no_solver",
            "room_full", "server_full", "password_required", "bad_password", "no_such_game", "bad_record", "not_found",
            "too_large", "unknown");
};
