// A quick tunnel of Cloudflare's, which gives this server a public address for as long as cloudflared runs.
#pragma once

#include <functional>
#include <optional>

#include "server/guard/origin.hpp"
#include "server/process/supervisor.hpp"

namespace kono::app {

class Tunnel {
 public:
  /// Called on another thread with each new address, and with nothing when that stops working.
  using Changed = std::function<void(const std::optional<guard::Url>&)>;

  /// Without cloudflared it throws std::runtime_error, saying how to install it.
  Tunnel(const guard::Url& server, Changed changed);

 private:
  void hear(std::string_view line);
  void ended(const std::string& how, std::chrono::seconds pause);

  Changed changed_;
  bool has_address_ = false;
  process::Supervisor supervisor_;
};

}  // namespace kono::app
