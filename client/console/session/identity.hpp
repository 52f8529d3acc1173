// Who the player is: their name, the seats that they had before they had a key, and links to their other devices.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/session/game_list.hpp"
#include "client/console/session/options.hpp"

namespace kono::console {

class Identity {
 public:
  Identity(Session& session, GameList& games, Profile& profile, const Options& options, View& view);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Says so once it is done.
  [[nodiscard]] Expected<void> rename(std::string_view name);

  /// Whether this console is a second person's, who gave a name of their own while the machine's player is in a game.
  [[nodiscard]] bool is_second_person(const Server& server);
  /// A second seat was taken. If that was under another name, this console stays that person's.
  void took_second_seat() { second_person_ = second_person_ || given_name_; }

  /// The fault says why the server does not know who this is.
  [[nodiscard]] Expected<void> check_known() const;
  /// Signs this device out, erases all that is saved about the server, and ends the program.
  void sign_out();

  void greeted();
  void heard(const proto::Message& message);
  void signed_out();

 private:
  void receive(const proto::Me& me);
  void receive(const proto::Link& link);
  void receive(const proto::NoticeTested& test);
  void send_name(const std::string& name, bool say_so);
  void adopt(std::vector<SavedSeat> seats);
  void confirm(const proto::Link& link);

  Session& session_;
  GameList& games_;
  Profile& profile_;
  const Options& options_;
  View& view_;
  std::string name_;
  /// From the command line, until a server has been told.
  std::optional<std::string> given_name_;
  bool second_person_ = false;
  bool was_greeted_ = false;
  bool renaming_ = false;
};

}  // namespace kono::console
