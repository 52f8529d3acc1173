// Going to a server, a room, a seat, a club or a review, as the command line or a command asks.
#pragma once

#include <string>

#include "client/console/session/client.hpp"

namespace kono::console {

/// Does what the command line asked for.
void start(Client& client);
/// The same, on a server that the player has picked since none was found.
void start_on(Client& client, const Server& server);

/// Goes to a server, a room, a seat, a finished game, a club or a link to another device.
void go(Client& client, const Address& address, bool watch = false);
void create_game(Client& client, proto::Create game);
void resume_seat(Client& client, const SavedSeat& seat);
/// Sends a `ClubJoin` or a `ClubCreate`, and shows the club.
void open_club(Client& client, const proto::Request& request);

/// Shows the link to a room or a club, with the way to its `code` over ssh.
void show_invite(Client& client, const Note& link, const std::string& code);
/// Lines on the actions that are still pending, and on how to return to an unfinished game.
[[nodiscard]] std::string exit_message(const Client& client);

}  // namespace kono::console
