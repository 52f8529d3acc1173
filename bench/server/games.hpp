// Many games at once, in which every player answers each state with a random legal move.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "connection.hpp"

namespace kono::bench {

using Seconds = std::chrono::duration<double>;

class Games {
 public:
  /// Seats all the players, who will take `think` over each move.
  Games(std::uint16_t port, int count, Seconds think);

  /// Reads each game's first state, and spreads the first moves evenly over one thinking time.
  void open();
  /// Gives, for each move, the time from sending it until the opponent had it. Finished games are played again.
  std::vector<Seconds> play_for(Seconds span);

 private:
  using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

  struct Player {
    Connection connection;
    char side = 0;  ///< `b` or `w`.
    long rev = -1;
    std::string next_move;
    std::optional<Instant> moved_at;
  };

  struct Turn {
    Instant due;
    std::size_t player;
  };

  std::string seat(std::uint16_t port, std::string_view request);
  void read_messages(std::size_t index, Seconds think);
  void answer(std::size_t index, std::string_view state, Seconds think);

  Seconds think_;
  int poller_;
  std::vector<Player> players_;  ///< Opponents are neighbours: 0 and 1, 2 and 3.
  std::deque<Turn> turns_;       ///< Soonest first, since all think equally long.
  std::vector<Seconds> delays_;
  std::mt19937 random_{1};
};

}  // namespace kono::bench
