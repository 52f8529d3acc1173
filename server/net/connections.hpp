// Starting the two kinds of connection. Each keeps itself alive until its socket is done with.
#pragma once

#include "server/http/router.hpp"
#include "server/net/scheduler.hpp"

namespace kono::net {

/// What every connection works with.
struct Services {
  core::Core& core;
  guard::Limiter& limiter;
  http::Router& router;
  Scheduler& scheduler;
};

/// Serves requests on a new socket, until one of them makes it a WebSocket. `share` is its place among plain sockets.
void serve_http(Socket socket, const guard::Address& peer, guard::Share share, const Services& services);

/// Completes the handshake that a request began. A refused client is told why before it is closed, and keeps its
/// `share` of the plain sockets until then.
void serve_websocket(Socket socket, const http::Exchange& exchange, guard::Share share, const Services& services);

}  // namespace kono::net
