// What a notice says, in English or Korean.
#pragma once

#include <string>
#include <string_view>

#include "common/enum.hpp"
#include "common/names.hpp"
#include "server/core/time.hpp"

namespace kono::notify {

KONO_ENUM(Language, en, ko);

/// The offers come last.
KONO_ENUM(Occasion, test, challenge, joined, joined_and_turn, paired, paired_and_turn, turn, deadline, won, lost, drawn,
          aborted, missed_first_move, league_won, draw_offer, takeback_offer, rematch_offer);

/// `left` is the time until the deadline, for news of that.
[[nodiscard]] std::string word(Occasion occasion, Language language, std::string_view opponent = {},
                               core::Millis left = {});

}  // namespace kono::notify

// Both are stored by name.
