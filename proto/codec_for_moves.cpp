// The part of the codec that every move passes through: a request in, and a state out. It alone is optimised fully.
#include "proto/decoding.hpp"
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

}  // namespace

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

DecodedRequest decode_request(std::string_view text) {
  const auto object = parse_object(text);
  if (!object) return {{}, refuse(Code::bad_message, object.error())};
  const auto malformed = [&](const Fault& why) {
    return DecodedRequest{id_of(*object), refuse(Code::bad_message, why)};
  };
  Request request;
  const auto known = read_family(*object, OnUnreadable::refuse, request);
  if (!known) return malformed(known.error());
  if (!*known) return malformed({"This server knows no message of that type.", Cause::unknown_type});
  const auto vetted = std::visit([&](auto& value) { return vet(value, *object); }, request);
  if (!vetted) return malformed(vetted.error());
  return {id_of(*object), std::move(request)};
}

RequestId decode_id(std::string_view text) { return parse_object(text).map(id_of).value_or(RequestId{}); }

// Inlining everything turns each key into a few stores, which halves the time.
[[gnu::flatten]] void append_state(std::string& out, const State& state) {
  JsonWriter{out}.message(State::kType, state, {});
}

std::string JsonWriter::dump(double value) { return Json(value).dump(); }

std::string JsonWriter::dump(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kono::proto
