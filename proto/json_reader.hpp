// Fills a value from a JSON tree, following its field list and checking every type and range. Private to the codec.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/notation.hpp"
#include "proto/fields.hpp"
#include "proto/json.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

[[nodiscard]] inline const Json* find_member(const Json& object, std::string_view key) {
  const auto& members = object.get_ref<const Json::object_t&>();
  const auto found =
      std::find_if(members.rbegin(), members.rend(), [&](const auto& each) { return each.first == key; });
  return found == members.rend() ? nullptr : &found->second;
}

/// What becomes of an optional value or a list item that cannot be read. A server refuses it. A client drops it, as it
/// may come from a newer server.
enum class OnUnreadable : std::uint8_t { refuse, drop };

class JsonReader {
 public:
  JsonReader(const Json& object, OnUnreadable policy) : object_{object}, policy_{policy} {}

  template <class T>
  JsonReader& field(std::string_view key, T& value) {
    if (!Optional<T> && find(key) == nullptr) return note(key, Mismatch{"is missing", Cause::missing_field});
    return extra(key, value);
  }

  template <class T>
  JsonReader& extra(std::string_view key, T& value) {
    const Json* json = find(key);
    return json == nullptr ? *this : note(key, read(*json, value));
  }

  /// Names the first field that was wrong, if any.
  [[nodiscard]] Expected<void> outcome() const {
    if (!first_) return {};
    const auto& [complaint, cause, path] = *first_;
    return Unexpected<Fault>{{fmt::format(R"(The field "{}" {}.)", path, complaint), cause, {path}}};
  }

 private:
  struct Mismatch {
    std::string complaint;
    Cause cause = Cause::bad_field;
    std::string path;  ///< Such as `clock.initial_ms`.
  };
  using MaybeMismatch = std::optional<Mismatch>;

  /// A null counts as absent.
  [[nodiscard]] const Json* find(std::string_view key) const {
    const Json* json = find_member(object_, key);
    return json == nullptr || json->is_null() ? nullptr : json;
  }

  JsonReader& note(std::string_view key, MaybeMismatch mismatch) {
    if (first_ || !mismatch) return *this;
    first_ = std::move(mismatch);
    first_->path = first_->path.empty() ? std::string{key} : fmt::format("{}.{}", key, first_->path);
    return *this;
  }

  static std::string_view text_of(const Json& json) {
    return json.is_string() ? std::string_view{json.get_ref<const std::string&>()} : std::string_view{};
  }

  template <class T>
  MaybeMismatch read(const Json& json, T& value) const {
    if constexpr (Optional<T>) {
      typename T::value_type inner{};
      MaybeMismatch mismatch = read(json, inner);
      if (!mismatch) value = std::move(inner);
      if (policy_ == OnUnreadable::refuse) return mismatch;
    } else if constexpr (std::same_as<T, bool>) {
      if (!json.is_boolean()) return Mismatch{"must be true or false"};
      value = json.get<bool>();
    } else if constexpr (std::integral<T>) {
      if (!json.is_number_unsigned()) return Mismatch{"must be a whole number, 0 or more"};
      if (!std::in_range<T>(json.get<std::uint64_t>())) return Mismatch{"is too large"};
      value = json.get<T>();
    } else if constexpr (std::same_as<T, double>) {
      if (!json.is_number()) return Mismatch{"must be a number"};
      value = json.get<double>();
    } else if constexpr (std::same_as<T, Millis>) {
      Millis::rep count = 0;
      if (MaybeMismatch mismatch = read(json, count)) return mismatch;
      value = Millis{count};
    } else if constexpr (std::same_as<T, std::string>) {
      if (!json.is_string()) return Mismatch{"must be text"};
      value = text_of(json);
    } else if constexpr (Named<T>) {
      return read_word(text_of(json), value);
    } else if constexpr (std::same_as<T, Move>) {
      const auto move = parse_move(text_of(json));
      if (!move) return Mismatch{"must be two points from a1 to e5, like a1b2"};
      value = *move;
    } else if constexpr (std::same_as<T, Position>) {
      // Whatever either variant can reach, classic accepts.
      const auto position = parse_position(text_of(json), Variant::classic);
      if (!position) return Mismatch{"must be a position"};
      value = *position;
    } else if constexpr (Sequence<T>) {
      return read_list(json, value);
    } else {
      if (!json.is_object()) return Mismatch{"must be an object"};
      JsonReader inner{json, policy_};
      visit_fields(inner, value);
      return std::move(inner.first_);
    }
    return {};
  }

  template <Named Enum>
  static MaybeMismatch read_word(std::string_view word, Enum& value) {
    if (const auto known = from_name<Enum>(word)) {
      value = *known;
    } else if constexpr (requires { Enum::unknown; }) {
      value = Enum::unknown;
    } else {
      return Mismatch{fmt::format("must be one of {}", fmt::join(kNames<Enum>, ", "))};
    }
    return {};
  }

  template <Sequence T>
  MaybeMismatch read_list(const Json& json, T& list) const {
    if (!json.is_array()) return Mismatch{"must be a list"};
    if (std::same_as<T, MoveList> && json.size() > MoveList::kCapacity) return Mismatch{"is too long"};
    for (const Json& each : json) {
      std::optional<std::ranges::range_value_t<T>> item;
      if (MaybeMismatch mismatch = read(each, item)) return mismatch;
      if (item) list.push_back(std::move(*item));
    }
    return {};
  }

  const Json& object_;
  OnUnreadable policy_;
  MaybeMismatch first_;
};

}  // namespace kono::proto
