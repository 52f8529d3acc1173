// The routes about the server itself.
#include "proto/codec.hpp"
#include "server/http/sign_in.hpp"
#include "server/routes/handlers.hpp"

namespace kono::routes {

using proto::Code;
using proto::refuse;

Answer<> get_health(const Services& services, const Exchange& exchange) {
  exchange.respond(services.can_store() ? http::text_response(200, "ok\n")
                                        : http::text_response(503, "The database cannot be written.\n"));
  return {};
}

Answer<> get_metrics(const Services& services, const Exchange& exchange) {
  exchange.respond(
      {200, "text/plain; version=0.0.4; charset=utf-8", services.metrics.report(services.rooms.in_memory())});
  return {};
}

Answer<> get_server(const Services& services, const Exchange& exchange) {
  core::LinkBase base = services.settings.links.base_for(exchange.request);
  exchange.respond(http::json_response(
      proto::encode_body(proto::ServerInfo{.version = KONO_VERSION,
                                           .solver = services.has_solver,
                                           .locked = !exchange.has_ticket,
                                           .base_url = std::move(base.url),
                                           .reach = base.reach,
                                           .push_key = services.push_key,
                                           .ssh = services.settings.links.ssh_for(exchange.request)})));
  return {};
}

Answer<> post_login(const Services& services, const Exchange& exchange) {
  const guard::Password& password = services.settings.password;
  const auto login = proto::decode_body<proto::Login>(exchange.request.body);
  if (!login) return refuse(Code::bad_message, login.error());
  return services.limiter.guess(guard::Action::wrong_password, exchange.client, guard::Clock::now(), [&]() -> Answer<> {
    if (!password.matches(login->password)) return refuse(Code::bad_password, "That is not the password.");
    http::Response response = http::json_response(proto::encode_body(proto::Ticket{password.ticket()}));
    response.headers.emplace_back("Set-Cookie", http::ticket_cookie(exchange.request, password));
    exchange.respond(std::move(response));
    return {};
  });
}

Answer<> ask_for_upgrade(const Services& /*services*/, const Exchange& exchange) {
  http::Response response = http::text_response(
      426, "This route is a WebSocket. A proxy must use HTTP/1.1, and pass on the Upgrade and Connection headers.\n");
  response.headers = {{"Upgrade", "websocket"}, {"Connection", "Upgrade"}};
  exchange.respond(std::move(response));
  return {};
}

Answer<> no_such_route(const Services& /*services*/, const Exchange& /*exchange*/) {
  return refuse(Code::not_found, "The API has no such route.");
}

}  // namespace kono::routes
