#include "client/console/line/line_mode.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/availability.hpp"
#include "client/console/commands/navigation.hpp"
#include "client/console/line/printing.hpp"
#include "client/console/model/club_listings.hpp"
#include "client/console/text/words.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using Phase = Session::Phase;

/// How long a script waits for a lost server. A person waits for as long as they like.
constexpr Millis kScriptTimeout{60'000};
/// An action that takes longer than this is said to be pending.
constexpr Millis kSlowAction{2'000};
/// Reading pauses beyond this, so that an endless pipe costs bounded memory.
constexpr std::size_t kMaxLinesAhead = 4096;

/// Cleaned line by line, as parts of it come from the server.
void print_error(std::string_view text) {
  for (const auto line : split(text, "\n")) std::fputs((clean_text(line) + "\n").c_str(), stderr);
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_line(std::string_view text) { print(clean_text(text) + "\n"); }

bool could_ever_be_played(Move move) {
  return !move.is_pass() && Bitboard{move.from()}.neighbours().contains(move.to());
}

}  // namespace

LineMode::LineMode(Loop& loop, Transport& transport, Profile& profile, const Options& options)
    : loop_(loop),
      client_(loop, transport, profile, options, *this),
      timeout_(loop),
      slow_notice_(loop),
      at_terminal_(!options.check && ::isatty(STDIN_FILENO) == 1),
      // A shell prompt's input is not ours to read.
      input_ended_(options.check) {}

int LineMode::run() {
  loop_.catch_signals({SIGINT, SIGTERM, SIGHUP}, [this](int) { finish(); });
  start(client_);
  updated();
  return loop_.run();
}

void LineMode::read_input() {
  reading_ = false;
  std::array<char, 4096> buffer{};
  const auto size = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size >= 0 || (errno != EINTR && errno != EAGAIN)) {
    input_ended_ = size <= 0;
    const auto texts = splitter_.feed({buffer.data(), input_ended_ ? 0 : static_cast<std::size_t>(size)});
    const bool scripted = !at_terminal_ && (!begun_ || texts.size() > 1 || !lines_.empty() || input_ended_);
    for (const std::string& bytes : texts) {
      const auto text = read_text(bytes);
      if (text) lines_.push_back({std::string{*text}, scripted});
      if (!text && !stopped_) failed(text.error().message);
    }
  }
  updated();
}

void LineMode::work() {
  while (!stopped_ && !lines_.empty() && take_line()) {
  }
  if (stopped_ || !input_ended_ || !lines_.empty()) return;
  if (typing_password_) return failed("The server needs a password. Set KONO_PASSWORD, or give it as the first line.");
  if (script_may_skip_question()) execute(client_, {Verb::yes});
  if (at_terminal_ || !client_.session.busy()) finish();
}

/// Carries out the first line, unless it has to wait.
bool LineMode::take_line() {
  const InputLine line = lines_.front();
  if (typing_password_) {
    lines_.pop_front();
    typing_password_.reset();
    client_.api.log_in(line.text);
    return true;
  }
  const auto command = parse_command(line.text);
  const bool quits_at_once = !line.scripted && command && command->verb == Verb::quit &&
                             (at_terminal_ || client_.session.phase() == Phase::reconnecting);
  const bool blocked = at_terminal_ ? client_.session.phase() == Phase::connecting : client_.session.busy();
  if (blocked && !quits_at_once) return false;

  if (const auto text = trim(line.text); text.empty() || text.starts_with('#')) {
    lines_.pop_front();
    return true;
  }
  // A script cannot foresee a question, so any line but an answer counts as yes.
  if (line.scripted && script_may_skip_question() && !answers_question(command)) {
    execute(client_, {Verb::yes});
    return true;
  }
  if (command && must_wait(*command, line.scripted)) return false;

  lines_.pop_front();
  last_was_scripted_ = line.scripted;
  if (at_terminal_) client_.session.report_seen();
  if (command) {
    run_command(*command);
  } else {
    print_line(command.error().message);
  }
  return true;
}

bool LineMode::must_wait(const Command& command, bool scripted) const {
  const Room* room = client_.room();
  const bool awaits_pairing =
      client_.club() != nullptr && client_.club()->awaits_pairing() && (room == nullptr || !room->my_turn());
  if (command.verb == Verb::wait && awaits_pairing) return !at_terminal_;
  if (room == nullptr) return false;
  const bool others_turn = !room->is_over() && !room->my_turn();
  if (command.verb == Verb::wait) return others_turn && !at_terminal_;
  if (!scripted || !room->side()) return false;
  if (room->against_computer() && room->state.offer && !room->offer_to_me()) return true;
  return others_turn &&
         (command.verb == Verb::hint || (command.verb == Verb::move && could_ever_be_played(command.move)));
}

bool LineMode::answers_question(const Expected<Command>& command) const {
  if (!command) return false;
  return command->verb == Verb::yes || command->verb == Verb::no ||
         (command->verb == Verb::move && command->move == question()->move);
}

bool LineMode::script_may_skip_question() const {
  return last_was_scripted_ && question() && question()->topic.empty();
}

void LineMode::run_command(const Command& command) {
  switch (command.verb) {
    case Verb::help: return print(help_text("Commands:", command_help()));
    case Verb::rules: return print(help_text("Rules:", rules_help()));
    case Verb::quit: return finish();
    case Verb::wait: return;
    case Verb::leave:
      if (client_.study.exercise() != nullptr) {
        client_.study.close();
        return print_line("You have left that board.");
      }
      if (client_.room() == nullptr && client_.club() != nullptr) client_.clubs.close();
      return go(client_, {client_.session.server()});
    case Verb::lobby: return client_.session.request(proto::List{});
    case Verb::flip:
    case Verb::board:
      if (client_.study.exercise() != nullptr) return exercise_changed();
      if (client_.room() == nullptr) break;
      if (command.verb == Verb::flip) near_ = opponent(near_);
      print(stones_text(*client_.room()));
      return print_board();
    default: break;
  }
  execute(client_, command);
}

void LineMode::finish() {
  if (std::exchange(stopped_, true)) return;
  print(exit_message(client_));
  std::fflush(stdout);
  loop_.stop(0);
}

void LineMode::print_board() const {
  const Room& room = *client_.room();
  print(board_text(room.state.position, near_));
  if (room.state.clock) print_line(clocks_text(room, now()));
  if (const auto left = room.move_left(now())) print_line("Time for this move: " + span_text(*left) + ".");
  if (const auto left = client_.club() != nullptr ? client_.club()->time_left(now()) : std::nullopt)
    print_line("The event ends in " + span_text(*left) + ".");
  if (!room.my_turn() && !client_.games.waiting().empty()) print_line("Another game waits for you: type next.");
  if (!room.is_over()) return print_line(status_of(room));
  std::string next;
  for (const auto& [verb, word] : {std::pair{Verb::ready, "ready, "},
                                   {Verb::rematch, "rematch, "},
                                   {Verb::review, "review, "},
                                   {Verb::save, "save "}}) {
    if (check_available(verb, client_)) next += word;
  }
  print_line(fmt::format("{} Type {}or quit.", status_of(room), next.empty() ? "create " : next));
}

void LineMode::watch_pending() {
  const std::string pending = describe(client_.session.pending().actions());
  if (std::exchange(pending_, pending) == pending) return;
  if (pending.empty()) return slow_notice_.cancel();
  slow_notice_.start(client_.session.phase() == Phase::online ? kSlowAction : Millis{}, [this] {
    print_line("Not yet confirmed: " + pending_ + ".");
    std::fflush(stdout);
  });
}

void LineMode::noted(const Note& note) {
  print_line(note.label.empty() ? note.text : note.label + ": " + note.text);
  for (const std::string& remark : note.remarks) print_line(remark);
}

void LineMode::connected() {
  begun_ = true;
  if (client_.club() != nullptr)
    return print(
        listing_text(club_listing(*client_.club(), client_.games.challenges_sent(client_.club()->info.club_id))));
  print_line("Connected to " + client_.session.server().name() + " as " + client_.identity.name() + ".");
  if (const auto games = client_.games.unfinished(); !games.empty()) {
    print_line("You have " + counted(static_cast<int>(games.size()), "unfinished game") + ": type games or resume.");
  }
  for (const proto::ClubSummary& club : client_.clubs.all()) print(listing_text({.rows = {club_row(club)}}));
  if (!question()) print_line("Type create, computer, join CODE, lobby or help.");
}

void LineMode::entered() { begun_ = just_entered_ = true; }

void LineMode::board_changed() {
  const Room& room = *client_.room();
  if (std::exchange(just_entered_, false)) {
    if (room.is_inviting()) noted(invite_note(room));
    if (room.side() && !room.is_over()) print_line("Type a move such as a1b2, or help.");
  }
  // A stuck side's pass follows at once, with the same board.
  if (room.awaits_pass()) return;
  print_board();
  if (room.my_turn()) ring();
}

void LineMode::rooms_listed(const std::vector<proto::RoomSummary>& rooms) { print(listing_text(lobby_listing(rooms))); }

void LineMode::password_needed(const std::string& error) {
  // After a wrong password, a script's next lines are commands, and must not be tried as passwords.
  if (!error.empty() && !at_terminal_ && (input_ended_ || !lines_.empty())) return failed(error);
  if (!error.empty()) print_line(error);
  typing_password_.emplace();
  print_line("Password for " + client_.session.server().url() + ":");
}

void LineMode::failed(const std::string& reason) {
  std::fflush(stdout);
  print_error(reason);
  if (at_terminal_ && begun_) return;
  stopped_ = true;
  loop_.stop(1);
}

void LineMode::updated() {
  if (auto warning = client_.profile.take_warning()) tell(std::move(*warning));
  work();
  watch_pending();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) loop_.stop(1);

  const bool script_stalled =
      client_.session.phase() == Phase::reconnecting && (input_ended_ || (!lines_.empty() && lines_.front().scripted));
  if (!script_stalled) {
    timeout_.cancel();
  } else if (!timeout_.running()) {
    timeout_.start(kScriptTimeout, [this] {
      client_.session.close();
      failed(unreachable(client_.session.server(), "it has not come back"));
    });
  }
  if (!input_ended_ && lines_.size() < kMaxLinesAhead && !std::exchange(reading_, true)) {
    loop_.await_input([this] { read_input(); });
  }
}

void LineMode::listed(const ListingSource& source) {
  begun_ = true;
  print(listing_text(source()));
}

void LineMode::club_opened() {
  constexpr std::size_t kLinesShown = 10;
  begun_ = true;
  const Club& club = *client_.club();
  noted(link_note("Link to the club", club.info.link, club.info.reach));
  for (const proto::ClubLine& line : std::span(club.chat).last(std::min(club.chat.size(), kLinesShown)))
    noted(chat_note(line, club));
  print(listing_text(club_listing(club, client_.games.challenges_sent(club.info.club_id))));
}

void LineMode::exercise_changed() { print(exercise_text(*client_.study.exercise())); }

void LineMode::ring() {
  if (client_.settings.bell() && ::isatty(STDOUT_FILENO) == 1) print("\a");
}

void LineMode::finished(const std::string& message) {
  print_line(message);
  finish();
}

void LineMode::reviewed(Review review) {
  begun_ = true;
  print(review_text(review));
}

void LineMode::found_no_server(const std::string& report) {
  failed(report +
         "To play on this machine, run kono --local. To join a friend, run kono with their invite link. To host games, "
         "run kono-server.");
}

}  // namespace kono::console
