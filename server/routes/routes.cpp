#include "server/routes/routes.hpp"

#include "common/record.hpp"
#include "server/routes/handlers.hpp"

namespace kono::routes {

std::vector<http::Route> all_routes(const Services& services) {
  using enum http::Access;
  using enum http::Method;
  constexpr std::size_t kMaxLoginBytes = 1024;
  const auto to = [&](Handler* handler) {
    return [&services, handler](const Exchange& exchange) {
      return services.core.attempt([&] { return handler(services, exchange); });
    };
  };
  // clang-format off
  return {
      {get,  "/healthz",            monitor,   0,               to(get_health)},
      {get,  "/metrics",            anyone,    0,               to(get_metrics)},
      {get,  "/ws",                 websocket, 0,               to(ask_for_upgrade)},
      {get,  "/api/server",         anyone,    0,               to(get_server)},
      {post, "/api/login",          anyone,    kMaxLoginBytes,  to(post_login)},
      {get,  "/api/rooms/**",       ticket,    0,               to(get_room)},
      {get,  "/api/games/*",        ticket,    0,               to(get_game)},
      {get,  "/api/games/*.kono",   ticket,    0,               to(get_record)},
      {get,  "/api/games/*/review", ticket,    0,               to(get_review)},
      {get,  "/api/games/*/hint",   ticket,    0,               to(get_hint)},
      {post, "/api/records",        ticket,    kMaxRecordBytes, to(post_record)},
      {get,  "/api/position",       ticket,    0,               to(get_position)},
      {get,  "/api/analysis",       ticket,    0,               to(get_analysis)},
      {get,  "/api/puzzle",         ticket,    0,               to(get_puzzle)},
      {get,  "/api/me/games",       ticket,    0,               to(get_my_games)},
      {get,  "/api/me/scores",      ticket,    0,               to(get_my_scores)},
      {get,  "/api/me/devices",     ticket,    0,               to(get_my_devices)},
      {get,  "/api/me/clubs",       ticket,    0,               to(get_my_clubs)},
      {get,  "/api/me/cookie",      anyone,    0,               to(get_cookie)},
      {post, "/api/me/cookie",      ticket,    0,               to(post_cookie)},
      {del,  "/api/me/cookie",      anyone,    0,               to(delete_cookie)},
      {get,  "/api/clubs/*",        ticket,    0,               to(get_club)},
      {get,  "/api/events/*",       ticket,    0,               to(get_event)},
      {get,  "/api/events/*.csv",   ticket,    0,               to(get_event_csv)},
      {get,  "/api/**",             ticket,    0,               to(no_such_route)},
      {get,  "",                    anyone,    0,               to(add_slash)},
      {get,  "/",                   anyone,    0,               to(get_page)},
      {get,  "/analysis",           anyone,    0,               to(get_page)},
      {get,  "/host",               anyone,    0,               to(get_page)},
      {get,  "/learn",              anyone,    0,               to(get_page)},
      {get,  "/puzzles",            anyone,    0,               to(get_page)},
      {get,  "/rules",              anyone,    0,               to(get_page)},
      {get,  "/games",              anyone,    0,               to(get_page)},
      {get,  "/link",               anyone,    0,               to(get_page)},
      {get,  "/me",                 anyone,    0,               to(get_page)},
      {get,  "/r/**",               anyone,    0,               to(get_room_page)},
      {get,  "/g/**",               anyone,    0,               to(get_game_page)},
      {get,  "/c/**",               anyone,    0,               to(get_club_page)},
      {get,  "/**",                 anyone,    0,               to(get_file)},
  };
  // clang-format on
}

}  // namespace kono::routes
