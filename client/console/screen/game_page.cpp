#include "client/console/screen/game_page.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/availability.hpp"
#include "client/console/screen/layout.hpp"
#include "client/console/text/words.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;

}  // namespace

void GamePage::draw(Canvas& canvas) {
  const Layout layout = lay_out(canvas, near());
  board_ = layout.board;
  // Your move shows at once, under "Sending", and goes back if the server refuses it.
  const auto sent = plies_back_ == 0 ? client_.session.pending_move() : std::nullopt;
  board_->draw(canvas, sent ? room().state.position.after(*sent) : room().position_at(ply()), marks());
  log_.set_pending(pending_chat());
  draw_panel(canvas, layout.panel, room(), ply(), near(), log_, now());

  const Box below = layout.below;
  draw_status(canvas, banner_row(canvas));
  line_.draw(canvas, {below.x, below.y + 1, below.width, 1}, placeholder());
  draw_hints(canvas, below.x, hints());
}

bool GamePage::handle(const Key& key) {
  log_.mark_read();
  client_.session.report_seen();
  if (look_back(key)) return true;
  if (MovePicker::is_mouse(key) || (line_.is_idle() && MovePicker::is_board_key(key))) {
    use_board(key);
    return true;
  }
  const bool dropped = key.kind == Key::Kind::escape && picker_.drop();
  return log_.scroll(key) || line_.handle(key) || dropped;
}

Box GamePage::banner_row(const Canvas& canvas) const {
  const Box below = lay_out(canvas, near()).below;
  return {below.x, below.y, below.width, 1};
}

void GamePage::board_changed() {
  plies_back_ = 0;
  picker_.drop();
  suggested_.reset();
}

void GamePage::suggest(Move move) {
  picker_.drop();
  suggested_ = move;
}

Side GamePage::near() const {
  const Side own = room().own_side().value_or(Side::black);
  return flipped_ ? opponent(own) : own;
}

BoardMarks GamePage::marks() const {
  if (plies_back_ > 0) return {.last = ply() > 0 ? room().joined.moves[ply() - 1].change() : Bitboard{}};
  const proto::State& state = room().state;
  BoardMarks marks{.cursor = room().is_over() ? std::nullopt : picker_.cursor()};
  marks.last = client_.session.pending_move().value_or(state.last.value_or(Move::pass())).change();
  if (state.result && state.result->winner && has_won(state.position, *state.result->winner, state.variant)) {
    marks.chosen = goal(*state.result->winner);
  }
  if (suggested_) marks.chosen = suggested_->change();
  if (client_.view.question()) marks.chosen = client_.view.question()->move.value_or(Move::pass()).change();

  if (!room().my_turn()) return marks;
  picker_.mark(marks, state.position, line_.command());
  for (const Move move : state.legal) {
    const bool is_shown = marks.chosen.contains(move.from()) && marks.targets.contains(move.to());
    if (is_shown && client_.settings.warnings() && room().is_avoidable_loss(move)) marks.risky |= {move.to()};
  }
  return marks;
}

std::vector<KeyHint> GamePage::hints() {
  const auto button = [this](const char* key, const char* meaning, const char* command) {
    return KeyHint{key, meaning, [this, command] { run(command); }};
  };
  std::vector<KeyHint> hints{line_.chat_hint(), button("?", "help", "help"),
                             button("Esc", client_.club() != nullptr ? "club" : "menu", "leave")};
  const auto offer = [&](const char* words, bool wanted = true) {
    if (wanted && check_available(parse_command(words)->verb, client_)) hints.push_back(button(words, "", words));
  };
  const bool asked = room().offer_to_me().has_value();
  if (!room().my_turn() && !client_.games.waiting().empty()) hints.push_back(button("next", "game", "next"));
  offer("ready");
  offer("accept");
  offer("decline");
  offer("claim win", room().may_claim(ClaimKind::win));
  offer("claim draw", room().may_claim(ClaimKind::draw));
  offer("abort");
  offer("resign", !room().may_claim(ClaimKind::abort));
  offer("hint");
  offer("draw", !asked && !room().may_claim(ClaimKind::draw));
  offer("takeback", !asked);
  offer("harder");
  offer("rematch", !asked);
  offer("sharp", room().invites_sharp_start());
  offer("review");
  offer("save", room().is_over());
  offer("share");
  offer("flip");
  if (room().state.ply > 0) hints.push_back({"<", "look back"});
  return hints;
}

