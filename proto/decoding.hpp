// What decoding a request shares with decoding a message. Private to the codec.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "proto/codec.hpp"
#include "proto/json_reader.hpp"

namespace kono::proto {

[[nodiscard]] Expected<Json> parse_object(std::string_view text);

[[nodiscard]] RequestId id_of(const Json& object);

/// Makes `family` the alternative T if that has this `type`. Its fields are not yet read.
template <class T>
bool become_if_named(std::string_view type, auto& family) {
  if constexpr (std::same_as<T, Propose>) {
    const auto kind = from_name<OfferKind>(type);
    if (kind) family.template emplace<T>().kind = *kind;
    return kind.has_value();
  } else {
    if (type == T::kType) family.template emplace<T>();
    return type == T::kType;
  }
}

/// Gives false for an unknown `type`.
template <class... Alternatives>
Expected<bool> read_family(const Json& object, OnUnreadable policy, std::variant<Alternatives...>& family) {
  JsonReader reader{object, policy};
  std::string type;
  reader.field("type", type);
  const bool known = (become_if_named<Alternatives>(type, family) || ...);
  if (known) std::visit([&](auto& value) { visit_fields(reader, value); }, family);
  return reader.outcome().map([known] { return known; });
}

}  // namespace kono::proto
