// Which commands can succeed in the room as it stands. A command is offered only if it would not be refused here.
#pragma once

#include "client/console/commands/command.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// For the verbs that need a room. The fault says why not.
[[nodiscard]] Expected<void> check_available(Verb verb, const Client& client);

}  // namespace kono::console
