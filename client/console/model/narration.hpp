// What happens in a room, in sentences.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/console/model/room.hpp"

namespace kono::console {

struct Note {
  enum class Kind : std::uint8_t {
    news,
    /// News that the full screen shows by other means, such as a move.
    detail,
    chat,
    own_chat,
    refusal,
    /// An action that was lost, or may have been.
    unsent,
    link,
  };

  Kind kind = Kind::news;
  std::string text;
  /// Who said a chat line, or where a link leads.
  std::string label;
};

/// The differences between two views of a room. There is no `before` on arrival.
[[nodiscard]] std::vector<Note> narrate(const Room* before, const Room& after);

[[nodiscard]] Note chat_note(const proto::ChatLine& line, const Room& room);
[[nodiscard]] Note invite_note(const Room& room);
/// The game's permanent link, which is safe to publish.
[[nodiscard]] Note game_link_note(const Room& room);

/// "White wins by blockade."
[[nodiscard]] std::string headline(const Result& result);
/// Whose turn it is, or how the game ended.
[[nodiscard]] std::string status_of(const Room& room);
/// The offer or the claims that are open to this player, or empty.
[[nodiscard]] std::string open_choice_of(const Room& room);
/// "Ana (Black)".
[[nodiscard]] std::string player_of(const proto::Players& players, Side side);
/// "Ana v Ben", or who is waiting.
[[nodiscard]] std::string pairing_of(const proto::RoomSummary& room);
/// "5+3".
[[nodiscard]] std::string describe(proto::TimeControl control);
/// "standard, 5+3", or "classic, no clock, set-up position".
[[nodiscard]] std::string terms_of(const proto::RoomSummary& room);
[[nodiscard]] std::string terms_of(const Room& room);
/// "4:07" or "1:00:00", rounded up.
[[nodiscard]] std::string clock_text(Millis left);
/// "1. a1b2 a4b3", one for each pair of plies.
[[nodiscard]] std::vector<std::string> move_rows(const Room& room);
[[nodiscard]] std::string_view rule_of(Variant variant);

}  // namespace kono::console
