#include "server/players/routes.hpp"

#include <algorithm>

namespace kono::players {
namespace {

using http::Exchange;

/// With no Path, a browser sends the cookie only to the routes beside this one.
void reply_with_cookie(const Exchange& exchange, const std::string& name, const proto::SavedKey& saved) {
  constexpr std::chrono::seconds kLongestCookie = std::chrono::days{400};
  http::Response response = http::json_response(proto::encode_body(saved));
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Max-Age={}; HttpOnly; SameSite=Strict{}", name, saved.key.value_or(""),
                  saved.key ? kLongestCookie.count() : 0, http::came_securely(exchange.request) ? "; Secure" : ""));
  exchange.respond(std::move(response));
}

Answer<> save_key(const Exchange& exchange, const std::string& cookie) {
  const std::string key = exchange.request.header("kono-player");
  const auto fits = [](char c) { return c > ' ' && c <= '~' && c != '"' && c != ',' && c != ';' && c != '\\'; };
  if (!std::ranges::all_of(key, fits)) {
    return proto::refuse(proto::Code::bad_message, "A cookie cannot hold that key. Write it in hexadecimal.");
  }
  reply_with_cookie(exchange, cookie, {key});
  return {};
}

}  // namespace

Answer<Device> asker_of(Players& players, const Exchange& exchange) {
  const std::string key = exchange.request.header("kono-player");
  if (key.size() < proto::kMinKeyLength || key.size() > proto::kMaxKeyLength) {
    return proto::refuse(proto::Code::not_a_player, Cause::no_hello,
                         "This route needs a player's key, in the header Kono-Player.");
  }
  return players.authenticate(key);
}

http::Route player_route(Players& players, std::string_view pattern,
                         std::function<Answer<>(const Exchange&, const Device&)> handler) {
  return {
      http::Method::get, pattern, http::Access::ticket,
      [&players, handler = std::move(handler)](const Exchange& exchange) {
        return asker_of(players, exchange).and_then([&](const Device& device) { return handler(exchange, device); });
      }};
}

http::Routes routes(core::Core& core, Players& players) {
  using enum http::Access;
  using enum http::Method;
  // Cookies ignore ports, so each server on a host needs a name of its own.
  const std::string cookie = fmt::format("kono_key_{:.8}", secrets::derive_secret(core.store().secret(), "kono_key"));
  const auto get_devices = [&](const Exchange& exchange, const Device& asker) {
    return exchange.reply(players.devices_of(asker));
  };
  const auto get_key = [=](const Exchange& exchange) {
    const std::string key = exchange.request.cookie(cookie);
    return exchange.reply(proto::SavedKey{key.empty() ? std::nullopt : std::optional{key}});
  };
  const auto post_key = [&players, cookie](const Exchange& exchange) {
    return asker_of(players, exchange).and_then([&](const Device& /*asker*/) { return save_key(exchange, cookie); });
  };
  const auto delete_key = [=](const Exchange& exchange) { return reply_with_cookie(exchange, cookie, {}), Answer<>{}; };
  return {
      player_route(players, "/api/me/devices", get_devices),
      {get, "/api/me/cookie", anyone, get_key},
      {post, "/api/me/cookie", ticket, post_key},
      {del, "/api/me/cookie", anyone, delete_key},
  };
}

}  // namespace kono::players
