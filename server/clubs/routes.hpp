// The routes about clubs and their events.
#pragma once

#include "server/clubs/clubs.hpp"
#include "server/http/router.hpp"

namespace kono::clubs {

[[nodiscard]] http::Routes routes(Clubs& clubs);

}  // namespace kono::clubs
