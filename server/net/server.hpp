// One port and one event loop, which bring requests to the core and to the router.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "server/http/router.hpp"

namespace kono::net {

class Server {
 public:
  /// Starts listening, on every interface if there is no address. Throws std::runtime_error, with advice for the host.
  Server(const std::optional<guard::Address>& address, std::uint16_t port, core::Core& core);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Where this machine can open it, and then where others can, best first.
  [[nodiscard]] std::vector<guard::Url> urls() const;
  /// The best of them for a friend, as of a few seconds ago at most.
  [[nodiscard]] guard::Url best_url();

  /// Has the job run inside a tick. Any thread may call this.
  void post(std::function<void()> job);

  /// Serves until SIGINT or SIGTERM, and then tells every client that it is restarting.
  void run(http::Router& router);

 private:
  struct Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace kono::net
