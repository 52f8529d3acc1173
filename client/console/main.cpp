// kono: Five-Field Kono in a terminal.
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "client/console/commands/flags.hpp"
#include "client/console/line/line_mode.hpp"
#include "client/console/screen/screen_mode.hpp"
#include "client/console/session/guest.hpp"
#include "common/folders.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

int fail(const std::string& reason) {
  std::fputs((clean_text(reason) + "\n").c_str(), stderr);
  return 1;
}

/// A UTF-8 locale that is named but not installed, as is common over ssh, still says that the terminal takes UTF-8.
void choose_locale() {
  if (std::setlocale(LC_CTYPE, "") != nullptr) return;
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    const std::string name = fold(value);
    if (name.find("utf-8") != std::string::npos || name.find("utf8") != std::string::npos)
      std::setlocale(LC_CTYPE, "C.UTF-8");
    return;
  }
}

int play(Loop& loop, Transport& transport, Profile& profile, const Options& options) {
  if (!options.plain && !options.check && Terminal::is_capable())
    return ScreenMode(loop, transport, profile, options).run();
  return LineMode(loop, transport, profile, options).run();
}

int run_as_guest(const Options& given) {
  const auto options = with_public_address(given);
  if (!options) return fail(options.error().message);
  Loop loop;
  Transport transport(loop);
  transport.confine(given.address->server, given.guest->signed_address);
  Profile profile = Profile::in_memory(given.guest->key);
  return play(loop, transport, profile, *options);
}

int run(const Options& options) {
  if (options.guest) return run_as_guest(options);
  Loop loop;
  Transport transport(loop);
  if (!options.ca_file.empty()) {
    if (const auto trusted = transport.trust(options.ca_file); !trusted) return fail(trusted.error().message);
  }
  Profile profile(default_state_dir().string());
  return play(loop, transport, profile, options);
}

}  // namespace
}  // namespace kono::console

int main(int argc, char** argv) {
  kono::console::choose_locale();
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const auto options = kono::console::parse_options(argc, argv);
    return options ? kono::console::run(*options) : options.error();
  } catch (const std::exception& error) {
    return kono::console::fail(error.what());
  }
}
