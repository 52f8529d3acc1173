#include "client/console/line/input.hpp"

#include <termios.h>
#include <unistd.h>

#include <utility>

namespace kono::console {
namespace {

void set_echo(bool on) {
  termios settings{};
  if (::tcgetattr(STDIN_FILENO, &settings) != 0) return;
  settings.c_lflag = on ? settings.c_lflag | ECHO : settings.c_lflag & ~tcflag_t{ECHO};
  ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

}  // namespace

std::vector<std::string> LineSplitter::feed(std::string_view bytes) {
  std::vector<std::string> lines;
  for (const char byte : bytes) {
    if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
    if (byte == '\r' || byte == '\n') {
      lines.push_back(std::exchange(partial_, {}));
    } else if (partial_.size() < kMaxLineBytes) {
      partial_ += byte;
    }
  }
  if (bytes.empty() && !partial_.empty()) lines.push_back(std::exchange(partial_, {}));
  return lines;
}

HiddenTyping::HiddenTyping() { set_echo(false); }

HiddenTyping::~HiddenTyping() { set_echo(true); }

}  // namespace kono::console
