// The player's unfinished games: those that the server lists, kept up to date, and the saved seats that it does not.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/console/session/session.hpp"

namespace kono::console {

struct UnfinishedGame {
  /// It has no token if the server knows the game as the player's.
  SavedSeat seat;
  /// For the player's move, or their answer to an offer or a challenge.
  bool waits = false;
  std::optional<proto::GameEntry> entry;

  [[nodiscard]] bool is_challenge() const { return entry && entry->challenge; }
  /// "against Ben".
  [[nodiscard]] std::string opponent() const;
  /// "your turn, 2 days left", or empty.
  [[nodiscard]] std::string remark() const;
  /// "room K7QM2X on example.org, against Ben, your turn".
  [[nodiscard]] std::string sentence() const;
};

class GameList {
 public:
  using Entries = std::vector<proto::GameEntry>;
  /// Gets the refusal if the server could not say.
  using Done = std::function<void(const std::optional<proto::Error>&)>;

  GameList(Session& session, Api& api, Profile& profile, View& view)
      : session_(session), api_(api), profile_(profile), view_(view) {}

  /// Those that wait for the player come first, and among them the nearest deadline.
  [[nodiscard]] std::vector<UnfinishedGame> unfinished() const;
  /// Those in other rooms that wait for the player.
  [[nodiscard]] std::vector<UnfinishedGame> waiting() const;
  [[nodiscard]] std::vector<UnfinishedGame> challenges() const;
  [[nodiscard]] bool has_both_seats(const std::string& room) const;
  /// Those that the player has sent in one club.
  [[nodiscard]] Entries challenges_sent(const std::string& club_id) const;

  /// Asks the present server for the player's games, and for the state of the other seats that are saved for it.
  void refresh(const Done& done = nullptr);
  void heard(const proto::Message& message);
  void clear() { entries_.clear(); }

 private:
  void update(const proto::GameEntry& game);
  /// Drops a room that the host has deleted, with its saved seats.
  void erase(const std::string& room);
  /// Tells of a new challenge, or of a game that begins, or begins to wait, while the player is online.
  void announce(const UnfinishedGame& game);
  void fetch_page(const std::string& query, const Entries& earlier, const Done& done);
  void replace(Entries entries);
  void check_seats(const std::function<void()>& done);
  void seat_checked(const Address& link, const Expected<proto::RoomSummary, proto::Error>& summary);
  [[nodiscard]] UnfinishedGame game_of(proto::GameEntry entry) const;

  Session& session_;
  Api& api_;
  Profile& profile_;
  View& view_;
  /// The one that the entries are from.
  Server server_;
  /// One for each room.
  Entries entries_;
  /// By room: what has changed since the list was asked for, and may be newer than the answer.
  std::map<std::string, proto::GameEntry> updates_;
  /// By room: when the server gave the time that is left for the move.
  std::map<std::string, Instant> heard_at_;
  /// By token: the side for whose move a person waits.
  std::map<std::string, std::optional<Side>> turns_;
};

}  // namespace kono::console
