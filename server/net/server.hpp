// The running server: one thread, one port and one event loop.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/guard/limiter.hpp"
#include "server/guard/origin.hpp"
#include "server/rooms/ports.hpp"
#include "server/solver/analyst.hpp"

namespace kono::net {

struct Settings {
  std::uint16_t port = 5525;
  std::optional<guard::Address> bind;  ///< Nothing for every interface, IPv4 and IPv6.
  std::optional<guard::Url> public_url;
  std::vector<guard::Url> allowed_origins;
  std::string password;
  guard::Limits limits;
  solver::Analyst::Settings solver;
};

class Server {
 public:
  /// Starts listening. Throws std::runtime_error, with advice for the host, if it cannot.
  Server(const Settings& settings, rooms::Storage& storage, const std::string& secret, secrets::Entropy& entropy);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Where this machine can open it, and then where others can, best first.
  [[nodiscard]] std::vector<guard::Url> urls() const;

  /// Serves until SIGINT or SIGTERM, and then tells every client that it is restarting.
  void run();

 private:
  class Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace kono::net
