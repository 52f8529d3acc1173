// Starting the two kinds of connection. Each keeps itself alive until its socket is done with.
#pragma once

#include "server/http/site.hpp"
#include "server/net/asio.hpp"
#include "server/net/switchboard.hpp"

namespace kono::net {

/// Serves requests on a new socket, until one of them makes it a WebSocket.
void serve_http(Socket socket, const guard::Address& peer, guard::Limiter::Slot slot, http::Site& site,
                Switchboard& switchboard);

/// Completes the handshake that `request` began. A refused client is told why before it is closed, and keeps its
/// `slot` among the plain sockets until then.
void serve_websocket(Socket socket, const http::Request& request, guard::Limiter::Slot slot,
                     Expected<http::Admission, proto::Error> admission, Switchboard& switchboard);

}  // namespace kono::net
