#include "client/console/screen/game_page.hpp"

#include <algorithm>
#include <utility>

#include "client/console/screen/layout.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;

constexpr int kScrollRows = 3;

}  // namespace

void GamePage::draw(Canvas& canvas) {
  const Layout layout = lay_out(canvas, near());
  board_ = layout.board;
  // Your move shows at once, and goes back if the server refuses it.
  const auto sent = client_.session().move_under_way();
  board_->draw(canvas, sent ? room().state.position.after(*sent) : room().state.position, marks());
  draw_panel(canvas, layout.panel, room(), near(), log_, now());

  const Box below = layout.below;
  draw_status(canvas, {below.x, below.y, below.width, 1});
  const char* placeholder =
      room().my_turn() ? "Type a move such as a1b2, or use the arrows or the mouse" : "Type a command";
  if (chatting_) placeholder = "Type a message";
  field_.draw(canvas, {below.x, below.y + 1, below.width, 1}, chatting_ ? "say> " : "> ", placeholder);
  draw_hints(canvas, below.x, hints());
}

bool GamePage::handle(const Key& key) {
  if (key.kind != Key::Kind::release) error_.clear();
  if (answer(key)) return true;
  const bool idle = field_.text.empty() && !chatting_;
  if (idle && key.is('?')) return false;
  if (idle && (key.kind == Key::Kind::enter || key.is(' '))) {
    cursor_ ? select(*cursor_) : step_cursor(key);
    return true;
  }
  switch (key.kind) {
    case Key::Kind::enter: submit(); return true;
    case Key::Kind::escape: return cancel();
    case Key::Kind::tab: chatting_ = !chatting_; return true;
    case Key::Kind::page_up: log_.scroll(kScrollRows); return true;
    case Key::Kind::page_down: log_.scroll(-kScrollRows); return true;
    case Key::Kind::up:
    case Key::Kind::down:
    case Key::Kind::left:
    case Key::Kind::right: step_cursor(key); return true;
    case Key::Kind::press:
    case Key::Kind::release: use_mouse(key); return true;
    default: return field_.handle(key);
  }
}

void GamePage::add(const Note& note) {
  const bool is_refusal = note.kind == Note::Kind::refusal;
  if (is_refusal) error_ = note.text;
  // The status bar has room for a short refusal, and the log takes a long one.
  if (note.kind != Note::Kind::detail && (!is_refusal || width_of(note.text) > kMinColumns - 4)) log_.add(note);
}

void GamePage::board_changed() {
  error_.clear();
  selected_.reset();
  suggested_.reset();
}

void GamePage::suggest(Move move) {
  selected_.reset();
  suggested_ = move;
}

bool GamePage::is_inviting() const { return room().side() && room().state.status == proto::Status::waiting; }

Side GamePage::near() const {
  const Side own = room().side().value_or(Side::black);
  return flipped_ ? opponent(own) : own;
}

BoardMarks GamePage::marks() const {
  const proto::State& state = room().state;
  BoardMarks marks{.cursor = room().is_over() ? std::nullopt : cursor_};
  marks.last = client_.session().move_under_way().value_or(state.last.value_or(Move::pass())).change();
  if (state.result && state.result->winner && has_won(state.position, *state.result->winner, state.variant)) {
    marks.chosen = goal(*state.result->winner);
  }
  if (suggested_) marks.chosen = suggested_->change();
  if (client_.question()) marks.chosen = client_.question()->move.value_or(Move::pass()).change();

  // Half of a typed move shows its targets too.
  const auto from = selected_ || chatting_ ? selected_ : parse_point(fold(field_.text).substr(0, 2));
  if (!from || !room().my_turn() || state.position.at(*from) != room().side()) return marks;
  marks.chosen = {*from};
  for (const Move move : state.legal) {
    if (move.is_pass() || move.from() != *from) continue;
    marks.targets |= {move.to()};
    if (client_.warnings() && room().is_avoidable_loss(move)) marks.risky |= {move.to()};
  }
  return marks;
}

std::vector<KeyHint> GamePage::hints() {
  const auto button = [this](const char* key, const char* meaning, const char* command) {
    return KeyHint{key, meaning, [this, command] { run(command); }};
  };
  if (client_.question()) return {button("y", "yes", "yes"), button("n", "no", "no")};

  std::vector<KeyHint> hints{{"Tab", chatting_ ? "commands" : "chat", [this] { chatting_ = !chatting_; }},
                             button("?", "help", "help"),
                             button("Esc", "menu", "leave")};
  const auto offer = [&](bool open, const char* word) {
    if (open) hints.push_back(button(word, "", word));
  };
  const auto claims = room().my_claims();
  const auto may = [&](ClaimKind kind) { return std::ranges::find(claims, kind) != claims.end(); };
  const bool playing = room().side() && room().state.status == proto::Status::playing;
  const bool asked = room().offer_to_me().has_value();
  offer(asked, "accept");
  offer(asked, "decline");
  offer(may(ClaimKind::win), "claim win");
  offer(may(ClaimKind::draw), "claim draw");
  offer(may(ClaimKind::abort), "abort");
  offer(playing && !may(ClaimKind::abort), "resign");
  offer(playing && room().against_computer(), "hint");
  offer(playing && !asked && !may(ClaimKind::draw), "draw");
  offer(playing && !asked && room().state.ply > 0, "takeback");
  offer(room().is_over() && room().side() && !asked, "rematch");
  offer(room().is_over(), "review");
  offer(room().is_over(), "save");
  offer(true, "flip");
  return hints;
}

