// kono: Five-Field Kono in a terminal.
#include <clocale>
#include <csignal>
#include <cstdio>
#include <exception>

#include "client/console/commands/flags.hpp"
#include "client/console/line/line_mode.hpp"
#include "client/console/screen/screen_mode.hpp"
#include "common/folders.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

int fail(const std::string& reason) {
  std::fputs((clean_text(reason) + "\n").c_str(), stderr);
  return 1;
}

int run(const Options& options) {
  Loop loop;
  Transport transport(loop);
  if (!options.ca_file.empty()) {
    if (const auto trusted = transport.trust(options.ca_file); !trusted) return fail(trusted.error().message);
  }
  Profile profile(default_state_dir().string());

  if (!options.plain && Terminal::is_capable()) return ScreenMode(loop, transport, profile, options).run();
  return LineMode(loop, transport, profile, options).run();
}

}  // namespace
}  // namespace kono::console

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "");
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const auto options = kono::console::parse_options(argc, argv);
    return options ? kono::console::run(*options) : options.error();
  } catch (const std::exception& error) {
    return kono::console::fail(error.what());
  }
}
