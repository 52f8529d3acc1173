// The host's private link, which starts with the address that the server last had.
#pragma once

#include <string>

#include "server/app/command_line.hpp"

namespace kono::app {

/// Leaves the server's address in the data folder, since `kono-server host-link` is seldom given the server's flags.
void note_address(const Command& command, const guard::Url& url);

/// Makes the key if there is none, or if the command asks for a new one. Throws std::runtime_error, with advice.
[[nodiscard]] std::string host_link(const Command& command);

/// What follows the banner on a terminal, and must never reach a log.
[[nodiscard]] std::string host_banner(const Command& command);

}  // namespace kono::app