void GamePage::draw_status(Canvas& canvas, Box row) const {
  const auto bar = [&](const std::string& text, Colour foreground, bool loud) {
    const Style style{.foreground = foreground, .bold = !loud, .reverse = loud};
    canvas.fill(row, style);
    canvas.write(row.x + (loud ? 1 : 0), row.y, text, style, row.width - 1);
  };
  if (client_.question()) return bar(client_.question()->text + " (y/n)", Colour::bad, true);
  if (!error_.empty()) return bar(error_, Colour::bad, false);
  if (client_.session().phase() == Session::Phase::reconnecting) {
    return bar("Reconnecting... The game is safe on the server.", Colour::bad, true);
  }
  if (is_inviting()) {
    const std::string text = "Send this invite: " + room().joined.invite;
    return bar(width_of(text) < row.width ? text : "Waiting for an opponent. Type invite for the link.", Colour::accent,
               false);
  }
  if (const std::string open = open_choice_of(room()); !open.empty()) {
    return bar((room().my_turn() ? "Your turn. " : "") + open, Colour::accent, true);
  }
  if (const auto& result = room().state.result) {
    const char* verdict = result->winner == room().side() ? "You won! " : "You lost. ";
    return bar((room().side() && result->winner ? verdict : "") + status_of(room()), Colour::plain, true);
  }
  if (client_.session().move_under_way()) return bar("Sending your move...", Colour::plain, false);
  bar(status_of(room()), room().my_turn() ? Colour::good : Colour::plain, room().my_turn());
}

/// While a question is open, one key answers it.
bool GamePage::answer(const Key& key) {
  if (!client_.question() || key.kind == Key::Kind::release) return false;
  const bool yes = key.is('y') || key.is('Y');
  if (yes || key.is('n') || key.is('N') || key.kind == Key::Kind::escape) {
    execute(client_, {yes ? Verb::yes : Verb::no});
    return true;
  }
  // Enter or Space may be a repeat of the key that raised the question, so it is no answer.
  if (key.kind == Key::Kind::enter || key.is(' ')) return true;
  execute(client_, {Verb::no});
  return false;
}

bool GamePage::cancel() {
  const bool anything = chatting_ || selected_ || !field_.text.empty();
  chatting_ = false;
  selected_.reset();
  field_.text.clear();
  return anything;
}

void GamePage::submit() {
  const std::string line = std::exchange(field_.text, {});
  // One message at a time, so that the next move is not typed into the chat.
  const bool was_chatting = std::exchange(chatting_, false);
  if (!trim(line).empty()) run(was_chatting ? "say " + line : line);
}

void GamePage::run(std::string_view line) {
  const auto command = parse_command(line);
  if (!command) return add({Note::Kind::refusal, command.error().message});
  const bool playing = room().side() && room().state.status == proto::Status::playing;
  if (command->verb == Verb::flip) {
    flipped_ = !flipped_;
  } else if (command->verb == Verb::resign && playing) {
    client_.ask({"Resign this game?", [this] { execute(client_, {Verb::resign}); }});
  } else {
    if (command->verb == Verb::move) selected_.reset();
    execute_(*command);
  }
}

void GamePage::step_cursor(const Key& key) {
  const int forward = near() == Side::black ? 1 : -1;
  if (!cursor_) {
    cursor_ = Point(kBoardSize / 2, room().side() == Side::white ? kBoardSize - 1 : 0);
    return;
  }
  const auto stepped = [&](int value, Key::Kind more, Key::Kind less) {
    return std::clamp(value + (key.kind == more ? forward : 0) - (key.kind == less ? forward : 0), 0, kBoardSize - 1);
  };
  cursor_ = Point(stepped(cursor_->file(), Key::Kind::right, Key::Kind::left),
                  stepped(cursor_->rank(), Key::Kind::up, Key::Kind::down));
}

void GamePage::use_mouse(const Key& key) {
  const auto point = board_ ? board_->point_at(key.x, key.y) : std::nullopt;
  if (!point) return;
  // A release counts only as the end of a drag: from the selected piece to an empty point.
  if (key.kind == Key::Kind::release && (!selected_ || selected_ == point || room().state.position.at(*point))) return;
  cursor_.reset();
  select(*point);
}

void GamePage::select(Point point) {
  if (!room().my_turn()) {
    if (room().side() && room().state.status == proto::Status::playing) error_ = "It is not your turn.";
  } else if (selected_ == point) {
    selected_.reset();
  } else if (room().state.position.at(point) == room().side()) {
    selected_ = point;
  } else if (const auto from = std::exchange(selected_, std::nullopt)) {
    execute_({Verb::move, {}, {*from, point}});
  } else {
    error_ = "Pick one of your own pieces first.";
  }
}

}  // namespace kono::console
