// A refusal, as the sender of a request receives it.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/enum.hpp"
#include "common/expected.hpp"
#include "common/names.hpp"

namespace kono::proto {

KONO_ENUM(Code, bad_message, no_such_room, bad_token, not_a_player, not_playing, stale, not_your_turn, illegal_move,
          rate_limited, unavailable, not_allowed, bad_position, solving, no_solver, room_full, server_full,
          password_required, bad_password, no_such_game, bad_record, not_found, too_large, signed_out, no_such_link,
          no_such_club, club_full,
          unknown  ///< A code from a newer server.
);

struct Error {
  static constexpr std::string_view kType = "error";
  Code code = Code::unknown;
  std::string message;  ///< Something that a player can act on.
  std::optional<Cause> cause;
  std::vector<std::string> values;

  static void fields(auto& io, auto& self) {
    io.field("code", self.code).field("message", self.message).extra("cause", self.cause).extra("values", self.values);
  }
  /// The cause and its values only restate the message.
  friend bool operator==(const Error& a, const Error& b) { return a.code == b.code && a.message == b.message; }
};

[[nodiscard]] inline Unexpected<Error> refuse(Code code, std::string message) {
  return Unexpected<Error>{{code, std::move(message)}};
}

/// Passes on a fault, with its cause and values.
[[nodiscard]] inline Error to_error(Code code, Fault why) {
  return {code, std::move(why.message), why.cause, std::move(why.values)};
}

/// A template, so that a message in braces still means the other overload.
[[nodiscard]] Unexpected<Error> refuse(Code code, const std::same_as<Fault> auto& why) {
  return Unexpected<Error>{to_error(code, why)};
}

/// The values fill the wording's `{}`, as for a fault.
template <class... Values>
[[nodiscard]] Unexpected<Error> refuse(Code code, Cause cause, fmt::format_string<const Values&...> wording,
                                       const Values&... values) {
  return refuse(code, fault(cause, wording, values...).value());
}

}  // namespace kono::proto
