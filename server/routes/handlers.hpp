// The handlers that routes.cpp lists. Private to this folder.
#pragma once

#include "proto/codec.hpp"
#include "server/routes/routes.hpp"

namespace kono::routes {

using core::Answer;
using http::Exchange;

using Handler = Answer<>(const Services& services, const Exchange& exchange);

// status.cpp: about the server itself.
Handler get_health, get_metrics, get_server, post_login, ask_for_upgrade, no_such_route;
// api.cpp: rooms, games, positions and records.
Handler get_room, get_game, get_record, post_record, get_position, get_analysis, get_review, get_hint, get_puzzle;
// me.cpp: about whoever asks.
Handler get_my_games, get_my_scores, get_my_devices, get_cookie, post_cookie, delete_cookie;
// clubs.cpp: clubs and their events.
Handler get_my_clubs, get_club, get_event, get_event_csv;
// pages.cpp: the browser client.
Handler get_page, get_room_page, get_game_page, get_club_page, get_file, add_slash;

void respond(const Exchange& exchange, const auto& body) {
  exchange.respond(http::json_response(proto::encode_body(body)));
}

/// By the key in the header Kono-Player.
[[nodiscard]] Answer<players::Device> device_of(const Services& services, const Exchange& exchange);

// A miss counts as a wrong guess by the client.

[[nodiscard]] inline Answer<proto::RoomSummary> find_room(const Services& services, const Exchange& exchange,
                                                          std::string_view code) {
  return services.limiter.guess(guard::Action::wrong_code, exchange.client, guard::Clock::now(),
                                [&] { return services.rooms.find_room(code); });
}

[[nodiscard]] inline Answer<rooms::GameRecord> find_game(const Services& services, const Exchange& exchange,
                                                         std::string_view id) {
  return services.limiter.guess(guard::Action::wrong_code, exchange.client, guard::Clock::now(),
                                [&] { return services.rooms.find_game(id); });
}

}  // namespace kono::routes
