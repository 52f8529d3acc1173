// Looking up rooms and games for one client, whose wrong guesses are counted and slowed.
#pragma once

#include <string_view>

#include "server/guard/limiter.hpp"
#include "server/rooms/hall.hpp"

namespace kono::http {

class Directory {
 public:
  Directory(rooms::Hall& hall, guard::Limiter& limiter, const guard::Address& client)
      : hall_{hall}, limiter_{limiter}, client_{client} {}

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
    constexpr auto kAction = guard::Action::wrong_code;
    const auto now = guard::Clock::now();
    if (!limiter_.allows(kAction, client_, now)) return Unexpected<proto::Error>{too_many(kAction)};
    auto found = (hall_.*find)(name);
    if (!found) limiter_.count(kAction, client_, now);
    return found;
  }

  rooms::Hall& hall_;
  guard::Limiter& limiter_;
  guard::Address client_;
};

}  // namespace kono::http
