// All that a player can do, however it is shown: it checks commands, and turns them into requests.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/console/command.hpp"
#include "client/console/options.hpp"
#include "client/console/review.hpp"
#include "client/console/session.hpp"

namespace kono::console {

struct UnfinishedGame {
  SavedSeat seat;
  /// Known only for games on the present server.
  std::optional<Side> turn;

  [[nodiscard]] std::string opponent() const {
    return seat.opponent.empty() ? "no opponent yet" : "against " + seat.opponent;
  }
};

class Client final : private View {
 public:
  /// What the player's commands bring, beside what the session does.
  class Front : public View {
   public:
    virtual void reviewed(Review review) = 0;
    virtual void hinted(Move /*move*/) {}
    /// No address was given, and no server was found.
    virtual void found_no_server(const std::string& advice) = 0;
  };

  Client(Loop& loop, Transport& transport, Profile& profile, const Options& options, Front& front);

  /// Does what the command line asked for.
  void start();
  /// Goes to a server, a room, a seat or a finished game.
  void go(const Address& address, bool watch = false);
  void create(proto::Create game);
  void resume(const SavedSeat& seat);

  /// Any verb but those that only concern what is shown. A refusal comes as a note.
  void execute(const Command& command);

  /// Holds `action` until the player says yes. Any other command drops it, as does a change on the board.
  void ask(std::string question, std::function<void()> action);
  /// Empty if nothing is being asked.
  [[nodiscard]] const std::string& question() const { return question_; }
  [[nodiscard]] std::optional<Move> questioned_move() const { return questioned_; }

  [[nodiscard]] std::vector<UnfinishedGame> unfinished_games() const;
  /// Asks the present server which of its games are still going, and whose turn it is.
  void check_games(const std::function<void()>& done);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Expected<void> rename(std::string_view name);
  [[nodiscard]] bool bell() const { return bell_; }
  [[nodiscard]] bool warnings() const { return warnings_; }

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Table* table() const { return session_.table(); }
  [[nodiscard]] Api& api() { return api_; }
  /// Whether an answer from the server is awaited.
  [[nodiscard]] bool busy() const;
  /// A line on how to return to an unfinished game, or nothing.
  [[nodiscard]] std::string farewell() const;

 private:
  // In client_commands.cpp.
  [[nodiscard]] Expected<void> run(const Command& command);
  [[nodiscard]] Expected<void> run_in_room(const Command& command, const Table& table);
  [[nodiscard]] Expected<void> run_in_seat(const Command& command, const Table& table);
  [[nodiscard]] Expected<void> play(Move move, const Table& table);
  [[nodiscard]] Expected<void> answer_offer(const Command& command, const Table& table);
  [[nodiscard]] Expected<void> claim(std::string_view word, const Table& table);
  [[nodiscard]] Expected<void> say(const std::string& text);
  [[nodiscard]] Expected<void> hint(const Table& table);
  [[nodiscard]] Expected<void> resume_numbered(std::string_view number);
  [[nodiscard]] Expected<void> switch_setting(const Command& command);
  void save(std::string path, const Table& table);
  void review(const std::string& game, const std::function<void(const std::string&)>& refused);
  void tell(std::string text) { noted({Note::Kind::news, std::move(text)}); }
  void refuse(std::string text) { noted({Note::Kind::refusal, std::move(text)}); }

  void game_checked(const std::string& token, const Api::Body& body);

  void noted(const Note& note) override { front_.noted(note); }
  void arrived() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override { front_.rooms_listed(rooms); }
  void password_needed(const std::string& complaint) override;
  void failed(const std::string& reason) override;
  void settled() override;

  Profile& profile_;
  const Options& options_;
  Front& front_;
  Api api_;
  Session session_;
  std::string name_;
  bool bell_;
  bool warnings_;
  /// While looking for a server: the one being tried, then the rest.
  std::vector<Server> candidates_;
  std::string search_report_;
  std::function<void()> on_arrival_;
  std::string question_;
  std::function<void()> on_yes_;
  /// The move that the question is about, if it is about one.
  std::optional<Move> questioned_;
  /// By token.
  std::map<std::string, std::optional<Side>> turns_;
};

}  // namespace kono::console
