// Writes a value as compact JSON, following its field list and building no tree. Private to the codec.
#pragma once

#include <charconv>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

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

  JsonWriter& field(std::string_view key, const auto& value) {
    append("\"", key, "\":");
    write(value);
    return *this;
  }

  template <class T>
  JsonWriter& extra(std::string_view key, const T& value) {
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
      write_digits(value);
      append(",");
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

  template <std::integral T>
  void write_digits(T value) {
    constexpr std::size_t kLongest = std::numeric_limits<T>::digits10 + 2;
    char* const start = claim(kLongest);
    at_ = std::to_chars(start, start + kLongest, value).ptr;
  }

  /// Scores, the only such numbers that we send, are whole or half points.
  void write_real(double value) {
    const bool is_score = value >= 0 && value < std::numeric_limits<int>::max() / 2.0;
    const int halves = is_score ? static_cast<int>(value * 2) : 0;
    if (halves != value * 2) return append(dump(value), ",");
    write_digits(halves / 2);
    halves % 2 == 0 ? append(".0,") : append(".5,");
  }

  void write_text(const std::string& text) {
    bool ascii = true;
    for (const unsigned char c : text) {
      if (c < ' ' || c == '"' || c == '\\') return append(dump(text), ",");
      ascii = ascii && c < 0x80;
    }
    ascii || is_utf8(text) ? append("\"", text, "\",") : append(dump(text), ",");
  }

  /// Leaves what is rare to the library: escapes, invalid UTF-8 and odd numbers.
  [[gnu::noinline]] static std::string dump(double value);
  [[gnu::noinline]] static std::string dump(const std::string& text);

  template <std::size_t kSize>
  static std::string_view view(const char (&literal)[kSize]) {
    return {literal, kSize - 1};
  }
  static std::string_view view(const auto& text) { return {text.data(), text.size()}; }

  void append(const auto&... pieces) {
    char* at = claim((view(pieces).size() + ...));
    ((std::memcpy(at, view(pieces).data(), view(pieces).size()), at += view(pieces).size()), ...);
  }

  /// The next `size` bytes.
  char* claim(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - at_)) [[unlikely]] {
      at_ = grow(out_, at_, size);
      end_ = out_.data() + out_.size();
    }
    return std::exchange(at_, at_ + size);
  }

  /// Gives the new address of `at`. It is static so that the writer's members can stay in registers.
  [[gnu::noinline]] static char* grow(std::string& out, const char* at, std::size_t size) {
    constexpr std::size_t kSpare = 600;  // Enough for most messages in one step.
    const std::size_t used = at - out.data();
    out.resize(used + size + kSpare);
    return out.data() + used;
  }

  std::string& out_;
  char* at_;
  char* end_;
};

}  // namespace kono::proto
