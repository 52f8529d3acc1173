#include "client/console/screen/page.hpp"

#include <algorithm>

namespace kono::console {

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

Box default_banner_row(const Canvas& canvas) {
  const Box column = text_column(canvas, kColumnWidth);
  return {column.x, canvas.height() - 2, column.width, 1};
}

}  // namespace kono::console
