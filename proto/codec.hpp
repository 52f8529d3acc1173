// Requests, messages and HTTP bodies to and from compact JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "proto/bodies.hpp"
#include "proto/limits.hpp"
#include "proto/messages.hpp"
#include "proto/requests.hpp"

namespace kono::proto {

/// A request's `id` as JSON text, such as `7` or `"a"`, so that it is echoed whatever its type. Empty for none.
using RequestId = std::string;

struct DecodedRequest {
  RequestId id;  ///< Known even when the rest is malformed, so that the error can echo it.
  Expected<Request, Error> request;
};

struct DecodedMessage {
  RequestId id;
  std::optional<Message> message;  ///< Nothing for a type that this version does not know.
};

/// Strict about the fields that it knows. Names and chat come out cleaned and within their limits.
[[nodiscard]] DecodedRequest decode_request(std::string_view text);

/// The `id` alone, for a request that is refused whatever it asks.
[[nodiscard]] RequestId decode_id(std::string_view text);

/// Tolerant of what a newer server may add.
[[nodiscard]] Expected<DecodedMessage> decode_message(std::string_view text);

[[nodiscard]] std::string encode(const Request& request, const RequestId& id = {});
[[nodiscard]] std::string encode(const Message& message, const RequestId& id = {});

/// For the types of bodies.hpp, the bodies in players.hpp and clubs.hpp, RoomSummary and Error.
template <class Body>
[[nodiscard]] std::string encode_body(const Body& body);
template <class Body>
[[nodiscard]] Expected<Body> decode_body(std::string_view text);

/// Appends the bytes of `encode(state)`, sparing the message that is sent on every move a copy and an allocation.
void append_state(std::string& out, const State& state);

}  // namespace kono::proto
