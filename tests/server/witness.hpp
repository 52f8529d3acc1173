// Hears everything that a server sends, and holds it to its promises. A broken one is thrown as std::logic_error.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tests/server/host.hpp"

namespace kono::testing {

/// Each name that a player takes is new, and is this followed by six digits.
inline constexpr std::string_view kNamePrefix = "Name ";

class Witness {
 public:
  void hear(const Host& host, ClientId client, const proto::Message& message);

  /// A state is heard at the end of its tick, but was read from the clocks up to this much earlier.
  void note_time_inside_tick(Millis span) { tick_length_ += span; }
  void note_end_of_tick();

  /// What someone does in the tick in which they are dropped may be stored with nobody left to hear of it.
  void note_drop() { dropped_since_audit_ = true; }

  /// The `joined` that this client has just heard answers a `create` by the player with this key.
  void note_creator(ClientId client, const std::string& key) { views_.at(client).creator = key; }

  // The host has begun to delete these.
  void excuse_room(const std::string& code);
  void excuse_chat();
  /// The host has changed or deleted a name, so no message of a later tick may hold it.
  void retire(const std::string& name) { retiring_.push_back(name); }
  /// For when the host has been told that it is erased.
  static void audit_files(const Host& host, const std::string& retired);
  static void audit_waiting(Host& host);

  /// Compares the store with all that was seen of the rooms heard from since the last audit, and of the newest few.
  void audit(Host& host, std::size_t newest = 0);
  /// For when every deadline has had time to pass.
  void audit_deadlines(Host& host) const;

  /// How often each ending and each error was seen, by name.
  [[nodiscard]] const std::map<std::string, long>& tally() const { return tally_; }

 private:
  /// What one connection can work out from its own messages.
  struct View {
    proto::Joined joined;
    std::optional<Game> game;
    std::optional<std::string> creator;  ///< This player's key, if they made the room.
  };

  /// The last that anyone was told of a room.
  struct Sighting {
    proto::State state;
    Millis first_heard{};
    Millis chargeable{};
    Millis tick_length{};
    long upsets = 0;
    std::optional<proto::ChatLine> chat;
    std::optional<std::string> creator;
    bool excused = false;
    std::map<std::string, Result> results;  ///< By game.
  };

  [[nodiscard]] static bool may_have_expired(const Host& host, const Sighting& seen);
  static void follow_history(View& view, const proto::State& state);
  void check_clocks(const Host& host, const Sighting& before, const View& view, const proto::State& state) const;
  void check_deadline(const Host& host, const Sighting& before, const proto::State& state) const;
  void check_names(const proto::Message& message) const;
  void see(const Host& host, View& view, const proto::State& state);
  void audit_room(Host& host, const std::string& code) const;
  static void audit_players(Host& host, const rooms::RoomRecord& room, const Sighting& seen);

  std::map<ClientId, View> views_;
  std::vector<std::string> retiring_;
  std::set<std::string, std::less<>> retired_;
  std::vector<proto::GameEntry> updates_;  ///< Since the last audit.
  std::map<std::string, Sighting> sightings_;
  std::vector<std::string> rooms_;  ///< Oldest first.
  std::set<std::string> unaudited_;
  std::map<std::string, long> tally_;
  Millis tick_length_{};
  bool dropped_since_audit_ = false;
};

}  // namespace kono::testing
