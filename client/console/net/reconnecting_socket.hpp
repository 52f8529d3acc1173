// A WebSocket that speaks the protocol, notices when it has gone dead, and connects again with back-off.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/console/net/transport.hpp"
#include "proto/codec.hpp"

namespace kono::console {

class ReconnectingSocket {
 public:
  struct Events {
    /// Asked at each attempt, as the room and the ticket may have changed.
    std::function<Target()> target;
    std::function<void()> opened;
    std::function<void(const proto::Message&, const proto::RequestId&)> received;
    /// A message of a known type has a form that this version does not know. Unknown types are ignored.
    std::function<void(const std::string& cause)> unreadable;
    /// The socket stays closed unless this calls `reconnect_later`.
    std::function<void(const std::string& reason)> lost;
  };

  ReconnectingSocket(Loop& loop, Transport& transport, Events events);

  void connect();
  /// Each call waits about twice as long as the last, until `reset_back_off`.
  void reconnect_later();
  /// For when the server has accepted a request, which shows that connecting was worth while.
  void reset_back_off();
  void close();

  /// Only while open. Returns the id that the answer will echo.
  proto::RequestId send(const proto::Request& request);

 private:
  void received(const std::string& text);
  void fail(const std::string& reason);
  void restart_silence_timer();
  void ping_later();

  Transport& transport_;
  Events events_;
  std::unique_ptr<Socket> socket_;
  Timer reconnect_;
  Timer ping_;
  Timer silence_;
  Millis back_off_{};
  int last_id_ = 0;
};

/// 128 bits from the system's secure source, in hexadecimal.
[[nodiscard]] std::string random_key();

}  // namespace kono::console
