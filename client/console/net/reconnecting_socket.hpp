// A WebSocket that speaks the protocol, notices when it has gone dead, and dials again with back-off.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/console/net/transport.hpp"
#include "proto/codec.hpp"

namespace kono::console {

class Link {
 public:
  struct Events {
    /// Asked at each dial, as the room and the ticket may have changed.
    std::function<Target()> target;
    std::function<void()> opened;
    std::function<void(const proto::Message&, const proto::RequestId&)> received;
    /// The link stays down unless this calls `redial_later`.
    std::function<void(const std::string& reason)> lost;
  };

  Link(Loop& loop, Transport& transport, Events events);

  void dial();
  /// Each call waits about twice as long as the last, until `proved`.
  void redial_later();
  /// The server has accepted this connection as well as answered it.
  void proved();
  void hang_up();

  /// Only while open. Returns the id that the answer will echo.
  proto::RequestId send(const proto::Request& request);

 private:
  void received(const std::string& text);
  void lose(const std::string& reason);
  void expect_life();
  void ping_later();

  Transport& transport_;
  Events events_;
  std::unique_ptr<Socket> socket_;
  Timer redial_;
  Timer ping_;
  Timer silence_;
  Millis back_off_{};
  int last_id_ = 0;
};

/// 128 bits from the system's secure source, in hexadecimal.
[[nodiscard]] std::string random_key();

}  // namespace kono::console
