#include "server/ssh/console.hpp"

#include <fcntl.h>
#include <termios.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <span>
#include <utility>

#include <fmt/ranges.h>
#include <sodium.h>

#include "server/guard/signed_address.hpp"
#include "server/process/spawn.hpp"

namespace kono::ssh {
namespace {

constexpr std::size_t kRoomCodeLength = 6;
constexpr std::size_t kClubCodeLength = 12;
constexpr std::size_t kPlayerKeyBytes = 16;
/// The console's memory grows with its screen.
constexpr int kMaxColumns = 400;
constexpr int kMaxRows = 150;

/// TERM names a file, so it is one that every system has. Terminals that are not listed imitate xterm.
std::string known_type(std::string_view asked) {
  constexpr std::array<std::string_view, 12> kKnown{
      "dumb",  "ansi",   "vt100",           "vt220", "linux",         "rxvt",
      "xterm", "screen", "screen-256color", "tmux",  "tmux-256color", "rxvt-unicode-256color"};
  if (asked.empty()) return "dumb";
  return std::string{std::ranges::find(kKnown, asked) != kKnown.end() ? asked : "xterm-256color"};
}

/// The page that a user name stands for: a room's, a club's, or none.
std::string page_of(const std::string& user) {
  if (!std::ranges::all_of(user, [](unsigned char c) { return std::isalnum(c) != 0; })) return "";
  if (user.size() == kRoomCodeLength) return "/r/" + user;
  return user.size() == kClubCodeLength ? "/c/" + user : "";
}

std::string player_key(std::string_view secret, std::string_view fingerprint) {
  const auto bytes = [](std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); };
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_init(&state, bytes(secret), secret.size());
  crypto_auth_hmacsha256_update(&state, bytes(fingerprint), fingerprint.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return fmt::format("{:02x}", fmt::join(std::span{mac}.first(kPlayerKeyBytes), ""));
}

process::Program program_for(const Settings& settings, const Guest& guest) {
  process::Program program{
      .command = {settings.console, settings.server + page_of(guest.user)},
      .environment = {"KONO_GUEST=" + guard::sign_address(guest.address, settings.address_secret), "LANG=C.UTF-8",
                      "TERM=" + known_type(guest.terminal ? guest.terminal->type : "")}};
  if (!guest.fingerprint.empty()) {
    program.environment.push_back("KONO_GUEST_KEY=" + player_key(settings.player_secret, guest.fingerprint));
  }
  return program;
}

Descriptor without_blocking(Descriptor file) {
  ::fcntl(file.get(), F_SETFL, O_NONBLOCK);
  return file;
}

Expected<Console> start_on_terminal(process::Program program, const Terminal& terminal) {
  Descriptor ours = without_blocking(Descriptor{::posix_openpt(O_RDWR | O_NOCTTY)});
  const char* name =
      ours && ::grantpt(ours.get()) == 0 && ::unlockpt(ours.get()) == 0 ? ::ptsname(ours.get()) : nullptr;
  const Descriptor theirs{name == nullptr ? -1 : ::open(name, O_RDWR | O_NOCTTY)};
  termios modes{};
  if (::tcgetattr(theirs.get(), &modes) != 0) return process::system_fault("cannot open a terminal");
  modes.c_iflag |= IUTF8;
  // There is no shell to be suspended to.
  modes.c_cc[VSUSP] = modes.c_cc[VQUIT] = _POSIX_VDISABLE;
  ::tcsetattr(theirs.get(), TCSANOW, &modes);
  resize(ours, terminal.columns, terminal.rows);

  return process::spawn(std::move(program), {theirs.get(), theirs.get(), theirs.get()}).map([&](pid_t id) {
    Console console{.process = id, .input = Descriptor{::dup(ours.get())}};
    console.outputs.push_back({std::move(ours)});
    return console;
  });
}

Expected<Console> start_on_pipes(process::Program program) {
  auto input = process::make_pipe();
  auto output = process::make_pipe();
  auto errors = process::make_pipe();
  if (!input || !output || !errors) return process::system_fault("cannot make a pipe");

  const process::Streams streams{input->reader.get(), output->writer.get(), errors->writer.get()};
  return process::spawn(std::move(program), streams).map([&](pid_t id) {
    Console console{.process = id, .input = without_blocking(std::move(input->writer))};
    console.outputs.push_back({without_blocking(std::move(output->reader))});
    console.outputs.push_back({without_blocking(std::move(errors->reader)), true});
    return console;
  });
}

}  // namespace

Expected<Console> start_console(const Settings& settings, const Guest& guest) {
  process::Program program = program_for(settings, guest);
  return guest.terminal ? start_on_terminal(std::move(program), *guest.terminal) : start_on_pipes(std::move(program));
}

void resize(const Descriptor& pseudo_terminal, int columns, int rows) {
  // 0 means that the size is unknown.
  const winsize size{.ws_row = static_cast<unsigned short>(std::clamp(rows, 0, kMaxRows)),
                     .ws_col = static_cast<unsigned short>(std::clamp(columns, 0, kMaxColumns))};
  ::ioctl(pseudo_terminal.get(), TIOCSWINSZ, &size);
}

}  // namespace kono::ssh
