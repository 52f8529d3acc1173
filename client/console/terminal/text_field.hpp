// A line that is being typed, with a cursor and the lines that were entered before it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/terminal/canvas.hpp"
#include "client/console/terminal/key.hpp"

namespace kono::console {

class TextField {
 public:
  /// False for a key that edits nothing, such as Enter. Pasted text is inserted as one line.
  bool handle(const Key& key);
  /// After a `prompt`, on the top row of `box`. The `placeholder` shows while it is empty.
  void draw(Canvas& canvas, Box box, std::string_view prompt, std::string_view placeholder) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Replaces the text, and returns the old one.
  std::string replace(std::string text);
  /// Empties the field into the history, and returns the line.
  std::string submit();
  /// Draws a star for each character.
  void conceal() { concealed_ = true; }

 private:
  void insert(std::string_view bytes);
  void erase_back_to(std::size_t start);
  void recall(std::size_t index);
  [[nodiscard]] std::size_t previous() const;
  [[nodiscard]] std::size_t next() const;
  [[nodiscard]] std::size_t word_start() const;

  std::string text_;
  /// In bytes.
  std::size_t cursor_ = 0;
  /// The oldest first. The last is the new line, which is kept here while an older one is on show.
  std::vector<std::string> history_{""};
  std::size_t recalled_ = 0;
  bool concealed_ = false;
};

}  // namespace kono::console
