// The listening socket: it accepts connections, and outlasts running out of descriptors.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/guard/origin.hpp"
#include "server/net/endpoint.hpp"

namespace kono::net {

class Listener {
 public:
  using OnAccept = std::function<void(Socket, const guard::Address& peer)>;

  /// Without an address it takes every interface. Throws std::runtime_error, with advice for the host.
  Listener(const Executor& executor, const std::optional<guard::Address>& address, std::uint16_t port);

  void start(OnAccept on_accept);
  void stop();

  /// Where this machine can open it, and then where others can, best first.
  [[nodiscard]] std::vector<guard::Url> urls() const;

 private:
  void accept();

  Acceptor acceptor_;
  Tcp::endpoint local_;
  Tcp::endpoint peer_;
  Timer pause_;
  OnAccept on_accept_;
  Clock::time_point quiet_until_;  ///< Keeps a lasting failure from flooding the log.
};

}  // namespace kono::net
