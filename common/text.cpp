#include "common/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>
#include <span>

#include <utf8proc.h>

namespace kono {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Removes the first code point from `text`. An invalid byte is removed alone, and gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text) {
  if (const auto first = static_cast<unsigned char>(text.front()); first < 0x80) {
    text.remove_prefix(1);
    return first;
  }
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(as_bytes(text), std::ssize(text), &code);
  text.remove_prefix(length > 0 ? length : 1);
  if (length <= 0) return {};
  return static_cast<char32_t>(code);
}

void append(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

utf8proc_category_t category(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

bool is_one_of(char32_t code, std::u32string_view set) { return set.find(code) != std::u32string_view::npos; }

bool is_line_break(char32_t code) { return is_one_of(code, U"\n\r\v\f\x85\u2028\u2029"); }

/// Joiners stay, since emoji and several scripts need them.
bool steers_direction(char32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x206F);
}

bool is_invisible_padding(char32_t code) { return is_one_of(code, U"\u200B\uFEFF"); }

/// Spaces, format characters, Unicode's "default ignorable" ones, and the few symbols that are drawn as nothing.
bool shows_nothing(char32_t code) {
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
  // Kept free for more ignorable characters. utf8proc has no properties for what is not assigned yet.
  const bool reserved = code == 0x2065 || (code >= 0xFFF0 && code <= 0xFFF8) || (code >= 0xE0000 && code <= 0xE0FFF);
  return property.ignorable != 0 || property.category == UTF8PROC_CATEGORY_ZS ||
         property.category == UTF8PROC_CATEGORY_CF || reserved ||
         is_one_of(code, U"\u2800\uFFFC\U00013441\U00013442\U00016FE4\U0001D159");
}

/// Appends `code` decomposed. `marks` counts the combining marks that end `text`, and those past the limit are dropped,
/// because normalising sorts each run of them in quadratic time.
void append_decomposed(std::string& text, char32_t code, std::size_t& marks) {
  std::array<utf8proc_int32_t, 4> parts{};  // No canonical decomposition is longer.
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(),
                                             UTF8PROC_DECOMPOSE, nullptr);
  for (const utf8proc_int32_t part : std::span{parts}.first(std::min<std::size_t>(count, parts.size()))) {
    marks = utf8proc_get_property(part)->combining_class == 0 ? 0 : marks + 1;
    if (marks <= kMaxCombiningMarks) append(text, static_cast<char32_t>(part));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacement;
    const auto high = static_cast<unsigned char>(bytes[big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? at + 1 : at]);
    return high << 8 | low;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0xD800 >> 10 && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append(text, code >> 11 == 0xD800 >> 11 ? kReplacement : code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // Where it differs from Latin-1: the bytes 0x80 to 0x9F.
  constexpr std::u32string_view kHigh = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kHigh.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    append(text, code >= 0x80 && code < 0xA0 ? kHigh[code - 0x80] : code);
  }
  return text;
}

std::string to_nfc(const std::string& text) {
  utf8proc_uint8_t* composed = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto length = utf8proc_map(as_bytes(text), std::ssize(text), &composed, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{composed, &std::free};
  if (length < 0) throw std::bad_alloc{};  // The text is valid, so nothing else can fail.
  return {composed, composed + length};
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_code_point(text)) return false;
  }
  return true;
}

std::string decode_file(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  // Without a mark, UTF-16 shows in the zero half of each ASCII character, which is always on the same side.
  if (std::ranges::count(bytes, '\0') * 4 > std::ssize(bytes)) return from_utf16(bytes, bytes.find('\0') % 2 == 0);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return is_utf8(bytes) ? std::string{bytes} : from_windows_1252(bytes);
}

std::string clean_text(std::string_view text) {
  std::string kept;
  std::size_t marks = 0;
  while (!text.empty()) {
    char32_t code = take_code_point(text).value_or(kReplacement);
    if (is_line_break(code) || code == '\t') code = ' ';
    if (category(code) == UTF8PROC_CATEGORY_CC || steers_direction(code) || is_invisible_padding(code)) continue;
    append_decomposed(kept, code, marks);
  }
  return std::string{trim(to_nfc(kept))};
}

std::string visible_text(std::string_view text) {
  std::string cleaned = clean_text(text);
  for (std::string_view rest = cleaned; !rest.empty();) {
    if (!shows_nothing(take_code_point(rest).value_or(kReplacement))) return cleaned;
  }
  return {};
}

std::string fold(std::string_view text) {
  constexpr char32_t kFullWidthOffset = U'Ａ' - U'A';
  std::string folded;
  while (!text.empty()) {
    char32_t code = take_code_point(text).value_or(kReplacement);
    if (code >= U'！' && code <= U'～') code -= kFullWidthOffset;
    if ((code == '\r' && text.starts_with('\n')) || is_invisible_padding(code)) continue;
    if (is_line_break(code)) {
      folded += '\n';
    } else if (code == '\t' || category(code) == UTF8PROC_CATEGORY_ZS) {
      folded += ' ';
    } else if (category(code) == UTF8PROC_CATEGORY_PD || is_one_of(code, U"−→")) {
      folded += '-';
    } else if (code == U'…') {
      folded += "...";
    } else {
      append(folded, code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code);
    }
  }
  return folded;
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_code_point(text);
  return count;
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) take_code_point(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  const std::string_view shown = first_code_points(text, kLongest);
  return clean_text(shown) + (shown.size() < text.size() ? "..." : "");
}

std::string quote(std::string_view text) { return '"' + excerpt(text) + '"'; }

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

}  // namespace kono
