// Random names, with a type for each kind of thing that has one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "server/system/secrets.hpp"

namespace kono::secrets {

/// For a code that people read out and type.
inline constexpr std::string_view kCapitals = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// The kind of name that is never used twice, and cannot be guessed.
struct LongId {
  static constexpr std::size_t kLength = 12;
  static constexpr std::string_view kAlphabet = "23456789abcdefghjkmnpqrstuvwxyz";
};

/// A random word of fixed length. The alphabets leave out 0, 1, I, L and O, which are mistaken for one another.
template <class Kind>
class Id {
 public:
  [[nodiscard]] static Id random(Entropy& entropy) {
    std::uint64_t count = 1;
    for (std::size_t index = 0; index < Kind::kLength; ++index) count *= Kind::kAlphabet.size();
    return from_number(std::uniform_int_distribution<std::uint64_t>{0, count - 1}(entropy));
  }

  /// Spells the number's lowest digits.
  [[nodiscard]] static Id from_number(std::uint64_t digits) {
    Id id;
    for (char& c : id.text_) {
      c = Kind::kAlphabet[static_cast<std::size_t>(digits % Kind::kAlphabet.size())];
      digits /= Kind::kAlphabet.size();
    }
    return id;
  }

  /// Reads it in any letter case.
  [[nodiscard]] static std::optional<Id> parse(std::string_view text) {
    if (text.size() != Kind::kLength) return {};
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    Id id;
    for (std::size_t index = 0; index < Kind::kLength; ++index) {
      const auto known = std::ranges::find(Kind::kAlphabet, lower(text[index]), lower);
      if (known == Kind::kAlphabet.end()) return {};
      id.text_[index] = *known;
    }
    return id;
  }

  [[nodiscard]] std::string_view text() const { return {text_.data(), text_.size()}; }
  friend auto operator<=>(const Id&, const Id&) = default;

 private:
  std::array<char, Kind::kLength> text_{};
};

template <class Kind>
[[nodiscard]] std::optional<std::string> text_of(const std::optional<Id<Kind>>& id) {
  return id ? std::optional{std::string{id->text()}} : std::nullopt;
}

}  // namespace kono::secrets

template <class Kind>
struct std::hash<kono::secrets::Id<Kind>> {
  /// The characters are random, so they need no mixing.
  std::size_t operator()(const kono::secrets::Id<Kind>& id) const noexcept {
    std::size_t digits = 0;
    for (const char c : id.text()) digits = (digits << 7U) ^ static_cast<unsigned char>(c);
    return digits;
  }
};
