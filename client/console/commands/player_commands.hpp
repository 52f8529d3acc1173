// The commands about the player: their games, their devices and their notifications.
#pragma once

#include "client/console/commands/command.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// For `games`, `resume`, `next`, `past`, `scores`, `download`, `devices`, `recover`, `signout` and `notify`.
[[nodiscard]] Expected<void> run_player_command(Client& client, const Command& command);

}  // namespace kono::console
