// Beast's WebSocket over an EagerSocket, behind an interface with no templates.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "server/net/eager_socket.hpp"

namespace kono::net {

/// From the IANA's registry.
enum class CloseCode : std::uint16_t { policy_error = 1008, service_restart = 1012, try_again_later = 1013 };

class WebSocketStream {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    /// A whole message has come, or the connection has `ended`. `self` is the reference that `read` was given.
    virtual void on_read(std::shared_ptr<Reader> self, bool ended) = 0;
  };

  using Header = std::pair<std::string, std::string>;

  WebSocketStream(Socket socket, guard::Share buffers, std::size_t max_message_bytes);
  ~WebSocketStream();

  [[nodiscard]] EagerSocket& socket();
  [[nodiscard]] bool is_open() const;

  /// Answers the handshake of a request with these headers, even a faulty one.
  [[nodiscard]] bool accept(std::span<const Header> headers, std::string_view date);

  void on_control_frame(std::function<void()> heard);

  /// The reader must own this stream. The last message is dropped.
  void read(std::shared_ptr<Reader> reader);
  [[nodiscard]] std::string_view message() const;
  [[nodiscard]] bool is_text() const;

  // These do nothing unless it is open. If one fails the socket closes, which the read reports.
  void send(std::string_view text);
  void ping();
  void close(CloseCode code, std::shared_ptr<void> owner);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace kono::net
