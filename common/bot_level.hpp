// The strengths at which the computer plays.
#pragma once

#include <cstdint>

namespace kono {

enum class BotLevel : std::uint8_t { easy, medium, hard, perfect };

}  // namespace kono
