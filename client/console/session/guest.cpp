#include "client/console/session/guest.hpp"

#include <optional>

#include "client/console/net/transport.hpp"
#include "proto/codec.hpp"

namespace kono::console {

Expected<Options> with_public_address(Options options) {
  Loop loop;
  Transport transport(loop);
  transport.confine(options.address->server, options.guest->signed_address);
  std::optional<proto::ServerInfo> info;
  const auto connection = transport.fetch({.path = "/api/server"}, "", [&](const Expected<HttpReply>& reply) {
    if (const auto body = proto::decode_body<proto::ServerInfo>(reply ? reply->body : "")) info = *body;
    loop.stop(0);
  });
  loop.run();
  if (!info) return fault("The server is busy, or has had too many requests from your address. Try again in a moment.");

  options.guest->ssh = info->ssh;
  if (const auto address = parse_address(info->base_url)) options.address->server = address->server;
  return options;
}

}  // namespace kono::console
