// The routes about the server itself.
#include "server/app/site.hpp"
#include "server/http/sign_in.hpp"

namespace kono::app {
namespace {

using core::Answer;
using http::Exchange;
using proto::Code;
using proto::refuse;

Answer<> get_health(const Site& site, const Exchange& exchange) {
  exchange.respond(site.core.store().check() && site.core.can_write()
                       ? http::text_response(200, "ok\n")
                       : http::text_response(503, "The database cannot be written.\n"));
  return {};
}

Answer<> get_metrics(const Site& site, const Exchange& exchange) {
  if (site.is_private && !exchange.has_ticket) return refuse(Code::not_found, "A private server has no metrics.");
  exchange.respond({200, "text/plain; version=0.0.4; charset=utf-8",
                    site.features.metrics.report(site.features.rooms.cache().size())});
  return {};
}

Answer<> get_server(const Site& site, const Exchange& exchange) {
  core::LinkBase base = exchange.base();
  exchange.respond(
      http::json_response(proto::encode_body(proto::ServerInfo{.version = KONO_VERSION,
                                                               .solver = site.has_solver,
                                                               .locked = !exchange.has_ticket,
                                                               .base_url = std::move(base.url),
                                                               .reach = base.reach,
                                                               .push_key = site.push_key,
                                                               .ssh = site.settings.links.ssh_for(exchange.request)})));
  return {};
}

Answer<> post_login(const Site& site, const Exchange& exchange) {
  const guard::Password& password = site.settings.password;
  const auto login = proto::decode_body<proto::Login>(exchange.request.body);
  if (!login) return refuse(Code::bad_message, login.error());
  return site.core.limiter().guess(
      guard::Action::wrong_password, exchange.client, guard::Clock::now(), [&]() -> Answer<> {
        if (!password.matches(login->password)) return refuse(Code::bad_password, "That is not the password.");
        http::Response response = http::json_response(proto::encode_body(proto::Ticket{password.ticket()}));
        response.headers.emplace_back("Set-Cookie", http::ticket_cookie(exchange.request, password));
        exchange.respond(std::move(response));
        return {};
      });
}

Answer<> ask_for_upgrade(const Site& /*site*/, const Exchange& exchange) {
  http::Response response = http::text_response(
      426, "This route is a WebSocket. A proxy must use HTTP/1.1, and pass on the Upgrade and Connection headers.\n");
  response.headers = {{"Upgrade", "websocket"}, {"Connection", "Upgrade"}};
  exchange.respond(std::move(response));
  return {};
}

Answer<> no_such_route(const Site& /*site*/, const Exchange& /*exchange*/) {
  return refuse(Code::not_found, "The API has no such route.");
}

}  // namespace

http::Routes status_routes(const Site& site) {
  using enum http::Access;
  using enum http::Method;
  constexpr std::size_t kMaxLoginBytes = 1024;
  const auto to = [&](auto* handler) { return std::bind_front(handler, std::cref(site)); };
  // clang-format off
  return {
      {get,  "/healthz",    monitor,   to(get_health)},
      {get,  "/metrics",    anyone,    to(get_metrics)},
      {get,  "/ws",         websocket, to(ask_for_upgrade)},
      {get,  "/api/server", anyone,    to(get_server)},
      {post, "/api/login",  anyone,    to(post_login), kMaxLoginBytes},
      {get,  "/api/**",     ticket,    to(no_such_route)},
  };
  // clang-format on
}

}  // namespace kono::app
