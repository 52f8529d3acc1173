#include "client/console/screen/command_line.hpp"

#include "common/text.hpp"

namespace kono::console {

bool CommandLine::handle(const Key& key) {
  if (key.is('?') && is_idle()) return false;
  switch (key.kind) {
    case Key::Kind::enter: submit(); return true;
    case Key::Kind::tab: toggle_chat(); return true;
    case Key::Kind::escape: {
      const bool was_idle = is_idle();
      field().replace("");
      chatting_ = false;
      return !was_idle;
    }
    default: return field().handle(key);
  }
}

void CommandLine::draw(Canvas& canvas, Box row, std::string_view placeholder) {
  field().draw(canvas, row, chatting_ ? "say> " : "> ", chatting_ ? "Type a message" : placeholder);
}

KeyHint CommandLine::chat_hint() {
  return {"Tab", chatting_ ? "commands" : "chat", [this] { toggle_chat(); }};
}

void CommandLine::toggle_chat() {
  if (chat_command_.empty()) return;
  std::string text = field().replace("");
  chatting_ = !chatting_;
  field().replace(std::move(text));
}

void CommandLine::submit() {
  const std::string line = field().submit();
  // One message at a time, so that the next move is not typed into the chat.
  const bool was_chatting = std::exchange(chatting_, false);
  if (!trim(line).empty()) run_(was_chatting ? chat_command_ + " " + line : line);
}

}  // namespace kono::console
