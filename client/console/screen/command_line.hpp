// The line at the foot of a page, where commands are typed, and after Tab, chat.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "client/console/screen/page.hpp"
#include "client/console/terminal/text_field.hpp"

namespace kono::console {

/// Carries out a command as if it had been typed.
using RunLine = std::function<void(const std::string&)>;

class CommandLine {
 public:
  /// A chat line is run after `chat_command`. Without one, there is no chat.
  CommandLine(RunLine run, std::string chat_command) : run_(std::move(run)), chat_command_(std::move(chat_command)) {}

  /// False for a key that does nothing here, such as Escape on an empty line.
  bool handle(const Key& key);
  void draw(Canvas& canvas, Box row, std::string_view placeholder);
  [[nodiscard]] KeyHint chat_hint();

  /// While nothing is being typed, the keys that would edit it are the page's.
  [[nodiscard]] bool is_idle() const { return !chatting_ && command_field_.text().empty(); }
  /// What there is so far of a command.
  [[nodiscard]] const std::string& command() const { return command_field_.text(); }

 private:
  [[nodiscard]] TextField& field() { return chatting_ ? chat_field_ : command_field_; }
  void toggle_chat();
  void submit();

  RunLine run_;
  std::string chat_command_;
  /// Each has its own history, so that a line of chat is never recalled as a command.
  TextField command_field_;
  TextField chat_field_;
  bool chatting_ = false;
};

}  // namespace kono::console
