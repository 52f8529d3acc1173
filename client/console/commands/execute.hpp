// What each typed command does.
#pragma once

#include "client/console/commands/command.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// Takes any verb but those that only concern what is shown. A refusal comes as a note. A command that does not
/// answer the open question drops it.
void execute(Client& client, const Command& command);

}  // namespace kono::console
