#include "client/console/screen/screen_mode.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/navigation.hpp"
#include "client/console/screen/club_page.hpp"
#include "client/console/screen/layout.hpp"
#include "client/console/screen/review_page.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr Millis kClockStep{1'000};
constexpr Millis kSlowClockStep{10'000};

}  // namespace

ScreenMode::ScreenMode(Loop& loop, Transport& transport, Profile& profile, const Options& options)
    : loop_(loop),
      client_(loop, transport, profile, options, *this),
      clock_timer_(loop),
      menus_(client_, pages_, [this](const std::string& line) { run_line(line); }) {}

int ScreenMode::run() {
  loop_.catch_signals({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH}, [this](int signal) { caught(signal); });
  terminal_.emplace();
  start(client_);
  read_keys();
  const int exit_code = loop_.run();
  terminal_.reset();
  if (!fatal_.empty()) std::fputs((clean_text(fatal_) + "\n").c_str(), stderr);
  std::fputs((last_words_ + exit_message(client_)).c_str(), stdout);
  return exit_code;
}

void ScreenMode::caught(int signal) {
  if (signal == SIGTSTP) {
    Terminal::suspend();
  } else if (signal == SIGWINCH) {
    Terminal::follow_size();
  } else {
    return loop_.stop(0);
  }
  draw();
}

void ScreenMode::read_keys() {
  if (!Terminal::connected()) return loop_.stop(0);
  for (const Key& typed : terminal_->read_keys()) {
    for (const Key& key : key_filter_.filter(typed, now())) {
      handle(key);
      drop_stale_pages();
      // The next key may be a click on what this one brought up.
      if (key.kind != Key::Kind::byte) draw();
    }
  }
  draw();
  loop_.await_input([this] { read_keys(); });
}

void ScreenMode::handle(const Key& key) {
  if (pages_.empty()) {
    if (key.kind == Key::Kind::escape || key.is('q')) loop_.stop(0);
    return;
  }
  if (key.kind != Key::Kind::release) banner_.reset();
  if (const auto action = key.kind == Key::Kind::press && canvas_ ? canvas_->action_at(key.x, key.y) : nullptr) {
    key_filter_.clicked(key, now());
    return action();
  }
  if (question() && answer_question(key)) return;
  if (const auto page = pages_.back(); page->handle(key)) return;
  if ((key.is('a') || key.is('d')) && challenge_on_show())
    return run_command({key.is('a') ? Verb::accept : Verb::decline});
  if (key.kind == Key::Kind::paste) return refuse("There is nowhere to paste text on this page.");
  if (key.kind == Key::Kind::help || key.is('?')) return run_command({Verb::help});
  if (key.is('q') && pages_.size() == 1) return loop_.stop(0);
  if (key.kind == Key::Kind::escape || key.is('q')) back();
}

/// One key answers. Any other means no, and then does what it always does.
bool ScreenMode::answer_question(const Key& key) {
  // These may be the end or a repeat of the gesture that raised the question, so they are no answer.
  if (key.kind == Key::Kind::release || key.kind == Key::Kind::enter || key.is(' ')) return true;
  const bool yes = key.is('y') || key.is('Y');
  const bool no = key.is('n') || key.is('N');
  if (yes || no) key_filter_.answered(yes ? "es" : "o", now());
  execute(client_, {yes ? Verb::yes : Verb::no});
  return yes || no || key.kind == Key::Kind::escape;
}

std::optional<UnfinishedGame> ScreenMode::challenge_on_show() const {
  const auto challenges = client_.games.challenges();
  if (challenges.empty() || pages_.empty() || pages_.back()->takes_text()) return std::nullopt;
  return challenges.front();
}

void ScreenMode::run_line(const std::string& line) {
  const auto command = parse_command(line);
  command ? run_command(*command) : refuse(command.error().message);
}

void ScreenMode::run_command(const Command& command) {
  switch (command.verb) {
    case Verb::rules:
    case Verb::help: return pages_.push_back(std::make_shared<HelpPage>());
    case Verb::quit: return loop_.stop(0);
    case Verb::leave: return back();
    case Verb::lobby: return menus_.open_lobby();
    case Verb::board:
    case Verb::wait: return;
    default: return execute(client_, command);
  }
}

void ScreenMode::back() {
  const auto page = pages_.back();
  const auto leave = [this] { go(client_, {client_.session.server()}); };
  if (page == game_page_) {
    const Room& room = *client_.room();
    if (!room.side() || !room.is_playing() || room.joined.terms.per_move) return leave();
    return ask({room.state.clock ? "Leave the room? Your seat is kept, but your clock runs on."
                                 : "Leave the room? Your seat is kept.",
                leave});
  }
  if (page == club_page_ && client_.room() == nullptr) client_.clubs.close();
  if (page == exercise_page_) client_.study.close();
  if (page == password_page_) {
    client_.session.close();
    pages_.pop_back();
    return failed("This server needs its password.");
  }
  menus_.close_top_page();
}

