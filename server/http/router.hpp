// Finds a request's row in a table of routes, and applies what the row says about who may ask and how much.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "server/core/core.hpp"
#include "server/guard/limiter.hpp"
#include "server/guard/password.hpp"
#include "server/http/links.hpp"

namespace kono::http {

struct Settings {
  Links links;
  std::vector<guard::Url> allowed_origins;
  guard::Password password;
  std::string address_secret;  ///< What the addresses of ssh visitors are signed with. Empty if there are none.
};

struct Route;

/// A request that has been let through to its route. It refers to the request.
struct Exchange {
  const Route& route;
  const Request& request;
  guard::Address client;      ///< The peer, or whoever a trusted proxy or a guest's console speaks for.
  std::string_view path;      ///< Without the prefix of the public URL.
  std::string_view argument;  ///< What the pattern's wildcard matched.
  bool has_ticket = false;    ///< Always true on a server without a password.
  const Links& links;
  Respond respond;

  /// How the links that this client is given begin.
  [[nodiscard]] core::LinkBase base() const { return links.base_for(request); }

  /// Responds with a body as JSON, or passes on the refusal that stands in its place.
  [[nodiscard]] core::Answer<> reply(const auto& body) const {
    if constexpr (requires { body.error(); }) {
      return body ? reply(*body) : core::refusal(body);
    } else {
      respond(json_response(proto::encode_body(body)));
      return {};
    }
  }

  /// A parameter that is a whole number, 0 or more. Without a fallback, it must be given.
  [[nodiscard]] core::Answer<std::int64_t> number(std::string_view name,
                                                  std::optional<std::int64_t> fallback = {}) const;
};

[[nodiscard]] Unexpected<proto::Error> bad_parameter(std::string_view name);

enum class Method : std::uint8_t { get, post, del };

enum class Access : std::uint8_t {
  monitor,    ///< Anyone, at any rate.
  anyone,     ///< Anyone, within the limit on requests.
  ticket,     ///< As `anyone`, and on a server with a password only with its ticket.
  websocket,  ///< As `ticket`, from an allowed Origin. The handler gets only the requests that do not upgrade.
};

struct Route {
  Method method = Method::get;
  /// A path with at most one wildcard: `*` for a word without a slash or a dot, or at the end `**` for anything.
  std::string_view pattern;
  Access access = Access::ticket;
  /// Calls `respond`, now or later, unless it refuses. What features hold is committed when it runs.
  std::function<core::Answer<>(const Exchange&)> handler;
  std::size_t max_body = 0;
  bool may_be_slow = false;  ///< The handler may take many minutes to respond.
};

using Routes = std::vector<Route>;

/// A WebSocket that has been let in.
struct Admission {
  guard::Share share;
  core::LinkBase links;
};

class Router {
 public:
  /// The first pattern that matches is the one. Its rows, one for each method, stand together.
  Router(Routes routes, const Settings& settings, core::Core& core);

  /// Judges a request by its head, so that a body that would be refused is never read.
  [[nodiscard]] Expected<Exchange, Response> route(const Request& request, std::size_t body_size);
  /// To be called between ticks.
  void serve(Exchange exchange, Respond respond);
  /// A browser cannot read a refused upgrade, so this error is sent over the WebSocket, which is then closed.
  [[nodiscard]] core::Answer<Admission> admit(const Exchange& exchange);

 private:
  [[nodiscard]] std::optional<Response> refusal_of(const Exchange& exchange, std::size_t body_size);
  [[nodiscard]] std::optional<Response> refusal_of_origin(const Request& request);
  [[nodiscard]] core::Answer<> check_access(const Exchange& exchange, std::size_t body_size);

  Routes routes_;
  const Settings& settings_;
  core::Core& core_;
  guard::Limiter& limiter_ = core_.limiter();
  guard::TokenBucket origin_warnings_;
};

}  // namespace kono::http
