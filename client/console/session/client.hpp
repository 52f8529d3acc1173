// What both modes share: finding a server, entering rooms, saved games, settings, and the open question.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/console/session/clubs.hpp"
#include "client/console/session/game_list.hpp"
#include "client/console/session/identity.hpp"
#include "client/console/session/options.hpp"
#include "client/console/session/session.hpp"
#include "client/console/session/study.hpp"

namespace kono::console {

struct Question {
  std::string text;
  std::function<void()> on_yes;
  /// The move that it is about, if it is about one.
  std::optional<Move> move;
  std::function<void()> on_no;
  /// For a question that the server raised. No script's silence answers it, and it outlasts a change of room.
  std::string_view topic;
};

/// What the player's commands bring, beside what the session does.
class ClientView : public View {
 public:
  virtual void listed(const ListingSource& source) = 0;
  /// The open club is to be shown.
  virtual void club_opened() = 0;
  /// Something elsewhere has begun to wait for the player.
  virtual void ring() = 0;
  /// The program has done its work, and is to end with these words.
  virtual void finished(const std::string& message) = 0;
  virtual void reviewed(Review review) = 0;
  /// An exercise has opened, or its board or verdict is new.
  virtual void exercise_changed() = 0;
  virtual void hinted(Move /*move*/) {}
  /// No address was given, and no server was found.
  virtual void found_no_server(const std::string& advice) = 0;
};

class Client final : private View, private PlayerListener {
 public:
  Client(Loop& loop, Transport& transport, Profile& profile, const Options& options, ClientView& view);

  /// Does what the command line asked for.
  void start();
  /// Goes to a server, a room, a seat, a finished game, a club or a link to another device.
  void go(const Address& address, bool watch = false);
  void create(proto::Create game);
  /// Sends a `ClubJoin` or a `ClubCreate`, and shows the club.
  void open_club(proto::Request request);
  void resume(const SavedSeat& seat);

  /// Reads a `.kono` file.
  [[nodiscard]] Expected<Record> load_record(const std::string& file) const;
  /// Gives the view a review that is complete.
  void reviewed(Review review);

  /// Replaces the open question. The end of the game drops it, and any change on the board drops one about a move.
  void ask(Question question);
  /// Closes the open question, and gives it to whoever answers it.
  std::optional<Question> take_question() { return std::exchange(question_, std::nullopt); }
  [[nodiscard]] const std::optional<Question>& question() const { return question_; }

  void tell(std::string text) { noted({Note::Kind::news, std::move(text)}); }
  void refuse(std::string text) { noted({Note::Kind::refusal, std::move(text)}); }

  /// Fetches a body from the present server. A refusal comes as a note.
  template <class Body>
  void fetch(std::string path, std::function<void(const Body&)> fetched) {
    api_.get_as<Body>(session_.server(), std::move(path), [this, fetched = std::move(fetched)](const auto& body) {
      body ? fetched(*body) : refuse(body.error().message);
    });
  }
  /// Writes what the present server has at `path` to a new `file`, and says so, calling it `what`.
  void download(std::string path, const std::string& file, const std::string& what);
  /// Sends a request as the player, and calls `done` if it succeeds. A refusal comes as a note.
  void request(proto::Request request, std::function<void(const proto::Message&)> done);
  void show(Listing listing) {
    view_.listed([listing = std::move(listing)] { return listing; });
  }

  [[nodiscard]] std::vector<UnfinishedGame> unfinished_games() const { return games_.unfinished(); }
  /// Those in other rooms that wait for the player.
  [[nodiscard]] std::vector<UnfinishedGame> waiting_games() const;
  [[nodiscard]] std::vector<UnfinishedGame> challenges() const;
  /// Asks the present server again for the player's games and clubs.
  void refresh(const std::function<void()>& done = nullptr);

  /// Asks the present server what it offers. Until it answers, it is taken to have a solver and no ssh.
  void check_server(const std::function<void()>& done = nullptr);
  [[nodiscard]] bool has_solver() const { return !server_info_ || server_info_->solver; }
  [[nodiscard]] std::optional<proto::SshInfo> ssh() const { return server_info_ ? server_info_->ssh : std::nullopt; }
  /// Shows the link to a room or a club, with the way to its `code` over ssh.
  void show_invite(const Note& link, const std::string& code);

  [[nodiscard]] const std::string& name() const { return identity_.name(); }
  [[nodiscard]] bool is_guest() const { return options_.guest.has_value(); }
  [[nodiscard]] bool bell() const { return bell_; }
  [[nodiscard]] bool warnings() const { return warnings_; }
  void set_bell(bool on);
  void set_warnings(bool on);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] Clubs& clubs() { return clubs_; }
  [[nodiscard]] const Club* club() const { return clubs_.open(); }
  [[nodiscard]] Study& study() { return study_; }
  [[nodiscard]] Identity& identity() { return identity_; }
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
  void take_second_seat(const Address& invite);
  void connect_to(const Server& server);
  void confirm_second_seat(const Address& link, const SavedSeat& own);
  void open_link(const std::string& code);
  /// Until what the command line asked for has been shown, this is a failure.
  void refuse_entry(const std::string& reason);
  void print_waiting_games();
  void announce(const UnfinishedGame& game);
  void room_closed(const std::string& room);

  void noted(const Note& note) override { view_.noted(note); }
  void connected() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override { view_.rooms_listed(rooms); }
  void chat_deleted(std::int64_t line) override { view_.chat_deleted(line); }
  void password_needed(const std::string& error) override;
  void failed(const std::string& reason) override;
  void updated() override;

  [[nodiscard]] std::string name_for_hello() const override { return name(); }
  void greeted() override;
  void reconnected() override;
  void heard(const proto::Message& message) override;
  void signed_out() override;

  Profile& profile_;
  const Options& options_;
  ClientView& view_;
  Api api_;
  Session session_;
  Identity identity_;
  Clubs clubs_;
  Study study_;
  GameList games_;
  bool bell_;
  bool warnings_;
  /// False until what the command line asked for has been shown. Until then, a refusal is a failure.
  bool started_ = false;
  bool has_greeted_ = false;  ///< Kept only for a guest.
  bool wants_seat_ = false;
  /// Of the present server, once it has said.
  std::optional<proto::ServerInfo> server_info_;
  /// While looking for a server: the one being tried, then the rest.
  std::vector<Server> servers_to_try_;
  std::string search_report_;
  std::function<void()> on_connected_;
  std::optional<Question> question_;
};

}  // namespace kono::console