/// A page that reads the client's room, club or exercise is closed as soon as that is gone.
void ScreenMode::drop_stale_pages() {
  // A link to another device is used up once that device asks.
  if (question() && !pages_.empty() && dynamic_cast<LinkPage*>(pages_.back().get()) != nullptr) pages_.pop_back();
  if (exercise_page_ && client_.study.exercise() == nullptr) std::erase(pages_, std::exchange(exercise_page_, nullptr));
  if (club_page_ && client_.club() == nullptr) {
    pages_.erase(std::ranges::find(pages_, std::exchange(club_page_, nullptr)), pages_.end());
  }
  if (!game_page_ || client_.room() != nullptr) return;
  game_page_.reset();
  client_.club() != nullptr ? club_opened() : menus_.go_home();
}

void ScreenMode::draw() {
  Canvas canvas = terminal_->blank_canvas();
  if (canvas.width() < kMinColumns || canvas.height() < kMinRows) {
    canvas.paragraph({0, 0, canvas.width(), canvas.height()},
                     fmt::format("Make the window at least {} by {}, or use kono --plain.", kMinColumns, kMinRows));
  } else {
    draw_title_bar(canvas);
    if (!pages_.empty()) pages_.back()->draw(canvas);
    draw_banner(canvas);
  }
  terminal_->use_mouse(pages_.empty() || pages_.back()->wants_mouse());
  terminal_->show(canvas);
  canvas_ = std::move(canvas);

  // Wakes only when a clock's last digit is about to change.
  clock_timer_.cancel();
  std::optional<Millis> wait;
  const auto follow = [&](std::optional<Millis> left, Millis step) {
    if (left > Millis{}) wait = std::min(wait.value_or(Millis::max()), (*left % step) + Millis{1});
  };
  if (client_.club() != nullptr) follow(client_.club()->time_left(now()), kClockStep);
  if (const Room* room = client_.room()) {
    follow(room->move_left(now()), kSlowClockStep);
    follow(room->first_move_left(now()), kClockStep);
    if (const auto& clock = room->state.clock; clock && clock->running)
      follow(room->time_left(*clock->running, now()), kClockStep);
  }
  if (wait) clock_timer_.start(*wait, [this] { draw(); });
}

void ScreenMode::draw_title_bar(Canvas& canvas) {
  const Session::Phase phase = client_.session.phase();
  const Server& present = client_.session.server();
  std::string server = present.is_private() ? present.name() : present.authority();
  if (phase == Session::Phase::idle) server = "not connected";
  if (phase == Session::Phase::connecting) server = "connecting to " + server;
  if (phase == Session::Phase::reconnecting) server = "reconnecting to " + server;

  int x = canvas.write(1, 0, "Kono", kAccent) + 2;
  if (const auto left = client_.club() != nullptr ? client_.club()->time_left(now()) : std::nullopt) {
    x = canvas.write(x, 0, "Event ends in " + clock_text(*left), kBold) + 2;
  }
  if (const Room* room = client_.room()) {
    x = canvas.write(x, 0, "Room " + room->joined.room, kBold) + 2;
    x = canvas.write(x, 0, terms_of(*room), kFaint) + 2;
  }
  if (const auto waiting = client_.games.waiting().size(); waiting > 0) {
    x = canvas.write(x, 0, fmt::format("{} waiting for you", waiting), kGood) + 2;
  }
  x = std::max(x, canvas.width() - 1 - width_of(server));
  canvas.write(x, 0, server, phase == Session::Phase::online || phase == Session::Phase::connecting ? kFaint : kBad,
               canvas.width() - 1 - x);
}

void ScreenMode::draw_banner(Canvas& canvas) {
  const auto& question = this->question();
  if (const auto challenge = challenge_on_show();
      challenge && !question && (!banner_ || banner_->kind == Note::Kind::news)) {
    const Box row = pages_.back()->banner_row(canvas);
    const Style style{.foreground = Colour::accent, .reverse = true};
    canvas.fill(row, style);
    canvas.write(row.x, row.y,
                 fmt::format(" a accept, d decline: {} challenges you ({})", challenge->seat.opponent,
                             terms_of(*challenge->entry)),
                 style, row.width);
    return;
  }
  if (!question && !banner_) return;
  const bool is_bad = question || banner_->kind == Note::Kind::refusal || banner_->kind == Note::Kind::unsent;
  const Style style{
      .foreground = is_bad ? Colour::bad : Colour::plain, .bold = !question, .reverse = question.has_value()};
  const std::string text = question ? question->text + " (y/n)" : banner_->text;

  const Box row = pages_.empty() ? default_banner_row(canvas) : pages_.back()->banner_row(canvas);
  const int rows = std::min(static_cast<int>(wrapped(text, row.width).size()), row.y);
  const Box box{row.x, row.bottom() - rows, row.width, rows};
  canvas.fill({0, box.y, canvas.width(), rows}, {});
  canvas.fill(box, style);
  canvas.paragraph(box, text, style);
  if (!question) return;

  // The two answers replace all that could be clicked.
  canvas.on_click({0, 0, canvas.width(), canvas.height()}, nullptr);
  canvas.fill({0, canvas.height() - 1, canvas.width(), 1}, {});
  draw_hints(
      canvas, row.x,
      {{"y", "yes", [this] { execute(client_, {Verb::yes}); }}, {"n", "no", [this] { execute(client_, {Verb::no}); }}});
}

