// How the console tells and asks the player things. Line mode and the full screen each show them in their own way.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/console/model/narration.hpp"
#include "client/console/model/review.hpp"

namespace kono::console {

struct Question {
  std::string text;
  std::function<void()> on_yes;
  /// The move that it is about, if it is about one.
  std::optional<Move> move;
  std::function<void()> on_no;
  /// Names a question that the server raised. No script's silence answers that, and it outlasts a change of room.
  std::string_view topic;
};

class View {
 public:
  virtual ~View() = default;

  void tell(std::string text) { noted({Note::Kind::news, std::move(text)}); }
  void refuse(std::string text) { noted({Note::Kind::refusal, std::move(text)}); }
  void show(Listing listing) {
    listed([listing = std::move(listing)] { return listing; });
  }

  /// Replaces the open question.
  void ask(Question question) {
    question_ = std::move(question);
    noted({Note::Kind::detail, question_->text + " (yes/no)"});
  }
  /// Closes the open question, and gives it to whoever answers it.
  std::optional<Question> take_question() { return std::exchange(question_, std::nullopt); }
  [[nodiscard]] const std::optional<Question>& question() const { return question_; }

  /// Whether what the command line asked for has been shown. Until then, a refusal ends the program.
  [[nodiscard]] virtual bool has_begun() const = 0;

  virtual void noted(const Note& note) = 0;
  virtual void listed(const ListingSource& source) = 0;
  /// Something has begun to wait for the player, who may want the bell rung.
  virtual void ring() = 0;

  /// The server has answered, and no room was asked for.
  virtual void connected() = 0;
  /// No address was given, and no server was found.
  virtual void found_no_server(const std::string& report) = 0;
  /// `Api::log_in` answers this. The `error` says why the last try failed, if there was one.
  virtual void password_needed(const std::string& error) = 0;
  /// The server or the room cannot be had, and the console has stopped trying.
  virtual void failed(const std::string& reason) = 0;
  /// The program has done its work, and is to end with these words.
  virtual void finished(const std::string& message) = 0;

  /// A room is entered. What is known of it follows.
  virtual void entered() = 0;
  /// The board or the result has changed, and the notes about it have been given.
  virtual void board_changed() = 0;
  virtual void hinted(Move /*move*/) {}
  /// The host has deleted a line of the room's chat.
  virtual void chat_deleted(std::int64_t /*line*/) {}
  virtual void chat_renamed(const proto::ChatRenamed& /*renamed*/) {}
  virtual void rooms_listed(const std::vector<proto::RoomSummary>& rooms) = 0;
  /// The open club is to be shown.
  virtual void club_opened() = 0;
  virtual void reviewed(Review review) = 0;
  /// An exercise has opened, or its board or verdict is new.
  virtual void exercise_changed() = 0;

  /// This comes last after anything that happened.
  virtual void updated() = 0;

 private:
  std::optional<Question> question_;
};

}  // namespace kono::console
