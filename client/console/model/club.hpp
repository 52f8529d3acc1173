// A club as the server last described it, and what happens in it, in sentences.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/model/narration.hpp"

namespace kono::console {

struct Club {
  using Filter = std::function<bool(const proto::ClubMember&)>;

  proto::Club info;
  /// The ID of this player.
  std::string me;
  std::vector<proto::ClubBoard> boards;
  std::vector<proto::ClubLine> chat;
  /// Of the latest event, once they have been fetched.
  std::optional<std::vector<proto::Meeting>> meetings;
  /// How often they have been, to tell which of two copies is the newer.
  int meetings_fetched = 0;
  /// True from asking for a game, without waiting for the server to say so.
  bool ready = false;
  Instant received_at;

  /// Null for someone who is no member.
  [[nodiscard]] const proto::ClubMember* member(const std::string& player) const;
  [[nodiscard]] bool i_organise() const { return member(me) != nullptr && member(me)->organiser; }
  [[nodiscard]] bool event_runs() const { return info.event && info.event->status == proto::EventStatus::running; }
  [[nodiscard]] bool league_runs() const { return event_runs() && info.event->terms.per_move; }
  /// Whether the player's next game will open by itself. A league's games only appear in their list.
  [[nodiscard]] bool awaits_pairing() const { return ready && !league_runs(); }
  /// Whether the player has asked for a member's place, and no organiser has answered.
  [[nodiscard]] bool i_claim() const { return member(me) != nullptr && member(me)->claims; }
  /// Whether being ready could bring the player a game. In a league it could, as others may still join.
  [[nodiscard]] bool may_get_ready() const;
  /// Until a timed event ends.
  [[nodiscard]] std::optional<Millis> time_left(Instant when) const;

  /// The member whose ID or name `text` begins with, among those that pass `filter`. Removes that from `text`.
  [[nodiscard]] Expected<proto::ClubMember> take_member(std::string_view& text, const Filter& filter) const;
  /// How a command names a member beyond doubt: by name if that will do, and otherwise by ID.
  [[nodiscard]] std::string handle_of(const proto::ClubMember& one) const;
};

/// What has changed among the members and in the event.
[[nodiscard]] std::vector<Note> narrate(const Club& before, const Club& after);
[[nodiscard]] Note chat_note(const proto::ClubLine& line, const Club& club);
[[nodiscard]] std::string describe(const proto::ClubGone& gone);

/// "2 of 5 here: Ana, Ben."
[[nodiscard]] std::string presence_of(const Club& club);
/// Whom the player has yet to play, or who has won. Empty if there has been no event.
[[nodiscard]] std::string event_status_of(const Club& club);
/// "Ana won the event with 3 points."
[[nodiscard]] std::string winners_of(const proto::EventInfo& event);

}  // namespace kono::console
