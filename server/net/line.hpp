// An open WebSocket, as the switchboard sees it.
#pragma once

#include <string_view>

namespace kono::net {

/// No call leads back into the switchboard before it returns: a line that ends says so later.
class Line {
 public:
  virtual ~Line() = default;

  /// Never waits, and never keeps `text`.
  virtual void send(std::string_view text) = 0;
  /// Closes with the code that tells clients to come back.
  virtual void close_for_restart() = 0;
  virtual void drop() = 0;
  /// Called at a steady pace. A line that stays silent is first pinged and then dropped.
  virtual void check_pulse() = 0;
};

}  // namespace kono::net
