// The codec, but for the part in codec_for_moves.cpp.
#include "proto/codec.hpp"

#include <functional>
#include "common/text.hpp"

#include "proto/decoding.hpp"
#include "proto/host.hpp"
#include "proto/json_writer.hpp"

namespace kono::proto {
namespace {

/// All of `decode_body` that is the same for every body.
Expected<void> read_object(std::string_view text, const std::function<void(JsonReader&)>& read_fields) {
  const auto object = parse_object(text);
  if (!object) return Unexpected<Fault>{object.error()};
  JsonReader reader{*object, OnUnreadable::drop};
  read_fields(reader);
  return reader.outcome();
}

std::string_view type_of(const auto& value) { return value.kType; }
std::string_view type_of(const Propose& propose) { return name_of(propose.kind); }

std::string write_family(const auto& family, const RequestId& id) {
  std::string text;
  std::visit([&](const auto& value) { JsonWriter{text}.message(type_of(value), value, id); }, family);
  return text;
}

}  // namespace

Expected<DecodedMessage> decode_message(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return Unexpected<Fault>{object.error()};
  DecodedMessage decoded{id_of(*object)};
  const auto known = read_family(*object, OnUnreadable::drop, decoded.message.emplace());
  if (!known) return Unexpected<Fault>{known.error()};
  if (!*known) decoded.message.reset();
  return decoded;
}

std::string encode(const Request& request, const RequestId& id) { return write_family(request, id); }

std::string encode(const Message& message, const RequestId& id) { return write_family(message, id); }

template <class Body>
std::string encode_body(const Body& body) {
  std::string text;
  JsonWriter{text}.body(body);
  return text;
}

template <class Body>
Expected<Body> decode_body(std::string_view text) {
  Body body;
  const auto read = read_object(text, [&](JsonReader& reader) { visit_fields(reader, body); });
  if (!read) return Unexpected<Fault>{read.error()};
  return body;
}

// Each direction of each body takes a while to compile, so these lists hold only the ones that a program uses.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define KONO_ENCODE(Body) template std::string encode_body(const Body&)
#define KONO_DECODE(Body) template Expected<Body> decode_body(std::string_view)
// NOLINTEND(bugprone-macro-parentheses)

KONO_ENCODE(Analysis);
KONO_ENCODE(ClubPast);
KONO_ENCODE(CrossTable);
KONO_ENCODE(Devices);
KONO_ENCODE(Error);
KONO_ENCODE(GameInfo);
KONO_ENCODE(GamePage);
KONO_ENCODE(Hint);
KONO_ENCODE(HostChat);
KONO_ENCODE(HostClubDeleted);
KONO_ENCODE(HostLink);
KONO_ENCODE(HostMembers);
KONO_ENCODE(HostPage<HostClub>);
KONO_ENCODE(HostPage<HostGame>);
KONO_ENCODE(HostPage<HostPlayer>);
KONO_ENCODE(HostPurge);
KONO_ENCODE(HostStatus);
KONO_ENCODE(Login);
KONO_ENCODE(MyClubs);
KONO_ENCODE(PositionInfo);
KONO_ENCODE(Puzzle);
KONO_ENCODE(Review);
KONO_ENCODE(RoomSummary);
KONO_ENCODE(SavedKey);
KONO_ENCODE(Scores);
KONO_ENCODE(ServerInfo);
KONO_ENCODE(Ticket);
KONO_ENCODE(Trend);

KONO_DECODE(Analysis);
KONO_DECODE(ClubPast);
KONO_DECODE(CrossTable);
KONO_DECODE(Devices);
KONO_DECODE(Error);
KONO_DECODE(GameInfo);
KONO_DECODE(GamePage);
KONO_DECODE(Hint);
KONO_DECODE(HostRename);
KONO_DECODE(Login);
KONO_DECODE(MyClubs);
KONO_DECODE(Puzzle);
KONO_DECODE(Review);
KONO_DECODE(RoomSummary);
KONO_DECODE(Scores);
KONO_DECODE(ServerInfo);
KONO_DECODE(Ticket);
KONO_DECODE(Trend);

}  // namespace kono::proto
