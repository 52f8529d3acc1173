#include "client/console/terminal/terminal.hpp"

#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

// Last, as it defines a macro for each capability, such as `lines` and `tab`.
#include <term.h>
#undef tab

namespace kono::console {
namespace {

constexpr int kEscapeDelayMs = 50;
constexpr short kDefaultColour = -1;

// A terminal in bracketed paste mode puts these marks round pasted text.
constexpr const char* kPasteStart = "\x1b[200~";
constexpr std::string_view kPasteEnd = "\x1b[201~";
/// Above the codes that ncurses gives to a terminal's own keys.
constexpr int kPasteKey = 0x4000;
constexpr std::size_t kMaxPasteBytes = std::size_t{64} * 1024;

/// Terminals that call themselves xterm do not all send what its description says. These are PuTTY's and rxvt's keys.
constexpr auto kOtherKeys = std::to_array<std::pair<const char*, int>>({
    {"\x1b[1~", KEY_HOME},
    {"\x1b[7~", KEY_HOME},
    {"\x1b[4~", KEY_END},
    {"\x1b[8~", KEY_END},
    {"\x1b[11~", KEY_F(1)},
});

void set_bracketed_paste(bool on) {
  std::fputs(on ? "\x1b[?2004h" : "\x1b[?2004l", stdout);
  std::fflush(stdout);
}

struct Shades {
  short of_256;
  short of_8;
};

/// Text colours are mid-tones, which can be read on a light background and on a dark one.
Shades shades_of(Colour foreground) {
  switch (foreground) {
    case Colour::plain: break;
    case Colour::faint: return {244, kDefaultColour};
    case Colour::accent: return {166, kDefaultColour};
    case Colour::good: return {29, COLOR_GREEN};
    case Colour::bad: return {167, COLOR_RED};
    case Colour::wood: return {179, COLOR_YELLOW};
    case Colour::grain: return {94, COLOR_BLACK};
    case Colour::black_goal: return {137, COLOR_YELLOW};
    case Colour::white_goal: return {180, COLOR_YELLOW};
    case Colour::black_stone: return {233, COLOR_BLACK};
    case Colour::white_stone: return {231, COLOR_WHITE};
    case Colour::last_move: return {143, COLOR_CYAN};
    case Colour::cursor: return {25, COLOR_BLUE};
    case Colour::chosen: return {71, COLOR_GREEN};
    case Colour::danger: return {167, COLOR_RED};
  }
  return {kDefaultColour, kDefaultColour};
}

short colour_of(Colour foreground) { return COLORS >= 256 ? shades_of(foreground).of_256 : shades_of(foreground).of_8; }

constexpr int control(char letter) { return letter - 'A' + 1; }

/// Events that arrive together, as a tap's press and release do, come as one KEY_MOUSE.
std::vector<Key> take_mouse_events() {
  std::vector<Key> keys;
  for (MEVENT event{}; getmouse(&event) == OK;) {
    if ((event.bstate & (BUTTON1_PRESSED | BUTTON1_RELEASED)) == 0) continue;
    const auto kind = (event.bstate & BUTTON1_PRESSED) != 0 ? Key::Kind::press : Key::Kind::release;
    keys.push_back({kind, 0, event.x, event.y});
  }
  return keys;
}

/// ncurses 6.4 gives such events latest first, and 6.6 earliest first. A made-up tap shows which this one does.
bool mouse_events_come_reversed() {
  for (const mmask_t state : {mmask_t{BUTTON1_PRESSED}, mmask_t{BUTTON1_RELEASED}}) {
    MEVENT event{};
    event.bstate = state;
    ungetmouse(&event);
  }
  const auto tap = take_mouse_events();
  return !tap.empty() && tap.front().kind == Key::Kind::release;
}

/// ncurses gives a key that it does not know as Escape and then text. Call this after an Escape: it takes that text,
/// and says whether there was any.
bool take_unknown_key() {
  int code = wgetch(stdscr);
  // Alt may put an Escape before the one that starts a key's own sequence.
  if (code == '\x1b') code = wgetch(stdscr);
  if (code == ERR) return false;
  if (code == KEY_MOUSE || code == kPasteKey) {
    ungetch(code);
    return false;
  }
  // On a slow link the rest may still be on its way.
  wtimeout(stdscr, kEscapeDelayMs);
  if (code == '[' || code == 'O') {
    // A sequence ends with a letter or a tilde, or with rxvt's `$`. The Linux console begins some with two brackets.
    code = wgetch(stdscr);
    while (code == '[' || (code >= ' ' && code < '@' && code != '$')) code = wgetch(stdscr);
  } else if (code < KEY_MIN) {
    // Alt with a character, whose first byte says how many it has.
    for (int rest = std::countl_one(static_cast<unsigned char>(code)) - 1; rest > 0; --rest) wgetch(stdscr);
  }
  nodelay(stdscr, true);
  return true;
}

std::optional<Key> key_for(int code) {
  using enum Key::Kind;
  switch (code) {
    case '\r':
    case '\n':
    case KEY_ENTER: return Key{enter};
    case '\x1b': return Key{escape};
    case '\t': return Key{tab};
    case '\b':
    case '\x7f':
    case KEY_BACKSPACE: return Key{backspace};
    case KEY_DC: return Key{erase_next};
    case control('W'): return Key{erase_word};
    case control('P'): return Key{older};
    case control('N'): return Key{newer};
    case control('U'): return Key{erase_line};
    case KEY_UP: return Key{up};
    case KEY_DOWN: return Key{down};
    case KEY_LEFT: return Key{left};
    case KEY_RIGHT: return Key{right};
    case control('A'):
    case KEY_HOME: return Key{home};
    case control('E'):
    case KEY_END: return Key{end};
    case KEY_PPAGE: return Key{page_up};
    case KEY_NPAGE: return Key{page_down};
    case KEY_F(1): return Key{help};
    default: break;
  }
  if (code < ' ' || code >= KEY_MIN) return std::nullopt;
  return Key{byte, static_cast<char>(code)};
}

}  // namespace

bool Terminal::is_capable() {
  int status = 0;
  if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) return false;
  if (setupterm(nullptr, STDOUT_FILENO, &status) != OK) return false;
  const bool moves_cursor = tigetstr("cup") != nullptr;
  del_curterm(cur_term);
  return moves_cursor;
}

