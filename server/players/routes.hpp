// The routes about a player's devices, and how any route learns which player asks.
#pragma once

#include <functional>

#include "server/http/router.hpp"
#include "server/players/players.hpp"

namespace kono::players {

/// By the key in the header Kono-Player.
[[nodiscard]] Answer<Device> asker_of(Players& players, const http::Exchange& exchange);

/// A GET that needs that header.
[[nodiscard]] http::Route player_route(Players& players, std::string_view pattern,
                                       std::function<Answer<>(const http::Exchange&, const Device&)> handler);

[[nodiscard]] http::Routes routes(core::Core& core, Players& players);

}  // namespace kono::players
