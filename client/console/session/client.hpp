// The parts that both modes share. Each knows only those above it, and this class passes the session's news to them.
#pragma once

#include <functional>
#include <string>

#include "client/console/profile/private_server.hpp"
#include "client/console/session/clubs.hpp"
#include "client/console/session/game_list.hpp"
#include "client/console/session/identity.hpp"
#include "client/console/session/options.hpp"
#include "client/console/session/session.hpp"
#include "client/console/session/settings.hpp"
#include "client/console/session/study.hpp"

namespace kono::console {

class Client final : private Session::Listener {
 public:
  Client(Loop& loop, Transport& transport, Profile& saved, const Options& given, View& shown);

  const Options& options;
  Profile& profile;
  View& view;
  Settings settings{profile, options};
  Api api;
  Session session;
  GameList games{session, api, profile, view};
  Identity identity{session, games, profile, options, view};
  Clubs clubs{session, api, view};
  Study study{api, view};

  /// Null outside a room.
  [[nodiscard]] const Room* room() const { return session.room(); }
  /// Null while no club is open.
  [[nodiscard]] const Club* club() const { return clubs.open(); }

  /// Asks the present server again for the player's games and clubs.
  void refresh(const std::function<void()>& done = [] {});

 private:
  [[nodiscard]] std::string name_for_hello() const override { return identity.name(); }
  void greeted() override;
  void signed_out() override;
  void entered() override;
  void reconnected() override { refresh(); }
  void board_changed() override;
  void heard(const proto::Message& message) override;
  void left_room() override;
  void left_server() override;

  [[nodiscard]] std::string password_for(const Server& server);

  PrivateServer private_server_;
  /// From the environment. It is tried once, on the first server that asks.
  std::string password_ = options.password;
};

}  // namespace kono::console
