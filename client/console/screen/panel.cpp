#include "client/console/screen/panel.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/screen/board_view.hpp"
#include "client/console/screen/page.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxNotes = 300;
constexpr Millis kLowTime{20'000};
constexpr int kPlayerRows = 2;

Style style_of(Note::Kind kind) {
  if (kind == Note::Kind::chat || kind == Note::Kind::own_chat) return {};
  return kind == Note::Kind::unsent ? kBad : kFaint;
}

/// Returns the column where it begins.
int draw_clock(Canvas& canvas, Box row, const Room& room, Side side, Instant when) {
  if (const auto deadline = room.move_left(when); deadline && room.state.position.turn() == side) {
    const std::string span = " " + span_text(*deadline) + " ";
    canvas.write(row.right() - width_of(span), row.y, span, kReverse);
    return row.right() - width_of(span);
  }
  if (!room.state.clock) return row.right();
  const Millis left = room.time_left(side, when);
  const bool low = left < kLowTime && !room.is_over();
  const bool running = room.state.clock->running == side;
  const std::string text = fmt::format(" {}{} ", low ? "! " : "", clock_text(left));
  const int x = row.right() - width_of(text);
  canvas.write(x, row.y, text, {.foreground = low ? Colour::bad : Colour::plain, .bold = !running, .reverse = running});
  return x;
}

void draw_player(Canvas& canvas, Box box, const Room& room, int ply, Side side, Instant when) {
  const auto& player = room.state.players[side];
  const int x = draw_small_stone(canvas, box.x, box.y, side) + 1;
  const std::string name = player ? player->name : "Free seat";
  const int space = draw_clock(canvas, box, room, side, when) - 1 - x;
  canvas.write(x, box.y, room.both ? title_of(side) : std::string_view{name}, player ? kBold : kFaint, space);
  if (!player) return;

  const char* presence = player->bot || room.both ? ""
                         : side == room.side()    ? " you "
                         : player->online         ? " online "
                                                  : " offline ";
  const int presence_x = box.right() - width_of(presence);
  canvas.write(presence_x, box.y + 1, presence, player->online ? kFaint : kBad);

  const std::string score = room.state.score ? fmt::format(", score {:g}", (*room.state.score)[side]) : "";
  const auto facts = [&](bool briefly) {
    return race_of(room.position_at(ply), side, room.state.variant, briefly) + score;
  };
  canvas.write(x, box.y + 1, facts(x + width_of(facts(false)) > presence_x), kFaint, presence_x - x);
}

/// The latest moves, in as many columns as fit.
void draw_moves(Canvas& canvas, Box box, const Room& room, int ply) {
  constexpr int kMovesWidth = 15;
  const auto rows = move_rows(room, ply);
  const int count = static_cast<int>(rows.size());
  const int first = std::max(0, count - (box.height * (box.width / kMovesWidth)));
  if (room.state.ply == 0) canvas.write(box.x, box.y, "None yet", kFaint);
  for (int index = first; index < count; ++index) {
    const std::string_view row = rows[index];
    const auto dot = row.find('.') + 1;
    const int x = box.x + ((index - first) / box.height * kMovesWidth);
    const int y = box.y + ((index - first) % box.height);
    const int end =
        canvas.write(canvas.write(x, y, fmt::format("{:>3}", row.substr(0, dot)), kFaint), y, row.substr(dot));
    const std::string_view latest = row.substr(row.rfind(' ') + 1);
    if (index == count - 1) canvas.write(end - width_of(latest), y, latest, kAccent);
  }
}

}  // namespace

void ChatLog::add(Note note) {
  if (notes_.size() >= kMaxNotes) notes_.pop_front();
  if (note.kind == Note::Kind::chat) ++unread_;
  notes_.push_back(std::move(note));
  back_ = 0;
}

void ChatLog::erase(std::int64_t line) {
  std::erase_if(notes_, [&](const Note& note) { return note.line == line; });
}

void ChatLog::rename(const proto::ChatRenamed& renamed) {
  for (Note& note : notes_) {
    // The speaker's role follows their name.
    if (std::ranges::count(renamed.lines, note.line) > 0) note.label.replace(0, note.label.rfind(" ("), renamed.name);
  }
}

bool ChatLog::scroll(const Key& key) {
  constexpr int kScrollRows = 3;
  if (key.kind != Key::Kind::page_up && key.kind != Key::Kind::page_down) return false;
  back_ += key.kind == Key::Kind::page_up ? kScrollRows : -kScrollRows;
  return true;
}

std::vector<ChatLog::Row> ChatLog::rows(int width, int enough) const {
  std::vector<Row> rows;
  const auto add_rows = [&](const auto& notes) {
    for (auto note = notes.rbegin(); note != notes.rend() && std::ssize(rows) < enough; ++note) {
      const std::string label = note->label.empty() ? "" : note->label + ": ";
      const auto lines = wrapped(label + note->text, width);
      for (auto index = lines.size(); index-- > 0;) {
        rows.push_back({lines[index], style_of(note->kind), index == 0 ? label.size() : 0});
      }
    }
  };
  add_rows(pending_);
  add_rows(notes_);
  return rows;
}

void ChatLog::draw(Canvas& canvas, Box box) {
  const std::vector<Row> rows = this->rows(box.width, box.height + back_);
  const int count = static_cast<int>(rows.size());
  back_ = std::max(0, std::min(back_, count - box.height));
  const int shown = std::min(count, box.height);
  for (int row = 0; row < shown; ++row) {
    const Row& each = rows[back_ + shown - 1 - row];
    canvas.write(box.x, box.y + row, each.text, each.style);
    canvas.write(box.x, box.y + row, std::string_view(each.text).substr(0, each.label), kBold);
  }
}

void draw_panel(Canvas& canvas, Box box, const Room& room, int ply, Side near, ChatLog& log, Instant when) {
  draw_player(canvas, {box.x, box.y, box.width, kPlayerRows}, room, ply, opponent(near), when);
  draw_player(canvas, {box.x, box.bottom() - kPlayerRows, box.width, kPlayerRows}, room, ply, near, when);

  const int top = box.y + kPlayerRows;
  const int bottom = box.bottom() - kPlayerRows - 1;
  // The chat takes what it needs, up to two thirds, and the moves get the rest.
  const int shared = bottom - top - 2;
  const int middle = bottom - 1 - log.height(box.width, shared - std::max(1, shared / 3));
  draw_rule(canvas, box.x, top, box.width, "Moves");
  draw_moves(canvas, {box.x, top + 1, box.width, middle - top - 1}, room, ply);
  std::string caption = "Chat";
  if (log.unread() > 0) caption += fmt::format(", {} new", log.unread());
  if (room.state.spectators > 0) caption += fmt::format(", {} watching", room.state.spectators);
  draw_rule(canvas, box.x, middle, box.width, caption);
  log.draw(canvas, {box.x, middle + 1, box.width, bottom - middle - 1});
  draw_rule(canvas, box.x, bottom, box.width);
}

}  // namespace kono::console
