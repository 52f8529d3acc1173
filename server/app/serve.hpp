// Puts the server's parts together and runs them.
#pragma once

#include "server/app/command_line.hpp"

namespace kono::app {

/// Until SIGINT or SIGTERM. Throws std::runtime_error, with advice for the host, if it cannot start or stop well.
void serve(const Command& command);

}  // namespace kono::app
