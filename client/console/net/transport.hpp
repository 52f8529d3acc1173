// WebSockets and HTTP requests, plain or over TLS. Its source is the console's only use of Beast.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/console/net/address.hpp"
#include "client/console/net/loop.hpp"
#include "common/expected.hpp"

namespace kono::console {

struct Target {
  Server server;
  /// From the server's root, such as "/ws?room=K7QM2X".
  std::string path;
  /// What the server gave for its password, or empty.
  std::string ticket;
  /// Says which player asks, or is empty.
  std::string key;
  /// Set by the transport, for a guest.
  std::string signed_address;
};

struct HttpReply {
  unsigned status = 0;
  std::string body;
};

/// An open or opening connection. Destroying it closes it, and no callback comes afterwards.
class Connection {
 public:
  virtual ~Connection() = default;
};

class Socket : public Connection {
 public:
  struct Events {
    std::function<void()> opened;
    std::function<void(const std::string& text)> received;
    /// The last call, whether or not the socket ever opened.
    std::function<void(const std::string& reason)> closed;
  };

  /// Queues a message; only after `opened`.
  virtual void send(std::string text) = 0;
};

class Transport {
 public:
  using Fetched = std::function<void(const Expected<HttpReply>&)>;
  using Route = std::function<Expected<Server>(const Server&)>;

  explicit Transport(Loop& loop);
  ~Transport();

  /// Trusts the authorities in a PEM file, beside the system's.
  [[nodiscard]] Expected<void> trust(const std::string& ca_file);

  /// Each connection goes to the server that `route` gives for the one that its target names, or fails for its reason.
  void reroute(Route route);
  /// For a guest: every connection goes to `server`, and carries the visitor's address.
  void confine(const Server& server, std::string signed_address);

  [[nodiscard]] std::unique_ptr<Socket> open(const Target& target, Socket::Events events);

  /// A GET, or a POST if there is a `json_body`.
  [[nodiscard]] std::unique_ptr<Connection> fetch(const Target& target, std::string json_body, Fetched fetched);

  struct Shared;

 private:
  std::unique_ptr<Shared> shared_;
};

}  // namespace kono::console
