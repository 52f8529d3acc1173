// Drops keys that only finish a gesture which has already had its effect. They would land on whatever it brought up.
#pragma once

#include <string_view>
#include <vector>

#include "client/console/model/room.hpp"
#include "client/console/terminal/key.hpp"

namespace kono::console {

class KeyFilter {
 public:
  /// One key has answered a question. The `rest` of the word and Enter may follow, as in "yes".
  void answered(std::string_view rest, Instant when);
  /// A button or a menu item was pressed. The second half of a double click may follow.
  void clicked(const Key& press, Instant when);

  /// The keys to act on: none, this one, or this one after letters that were not the rest of the word after all.
  [[nodiscard]] std::vector<Key> filter(const Key& key, Instant when);

 private:
  std::string_view rest_;
  std::vector<Key> held_;
  Instant answered_at_;
  Key click_;
  Instant clicked_at_;
};

}  // namespace kono::console
