// What the console remembers between runs: seats, tickets and preferences, and their form as JSON.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/net/address.hpp"
#include "common/board.hpp"
#include "common/enum.hpp"

namespace kono::console {

/// Whether a seat belongs to the player that this machine's key makes it.
KONO_ENUM(Owner,
          unknown,  ///< The server has yet to be asked to give it to the player.
          player,   ///< The seat is that player's.
          other     ///< A second person at this machine, or whoever sent a link to it.
);

struct SavedSeat {
  Server server;
  std::string room;
  std::string token;
  /// It may name the server differently, as the LAN knows it.
  std::string invite;
  Side side = Side::black;
  std::string name;
  /// Empty while the other seat is free.
  std::string opponent;
  /// The seat is kept all the same, as a rematch may follow.
  bool finished = false;
  /// In seconds since 1970: when the server began to say that it has no such seat. 0 if it has it.
  std::uint64_t missing_since = 0;
  Owner owner = Owner::unknown;

  /// The server may have been started on the wrong data folder, so the seat stays unfinished until it has been missing
  /// for a week. Its token is kept even then.
  void mark_missing(std::chrono::system_clock::time_point today);
  [[nodiscard]] bool is_at(const Address& address) const;
  bool operator==(const SavedSeat&) const = default;
};

struct SavedData {
  static constexpr std::size_t kMaxSeats = 500;

  std::string name;
  std::optional<Server> last_server;
  bool bell = false;
  bool warnings = true;
  /// By the server's URL.
  std::map<std::string, std::string> tickets;
  /// The latest first.
  std::vector<SavedSeat> seats;

  /// The seat with the room and the token of `link`, or null.
  [[nodiscard]] SavedSeat* find(const Address& link);
  /// Puts the seat first. Past the limit, the oldest finished game makes room.
  void keep(const SavedSeat& seat);
  bool operator==(const SavedData&) const = default;
};

enum class Unreadable : std::uint8_t { damaged, newer };

[[nodiscard]] Expected<SavedData, Unreadable> read_saved_data(std::string_view text);
[[nodiscard]] std::string write_saved_data(const SavedData& saved);

}  // namespace kono::console
