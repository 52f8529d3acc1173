// Reads the command line and the environment.
#pragma once

#include "client/console/session/options.hpp"

namespace kono::console {

/// The options, or else the exit code, once help, the version or the mistake has been printed.
[[nodiscard]] Expected<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace kono::console
