// What both modes share: finding a server, entering rooms, saved games, settings, and the open question.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/console/model/review.hpp"
#include "client/console/session/options.hpp"
#include "client/console/session/session.hpp"

namespace kono::console {

struct UnfinishedGame {
  SavedSeat seat;
  /// Known only for games on the present server.
  std::optional<Side> turn;

  [[nodiscard]] std::string opponent() const {
    return seat.opponent.empty() ? "no opponent yet" : "against " + seat.opponent;
  }
  [[nodiscard]] std::string_view remark() const {
    if (seat.missing_since != 0) return "not on the server now";
    return turn == seat.side ? "your turn" : "";
  }
};

struct Question {
  std::string text;
  std::function<void()> on_yes;
  /// The move that it is about, if it is about one.
  std::optional<Move> move;
  std::function<void()> on_no;
};

/// What the player's commands bring, beside what the session does.
class ClientView : public View {
 public:
  virtual void reviewed(Review review) = 0;
  virtual void hinted(Move /*move*/) {}
  /// No address was given, and no server was found.
  virtual void found_no_server(const std::string& advice) = 0;
};

class Client final : private View {
 public:
  Client(Loop& loop, Transport& transport, Profile& profile, const Options& options, ClientView& view);

  /// Does what the command line asked for.
  void start();
  /// Goes to a server, a room, a seat or a finished game.
  void go(const Address& address, bool watch = false);
  void create(proto::Create game);
  void resume(const SavedSeat& seat);

  /// Fetches a finished game's review, and gives it to the view.
  void review(const std::string& game, const std::function<void(const std::string&)>& refused);

  /// Replaces the open question. The end of the game drops it, and any change on the board drops one about a move.
  void ask(Question question);
  /// Closes the open question, and gives it to whoever answers it.
  std::optional<Question> take_question() { return std::exchange(question_, std::nullopt); }
  [[nodiscard]] const std::optional<Question>& question() const { return question_; }

  void tell(std::string text) { noted({Note::Kind::news, std::move(text)}); }
  void refuse(std::string text) { noted({Note::Kind::refusal, std::move(text)}); }

  [[nodiscard]] std::vector<UnfinishedGame> unfinished_games() const;
  /// Asks the present server which of its games are still going, and whose turn it is.
  void check_games(const std::function<void()>& done);

  /// Asks the present server whether it has a solver. Until it answers, it is taken to have one.
  void check_solver();
  [[nodiscard]] bool has_solver() const { return server_without_solver_ != session_.server(); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Expected<void> rename(std::string_view name);
  [[nodiscard]] bool bell() const { return bell_; }
  [[nodiscard]] bool warnings() const { return warnings_; }
  void set_bell(bool on);
  void set_warnings(bool on);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Room* room() const { return session_.room(); }
  [[nodiscard]] ClientView& view() { return view_; }
  [[nodiscard]] Api& api() { return api_; }
  /// Whether an answer from the server is awaited.
  [[nodiscard]] bool busy() const;
  /// Lines on the actions that are still pending, and on how to return to an unfinished game.
  [[nodiscard]] std::string exit_message() const;

 private:
  /// If the server refuses, says so and returns to where the player was. A refused token calls `on_bad_token` instead.
  void enter(Destination destination, std::function<void()> on_bad_token = nullptr);
  void join(const Address& address, bool watch, std::function<void()> on_bad_token = nullptr);
  void confirm_second_seat(const Address& link, const SavedSeat& own);
  void game_checked(const Address& link, const Expected<proto::RoomSummary, proto::Error>& summary);

  void noted(const Note& note) override { view_.noted(note); }
  void connected() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override { view_.rooms_listed(rooms); }
  void password_needed(const std::string& error) override;
  void failed(const std::string& reason) override;
  void updated() override;

  Profile& profile_;
  const Options& options_;
  ClientView& view_;
  Api api_;
  Session session_;
  std::string name_;
  bool bell_;
  bool warnings_;
  /// False until what the command line asked for has been shown. Until then, a refusal is a failure.
  bool started_ = false;
  bool wants_seat_ = false;
  std::optional<Server> server_without_solver_;
  /// While looking for a server: the one being tried, then the rest.
  std::vector<Server> servers_to_try_;
  std::string search_report_;
  std::function<void()> on_connected_;
  std::optional<Question> question_;
  /// By token.
  std::map<std::string, std::optional<Side>> turns_;
};

}  // namespace kono::console
