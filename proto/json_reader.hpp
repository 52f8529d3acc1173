// Fills a value from a JSON tree, following fields.hpp and checking every type and range. Private to the codec.
#pragma once

#include <limits>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "proto/json_writer.hpp"

namespace kono::proto {

/// Its objects are sorted trees, so many keys do not take quadratic time.
using Parsed = nlohmann::json;

/// A client is tolerant: it drops an optional value or a list item that it cannot read.
enum class Manner : std::uint8_t { strict, tolerant };

class JsonReader {
 public:
  JsonReader(const Parsed& object, Manner manner) : object_{object}, manner_{manner} {}

  /// The first fault, as the rest of a sentence that begins "The field ".
  [[nodiscard]] const std::string& fault() const { return fault_; }

  template <class T>
  JsonReader& field(std::string_view key, T& value) {
    const Parsed* json = find(key);
    if (json == nullptr) return note(key, "is missing");
    return note(key, read(*json, value));
  }

  template <class T>
  JsonReader& field(std::string_view key, std::optional<T>& value) {
    return extra(key, value);
  }

  template <class T>
  JsonReader& extra(std::string_view key, T& value) {
    const Parsed* json = find(key);
    return json == nullptr ? *this : note(key, read(*json, value));
  }

 private:
  /// What is wrong with a value, or nothing.
  using Complaint = std::string;

  /// A null counts as absent.
  [[nodiscard]] const Parsed* find(std::string_view key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  JsonReader& note(std::string_view key, std::string_view complaint) {
    if (fault_.empty() && !complaint.empty()) fault_ = fmt::format("\"{}\" {}", key, complaint);
    return *this;
  }

  static std::string_view text_of(const Parsed& json) {
    return json.is_string() ? std::string_view{json.get_ref<const std::string&>()} : std::string_view{};
  }

  static Complaint read(const Parsed& json, bool& value) {
    if (!json.is_boolean()) return "must be true or false";
    value = json.get<bool>();
    return {};
  }

  static Complaint read(const Parsed& json, double& value) {
    if (!json.is_number()) return "must be a number";
    value = json.get<double>();
    return {};
  }

  template <std::signed_integral T>
  static Complaint read(const Parsed& json, T& value) {
    if (!json.is_number_unsigned()) return "must be a whole number, 0 or more";
    if (!std::in_range<T>(json.get<std::uint64_t>())) return "is too large";
    value = json.get<T>();
    return {};
  }

  static Complaint read(const Parsed& json, Millis& value) {
    Millis::rep count = 0;
    Complaint complaint = read(json, count);
    value = Millis{count};
    return complaint;
  }

  static Complaint read(const Parsed& json, std::string& value) {
    if (!json.is_string()) return "must be text";
    value = text_of(json);
    return {};
  }

  static Complaint read(const Parsed& json, Move& value) {
    const auto move = parse_move(text_of(json));
    if (!move) return "must be two points from a1 to e5, like a1b2";
    value = *move;
    return {};
  }

  static Complaint read(const Parsed& json, Position& value) {
    // Whatever either variant can reach, classic accepts.
    const auto position = parse_position(text_of(json), Variant::classic);
    if (!position) return "must be a position";
    value = *position;
    return {};
  }

  template <Named Enum>
  static Complaint read(const Parsed& json, Enum& value) {
    if (const auto known = from_name<Enum>(text_of(json))) {
      value = *known;
    } else if constexpr (requires { Enum::unknown; }) {
      value = Enum::unknown;
    } else {
      return fmt::format("must be one of {}", fmt::join(Names<Enum>::kWords, ", "));
    }
    return {};
  }

  template <class T>
  Complaint read(const Parsed& json, std::optional<T>& value) const {
    T inner{};
    Complaint complaint = read(json, inner);
    if (complaint.empty()) value = std::move(inner);
    return manner_ == Manner::strict ? complaint : Complaint{};
  }

  template <class List>
    requires(std::ranges::range<List> && !std::same_as<List, std::string>)
  Complaint read(const Parsed& json, List& list) const {
    if (!json.is_array()) return "must be a list";
    if (std::same_as<List, MoveList> && json.size() > MoveList::kCapacity) return "is too long";
    for (const Parsed& each : json) {
      std::optional<std::ranges::range_value_t<List>> item;
      if (Complaint complaint = read(each, item); !complaint.empty()) return complaint;
      if (item) list.push_back(std::move(*item));
    }
    return {};
  }

  template <class T>
    requires(std::is_aggregate_v<T>)
  Complaint read(const Parsed& json, T& value) const {
    if (!json.is_object()) return "must be an object";
    JsonReader inner{json, manner_};
    fields(inner, value);
    return inner.fault_.empty() ? Complaint{} : "is wrong: " + inner.fault_;
  }

  const Parsed& object_;
  Manner manner_;
  std::string fault_;
};

}  // namespace kono::proto
