// The commands about clubs, challenges and events.
#pragma once

#include "client/console/commands/command.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// For the verbs from `clubs` to `organise`.
[[nodiscard]] Expected<void> run_club_command(Client& client, const Command& command);

/// For `accept` and `decline`: answers the challenge in the room that the command names, or else the latest.
[[nodiscard]] Expected<void> answer_challenge(Client& client, const Command& command);

}  // namespace kono::console
