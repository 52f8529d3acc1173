#include "client/console/terminal/canvas.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cwchar>
#include <utility>

namespace kono::console {
namespace {

constexpr std::size_t kMaxMarks = 3;

struct Glyph {
  std::u32string text;
  int width = 1;
  /// Where it starts in the UTF-8.
  std::size_t offset = 0;
};

/// Terminals disagree on the width of joined, tinted or restyled emoji, but not of their parts.
bool upsets_columns(char32_t c) {
  return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0x1F3FB && c <= 0x1F3FF) || c == 0x20E3 ||
         utf8proc_category(static_cast<utf8proc_int32_t>(c)) == UTF8PROC_CATEGORY_CF;
}

/// What the locale cannot print, control characters included, becomes a question mark.
std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t offset = next;
    utf8proc_int32_t decoded = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[offset]),
                                       static_cast<utf8proc_ssize_t>(text.size() - offset), &decoded);
    next += size > 0 ? static_cast<std::size_t>(size) : 1;
    const char32_t c = decoded > 0 ? static_cast<char32_t>(decoded) : U'?';
    if (upsets_columns(c)) continue;
    const int width = ::wcwidth(static_cast<wchar_t>(c));
    if (width < 0) {
      glyphs.push_back({U"?", 1, offset});
    } else if (width > 0) {
      glyphs.push_back({{c}, width, offset});
    } else if (!glyphs.empty() && glyphs.back().text.size() <= kMaxMarks) {
      glyphs.back().text += c;
    }
  }
  return glyphs;
}

int total_width(const std::vector<Glyph>& glyphs) {
  int width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  return width;
}

}  // namespace

int width_of(std::string_view text) { return total_width(glyphs_of(text)); }

std::vector<std::string> wrapped(std::string_view text, int width) {
  const auto glyphs = glyphs_of(text);
  const auto offset = [&](std::size_t i) { return i < glyphs.size() ? glyphs[i].offset : text.size(); };
  const auto is_space = [&](std::size_t i) { return i < glyphs.size() && glyphs[i].text == U" "; };
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < glyphs.size();) {
    std::size_t end = start + 1;
    for (int used = glyphs[start].width; end < glyphs.size(); ++end) {
      used += glyphs[end].width;
      if (used > width) break;
    }
    if (end < glyphs.size()) {
      std::size_t space = end;
      while (space > start && !is_space(space)) --space;
      if (space > start) end = space;
    }
    lines.emplace_back(text.substr(offset(start), offset(end) - offset(start)));
    start = is_space(end) ? end + 1 : end;
  }
  return lines;
}

std::string tail_of(std::string_view text, int width) {
  const auto glyphs = glyphs_of(text);
  int excess = total_width(glyphs) - width;
  for (const Glyph& glyph : glyphs) {
    if (excess <= 0) return std::string(text.substr(glyph.offset));
    excess -= glyph.width;
  }
  return {};
}

Canvas::Canvas(int width, int height, Capabilities capabilities)
    : width_(width), height_(height), capabilities_(capabilities), cells_(index(0, height)) {}

int Canvas::write(int x, int y, std::string_view text, Style style, int space) {
  auto glyphs = glyphs_of(text);
  space = std::min(space, width_ - x);
  if (total_width(glyphs) > space) {
    for (int used = total_width(glyphs); used >= space && !glyphs.empty(); glyphs.pop_back()) {
      used -= glyphs.back().width;
    }
    if (space > 0) glyphs.push_back({capabilities_.unicode ? U"…" : U"~"});
  }
  for (Glyph& glyph : glyphs) {
    put(x, y, {std::move(glyph.text), style});
    if (glyph.width == 2) put(x + 1, y, {U"", style});
    x += glyph.width;
  }
  return x;
}

int Canvas::paragraph(Box box, std::string_view text, Style style) {
  int y = box.y;
  for (const auto& line : wrapped(text, box.width)) {
    if (y < box.bottom()) write(box.x, y++, line, style);
  }
  return y;
}

void Canvas::fill(Box box, Style style) {
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) put(x, y, {U" ", style});
  }
}

void Canvas::tint(Box box, Colour background) {
  for (int y = std::max(box.y, 0); y < std::min(box.bottom(), height_); ++y) {
    for (int x = std::max(box.x, 0); x < std::min(box.right(), width_); ++x)
      cells_[index(x, y)].style.background = background;
  }
}

const Cell& Canvas::at(int x, int y) const {
  static const Cell kBlank;
  return Box{0, 0, width_, height_}.contains(x, y) ? cells_[index(x, y)] : kBlank;
}

void Canvas::on_click(Box box, Action action) { areas_.push_back({box, std::move(action)}); }

Canvas::Action Canvas::action_at(int x, int y) const {
  const auto area =
      std::find_if(areas_.rbegin(), areas_.rend(), [&](const Area& each) { return each.box.contains(x, y); });
  return area == areas_.rend() ? Action{} : area->action;
}

void Canvas::put(int x, int y, Cell cell) {
  if (!Box{0, 0, width_, height_}.contains(x, y)) return;
  // Overwriting half of a wide character erases its other half.
  if (!cell.text.empty() && at(x, y).text.empty() && x > 0) cells_[index(x - 1, y)].text = U" ";
  if (at(x + 1, y).text.empty()) cells_[index(x + 1, y)].text = U" ";
  cells_[index(x, y)] = std::move(cell);
}

std::size_t Canvas::index(int x, int y) const {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
}

}  // namespace kono::console
