// The feature that lists each player's games, and keeps those lists live.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/history/queries.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::history {

class History final : private core::Feature {
 public:
  History(core::Core& core, players::Players& players, rooms::Rooms& rooms);

  /// `before` is the `next` of the page before, or empty for the first.
  [[nodiscard]] core::Answer<proto::GamePage> page(PlayerId player, Filter filter, std::string_view before = {});

 private:
  /// A game that the present tick has changed, as one of its players who is online sees it.
  struct Update {
    PlayerId player;
    rooms::RoomCode room;
    proto::GameEntry entry;
  };

  void before_commit() override;
  void note_change(const rooms::GameHeader& game, const rooms::Match* match, PlayerId player);
  void note_new_name(PlayerId player);
  [[nodiscard]] std::optional<rooms::Match> match_of(const rooms::GameHeader& game);
  [[nodiscard]] proto::GameEntry entry_of(const rooms::GameHeader& game, const rooms::Match* match, PlayerId player);

  core::Core& core_;
  players::Players& players_;
  rooms::Rooms& rooms_;
  std::vector<Update> updates_;
};

}  // namespace kono::history
