// Which of the server's addresses to put in a link, so that the friend who gets it can open it.
#pragma once

#include <functional>
#include <optional>

#include "proto/bodies.hpp"
#include "server/core/session.hpp"
#include "server/guard/origin.hpp"
#include "server/http/message.hpp"

namespace kono::http {

/// `lan` is any address that is known to work only on the server's own network, which may be a VPN.
[[nodiscard]] proto::Reach reach_of(const guard::Url& url);

/// Whether it is a passing tunnel's, which is new at each start and carries only HTTP.
[[nodiscard]] bool is_tunnel(const guard::Url& url);
/// Whether the client used https, which only a proxy in front can have provided.
[[nodiscard]] bool came_securely(const Request& request);

struct Links {
  std::optional<guard::Url> public_url;  ///< A tunnel's comes and goes.
  /// The best address that this machine has now. It is asked afresh, because a laptop moves between networks.
  std::function<guard::Url()> own_url;
  /// All but the host. Empty if the server offers no ssh.
  std::function<proto::SshInfo()> ssh;

  /// The public URL if there is one; else the address that the request used, unless only this machine can open that.
  [[nodiscard]] core::LinkBase base_for(const Request& request) const;
  /// With the same host, unless that is a tunnel's, which carries only HTTP. Those who came through the tunnel then get
  /// nothing, and the rest get this machine's own address.
  [[nodiscard]] std::optional<proto::SshInfo> ssh_for(const Request& request) const;
};

}  // namespace kono::http
