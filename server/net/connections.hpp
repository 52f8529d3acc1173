// Starting the two kinds of connection. Each keeps itself alive until its socket is done with.
#pragma once

#include "server/net/asio.hpp"
#include "server/net/switchboard.hpp"
#include "server/site/site.hpp"

namespace kono::net {

/// Serves requests on a new socket, until one of them makes it a WebSocket.
void serve_http(Socket socket, const guard::Address& peer, guard::Gate::Place place, site::Site& site,
                Switchboard& switchboard);

/// Completes the handshake that `request` began. A refused client is told why before it is closed, and keeps its
/// `place` among the plain sockets until then.
void serve_websocket(Socket socket, const site::Request& request, guard::Gate::Place place,
                     Expected<site::Admission, proto::Error> admission, Switchboard& switchboard);

}  // namespace kono::net
