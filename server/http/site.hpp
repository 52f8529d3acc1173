// Everything that is decided from an HTTP request: its route, who may ask, and whether it may become a WebSocket.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "server/guard/limiter.hpp"
#include "server/guard/password.hpp"
#include "server/http/links.hpp"
#include "server/http/message.hpp"
#include "server/http/metrics.hpp"
#include "server/rooms/hall.hpp"
#include "server/solver/analyst.hpp"

namespace kono::http {

struct Settings {
  Links links;
  std::vector<guard::Url> allowed_origins;
  guard::Password password;
  bool solver = true;
};

/// A WebSocket that has been let in.
struct Admission {
  guard::Limiter::Slot slot;
  guard::Address client;
  rooms::LinkBase links;
};

class Site {
 public:
  Site(Settings settings, guard::Limiter& limiter, solver::Analyst& analyst, const Metrics& metrics);

  /// Judges a request by its head, so that a body that would be refused is never read.
  [[nodiscard]] std::optional<Response> screen(const Request& request, std::size_t body_size);
  /// Answers a request that has passed `screen`. The hall must be between turns.
  void serve(const Request& request, rooms::Hall& hall, const Respond& respond);

  [[nodiscard]] bool is_websocket_route(const Request& request) const { return path_of(request) == "/ws"; }
  /// A browser cannot read a refused upgrade, so this error is sent over the WebSocket, which is then closed.
  [[nodiscard]] Expected<Admission, proto::Error> admit(const Request& request);

 private:
  [[nodiscard]] std::string_view path_of(const Request& request) const;
  [[nodiscard]] guard::Address client_of(const Request& request) const;
  [[nodiscard]] bool has_ticket(const Request& request) const;
  [[nodiscard]] std::optional<Response> screen_origin(const Request& request);
  [[nodiscard]] Response log_in(const Request& request);
  [[nodiscard]] Response describe_server(const Request& request) const;

  Settings settings_;
  guard::Limiter& limiter_;
  solver::Analyst& analyst_;
  const Metrics& metrics_;
  guard::TokenBucket origin_warnings_;
};

/// Adds the headers that every response carries.
void add_common_headers(Response& response);

}  // namespace kono::http
