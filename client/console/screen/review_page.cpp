#include "client/console/screen/review_page.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/screen/layout.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

constexpr int kChartRows = 3;

}  // namespace

ReviewPage::ReviewPage(Review review, Side near, std::function<void(int)> try_from)
    : review_(std::move(review)),
      near_(near),
      try_from_(std::move(try_from)),
      ply_(review_.mistakes.empty() ? review_.game.ply() : review_.highlight()->ply - 1) {}

void ReviewPage::draw(Canvas& canvas) {
  const Layout layout = lay_out(canvas, near_);
  const auto moves = review_.game.moves();
  BoardMarks marks;
  if (const Mistake* next = mistake()) {
    marks.chosen = next->best.front().change();
    if (!moves[ply_].is_pass()) marks.targets = marks.risky = {moves[ply_].to()};
  } else if (ply_ > 0) {
    marks.last = moves[ply_ - 1].change();
  }
  layout.board.draw(canvas, review_.position_at(ply_), marks);

  const Box panel = layout.panel;
  int y = panel.y;
  for (const Side side : {opponent(near_), near_}) {
    const std::string accuracy = capitalised(describe(review_.accuracy(side)));
    const int x = draw_small_stone(canvas, panel.x, y, side) + 1;
    canvas.write(x, y, review_.names[side], kBold, panel.right() - x - width_of(accuracy) - 1);
    canvas.write(panel.right() - width_of(accuracy), y, accuracy, kFaint);
    ++y;
  }
  canvas.write(panel.x, y++, ending_of(review_), {}, panel.width);
  const bool is_judged = !review_.evaluations.empty();
  if (is_judged) {
    const int gap = panel.height > 14 ? 1 : 0;
    draw_rule(canvas, panel.x, y += gap, panel.width, "With best play");
    draw_chart(canvas, {panel.x, y + 1, panel.width, kChartRows + 1});
    y += kChartRows + 2;
    std::string caption = counted(static_cast<int>(review_.mistakes.size()), "mistake");
    if (const Mistake* last = review_.deciding()) caption += ", decided by " + numbered(review_.game, last->ply - 1);
    draw_rule(canvas, panel.x, y, panel.width, caption);
    draw_mistakes(canvas, {panel.x, y + 1, panel.width, panel.bottom() - y - 1});
  }

  const Box below = layout.below;
  const std::string when = ply_ == 0 ? "At the start" : "After " + numbered(review_.game, ply_ - 1);
  canvas.write(
      below.x, below.y,
      is_judged ? when + ": " + describe_evaluation(review_, ply_) + ". " + describe_choice(review_, ply_) : when,
      kBold, below.width);
  if (const Mistake* next = mistake()) {
    canvas.write(below.x, below.y + 1, describe_mistake(review_, *next), kBad, below.width);
  }
  draw_hints(canvas, below.x,
             {{canvas.glyph("←→", "Left/Right"), "step"},
              {canvas.glyph("↑↓", "Up/Down"), "mistakes"},
              {"Enter", "try a move", [this] { try_from_(ply_); }},
              {"Esc", "back"},
              {"f", "flip"},
              {"Home/End", "ends"}});
}

bool ReviewPage::handle(const Key& key) {
  using enum Key::Kind;
  switch (key.kind) {
    case left: ply_ = std::max(ply_ - 1, 0); return true;
    case right: ply_ = std::min(ply_ + 1, review_.game.ply()); return true;
    case home: ply_ = 0; return true;
    case end: ply_ = review_.game.ply(); return true;
    case enter: try_from_(ply_); return true;
    case up: jump(-1); return true;
    case down: jump(1); return true;
    default: break;
  }
  if (key.is('f')) near_ = opponent(near_);
  return key.is('f');
}

const Mistake* ReviewPage::mistake() const {
  const auto found = std::ranges::find(review_.mistakes, ply_ + 1, &Mistake::ply);
  return found == review_.mistakes.end() ? nullptr : &*found;
}

/// A line over the game, on one of three levels. Where plies share a column, each level that they reach is marked.
/// A dot under it shows where the choice mattered.
void ReviewPage::draw_chart(Canvas& canvas, Box box) {
  constexpr int kLabelWidth = 6;
  canvas.write(box.x, box.y, title_of(opponent(near_)), kFaint);
  canvas.write(box.x, box.y + 1, "Draw", kFaint);
  canvas.write(box.x, box.y + 2, title_of(near_), kFaint);

  const int width = box.width - kLabelWidth;
  const int count = review_.game.ply() + 1;
  int current = 0;
  for (int ply = 0; ply < count; ++ply) {
    const int from = box.x + kLabelWidth + (ply * width / count);
    const int to = std::max(from + 1, box.x + kLabelWidth + ((ply + 1) * width / count));
    const Value value = review_.evaluation_at(ply, near_).value;
    const bool drawn = value == Value::draw;
    const Style style = drawn ? kFaint : value == Value::win ? kGood : kBad;
    const int y = box.y + (drawn ? 1 : value == Value::win ? 2 : 0);
    for (int x = from; x < to; ++x) {
      canvas.write(x, y, drawn ? canvas.glyph("─", "-") : canvas.glyph("█", "#"), style);
    }
    if (!describe_choice(review_, ply).empty()) canvas.write(from, box.y + kChartRows, canvas.glyph("•", "*"), kFaint);
    if (ply == ply_) current = (from + to - 1) / 2;
    canvas.on_click({from, box.y, to - from, box.height}, [this, ply] { ply_ = ply; });
  }
  canvas.write(current, box.y + kChartRows, canvas.glyph("▲", "^"), kAccent);
}

void ReviewPage::draw_mistakes(Canvas& canvas, Box box) {
  const auto& mistakes = review_.mistakes;
  if (mistakes.empty()) canvas.paragraph(box, "Neither side threw away a win or a draw.", kFaint);
  const int count = static_cast<int>(mistakes.size());
  const auto passed = std::ranges::count_if(mistakes, [&](const Mistake& each) { return each.ply <= ply_; });
  const int first = std::max(0, std::min(static_cast<int>(passed) - (box.height / 2), count - box.height));
  for (int index = first; index < std::min(count, first + box.height); ++index) {
    const Mistake& each = mistakes[index];
    const Box row{box.x, box.y + index - first, box.width, 1};
    const Style style{.reverse = &each == mistake()};
    const int x = draw_small_stone(canvas, row.x, row.y, review_.game.mover(each.ply - 1));
    canvas.write(x, row.y,
                 fmt::format(" {:<11} better {} ", numbered(review_.game, each.ply - 1), to_string(each.best.front())),
                 style, row.right() - x);
    canvas.on_click(row, [this, ply = each.ply - 1] { ply_ = ply; });
  }
}

void ReviewPage::jump(int direction) {
  const int from = ply_;
  for (const Mistake& each : review_.mistakes) {
    if ((each.ply - 1 - from) * direction <= 0) continue;
    ply_ = each.ply - 1;
    if (direction > 0) break;
  }
}

}  // namespace kono::console