std::string GamePage::placeholder() const {
  if (const auto ssh = client_.api.ssh(); ssh && room().is_inviting())
    return "From a terminal: " + ssh_command(*ssh, room().joined.room);
  if (room().my_turn()) return "Type a move such as a1b2, or use the arrows or the mouse";
  return check_available(Verb::share, client_) ? "Type a command. This game: " + game_link_note(room()).text
                                               : "Type a command";
}

std::vector<Note> GamePage::pending_chat() const {
  std::vector<Note> notes;
  for (const Action& action : client_.session.pending().actions()) {
    if (const auto* say = std::get_if<proto::Say>(&action.request))
      notes.push_back({Note::Kind::news, say->text, "Sending"});
  }
  return notes;
}

void GamePage::draw_status(Canvas& canvas, Box row) const {
  const auto bar = [&](const std::string& text, Colour foreground, bool loud) {
    const Style style{.foreground = foreground, .bold = !loud, .reverse = loud};
    canvas.fill(row, style);
    canvas.write(row.x + (loud ? 1 : 0), row.y, text, style, row.width - 1);
  };
  // Pending chat is shown in the log instead.
  auto actions = client_.session.pending().actions();
  std::erase_if(actions, [](const Action& action) { return std::holds_alternative<proto::Say>(action.request); });
  const std::string pending = describe(actions);
  if (client_.session.phase() == Session::Phase::reconnecting) {
    const bool is_timed = room().is_playing() && (room().state.clock || room().state.move_left);
    return bar(fmt::format("Reconnecting...{}{}", pending.empty() ? "" : " Not yet confirmed: " + pending + ".",
                           is_timed ? " The clock may run on." : ""),
               Colour::bad, true);
  }
  if (plies_back_ > 0) {
    return bar(fmt::format("Looking back {}. < and > step, and Esc returns.", counted(plies_back_, "move")),
               Colour::accent, true);
  }
  if (!pending.empty()) return bar("Sending " + pending + "...", Colour::plain, false);
  if (room().is_inviting()) {
    const std::string text = "Send this invite: " + room().joined.invite;
    return bar(width_of(text) < row.width ? text : "Waiting for an opponent. Type invite for the link.", Colour::accent,
               false);
  }
  if (room().is_over() && client_.club() != nullptr && client_.club()->awaits_pairing()) {
    return bar("You are ready, and your next game will open by itself.", Colour::accent, true);
  }
  if (room().state.result) {
    const std::string text = verdict_of(room());
    if (!room().offer_to_me()) return bar(text, Colour::plain, true);
    const std::string whole = text + " " + open_choice_of(room());
    return bar(width_of(whole) < row.width ? whole : text + " Rematch offered.", Colour::accent, true);
  }
  if (const std::string open = open_choice_of(room()); !open.empty()) {
    return bar((room().my_turn() ? "Your turn. " : "") + open, Colour::accent, true);
  }
  bar(status_of(room()), room().my_turn() ? Colour::good : Colour::plain, room().my_turn());
}

void GamePage::run(std::string_view line) {
  const auto command = parse_command(line);
  if (!command) return client_.view.refuse(command.error().message);
  if (command->verb == Verb::flip) {
    flipped_ = !flipped_;
  } else if (command->verb == Verb::resign && check_available(Verb::resign, client_)) {
    client_.view.ask({fmt::format("You play {}. Resign this game?", title_of(*room().side())),
                      [this] { execute(client_, {Verb::resign}); }});
  } else {
    if (command->verb == Verb::move) picker_.drop();
    execute_(*command);
  }
}

bool GamePage::look_back(const Key& key) {
  const int step = key.is('<') || key.is(',') ? 1 : key.is('>') || key.is('.') ? -1 : 0;
  if (step != 0 && line_.is_idle()) {
    picker_.drop();
    plies_back_ = std::clamp(plies_back_ + step, 0, room().state.ply);
    return true;
  }
  // A key that was aimed at the earlier board must not act on the live one.
  const bool was_back = std::exchange(plies_back_, 0) > 0;
  return was_back && (key.kind == Key::Kind::escape || MovePicker::is_mouse(key) || MovePicker::is_board_key(key));
}

void GamePage::use_board(const Key& key) {
  const Position& position = room().state.position;
  const auto point =
      board_ ? picker_.point_for(key, *board_, position, room().side().value_or(Side::black)) : std::nullopt;
  if (!point) return;
  if (!room().my_turn()) {
    if (room().side() && room().is_playing()) client_.view.refuse("It is not your turn.");
    return;
  }
  const auto move = picker_.pick(*point, position);
  if (!move) return client_.view.refuse(move.error().message);
  if (*move) execute_({Verb::move, {}, **move});
}

}  // namespace kono::console
