// What happens in a room, in sentences.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/console/model/listing.hpp"
#include "client/console/model/room.hpp"
#include "proto/bodies.hpp"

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
  /// Lines that go with a link.
  std::vector<std::string> remarks;
  /// The number of a room's chat line, or 0.
  std::int64_t line = 0;
  /// The club's page shows it by other means.
  bool in_club = false;
};

/// The differences between two views of a room. There is no `before` on arrival.
[[nodiscard]] std::vector<Note> narrate(const Room* before, const Room& after);

[[nodiscard]] Note chat_note(const proto::ChatLine& line, const Room& room);
/// With who can open it, after its `label`.
[[nodiscard]] Note link_note(const std::string& label, const std::string& link, proto::Reach reach);
[[nodiscard]] Note invite_note(const Room& room);
/// "ssh -p 5526 K7QM2X@host", for the code of a room or a club.
[[nodiscard]] std::string ssh_command(const proto::SshInfo& ssh, const std::string& code);
/// That command and the host key's fingerprint, as lines; none for a server without ssh.
[[nodiscard]] std::vector<std::string> ssh_remarks(const std::optional<proto::SshInfo>& ssh, const std::string& code);
/// The game's permanent link, which is safe to publish.
[[nodiscard]] Note game_link_note(const Room& room);

/// " by blockade" or " on time", to follow a verb.
[[nodiscard]] std::string_view manner_of(Reason reason);
/// "White wins by blockade."
[[nodiscard]] std::string headline(const Result& result);
/// Whose turn it is, or how the game ended.
[[nodiscard]] std::string status_of(const Room& room);
/// How the game ended for this player: "You won by blockade."
[[nodiscard]] std::string verdict_of(const Room& room);
/// The offer or the claims that are open to this player, or empty.
[[nodiscard]] std::string open_choice_of(const Room& room);
/// "Ana (Black)".
[[nodiscard]] std::string player_of(const proto::Players& players, Side side);
[[nodiscard]] Listing lobby_listing(const std::vector<proto::RoomSummary>& rooms);
/// "5+3".
[[nodiscard]] std::string describe(proto::TimeControl control);
/// "standard, 5+3", or "classic, no clock, set-up position".
[[nodiscard]] std::string terms_of(const proto::Terms& terms, const Position& start = {});
[[nodiscard]] std::string terms_of(const proto::RoomSummary& room);
[[nodiscard]] std::string terms_of(const Room& room);
[[nodiscard]] std::string terms_of(const proto::GameEntry& game);
/// "3 days", "17 hours" or "5 minutes", to the nearest.
[[nodiscard]] std::string span_text(Millis span);
/// "2026-01-31", in local time.
[[nodiscard]] std::string date_text(Millis since_1970);
/// "4:07" or "1:00:00", rounded up.
[[nodiscard]] std::string clock_text(Millis left);
/// "1. a1b2 a4b3", one for each pair of plies among the first so many.
[[nodiscard]] std::vector<std::string> move_rows(const Room& room, int plies);
/// What `side` still needs to win: "2 points to fill".
[[nodiscard]] std::string race_of(const Position& position, Side side, Variant variant, bool briefly = false);
[[nodiscard]] std::string_view rule_of(Variant variant);

}  // namespace kono::console
