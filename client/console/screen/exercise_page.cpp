#include "client/console/screen/exercise_page.hpp"

#include "client/console/screen/layout.hpp"
#include "common/notation.hpp"

namespace kono::console {

void ExercisePage::draw(Canvas& canvas) {
  const Game& game = exercise().game;
  const Layout layout = lay_out(canvas, exercise().side());
  BoardMarks marks{.chosen = exercise().suggested.value_or(Move::pass()).change()};
  if (game.ply() > 0) marks.last = game.moves().back().change();
  if (exercise().my_turn()) {
    marks.cursor = picker_.cursor();
    picker_.mark(marks, game.position(), line_.command());
  }
  board_ = layout.board;
  board_->draw(canvas, game.position(), marks);

  const Box panel = layout.panel;
  canvas.write(draw_small_stone(canvas, panel.x, panel.y, exercise().side()) + 1, panel.y,
               exercise().puzzle ? "Puzzle" : "Your own line", kBold);
  const int y = canvas.paragraph({panel.x, panel.y + 2, panel.width, 3}, exercise().task) + 1;
  draw_rule(canvas, panel.x, y, panel.width);
  canvas.paragraph({panel.x, y + 1, panel.width, panel.bottom() - y - 1}, exercise().verdict,
                   exercise().solved ? kGood : kBold);

  const Box below = layout.below;
  line_.draw(canvas, {below.x, below.y + 1, below.width, 1},
             exercise().my_turn() ? "Type a move such as a1b2, or use the arrows or the mouse" : "Type a command");
  std::vector<KeyHint> hints{{"?", "help"}, {"Esc", "back"}};
  const auto offer = [&](const char* command, bool wanted) {
    if (wanted) hints.push_back({command, "", [this, command] { run_(command); }});
  };
  if (exercise().solved) hints.push_back({"Enter", "next puzzle", [this] { run_("puzzle"); }});
  offer("hint", exercise().my_turn());
  offer("takeback", game.ply() > 0 && !exercise().solved);
  draw_hints(canvas, below.x, hints);
}

bool ExercisePage::handle(const Key& key) {
  if (exercise().solved && line_.is_idle() && key.kind == Key::Kind::enter) {
    run_("puzzle");
    return true;
  }
  if (MovePicker::is_mouse(key) || (line_.is_idle() && MovePicker::is_board_key(key))) {
    use_board(key);
    return true;
  }
  const bool dropped = key.kind == Key::Kind::escape && picker_.drop();
  return line_.handle(key) || dropped;
}

Box ExercisePage::banner_row(const Canvas& canvas) const {
  const Box below = lay_out(canvas, Side::black).below;
  return {below.x, below.y, below.width, 1};
}

void ExercisePage::use_board(const Key& key) {
  if (!board_ || !exercise().my_turn()) return;
  const Position& position = exercise().game.position();
  const auto point = picker_.point_for(key, *board_, position, exercise().side());
  if (!point) return;
  const auto move = picker_.pick(*point, position);
  if (!move) return client_.view.refuse(move.error().message);
  if (*move) run_(to_string(**move));
}

}  // namespace kono::console
