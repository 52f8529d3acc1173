// One open WebSocket, as the core and the features see it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "proto/vocabulary.hpp"
#include "server/guard/address.hpp"

namespace kono::core {

/// A number is never used twice in a run.
enum class SessionId : std::uint64_t {};

/// The transport under a session. No call leads back into the core before it returns: a connection that ends closes
/// its session later.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Never waits, and never keeps `text`.
  virtual void send(std::string_view text) = 0;
  /// Closes with the code that tells a client to connect again.
  virtual void close_for_restart() = 0;
};

/// How the links that a client is given begin.
struct LinkBase {
  std::string url;
  proto::Reach reach = proto::Reach::this_machine;
};

struct Session {
  SessionId id{};
  guard::Address address;
  LinkBase links;
};

}  // namespace kono::core
