// The least WebSocket client that will do, so that the load generator is never the slower end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kono::bench {

/// Blocking, on loopback, and open until the process ends. Any failure throws, since it spoils the run.
class Connection {
 public:
  explicit Connection(std::uint16_t port);

  [[nodiscard]] int descriptor() const { return socket_; }

  /// At most 125 bytes.
  void send_text(std::string_view text) const;
  /// Reads once.
  void fill();
  /// Takes one message from what has been read, answering pings on the way. False if no whole one is there.
  [[nodiscard]] bool take(std::string& text);

 private:
  void send_bytes(std::string_view bytes) const;
  void send_frame(int opcode, std::string_view payload) const;

  int socket_;
  std::string inbox_;
};

}  // namespace kono::bench
