// The terminal in full-screen mode. Its source is the only use of ncurses.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/console/terminal/canvas.hpp"
#include "client/console/terminal/key.hpp"

struct screen;

namespace kono::console {

class Terminal {
 public:
  /// Whether input and output are a terminal of a known type that can move its cursor.
  [[nodiscard]] static bool is_capable();

  /// Catch signals first: ncurses takes over those that it finds free.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  /// Puts the terminal back as it was found.
  ~Terminal();

  [[nodiscard]] Canvas blank_canvas() const;
  void show(const Canvas& canvas);
  /// All that has been typed since the last call; never waits.
  [[nodiscard]] std::vector<Key> read_keys();
  /// False once the terminal has gone away.
  [[nodiscard]] static bool connected();

  /// While the mouse is ours, the terminal cannot select text with it.
  void use_mouse(bool wanted);
  static void ring();
  static void follow_size();
  /// Hands the terminal to the shell, and returns when the job is continued.
  static void suspend();

 private:
  [[nodiscard]] short pair_for(Style style);

  ::screen* screen_;
  Capabilities capabilities_;
  /// What has come so far of a paste that has not ended.
  std::optional<std::string> paste_;
  bool mouse_ = false;
  bool mouse_reversed_ = false;
  std::map<std::pair<short, short>, short> pairs_;
};

}  // namespace kono::console
