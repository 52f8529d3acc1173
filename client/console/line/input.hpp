// Cuts standard input into lines, whichever system or editor wrote them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kono::console {

class LineSplitter {
 public:
  /// The rest of a longer line is dropped. No command is nearly as long.
  static constexpr std::size_t kMaxLineBytes = std::size_t{16} * 1024;

  /// The lines that these bytes complete. Empty `bytes` mean the end of the input.
  [[nodiscard]] std::vector<std::string> feed(std::string_view bytes);

 private:
  std::string partial_;
  bool after_return_ = false;
};

/// Hides what is typed at a terminal for as long as it lives.
class HiddenTyping {
 public:
  HiddenTyping();
  HiddenTyping(const HiddenTyping&) = delete;
  HiddenTyping& operator=(const HiddenTyping&) = delete;
  ~HiddenTyping();
};

}  // namespace kono::console
