// One visitor's connection, in a process of its own: the handshake, and then bytes to and from their console.
#pragma once

#include <libssh/server.h>

#include "common/descriptor.hpp"
#include "server/guard/address.hpp"
#include "server/ssh/settings.hpp"

namespace kono::ssh {

/// `connection` becomes libssh's. The session is wound up once `link` is readable. The process must end when this
/// returns, and SIGALRM may end it sooner.
void serve_session(const Settings& settings, ssh_bind host, int connection, const guard::Address& visitor,
                   const Descriptor& link);

}  // namespace kono::ssh
