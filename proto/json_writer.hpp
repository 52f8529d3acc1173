// Turns a value into a JSON tree, following fields.hpp. Private to the codec.
#pragma once

#include <ranges>
#include <string>

#include <nlohmann/json.hpp>

#include "common/notation.hpp"
#include "proto/fields.hpp"

namespace kono::proto {

/// An object's members, in the order written. Growing copies them all, so there is room for a move's from the start.
template <class Key, class Value, class... Rest>
struct Members : nlohmann::ordered_map<Key, Value, Rest...> {
  using nlohmann::ordered_map<Key, Value, Rest...>::ordered_map;
  Members() { this->reserve(4); }
};

using Json = nlohmann::basic_json<Members>;

class JsonWriter {
 public:
  explicit JsonWriter(Json& object) : object_{object} {}

  template <class T>
  JsonWriter& field(const char* key, const T& value) {
    object_[key] = write(value);
    return *this;
  }

  template <class T>
  JsonWriter& extra(const char* key, const T& value) {
    if constexpr (std::ranges::range<T>) {
      return value.empty() ? *this : field(key, value);
    } else {
      return value == T{} ? *this : field(key, value);
    }
  }

  template <class T>
  static Json write(const std::optional<T>& value) {
    return value ? write(*value) : Json{};
  }

  template <class T>
  static Json write(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      return value;
    } else if constexpr (std::same_as<T, Millis>) {
      return value.count();
    } else if constexpr (Named<T>) {
      return name_of(value);
    } else if constexpr (std::same_as<T, Move> || std::same_as<T, Position>) {
      return to_string(value);
    } else if constexpr (std::ranges::range<T>) {
      Json list = Json::array();
      for (const auto& item : value) list.push_back(write(item));
      return list;
    } else {
      Json object = Json::object();
      JsonWriter writer{object};
      fields(writer, value);
      return object;
    }
  }

 private:
  Json& object_;
};

}  // namespace kono::proto
