// The feature that lists each player's games, and keeps those lists live.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/history/repository.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::history {

enum class Filter : std::uint8_t { all, open, waiting };

class History final : private core::Feature {
 public:
  History(core::Core& core, players::Players& players, rooms::Rooms& rooms, Repository& repository);

  // These answer from what is committed, so they belong between ticks.

  /// `before` is the `next` of the page before.
  [[nodiscard]] core::Answer<proto::GamePage> page(PlayerId player, Filter filter,
                                                   const std::optional<std::string>& before);
  [[nodiscard]] proto::Scores scores(PlayerId player) { return {repository_.scores_of(player, proto::kGamesInPage)}; }

 private:
  /// A game that the present tick changed, and one of its players who is online.
  struct Change {
    rooms::GameId game;
    rooms::RoomCode room;
    PlayerId player;
    friend bool operator==(const Change&, const Change&) = default;
  };

  void committed() override;
  void tick_ended() override { changed_.clear(); }

  void follow(rooms::Event event, const rooms::Room& room);
  [[nodiscard]] proto::GameEntry entry_of(const Overview& game, PlayerId player) const;

  core::Core& core_;
  players::Players& players_;
  rooms::Rooms& rooms_;
  Repository& repository_;
  std::vector<Change> changed_;
};

}  // namespace kono::history
