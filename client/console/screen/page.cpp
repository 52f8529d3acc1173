#include "client/console/screen/page.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxFieldBytes = 4096;

}  // namespace

void draw_hints(Canvas& canvas, int x, const std::vector<KeyHint>& hints) {
  const int y = canvas.height() - 1;
  for (const auto& [key, meaning, action] : hints) {
    const std::string rest = meaning.empty() ? "" : " " + meaning;
    const int width = width_of(key) + width_of(rest);
    if (x + width >= canvas.width()) continue;
    canvas.write(canvas.write(x, y, key, kBold), y, rest, kFaint);
    if (action) canvas.on_click({x, y, width, 1}, action);
    x += width + 2;
  }
}

void draw_rule(Canvas& canvas, int x, int y, int width, std::string_view caption) {
  for (int column = x; column < x + width; ++column) canvas.write(column, y, canvas.glyph("─", "-"), kFaint);
  if (!caption.empty()) canvas.write(x, y, std::string(caption) + " ", kFaint, width);
}

Box text_column(const Canvas& canvas, int width) {
  width = std::min(width, canvas.width() - 2);
  const int top = 2 + std::max(0, (canvas.height() - 24) / 4);
  return {(canvas.width() - width) / 2, top, width, canvas.height() - 2 - top};
}

bool TextField::handle(const Key& key) {
  switch (key.kind) {
    case Key::Kind::byte:
      if (text.size() < kMaxFieldBytes) text += key.byte;
      return true;
    case Key::Kind::backspace:
      text.resize(first_code_points(text, std::max<std::size_t>(count_code_points(text), 1) - 1).size());
      return true;
    case Key::Kind::erase_line: text.clear(); return true;
    default: return false;
  }
}

void TextField::draw(Canvas& canvas, Box box, std::string_view prompt, std::string_view placeholder) const {
  const int x = canvas.write(box.x, box.y, prompt, kAccent);
  const int space = box.right() - x - 1;
  if (text.empty()) canvas.write(x, box.y, placeholder, kFaint, space);
  const std::string shown = tail_of(secret ? std::string(count_code_points(text), '*') : text, space);
  canvas.caret = {canvas.write(x, box.y, shown), box.y, 1, 1};
}

}  // namespace kono::console
