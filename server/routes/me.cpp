// The routes about whoever asks: their games, scores and devices, and the cookie that keeps their key.
#include <algorithm>

#include <fmt/format.h>

#include "proto/codec.hpp"
#include "server/http/links.hpp"
#include "server/routes/handlers.hpp"

namespace kono::routes {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::chrono::seconds kLongestCookie = std::chrono::days{400};

/// Cookies ignore ports, so each server on a host needs a name of its own.
std::string cookie_name(const Services& services) {
  return fmt::format("kono_key_{:.8}", secrets::derive_secret(services.secret, "kono_key"));
}

/// With no Path, a browser sends the cookie only to the routes beside this one.
void respond_with_cookie(const Services& services, const Exchange& exchange, const proto::SavedKey& saved) {
  http::Response response = http::json_response(proto::encode_body(saved));
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Max-Age={}; HttpOnly; SameSite=Strict{}", cookie_name(services), saved.key.value_or(""),
                  saved.key ? kLongestCookie.count() : 0, http::came_securely(exchange.request) ? "; Secure" : ""));
  exchange.respond(std::move(response));
}

bool fits_in_cookie(std::string_view key) {
  return std::ranges::all_of(
      key, [](char c) { return c > ' ' && c <= '~' && c != '"' && c != ',' && c != ';' && c != '\\'; });
}

}  // namespace

Answer<players::Device> device_of(const Services& services, const Exchange& exchange) {
  const std::string key = exchange.request.header("kono-player");
  if (key.size() < proto::kMinKeyLength || key.size() > proto::kMaxKeyLength) {
    return refuse(Code::not_a_player, "This route needs a player's key, in the header Kono-Player.");
  }
  return services.players.authenticate(key);
}

Answer<> get_my_games(const Services& services, const Exchange& exchange) {
  using history::Filter;
  const http::Request& request = exchange.request;
  Filter filter = request.parameter("open") == "1" ? Filter::open : Filter::all;
  if (request.parameter("waiting") == "1") filter = Filter::waiting;
  std::optional<std::string> before = request.parameter("before");
  if (before == "") before.reset();
  return device_of(services, exchange)
      .and_then([&](const players::Device& device) { return services.history.page(device.player, filter, before); })
      .map([&](const proto::GamePage& page) { respond(exchange, page); });
}

Answer<> get_my_scores(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange).map([&](const players::Device& device) {
    respond(exchange, services.history.scores(device.player));
  });
}

Answer<> get_my_devices(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange).map([&](const players::Device& device) {
    respond(exchange, services.players.devices_of(device));
  });
}

Answer<> get_cookie(const Services& services, const Exchange& exchange) {
  const std::string key = exchange.request.cookie(cookie_name(services));
  respond(exchange, proto::SavedKey{key.empty() ? std::nullopt : std::optional{key}});
  return {};
}

Answer<> post_cookie(const Services& services, const Exchange& exchange) {
  return device_of(services, exchange).and_then([&](const players::Device& /*device*/) -> Answer<> {
    const std::string key = exchange.request.header("kono-player");
    if (!fits_in_cookie(key))
      return refuse(Code::bad_message, "A cookie cannot hold that key. Write it in hexadecimal.");
    respond_with_cookie(services, exchange, {key});
    return {};
  });
}

Answer<> delete_cookie(const Services& services, const Exchange& exchange) {
  respond_with_cookie(services, exchange, {});
  return {};
}

}  // namespace kono::routes
