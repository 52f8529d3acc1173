#include "proto/codec.hpp"

#include "common/text.hpp"
#include "proto/json_reader.hpp"
#include "proto/json_writer.hpp"

namespace kono::proto {
namespace {

constexpr std::size_t kShortestKey = 16;
constexpr std::size_t kLongestKey = 256;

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
Expected<Parsed> parse_object(std::string_view text) {
  if (nests_too_deeply(text)) return fault(fmt::format("A message may nest {} levels deep at most.", kMaxNesting));
  // The parser takes a NUL for the end, and would accept whatever follows it.
  if (text.find('\0') == std::string_view::npos) {
    if (Parsed json = Parsed::parse(text, nullptr, false); json.is_object()) return json;
  }
  return fault("A message must be one JSON object, in valid Unicode.");
}

std::string print(const auto& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

RequestId id_of(const Parsed& object) {
  const auto id = object.find("id");
  return id == object.end() ? RequestId{} : print(*id);
}

template <class T>
Expected<T> read_object(const Parsed& object, Manner manner, T value = {}) {
  JsonReader reader{object, manner};
  fields(reader, value);
  if (!reader.fault().empty()) return fault(fmt::format("The field {}.", reader.fault()));
  return value;
}

/// Reads the alternative whose `kType` is `type`. Gives nothing if there is none.
template <class Family, std::size_t kIndex = 0>
std::optional<Expected<Family>> read_by_type(const Parsed& object, std::string_view type, Manner manner) {
  if constexpr (kIndex == std::variant_size_v<Family>) {
    return std::nullopt;
  } else {
    using T = std::variant_alternative_t<kIndex, Family>;
    if constexpr (std::same_as<T, Propose>) {
      if (const auto kind = from_name<OfferKind>(type)) return read_object(object, manner, Propose{*kind});
    } else if (type == T::kType) {
      return read_object<T>(object, manner);
    }
    return read_by_type<Family, kIndex + 1>(object, type, manner);
  }
}

template <class Family>
std::optional<Expected<Family>> read_family(const Parsed& object, Manner manner) {
  std::string type;
  JsonReader reader{object, manner};
  if (!reader.field("type", type).fault().empty()) return fault(fmt::format("The field {}.", reader.fault()));
  return read_by_type<Family>(object, type, manner);
}

template <class T>
std::string write_typed(const T& value, const RequestId& id) {
  Json object;
  if constexpr (std::same_as<T, Propose>) {
    object["type"] = name_of(value.kind);
  } else {
    object["type"] = T::kType;
  }
  JsonWriter writer{object};
  fields(writer, value);
  std::string text = print(object);
  if (!id.empty()) text.insert(text.size() - 1, ",\"id\":" + id);
  return text;
}

Expected<void> clean(std::string& text, std::size_t limit, std::string_view what) {
  text = visible_text(text);
  if (count_code_points(text) > limit) return fault(fmt::format("{} holds {} characters at most.", what, limit));
  return {};
}

Expected<void> vet_key(const std::optional<std::string>& key) {
  if (key && (key->size() < kShortestKey || key->size() > kLongestKey)) {
    return fault(fmt::format("A key is 128 random bits, written in {} to {} characters.", kShortestKey, kLongestKey));
  }
  return {};
}

Expected<void> vet_entry(std::string& name, const std::optional<std::string>& key) {
  return vet_key(key).and_then([&] { return clean(name, kMaxNameLength, "A name"); });
}

/// Applies the limits that a field's type does not express.
Expected<void> vet(Request& request) {
  if (auto* join = std::get_if<Join>(&request)) return vet_entry(join->name, join->key);
  if (auto* create = std::get_if<Create>(&request)) {
    const auto& clock = create->clock;
    if (clock && (clock->initial < TimeControl::kShortest ||
                  std::max(clock->initial, clock->increment) > TimeControl::kLongest)) {
      return fault("A clock starts with between a second and a day, and gains at most a day a move.");
    }
    return vet_entry(create->name, create->key);
  }
  if (auto* say = std::get_if<Say>(&request)) {
    auto cleaned = clean(say->text, kMaxChatLength, "A chat line").and_then([&] { return vet_key(say->key); });
    return say->text.empty() ? fault("There is nothing to say in that line.") : cleaned;
  }
  return {};
}

}  // namespace

DecodedRequest decode_request(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return {{}, refuse(Code::bad_message, object.error().message)};
  const auto malformed = [&](const std::string& why) {
    return DecodedRequest{id_of(*object), refuse(Code::bad_message, why)};
  };
  auto request = read_family<Request>(*object, Manner::strict);
  if (!request) return malformed("This server knows no message of that type.");
  if (!*request) return malformed(request->error().message);
  if (const auto vetted = vet(**request); !vetted) return malformed(vetted.error().message);
  return {id_of(*object), std::move(**request)};
}

RequestId decode_id(std::string_view text) { return parse_object(text).map(id_of).value_or(RequestId{}); }

Expected<DecodedMessage> decode_message(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return Unexpected<Fault>{object.error()};
  auto message = read_family<Message>(*object, Manner::tolerant);
  if (!message) return DecodedMessage{id_of(*object), std::nullopt};
  if (!*message) return Unexpected<Fault>{message->error()};
  return DecodedMessage{id_of(*object), std::move(**message)};
}

std::string encode(const Request& request, const RequestId& id) {
  return std::visit([&](const auto& value) { return write_typed(value, id); }, request);
}

std::string encode(const Message& message, const RequestId& id) {
  return std::visit([&](const auto& value) { return write_typed(value, id); }, message);
}

template <class Body>
std::string encode_body(const Body& body) {
  return print(JsonWriter::write(body));
}

template <class Body>
Expected<Body> decode_body(std::string_view text) {
  return parse_object(text).and_then([](const Parsed& object) { return read_object<Body>(object, Manner::tolerant); });
}

template std::string encode_body(const Error&);
template std::string encode_body(const GameInfo&);
template std::string encode_body(const Login&);
template std::string encode_body(const PositionInfo&);
template std::string encode_body(const RoomSummary&);
template std::string encode_body(const ServerInfo&);
template std::string encode_body(const Ticket&);
template Expected<Error> decode_body(std::string_view);
template Expected<GameInfo> decode_body(std::string_view);
template Expected<Login> decode_body(std::string_view);
template Expected<RoomSummary> decode_body(std::string_view);
template Expected<ServerInfo> decode_body(std::string_view);
template Expected<Ticket> decode_body(std::string_view);

}  // namespace kono::proto
