// Looking up rooms and games for one client, whose wrong guesses are counted and slowed.
#pragma once

#include <string_view>

#include "server/guard/gate.hpp"
#include "server/rooms/hall.hpp"

namespace kono::site {

class Directory {
 public:
  Directory(rooms::Hall& hall, guard::Gate& gate, const guard::Address& client)
      : hall_{hall}, gate_{gate}, client_{client} {}

  [[nodiscard]] rooms::Answer<proto::RoomSummary> room(std::string_view code) const {
    return guess(&rooms::Hall::find_room, code);
  }
  [[nodiscard]] rooms::Answer<rooms::GameRecord> game(std::string_view id) const {
    return guess(&rooms::Hall::find_game, id);
  }

 private:
  /// Once an address is slowed even a right guess is refused, or the refusal would tell right from wrong.
  template <class T>
  rooms::Answer<T> guess(rooms::Answer<T> (rooms::Hall::*find)(std::string_view), std::string_view name) const {
    constexpr auto kDeed = guard::Deed::wrong_code;
    const auto now = guard::Clock::now();
    if (!gate_.allows(kDeed, client_, now)) return Unexpected<proto::Error>{too_many(kDeed)};
    auto found = (hall_.*find)(name);
    if (!found) gate_.count(kDeed, client_, now);
    return found;
  }

  rooms::Hall& hall_;
  guard::Gate& gate_;
  guard::Address client_;
};

}  // namespace kono::site
