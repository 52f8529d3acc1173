// `decode_file`: telling a file's encoding from its bytes.
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace kono {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return unicode::kReplacement;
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
    unicode::append(text, code >> 11 == 0xD800 >> 11 ? unicode::kReplacement : code);
  }
  return text;
}

/// The last resort. Unlike iconv, it takes every byte and needs no module to be installed.
std::string from_windows_1252(std::string_view bytes) {
  // Where it differs from Latin-1: the bytes 0x80 to 0x9F.
  constexpr std::u32string_view kHigh = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kHigh.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    unicode::append(text, code >= 0x80 && code < 0xA0 ? kHigh[code - 0x80] : code);
  }
  return text;
}

/// Nothing if the bytes are not valid in `encoding`, or the system lacks it.
std::optional<std::string> convert(std::string_view bytes, const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv_close(converter);
  if (in_left > 0) return {};
  text.resize(text.size() - out_left);
  return text;
}

/// Western text can be valid in these by chance, so each must also yield a whole word of its language.
struct LegacyEncoding {
  const char* tried_as;
  const char* read_as;
  char32_t first_letter;
  char32_t last_letter;
  int shortest_word;
};

/// CP949 extends EUC-KR with pairs of bytes that Japanese and Western text also have, so it comes last.
constexpr std::array kLegacyEncodings{LegacyEncoding{"EUC-KR", "CP949", U'가', U'힣', 1},
                                      LegacyEncoding{"CP932", "CP932", U'々', U'\u9FFF', 2},
                                      LegacyEncoding{"CP949", "CP949", U'가', U'힣', 2}};

bool has_word(std::string_view text, const LegacyEncoding& encoding) {
  int letters = 0;
  bool mixed = false;
  while (!text.empty()) {
    const char32_t code = unicode::take(text);
    if (code >= encoding.first_letter && code <= encoding.last_letter) {
      ++letters;
    } else if (unicode::is_alphanumeric(code)) {
      mixed = true;
    } else {
      if (!mixed && letters >= encoding.shortest_word) return true;
      letters = 0;
      mixed = false;
    }
  }
  return !mixed && letters >= encoding.shortest_word;
}

/// A few lines from just before the first byte beyond ASCII, so that a large file is converted only once.
std::string_view sample_of(std::string_view bytes) {
  constexpr std::size_t kSampleBytes = 4096;
  const auto first = std::ranges::find_if(bytes, [](unsigned char byte) { return byte >= 0x80; }) - bytes.begin();
  bytes.remove_prefix(first > 0 ? first - 1 : 0);
  return bytes.size() <= kSampleBytes ? bytes : bytes.substr(0, bytes.find_last_of(" \r\n", kSampleBytes) + 1);
}

const LegacyEncoding* guess_encoding(std::string_view sample) {
  // The end of a tag in a word processor's curled quotation marks, which CP932 would take for a kanji.
  if (sample.find("\x94]") != std::string_view::npos) return nullptr;
  for (const LegacyEncoding& encoding : kLegacyEncodings) {
    if (const auto text = convert(sample, encoding.tried_as); text && has_word(*text, encoding)) return &encoding;
  }
  return nullptr;
}

std::string from_legacy(std::string_view bytes) {
  const LegacyEncoding* encoding = guess_encoding(sample_of(bytes));
  auto text = encoding != nullptr ? convert(bytes, encoding->read_as) : std::nullopt;
  return text ? std::move(*text) : from_windows_1252(bytes);
}

}  // namespace

std::string decode_file(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  // Without a mark, UTF-16 shows in the zero half of each ASCII character, which is always on the same side.
  if (std::ranges::count(bytes, '\0') * 4 > std::ssize(bytes)) return from_utf16(bytes, bytes.find('\0') % 2 == 0);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return is_utf8(bytes) ? std::string{bytes} : from_legacy(bytes);
}

}  // namespace kono
