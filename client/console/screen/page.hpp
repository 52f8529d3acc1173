// One screenful of the full-screen mode, and the pieces that all pages share.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/console/terminal/canvas.hpp"
#include "client/console/terminal/key.hpp"

namespace kono::console {

/// Of menus and prompts.
inline constexpr int kColumnWidth = 66;

/// The row above the key hints.
[[nodiscard]] Box default_banner_row(const Canvas& canvas);

class Page {
 public:
  virtual ~Page() = default;

  /// Everything below the title bar, which is row 0.
  virtual void draw(Canvas& canvas) = 0;
  /// False leaves the key to the screen: Escape then goes back, and F1 or `?` opens the help.
  virtual bool handle(const Key& key) = 0;
  /// False on a page whose text is there to be selected and copied.
  [[nodiscard]] virtual bool wants_mouse() const { return true; }
  /// Whether letters are typed here. Elsewhere, single keys answer a challenge.
  [[nodiscard]] virtual bool takes_text() const { return false; }
  /// The row for a refusal or a question. A long one also takes the rows above it.
  [[nodiscard]] virtual Box banner_row(const Canvas& canvas) const { return default_banner_row(canvas); }
};

/// The last is on show. They are shared, as a page may close itself while it handles a key.
using PageStack = std::vector<std::shared_ptr<Page>>;

/// A key and what it does, or a word that can be typed or clicked.
struct KeyHint {
  std::string key;
  std::string meaning;
  Canvas::Action action;
};

/// On the bottom row, from column `x`; those that do not fit are left out.
void draw_hints(Canvas& canvas, int x, const std::vector<KeyHint>& hints);
/// A thin line, with a `caption` set into it.
void draw_rule(Canvas& canvas, int x, int y, int width, std::string_view caption = {});
/// A centred column for text, between the title bar and the two bottom rows.
[[nodiscard]] Box text_column(const Canvas& canvas, int width);

}  // namespace kono::console
