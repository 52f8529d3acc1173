// Fills a value from a JSON tree, following its field list and checking every type and range. Private to the codec.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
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

/// The templates here are compiled for every type of the protocol. So they pass only a bool between them, and all
/// that builds text stands in functions that are compiled once.
class JsonReader {
 public:
  JsonReader(const Json& object, OnUnreadable policy) : object_{&object}, policy_{policy} {}

  template <class T>
  JsonReader& field(std::string_view key, T& value) {
    return member(key, !Optional<T>, value);
  }

  template <class T>
  JsonReader& extra(std::string_view key, T& value) {
    return member(key, false, value);
  }

  /// Names the first field that was wrong, if any.
  [[nodiscard, gnu::noinline]] Expected<void> outcome() const {
    if (!first_) return {};
    const auto& [complaint, cause, path] = *first_;
    return Unexpected<Fault>{{fmt::format(R"(The field "{}" {}.)", path, complaint), cause, {path}}};
  }

 private:
  struct Mismatch {
    std::string complaint;
    Cause cause;
    std::string path;  ///< Such as `clock.initial_ms`.
  };

  template <class T>
  [[gnu::noinline]] JsonReader& member(std::string_view key, bool required, T& value) {
    if (const Json* json = find(key, required); json != nullptr && !read(*json, value)) blame(key);
    return *this;
  }

  /// A null counts as absent. After a mismatch, nothing more is found.
  [[nodiscard, gnu::noinline]] const Json* find(std::string_view key, bool required) {
    if (first_) return nullptr;
    const Json* json = find_member(*object_, key);
    if (json != nullptr && !json->is_null()) return json;
    if (required) first_ = Mismatch{"is missing", Cause::missing_field, std::string{key}};
    return nullptr;
  }

  [[gnu::noinline]] bool refuse(std::string_view complaint) {
    first_ = Mismatch{std::string{complaint}, Cause::bad_field};
    return false;
  }

  [[gnu::noinline]] bool refuse_word(std::span<const std::string_view> words) {
    return refuse(fmt::format("must be one of {}", fmt::join(words, ", ")));
  }

  /// Adds the key of a member that holds the mismatch to the front of its path.
  [[gnu::noinline]] void blame(std::string_view key) {
    first_->path = first_->path.empty() ? std::string{key} : fmt::format("{}.{}", key, first_->path);
  }

  /// Whether reading may go on without an optional value or a list item that could not be read.
  [[gnu::noinline]] bool drop() {
    if (policy_ == OnUnreadable::drop) first_.reset();
    return !first_;
  }

  static std::string_view text_of(const Json& json) {
    return json.is_string() ? std::string_view{json.get_ref<const std::string&>()} : std::string_view{};
  }

  /// It is false once a mismatch has been noted.
  template <class T>
  [[gnu::noinline]] bool read(const Json& json, T& value) {
    if constexpr (Optional<T>) {
      if (read(json, value.emplace())) return true;
      value.reset();
      return drop();
    } else if constexpr (std::same_as<T, bool>) {
      if (!json.is_boolean()) return refuse("must be true or false");
      value = json.get_ref<const bool&>();
    } else if constexpr (std::integral<T>) {
      if (!json.is_number_unsigned()) return refuse("must be a whole number, 0 or more");
      const auto number = json.get_ref<const std::uint64_t&>();
      if (!std::in_range<T>(number)) return refuse("is too large");
      value = static_cast<T>(number);
    } else if constexpr (std::same_as<T, double>) {
      if (!json.is_number()) return refuse("must be a number");
      value = json.get<double>();
    } else if constexpr (std::same_as<T, Millis>) {
      Millis::rep count = 0;
      if (!read(json, count)) return false;
      value = Millis{count};
    } else if constexpr (std::same_as<T, std::string>) {
      if (!json.is_string()) return refuse("must be text");
      value = text_of(json);
    } else if constexpr (Named<T>) {
      return read_word(text_of(json), value);
    } else if constexpr (std::same_as<T, Move>) {
      const auto move = parse_move(text_of(json));
      if (!move) return refuse("must be two points from a1 to e5, like a1b2");
      value = *move;
    } else if constexpr (std::same_as<T, Position>) {
      // Whatever either variant can reach, classic accepts.
      const auto position = parse_position(text_of(json), Variant::classic);
      if (!position) return refuse("must be a position");
      value = *position;
    } else if constexpr (Sequence<T>) {
      return read_list(json, value);
    } else {
      if (!json.is_object()) return refuse("must be an object");
      const Json* const outer = std::exchange(object_, &json);
      visit_fields(*this, value);
      object_ = outer;
    }
    return !first_;
  }

  template <Named Enum>
  bool read_word(std::string_view word, Enum& value) {
    if (const auto known = from_name<Enum>(word)) {
      value = *known;
    } else if constexpr (requires { Enum::unknown; }) {
      value = Enum::unknown;
    } else {
      return refuse_word(kNames<Enum>);
    }
    return true;
  }

  template <Sequence T>
  bool read_list(const Json& json, T& list) {
    if (!json.is_array()) return refuse("must be a list");
    if (std::same_as<T, MoveList> && json.size() > MoveList::kCapacity) return refuse("is too long");
    for (const Json& each : json.get_ref<const Json::array_t&>()) {
      std::ranges::range_value_t<T> item{};
      if (read(each, item)) {
        list.push_back(std::move(item));
      } else if (!drop()) {
        return false;
      }
    }
    return true;
  }

  const Json* object_;  ///< The one whose fields are being read, however deep.
  OnUnreadable policy_;
  std::optional<Mismatch> first_;
};

}  // namespace kono::proto
