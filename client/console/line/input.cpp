#include "client/console/line/input.hpp"

#include <termios.h>
#include <unistd.h>

#include <utility>

#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxUtf16Bytes = std::size_t{1} << 20U;

void set_echo(bool on) {
  termios settings{};
  if (::tcgetattr(STDIN_FILENO, &settings) != 0) return;
  settings.c_lflag = on ? settings.c_lflag | ECHO : settings.c_lflag & ~tcflag_t{ECHO};
  ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

}  // namespace

std::vector<std::string> LineSplitter::feed(std::string_view bytes) {
  if (!std::exchange(begun_, true)) utf16_ = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const bool ended = bytes.empty();

  // UTF-16 comes only from a saved file, so it can wait to be decoded whole.
  std::string decoded;
  if (utf16_) {
    if (partial_.size() < kMaxUtf16Bytes) partial_ += bytes;
    if (!ended) return {};
    decoded = decode_file(std::exchange(partial_, {}));
    bytes = decoded;
  }

  std::vector<std::string> lines;
  for (const char byte : bytes) {
    if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
    if (byte == '\r' || byte == '\n') {
      lines.push_back(decode_file(std::exchange(partial_, {})));
    } else if (partial_.size() < kMaxLineBytes) {
      partial_ += byte;
    }
  }
  if (ended && !partial_.empty()) lines.push_back(decode_file(std::exchange(partial_, {})));
  return lines;
}

HiddenTyping::HiddenTyping() { set_echo(false); }

HiddenTyping::~HiddenTyping() { set_echo(true); }

}  // namespace kono::console
