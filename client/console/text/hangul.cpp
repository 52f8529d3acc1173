#include "client/console/text/hangul.hpp"

#include "common/names.hpp"

namespace kono::console {
namespace {

// Each list is in Unicode's order.
constexpr auto kConsonants = words("r", "r", "rt", "s", "sw", "sg", "e", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv",
                                   "fg", "a", "q", "q", "qt", "t", "t", "d", "w", "w", "c", "z", "x", "v", "g");
constexpr auto kVowels = words("k", "o", "i", "o", "j", "p", "u", "p", "h", "hk", "ho", "hl", "y", "n", "nj", "np",
                               "nl", "b", "m", "ml", "l");
constexpr std::string_view kInitials = "rrseefaqqttdwwczxvg";
constexpr auto kFinals = words("", "r", "r", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg",
                               "a", "q", "qt", "t", "t", "d", "w", "c", "z", "x", "v", "g");

/// Empty if `code_point` is not Hangul. A subtraction that wraps round fails its test.
std::string keys_of(char32_t code_point) {
  if (const std::size_t index = code_point - U'ㄱ'; index < kConsonants.size()) return std::string(kConsonants[index]);
  if (const std::size_t index = code_point - U'ㅏ'; index < kVowels.size()) return std::string(kVowels[index]);
  const std::size_t syllable = code_point - U'가';
  const std::size_t initial = syllable / kFinals.size() / kVowels.size();
  if (initial >= kInitials.size()) return {};
  return std::string(1, kInitials[initial])
      .append(kVowels[syllable / kFinals.size() % kVowels.size()])
      .append(kFinals[syllable % kFinals.size()]);
}

/// The code point at the start of `text` if it takes three bytes of UTF-8, as all Hangul does, and otherwise 0.
char32_t three_byte_code_point(std::string_view text) {
  const auto byte = [&](std::size_t index) -> char32_t { return static_cast<unsigned char>(text[index]); };
  if (text.size() < 3 || byte(0) >> 4U != 0xE || byte(1) >> 6U != 2 || byte(2) >> 6U != 2) return 0;
  return (byte(0) & 0xFU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU);
}

}  // namespace

std::string latin_keys(std::string_view text) {
  std::string typed;
  while (!text.empty()) {
    const std::string keys = keys_of(three_byte_code_point(text));
    typed += keys.empty() ? text.substr(0, 1) : keys;
    text.remove_prefix(keys.empty() ? 1 : 3);
  }
  return typed;
}

}  // namespace kono::console
