// Starting as the console of a visitor over ssh, whose program runs on the server's machine.
#pragma once

#include "client/console/session/options.hpp"

namespace kono::console {

/// Asks the server how visitors know it, and gives the options with that address and its ssh command. The address is
/// only shown: a guest's `Transport` is confined to the one that `options` came with.
[[nodiscard]] Expected<Options> with_public_address(Options options);

}  // namespace kono::console
