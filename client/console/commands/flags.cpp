#include "client/console/commands/flags.hpp"

#include <cstdlib>

#include "client/console/commands/command.hpp"
#include "client/console/commands/setup.hpp"
#include "client/console/text/words.hpp"
#include "common/command_line.hpp"
#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

constexpr const char* kFooter = R"(Examples:
  kono                                 the last server, or one on this machine
  kono example.org --create            make a room and print its invite link
  kono http://10.0.0.5:5525/r/K7QM2X   take the free seat, or return to yours
  kono --bot hard --side white         play the computer
  kono --local                         puzzles, reviews and games with no network

Environment:
  KONO_PASSWORD   the server's password, for scripts; otherwise kono asks once
  KONO_PORT       where to look for a server on this machine
  NO_COLOR        draw without colour)";

/// What was typed, before it is checked.
struct Typed {
  std::optional<std::string> address, name, side, variant, bot, clock, position;
  bool local = false;
  bool create = false;
  bool is_public = false;
  bool sharp = false;
};

template <class Enum>
Expected<void> check_choice(const char* flag, const std::optional<std::string>& word) {
  if (!word || from_name<Enum>(lower_case(*word))) return {};
  std::string message = std::string(flag) + " cannot be " + quote(*word) + ". Choose from:";
  for (const auto choice : kNames<Enum>) message.append(" ").append(choice);
  return fault(message + ".");
}

Expected<void> read_game(const Typed& typed, Options& options) {
  std::string words = typed.is_public ? "public" : "";
  if (typed.sharp) words += " sharp";
  for (const auto& word : {typed.side, typed.variant, typed.bot, typed.clock, typed.position}) {
    if (word) words.append(" ").append(*word);
  }
  if (!typed.create && !typed.bot) {
    if (words.empty()) return {};
    return fault("The choices for a new game need --create or --bot.");
  }
  return check_choice<proto::SideChoice>("--side", typed.side)
      .and_then([&] { return check_choice<Variant>("--variant", typed.variant); })
      .and_then([&] { return check_choice<BotLevel>("--bot", typed.bot); })
      .and_then([&] { return parse_clock(lower_case(typed.clock.value_or("1")), options.create.emplace()); })
      .and_then([&] { return parse_setup(words); })
      .map([&](const proto::Create& game) { options.create = game; });
}

Expected<void> read_typed(const Typed& typed, Options& options) {
  if (typed.address && is_club_code(*typed.address)) {
    options.club = *typed.address;
  } else if (typed.address && is_record_file(*typed.address)) {
    options.record = *typed.address;
  } else if (typed.address) {
    const auto address = parse_address(*typed.address);
    if (!address) return Unexpected<Fault>(address.error());
    options.address = *address;
  }
  if (typed.local && (options.address || !options.club.empty())) return fault("--local takes no address but a record.");
  if (typed.local) options.address = {private_server()};
  if (typed.name) {
    const auto name = parse_name(*typed.name);
    if (!name) return Unexpected<Fault>(name.error());
    options.name = *name;
  }
  if (auto game = read_game(typed, options); !game) return game;

  const bool invited = options.address && !options.address->room.empty();
  if (options.check && (options.create || options.watch || options.name))
    return fault("--check takes only a server's address.");
  if (options.create && (!options.club.empty() || (options.address && !options.address->club.empty()))) {
    return fault("A new game needs the server's address, not a club's. In a club, challenge a member.");
  }
  if (!options.record.empty() && (options.create || options.check)) return fault("A record can only be reviewed.");
  if (options.game && options.record.empty()) return fault("--game needs a .kono file.");
  if (options.watch && !invited) return fault("--watch needs an invite link.");
  if (options.create && invited) return fault("A new game needs the server's address, not an invite link.");
  return {};
}

void read_environment(Options& options) {
  if (const char* password = std::getenv("KONO_PASSWORD")) options.password = password;
  if (const char* visitor = std::getenv("KONO_GUEST"); visitor != nullptr && options.address) {
    const char* key = std::getenv("KONO_GUEST_KEY");
    options.guest = Guest{visitor, key != nullptr ? key : ""};
  }
  if (const char* port = std::getenv("KONO_PORT")) {
    options.local_port = static_cast<std::uint16_t>(parse_number(port, 1, 65535).value_or(kDefaultPort));
  }
}

}  // namespace

Expected<Options, int> parse_options(int argc, const char* const* argv) {
  Options options;
  Typed typed;
  CommandLine line{"kono", "Play Five-Field Kono in a terminal.", kFooter};
  const auto add_text = [&](const CommandLine::Label& label, auto& target) {
    return line.add_text(label, [&target](const std::string& text) {
      if (!text.empty()) target = text;
    });
  };
  const auto add_switch = [&](const char* name, const char* help, auto& target, bool value = true) {
    return line.add_switch(name, help, [&target, value] { target = value; });
  };

  add_text({"ADDRESS", "", "host, host:port, a server's URL, a link from Kono, a club's code, or a .kono file"},
           typed.address);
  add_text({"--name", "NAME", "Your name; it is remembered"}, typed.name);
  add_switch("--local", "Play on a private server of your own, with no network", typed.local);
  add_switch("--create", "Make a room and print its invite link", typed.create);
  add_switch("--watch", "Watch the invite's game and take no seat", options.watch);
  line.add({"--game", "N", "Which game to review, in a file of several"}, "a game's number, from 1", options.game,
           parse_integer<int>);
  add_switch("--check", "Print the games that wait for you, and exit", options.check);
  add_switch("--plain", "Print and read lines, for screen readers and scripts", options.plain);
  add_switch("--bell", "Ring the bell on your turn", options.bell);
  add_switch("--no-bell", "Do not ring it", options.bell, false);
  add_switch("--warnings", "Ask before a move that loses by blockade", options.warnings);
  add_switch("--no-warnings", "Do not ask", options.warnings, false);
  add_text({"--ca-file", "FILE", "Also trust the authorities in this PEM file"}, options.ca_file);

  for (Flag flag : {
           add_text({"--bot", "LEVEL", "Play the computer: easy, medium, hard or perfect"}, typed.bot),
           add_text({"--side", "SIDE", "black, white or random (the default)"}, typed.side),
           add_text({"--variant", "RULES", "standard (the default) or classic"}, typed.variant),
           add_text({"--clock", "M+S", "Minutes each, plus seconds a move: 5+3. Or days a move: 3d"}, typed.clock),
           add_text({"--position", "POSITION", "Start from this position"}, typed.position),
           add_switch("--sharp", "Start from a fair position that punishes sitting still", typed.sharp),
           add_switch("--public", "List the room in the lobby", typed.is_public),
       }) {
    flag.show_under("A new game");
  }

  if (const auto code = line.read(argc, argv, [&] { return read_typed(typed, options); }))
    return Unexpected<int>(*code);
  read_environment(options);
  return options;
}

}  // namespace kono::console