Terminal::Terminal() : screen_(newterm(nullptr, stdout, stdin)) {
  if (screen_ == nullptr) throw std::runtime_error("Cannot use this terminal; try --plain.");
  cbreak();
  noecho();
  nonl();
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(kEscapeDelayMs);
  mouseinterval(0);
  for (const auto& [sequence, key] : kOtherKeys) define_key(sequence, key);
  define_key(kPasteStart, kPasteKey);
  set_bracketed_paste(true);

  const char* no_colour = std::getenv("NO_COLOR");
  capabilities_.unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  capabilities_.colour =
      (no_colour == nullptr || *no_colour == '\0') && has_colors() && start_color() == OK && use_default_colors() == OK;
}

Terminal::~Terminal() {
  set_bracketed_paste(false);
  endwin();
  delscreen(screen_);
}

Canvas Terminal::blank_canvas() const { return {COLS, LINES, capabilities_}; }

void Terminal::show(const Canvas& canvas) {
  werase(stdscr);
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Cell& cell = canvas.at(x, y);
      if (cell.text.empty()) continue;
      const std::wstring text(cell.text.begin(), cell.text.end());
      const attr_t attributes = (cell.style.bold ? A_BOLD : A_NORMAL) | (cell.style.reverse ? A_REVERSE : A_NORMAL);
      cchar_t styled{};
      setcchar(&styled, text.c_str(), attributes, pair_for(cell.style), nullptr);
      mvwadd_wch(stdscr, y, x, &styled);
    }
  }
  curs_set(canvas.caret.width > 0 ? 1 : 0);
  wmove(stdscr, canvas.caret.y, canvas.caret.x);
  wrefresh(stdscr);
}

std::vector<Key> Terminal::read_keys() {
  std::vector<Key> keys;
  for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr)) {
    if (paste_) {
      if (code < KEY_MIN) paste_->push_back(static_cast<char>(code));
      if (paste_->ends_with(kPasteEnd)) {
        paste_->resize(paste_->size() - kPasteEnd.size());
        keys.push_back({.kind = Key::Kind::paste, .text = *std::exchange(paste_, std::nullopt)});
      } else if (paste_->size() > kMaxPasteBytes) {
        // The last bytes stay, as they may be the start of the end mark.
        paste_->erase(kMaxPasteBytes - kPasteEnd.size(), 1);
      }
      continue;
    }
    if (code == '\x1b' && take_unknown_key()) continue;
    if (code == kPasteKey) paste_.emplace();
    if (code == control('L')) clearok(curscr, true);
    if (code == KEY_MOUSE) {
      auto events = take_mouse_events();
      if (mouse_reversed_) std::ranges::reverse(events);
      keys.insert(keys.end(), events.begin(), events.end());
    }
    if (const auto key = key_for(code)) keys.push_back(*key);
  }
  return keys;
}

bool Terminal::connected() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  ::poll(&input, 1, 0);
  return (input.revents & (POLLHUP | POLLERR | POLLNVAL)) == 0;
}

void Terminal::use_mouse(bool wanted) {
  if (std::exchange(mouse_, wanted) == wanted) return;
  mousemask(wanted ? BUTTON1_PRESSED | BUTTON1_RELEASED : 0, nullptr);
  if (wanted) mouse_reversed_ = mouse_events_come_reversed();
}

void Terminal::ring() { beep(); }

void Terminal::follow_size() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
    resizeterm(size.ws_row, size.ws_col);
  }
  clearok(curscr, true);
}

void Terminal::suspend() {
  set_bracketed_paste(false);
  endwin();
  // SIGTSTP itself, not SIGSTOP: the system ignores it when there is no shell to resume the job.
  struct sigaction stop{};
  struct sigaction ours{};
  stop.sa_handler = SIG_DFL;
  ::sigaction(SIGTSTP, &stop, &ours);
  std::raise(SIGTSTP);
  ::sigaction(SIGTSTP, &ours, nullptr);
  wrefresh(stdscr);
  keypad(stdscr, true);  // Left to ncurses, this would wait until a key had been misread.
  set_bracketed_paste(true);
  follow_size();
}

short Terminal::pair_for(Style style) {
  const std::pair colours(colour_of(style.foreground), colour_of(style.background));
  if (!capabilities_.colour || colours == std::pair(kDefaultColour, kDefaultColour)) return 0;
  const auto [entry, added] = pairs_.try_emplace(colours, static_cast<short>(pairs_.size() + 1));
  if (added) init_pair(entry->second, colours.first, colours.second);
  return entry->second;
}

}  // namespace kono::console
