// The strengths at which the computer plays.
#pragma once

#include "common/enum.hpp"

namespace kono {

KONO_ENUM(BotLevel, easy, medium, hard, perfect);

}  // namespace kono
