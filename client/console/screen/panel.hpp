// What stands beside the board during a game: the players and their clocks, the moves, and the chat.
#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "client/console/model/narration.hpp"
#include "client/console/terminal/canvas.hpp"
#include "client/console/terminal/key.hpp"

namespace kono::console {

/// The chat and the news, with the latest at the bottom.
class ChatLog {
 public:
  void add(Note note);
  /// Keeps the place that is scrolled to.
  void replace(std::deque<Note> notes) { notes_ = std::move(notes); }
  /// Removes the room's chat line of this number.
  void erase(std::int64_t line);
  void rename(const proto::ChatRenamed& renamed);
  /// False unless the key is one that scrolls.
  bool scroll(const Key& key);
  /// Lines of your own that the server has not confirmed, which are drawn last.
  void set_pending(std::vector<Note> pending) { pending_ = std::move(pending); }
  void draw(Canvas& canvas, Box box);
  /// How many rows it would fill, or `most` if that is fewer.
  [[nodiscard]] int height(int width, int most) const {
    return std::min(static_cast<int>(rows(width, most).size()), most);
  }

  /// How many lines others have said since `mark_read`.
  [[nodiscard]] int unread() const { return unread_; }
  void mark_read() { unread_ = 0; }

 private:
  struct Row {
    std::string text;
    Style style;
    /// How much of it is the speaker's name.
    std::size_t label = 0;
  };

  /// From the bottom up, until there are `enough`.
  [[nodiscard]] std::vector<Row> rows(int width, int enough) const;

  std::deque<Note> notes_;
  std::vector<Note> pending_;
  int back_ = 0;
  int unread_ = 0;
};

/// `ply` is how many moves have been played in the position on show.
void draw_panel(Canvas& canvas, Box box, const Room& room, int ply, Side near, ChatLog& log, Instant when);

}  // namespace kono::console