void ScreenMode::noted(const Note& note) {
  using enum Note::Kind;
  if (note.kind == detail || (note.in_club && !pages_.empty() && pages_.back() == club_page_)) return;
  if (note.kind == link) {
    if (pages_.empty()) menus_.go_home();
    return pages_.push_back(std::make_shared<LinkPage>(note));
  }
  // The page of a room that is gone will not be drawn again.
  if (game_page_ && client_.room() != nullptr && note.kind != refusal) {
    game_page_->log().add(note);
    if (note.kind != unsent && pages_.back() == game_page_) return;
  }

  const std::string text = note.label.empty() ? note.text : note.label + ": " + note.text;
  // Only a key takes down the news that an action was lost. A refusal is added to it, and other news gives way.
  if (!banner_ || banner_->kind != unsent) {
    banner_ = {note.kind, text};
  } else if (note.kind == refusal || note.kind == unsent) {
    banner_->text += " " + text;
  }
}

void ScreenMode::connected() {
  if (pages_.empty()) menus_.go_home();
  client_.api.describe_server();
}

void ScreenMode::entered() {
  menus_.go_home();
  game_page_ = std::make_shared<GamePage>(client_, [this](const Command& command) { run_command(command); });
  pages_.push_back(game_page_);
  entering_ = true;
  if (banner_ && banner_->kind == Note::Kind::news) game_page_->log().add(*std::exchange(banner_, std::nullopt));
  const Room& room = *client_.room();
  // The bottom row offers a spectator the review only if the server has a solver.
  if (!room.side()) client_.api.describe_server();
  if (room.is_inviting()) {
    tell(invite_note(room).label + ": see below. The game begins when a friend opens it.");
  }
}

void ScreenMode::board_changed() {
  game_page_->board_changed();
  if (std::exchange(entering_, false)) {
    game_page_->log().mark_read();
  } else if (banner_ && banner_->kind != Note::Kind::unsent) {
    banner_.reset();
  }
  const Room& room = *client_.room();
  if (room.my_turn()) ring();
  if (pages_.back() != game_page_ && !banner_) {
    banner_ = {Note::Kind::news,
               (room.my_turn() ? "It is your turn." : status_of(room)) + " Press Esc to return to the game."};
  }
}

void ScreenMode::chat_deleted(std::int64_t line) {
  if (game_page_) game_page_->log().erase(line);
}

void ScreenMode::chat_renamed(const proto::ChatRenamed& renamed) {
  if (game_page_) game_page_->log().rename(renamed);
}

void ScreenMode::password_needed(const std::string& error) {
  const auto submit = [this](const std::string& password) -> Expected<void> {
    pages_.pop_back();
    client_.api.log_in(password);
    return {};
  };
  menus_.open_prompt({.title = "Password",
                      .explanation = client_.session.server().url() + " is for friends only. You are asked once.",
                      .submit = submit,
                      .is_secret = true,
                      .error = error});
  password_page_ = pages_.back();
}

void ScreenMode::failed(const std::string& reason) {
  if (pages_.empty()) {
    fatal_ = reason;
    return loop_.stop(1);
  }
  drop_stale_pages();
  noted({Note::Kind::refusal, reason});
}

void ScreenMode::updated() {
  if (auto warning = client_.profile.take_warning()) tell(std::move(*warning));
  drop_stale_pages();
  draw();
}

void ScreenMode::club_opened() {
  if (client_.room() == nullptr) menus_.go_home();
  std::erase(pages_, club_page_);
  club_page_ = std::make_shared<ClubPage>(client_, menus_, [this](const std::string& line) { run_line(line); });
  pages_.push_back(club_page_);
}

void ScreenMode::exercise_changed() {
  if (std::ranges::find(pages_, exercise_page_) == pages_.end()) {
    exercise_page_ = std::make_shared<ExercisePage>(client_, [this](const std::string& line) { run_line(line); });
    pages_.push_back(exercise_page_);
  }
  exercise_page_->board_changed();
}

void ScreenMode::ring() {
  if (client_.settings.bell()) Terminal::ring();
}

void ScreenMode::finished(const std::string& message) {
  last_words_ = message + "\n";
  loop_.stop(0);
}

void ScreenMode::reviewed(Review review) {
  if (pages_.empty()) menus_.go_home();
  const auto seat = client_.room() != nullptr ? client_.room()->side() : std::nullopt;
  const Side near = seat.value_or(review.names.white == client_.identity.name() ? Side::white : Side::black);
  pages_.push_back(std::make_shared<ReviewPage>(std::move(review), near, [this](int ply) {
    if (const Room* room = client_.room(); room != nullptr && !room->is_over()) return refuse("Leave this game first.");
    if (const auto opened = client_.study.try_from(ply); !opened) refuse(opened.error().message);
  }));
}

void ScreenMode::hinted(Move move) { game_page_->suggest(move); }

void ScreenMode::found_no_server(const std::string& report) {
  menus_.go_home();
  menus_.offer_servers(report);
}

}  // namespace kono::console
