// The one kind of JSON tree that the codec uses, since each kind takes seconds to compile. Private to the codec.
#pragma once

#include <nlohmann/json.hpp>

namespace kono::proto {

/// An object's members in the order read. The parser adds each with `[]`, which here does not look for an earlier one
/// of that name, as that would take quadratic time. So search from the end, where the one that counts is.
template <class Key, class Mapped, class... Rest>
struct Members : nlohmann::ordered_map<Key, Mapped, Rest...> {
  using nlohmann::ordered_map<Key, Mapped, Rest...>::ordered_map;
  Members() { this->reserve(4); }  // Enough for a move.
  Mapped& operator[](const Key& key) { return this->emplace_back(key, nullptr).second; }
};

using Json = nlohmann::basic_json<Members>;

}  // namespace kono::proto
