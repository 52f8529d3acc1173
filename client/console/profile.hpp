// What the console remembers between runs: seats, tickets and preferences, in one file in the state folder.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/console/address.hpp"
#include "common/board.hpp"

namespace kono::console {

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

  [[nodiscard]] bool is_at(const Address& address) const;
  bool operator==(const SavedSeat&) const = default;
};

struct Memory {
  std::string name;
  std::optional<Server> last_server;
  bool bell = false;
  bool warnings = true;
  /// By the server's URL.
  std::map<std::string, std::string> tickets;
  /// The latest first.
  std::vector<SavedSeat> seats;

  /// Puts the seat first. Past the limit, the oldest finished game makes room.
  void keep(const SavedSeat& seat);
  bool operator==(const Memory&) const = default;
};

/// Several consoles may share a folder. Trouble with the file never stops a game: it is reported, and play goes on.
class Profile {
 public:
  static constexpr std::size_t kMaxSeats = 500;

  explicit Profile(const std::string& folder);
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  [[nodiscard]] const Memory& memory() const { return memory_; }
  /// Applies `change` to the file's latest content, and replaces the file atomically.
  void update(const std::function<void(Memory&)>& change);
  [[nodiscard]] bool is_saving() const { return saving_; }
  /// A sentence on what has gone wrong with the file, given once.
  [[nodiscard]] std::optional<std::string> take_warning();

  /// The saved seat that an invite should lead back to, if any. Two people may share a machine, so it is not a seat
  /// saved under another `name` than one that was given, nor the one whose invite another console is showing.
  [[nodiscard]] std::optional<SavedSeat> seat_for(const Address& invite, const std::optional<std::string>& name);
  /// Shows other consoles which seat this one sits in; an empty token for none.
  void occupy(const std::string& token);

 private:
  [[nodiscard]] bool occupied_elsewhere(const std::string& token) const;
  void load();
  void save();
  void give_up(const std::string& reason);

  std::string file_;
  int lock_ = -1;
  bool saving_ = true;
  Memory memory_;
  std::optional<std::string> warning_;
};

}  // namespace kono::console
