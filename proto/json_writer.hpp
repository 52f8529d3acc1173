// Writes a value as compact JSON, following its field list and building no tree. Private to the codec.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/notation.hpp"
#include "common/text.hpp"
#include "proto/fields.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

/// Appends to a string, which is whole again once the writer is gone. Every byte goes into space got from `claim`.
///
/// Each value is written with a comma after it, and the bracket that closes a list or an object replaces the last one.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_{out}, at_{out.data() + out.size()}, end_{at_} {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { out_.resize(at_ - out_.data()); }

  /// An object with `type` before the fields of `value`, and `id`, which is JSON already, after them.
  void message(std::string_view type, const auto& value, std::string_view id) {
    append(R"({"type":")", type, "\",");
    visit_fields(*this, value);
    if (!id.empty()) append(R"("id":)", id, ",");
    at_[-1] = '}';
  }

  void body(const auto& value) {
    write(value);
    --at_;
  }

  template <std::size_t kSize>
  JsonWriter& field(const char (&key)[kSize], const auto& value) {
    append("\"", key, "\":");
    write(value);
    return *this;
  }

  template <std::size_t kSize, class T>
  JsonWriter& extra(const char (&key)[kSize], const T& value) {
    if constexpr (Optional<T>) {
      return value ? field(key, *value) : *this;
    } else if constexpr (std::ranges::range<T>) {
      return value.empty() ? *this : field(key, value);
    } else {
      return value == T{} ? *this : field(key, value);
    }
  }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (Optional<T>) {
      value ? write(*value) : append("null,");
    } else if constexpr (std::same_as<T, bool>) {
      value ? append("true,") : append("false,");
    } else if constexpr (std::integral<T>) {
      write_number(std::numeric_limits<T>::digits10 + 2, value);
    } else if constexpr (std::same_as<T, double>) {
      write_real(value);
    } else if constexpr (std::same_as<T, Millis>) {
      write(value.count());
    } else if constexpr (std::same_as<T, std::string>) {
      write_text(value);
    } else if constexpr (Named<T>) {
      append("\"", name_of(value), "\",");
    } else if constexpr (std::same_as<T, Move> || std::same_as<T, Position>) {
      append("\"", spell(value), "\",");
    } else if constexpr (Sequence<T>) {
      append("[");
      for (const auto& item : value) write(item);
      close("],");
    } else {
      append("{");
      visit_fields(*this, value);
      close("},");
    }
  }

  void close(const char (&bracket)[3]) {
    if (at_[-1] == ',') --at_;
    append(bracket);
  }

  void write_number(std::size_t longest, auto... number_and_format) {
    char* const start = claim(longest);
    at_ = std::to_chars(start, start + longest, number_and_format...).ptr;
    append(",");
  }

  void write_real(double value) {
    constexpr std::size_t kLongest = 350;  // The smallest double has 324 decimal places.
    if (!std::isfinite(value)) return append("null,");
    write_number(kLongest, value, std::chars_format::fixed);
    if (value != std::trunc(value)) return;
    --at_;
    append(".0,");
  }

  void write_text(const std::string& text) {
    const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain) && is_utf8(text)) return append("\"", text, "\",");
    append(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), ",");
  }

  template <std::size_t kSize>
  static std::string_view view(const char (&literal)[kSize]) {
    return {literal, kSize - 1};
  }
  static std::string_view view(const auto& text) { return {text.data(), text.size()}; }

  /// Inlined so that a literal is copied by a few stores, not by a call.
  [[gnu::always_inline]] void append(const auto&... pieces) {
    char* at = claim((view(pieces).size() + ...));
    ((std::memcpy(at, view(pieces).data(), view(pieces).size()), at += view(pieces).size()), ...);
  }

  /// The next `size` bytes.
  [[gnu::always_inline]] char* claim(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - at_)) grow(size);
    return std::exchange(at_, at_ + size);
  }

  [[gnu::noinline]] void grow(std::size_t size) {
    constexpr std::size_t kSpare = 600;  // Enough for most messages in one step.
    const std::size_t used = at_ - out_.data();
    out_.resize(used + size + kSpare);
    at_ = out_.data() + used;
    end_ = out_.data() + out_.size();
  }

  std::string& out_;
  char* at_;
  char* end_;
};

}  // namespace kono::proto
