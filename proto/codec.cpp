#include "proto/codec.hpp"

#include "common/text.hpp"
#include "proto/host.hpp"
#include "proto/json_reader.hpp"
#include "proto/json_writer.hpp"

namespace kono::proto {
namespace {

/// Copying and printing a tree recurse, so its depth is bounded before it is built.
bool nests_too_deeply(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '\\': ++at; break;
      case '"': in_string = !in_string; break;
      case '[':
      case '{': depth += in_string ? 0 : 1; break;
      case ']':
      case '}': depth -= in_string ? 0 : 1; break;
      default: break;
    }
    if (depth > kMaxNesting) return true;
  }
  return false;
}

/// The parser's own messages are never passed on, as they may quote invalid UTF-8.
Expected<Json> parse_object(std::string_view text) {
  if (nests_too_deeply(text)) return fault(Cause::too_deep, "A message may nest {} levels deep at most.", kMaxNesting);
  // The parser takes a NUL for the end, and would accept whatever follows it.
  if (text.find('\0') == std::string_view::npos) {
    if (Json json = Json::parse(text, nullptr, false); json.is_object()) return json;
  }
  return fault(Cause::not_json, "A message must be one JSON object, in valid Unicode.");
}

RequestId id_of(const Json& object) {
  const Json* id = find_member(object, "id");
  return id == nullptr ? RequestId{} : id->dump();
}

Expected<void> read_fields(const Json& object, OnUnreadable policy, auto& value) {
  JsonReader reader{object, policy};
  visit_fields(reader, value);
  return reader.outcome();
}

/// The alternative that has this `type`, with its fields not yet read.
template <class Family, std::size_t kIndex = 0>
std::optional<Family> make_by_type(std::string_view type) {
  if constexpr (kIndex == std::variant_size_v<Family>) {
    return std::nullopt;
  } else {
    using T = std::variant_alternative_t<kIndex, Family>;
    if constexpr (std::same_as<T, Propose>) {
      if (const auto kind = from_name<OfferKind>(type)) return Propose{*kind};
    } else if (type == T::kType) {
      return T{};
    }
    return make_by_type<Family, kIndex + 1>(type);
  }
}

std::string_view type_of(const auto& value) { return value.kType; }
std::string_view type_of(const Propose& propose) { return name_of(propose.kind); }

/// Gives nothing for an unknown `type`.
template <class Family>
Expected<std::optional<Family>> read_family(const Json& object, OnUnreadable policy) {
  std::string type;
  if (auto read = JsonReader{object, policy}.field("type", type).outcome(); !read)
    return Unexpected<Fault>{read.error()};
  std::optional<Family> family = make_by_type<Family>(type);
  if (!family) return family;
  const auto read = std::visit([&](auto& value) { return read_fields(object, policy, value); }, *family);
  if (!read) return Unexpected<Fault>{read.error()};
  return family;
}

/// Takes the place of the reader, to learn the keys of a type's fields.
struct KeyList {
  std::vector<std::string_view> keys{"type", "id"};

  KeyList& field(std::string_view key, const auto& /*value*/) {
    keys.push_back(key);
    return *this;
  }
  KeyList& extra(std::string_view key, const auto& value) { return field(key, value); }
};

template <class T>
Expected<void> vet(T& request, const Json& object) {
  if constexpr (requires { T::kRefusesOtherFields; }) {
    KeyList known;
    visit_fields(known, request);
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
      if (value.is_null() || std::ranges::count(known.keys, key) > 0) continue;
      return fault(Cause::unknown_field, R"(This request has no field "{}".)",
                   clean_text(first_code_points(key, kMaxNameLength)));
    }
  }
  if constexpr (requires { request.vet(); }) return request.vet();
  return {};
}

std::string write_family(const auto& family, const RequestId& id) {
  std::string text;
  std::visit([&](const auto& value) { JsonWriter{text}.message(type_of(value), value, id); }, family);
  return text;
}

}  // namespace

DecodedRequest decode_request(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return {{}, refuse(Code::bad_message, object.error())};
  const auto malformed = [&](const Fault& why) {
    return DecodedRequest{id_of(*object), refuse(Code::bad_message, why)};
  };
  auto request = read_family<Request>(*object, OnUnreadable::refuse);
  if (!request) return malformed(request.error());
  if (!*request) return malformed({"This server knows no message of that type.", Cause::unknown_type});
  const auto vetted = std::visit([&](auto& value) { return vet(value, *object); }, **request);
  if (!vetted) return malformed(vetted.error());
  return {id_of(*object), std::move(**request)};
}

RequestId decode_id(std::string_view text) { return parse_object(text).map(id_of).value_or(RequestId{}); }

Expected<DecodedMessage> decode_message(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return Unexpected<Fault>{object.error()};
  auto message = read_family<Message>(*object, OnUnreadable::drop);
  if (!message) return Unexpected<Fault>{message.error()};
  return DecodedMessage{id_of(*object), std::move(*message)};
}

std::string encode(const Request& request, const RequestId& id) { return write_family(request, id); }

std::string encode(const Message& message, const RequestId& id) { return write_family(message, id); }

// Inlining everything turns each key into a few stores, which halves the time.
[[gnu::flatten]] void append_state(std::string& out, const State& state) {
  JsonWriter{out}.message(State::kType, state, {});
}

template <class Body>
std::string encode_body(const Body& body) {
  std::string text;
  JsonWriter{text}.body(body);
  return text;
}

template <class Body>
Expected<Body> decode_body(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return Unexpected<Fault>{object.error()};
  Body body;
  if (auto read = read_fields(*object, OnUnreadable::drop, body); !read) return Unexpected<Fault>{read.error()};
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
