#include "common/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include <utf8proc.h>

#include "common/unicode.hpp"

namespace kono {
namespace {

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t category(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

bool is_line_break(char32_t code) {
  return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/// Joiners stay, since emoji and several scripts need them.
bool steers_direction(char32_t code) {
  return code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x206F);
}

/// Spaces, format characters, Unicode's "default ignorable" ones, and the few symbols that are drawn as nothing.
bool shows_nothing(char32_t code) {
  constexpr std::u32string_view kBlankSymbols = U"\u2800\uFFFC\U00013441\U00013442\U00016FE4\U0001D159";
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
  // Kept free for more ignorable characters. utf8proc has no properties for what is not assigned yet.
  const bool reserved = code == 0x2065 || (code >= 0xFFF0 && code <= 0xFFF8) || (code >= 0xE0000 && code <= 0xE0FFF);
  return property.ignorable != 0 || property.category == UTF8PROC_CATEGORY_ZS ||
         property.category == UTF8PROC_CATEGORY_CF || reserved || kBlankSymbols.find(code) != std::u32string_view::npos;
}

/// Appends `code` decomposed. `marks` counts the combining marks that end `text`, and those past the limit are dropped,
/// because normalising sorts each run of them in quadratic time.
void append_decomposed(std::string& text, char32_t code, std::size_t& marks) {
  std::array<utf8proc_int32_t, 4> parts{};  // No canonical decomposition is longer.
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(),
                                             UTF8PROC_DECOMPOSE, nullptr);
  for (const utf8proc_int32_t part : std::span{parts}.first(std::min<std::size_t>(count, parts.size()))) {
    marks = utf8proc_get_property(part)->combining_class == 0 ? 0 : marks + 1;
    if (marks <= kMaxCombiningMarks) unicode::append(text, static_cast<char32_t>(part));
  }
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

char32_t unicode::take_beyond_ascii(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(as_bytes(text), std::ssize(text), &code);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? static_cast<char32_t>(code) : kReplacement;
}

void unicode::append(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  for (const utf8proc_uint8_t byte : std::span{bytes}.first(length)) text.push_back(static_cast<char>(byte));
}

bool unicode::is_alphanumeric(char32_t code) {
  const utf8proc_category_t kind = category(code);
  return (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) ||
         (kind >= UTF8PROC_CATEGORY_ND && kind <= UTF8PROC_CATEGORY_NO);
}

char32_t unicode::fold_beyond_ascii(char32_t code) {
  if (code >= U'！' && code <= U'～') return fold(code - U'Ａ' + U'A');
  if (is_line_break(code)) return '\n';
  const utf8proc_category_t kind = category(code);
  if (kind == UTF8PROC_CATEGORY_ZS) return ' ';
  return kind == UTF8PROC_CATEGORY_PD || code == U'−' || code == U'→' ? '-' : code;
}

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(as_bytes(text), std::ssize(text), nullptr, 0, utf8proc_option_t{}) >= 0;
}

Expected<std::string_view> read_text(std::string_view bytes) {
  // UTF-16 can be valid UTF-8, but is full of NULs.
  if (!is_utf8(bytes) || bytes.find('\0') != std::string_view::npos) {
    return fault(Cause::not_utf8, "The text is not UTF-8. Save it as UTF-8: most editors offer that under Save As.");
  }
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string clean_text(std::string_view text) {
  std::string kept;
  std::size_t marks = 0;
  while (!text.empty()) {
    char32_t code = unicode::take(text);
    if (is_line_break(code) || code == '\t') code = ' ';
    if (category(code) == UTF8PROC_CATEGORY_CC || steers_direction(code) || unicode::is_padding(code)) continue;
    append_decomposed(kept, code, marks);
  }
  return std::string{trim(to_nfc(kept))};
}

std::string visible_text(std::string_view text) {
  std::string cleaned = clean_text(text);
  for (std::string_view rest = cleaned; !rest.empty();) {
    if (!shows_nothing(unicode::take(rest))) return cleaned;
  }
  return {};
}

std::string fold(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const char32_t code = unicode::take(text);
    if ((code == '\r' && text.starts_with('\n')) || unicode::is_padding(code)) continue;
    if (code == U'…') {
      folded += "...";
    } else {
      unicode::append(folded, unicode::fold(code));
    }
  }
  return folded;
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) unicode::take(text);
  return count;
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) unicode::take(rest);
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
