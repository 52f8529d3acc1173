// What stands beside the board during a game: the players and their clocks, the moves, and the chat.
#pragma once

#include <deque>

#include "client/console/model/narration.hpp"
#include "client/console/terminal/canvas.hpp"

namespace kono::console {

/// The chat and the news, with the latest at the bottom.
class ChatLog {
 public:
  void add(Note note);
  /// Positive `rows` look further back.
  void scroll(int rows) { back_ += rows; }
  void draw(Canvas& canvas, Box box);

 private:
  std::deque<Note> notes_;
  int back_ = 0;
};

void draw_panel(Canvas& canvas, Box box, const Room& room, Side near, ChatLog& log, Instant when);

}  // namespace kono::console
