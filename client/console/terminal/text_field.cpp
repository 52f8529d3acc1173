#include "client/console/terminal/text_field.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxFieldBytes = 4096;
constexpr std::size_t kMaxHistory = 100;
/// How much of what follows the cursor stays in view when the line is too long.
constexpr int kColumnsAhead = 8;

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Each run of control characters becomes one space, except at either end.
std::string as_one_line(std::string_view text) {
  std::string line;
  bool after_break = false;
  for (const char byte : text) {
    const bool is_control = static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
    if (!is_control) line.append(after_break && !line.empty() ? " " : "").push_back(byte);
    after_break = is_control;
  }
  return line;
}

}  // namespace

bool TextField::handle(const Key& key) {
  using enum Key::Kind;
  switch (key.kind) {
    case byte: insert({&key.byte, 1}); break;
    case paste: insert(as_one_line(key.text)); break;
    case backspace: erase_back_to(previous()); break;
    case erase_word: erase_back_to(word_start()); break;
    case erase_line: erase_back_to(0); break;
    case erase_next: text_.erase(cursor_, next() - cursor_); break;
    case left: cursor_ = previous(); break;
    case right: cursor_ = next(); break;
    case home: cursor_ = 0; break;
    case end: cursor_ = text_.size(); break;
    case up:
    case older: recall(recalled_ - std::min<std::size_t>(recalled_, 1)); break;
    case down:
    case newer: recall(std::min(recalled_ + 1, history_.size() - 1)); break;
    default: return false;
  }
  return true;
}

void TextField::draw(Canvas& canvas, Box box, std::string_view prompt, std::string_view placeholder) const {
  const auto shown = [&](const std::string& part) {
    return concealed_ ? std::string(count_code_points(part), '*') : part;
  };
  const int x = canvas.write(box.x, box.y, prompt, kAccent);
  const int space = box.right() - x - 1;
  if (text_.empty()) canvas.write(x, box.y, placeholder, kFaint, space);
  const std::string after = shown(text_.substr(cursor_));
  const std::string before = tail_of(shown(text_.substr(0, cursor_)), space - std::min(width_of(after), kColumnsAhead));
  canvas.caret = {canvas.write(x, box.y, before), box.y, 1, 1};
  canvas.write(canvas.caret.x, box.y, after, {}, box.right() - canvas.caret.x);
}

std::string TextField::replace(std::string text) {
  cursor_ = text.size();
  recalled_ = history_.size() - 1;
  return std::exchange(text_, std::move(text));
}

std::string TextField::submit() {
  const bool is_repeat = history_.size() > 1 && history_[history_.size() - 2] == text_;
  if (!trim(text_).empty() && !is_repeat) history_.insert(history_.end() - 1, text_);
  if (history_.size() > kMaxHistory) history_.erase(history_.begin());
  return replace("");
}

void TextField::insert(std::string_view bytes) {
  bytes = bytes.substr(0, kMaxFieldBytes - std::min(text_.size(), kMaxFieldBytes));
  text_.insert(cursor_, bytes);
  cursor_ += bytes.size();
}

void TextField::erase_back_to(std::size_t start) {
  text_.erase(start, cursor_ - start);
  cursor_ = start;
}

void TextField::recall(std::size_t index) {
  if (recalled_ == history_.size() - 1) history_.back() = text_;
  replace(history_[index]);
  recalled_ = index;
}

std::size_t TextField::previous() const {
  std::size_t index = cursor_ - std::min<std::size_t>(cursor_, 1);
  while (index > 0 && continues_a_character(text_[index])) --index;
  return index;
}

std::size_t TextField::next() const {
  std::size_t index = std::min(cursor_ + 1, text_.size());
  while (index < text_.size() && continues_a_character(text_[index])) ++index;
  return index;
}

std::size_t TextField::word_start() const {
  std::size_t index = cursor_;
  while (index > 0 && text_[index - 1] == ' ') --index;
  while (index > 0 && text_[index - 1] != ' ') --index;
  return index;
}

}  // namespace kono::console
