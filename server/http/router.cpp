#include "server/http/router.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "common/number.hpp"
#include "common/text.hpp"
#include "server/guard/signed_address.hpp"
#include "server/http/sign_in.hpp"
#include "server/system/log.hpp"

namespace kono::http {
namespace {

using proto::Code;

/// A body counts as one more request for each so many bytes.
constexpr std::size_t kBytesPerRequest = 4096;
constexpr guard::Rate kOriginWarnings{std::chrono::seconds{10}, 20};

/// What the wildcard matched, or nothing if the path does not fit.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
  if (pattern.find('*') == std::string_view::npos) return path == pattern ? std::optional{""} : std::nullopt;
  const std::string_view prefix = take_until(pattern, '*');
  if (!path.starts_with(prefix)) return {};
  path.remove_prefix(prefix.size());
  if (pattern == "*") return path;
  const std::string_view word = path.substr(0, path.find_first_of("./"));
  return path.substr(word.size()) == pattern ? std::optional{word} : std::nullopt;
}

/// A proxy may or may not have removed the public URL's prefix.
std::string_view without_prefix(std::string_view path, const std::optional<guard::Url>& public_url) {
  if (!public_url || !path.starts_with(public_url->path)) return path;
  const std::string_view rest = path.substr(public_url->path.size());
  return rest.empty() || rest.starts_with('/') ? rest : path;
}

bool takes(Method method, std::string_view asked) {
  if (method == Method::get) return asked == "GET" || asked == "HEAD";
  return asked == (method == Method::post ? "POST" : "DELETE");
}

Response wrong_method(std::span<const Route> rows) {
  std::string allowed;
  for (const char* const method : {"GET", "HEAD", "POST", "DELETE"}) {
    if (std::ranges::none_of(rows, [&](const Route& row) { return takes(row.method, method); })) continue;
    allowed.append(allowed.empty() ? "" : ", ").append(method);
  }
  Response response = error_response(
      {Code::not_allowed, fmt::format("This route takes only {}.", allowed), Cause::wrong_method, {allowed}});
  response.status = 405;
  response.headers.emplace_back("Allow", allowed);
  return response;
}

guard::Address client_of(const Request& request, const Settings& settings, const guard::Limiter& limiter) {
  if (const auto visitor = guard::read_signed_address(request.header("kono-guest"), settings.address_secret))
    return *visitor;
  return client_behind(request.peer, request.header("x-forwarded-for"), limiter.proxies());
}

std::string size_in_words(std::size_t bytes) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20;
  return bytes >= kMebibyte ? fmt::format("{} MiB", bytes / kMebibyte) : fmt::format("{} bytes", bytes);
}

}  // namespace

Unexpected<proto::Error> bad_parameter(std::string_view name) {
  return proto::refuse(Code::bad_message, Cause::bad_parameter,
                       "The parameter {} is missing, malformed or out of range.", name);
}

core::Answer<std::int64_t> Exchange::number(std::string_view name, std::optional<std::int64_t> fallback) const {
  const std::string text = request.parameter(name).value_or("");
  const auto given = text.empty() ? fallback : parse_integer<std::int64_t>(text);
  if (!given || *given < 0) return bad_parameter(name);
  return *given;
}

Router::Router(Routes routes, const Settings& settings, core::Core& core)
    : routes_{std::move(routes)}, settings_{settings}, core_{core} {}

Expected<Exchange, Response> Router::route(const Request& request, std::size_t body_size) {
  const std::string_view path = without_prefix(request.path, settings_.links.public_url);
  for (auto first = routes_.begin(); first != routes_.end(); ++first) {
    const auto argument = match(first->pattern, path);
    if (!argument) continue;
    const std::span rows{
        first, std::find_if(first, routes_.end(), [&](const Route& row) { return row.pattern != first->pattern; })};
    const auto route = std::ranges::find_if(rows, [&](const Route& row) { return takes(row.method, request.method); });
    if (route == rows.end()) return Unexpected<Response>{wrong_method(rows)};
    Exchange exchange{.route = *route,
                      .request = request,
                      .client = client_of(request, settings_, limiter_),
                      .path = path,
                      .argument = *argument,
                      .has_ticket = has_ticket(request, settings_.password),
                      .links = settings_.links};
    if (auto refusal = refusal_of(exchange, body_size)) return Unexpected<Response>{std::move(*refusal)};
    return exchange;
  }
  return Unexpected<Response>{error_response({Code::not_found, "There is no such route."})};
}

void Router::serve(Exchange exchange, Respond respond) {
  exchange.respond = std::move(respond);
  if (const auto handled = core_.attempt([&] { return exchange.route.handler(exchange); }); !handled) {
    exchange.respond(error_response(handled.error()));
  }
}

core::Answer<Admission> Router::admit(const Exchange& exchange) {
  return check_access(exchange, 0)
      .and_then([&] { return limiter_.admit_websocket(exchange.client, guard::Clock::now()); })
      .map([&](guard::Share share) { return Admission{std::move(share), settings_.links.base_for(exchange.request)}; });
}

std::optional<Response> Router::refusal_of(const Exchange& exchange, std::size_t body_size) {
  const Route& route = exchange.route;
  if (body_size > route.max_body) {
    return error_response(
        {Code::too_large, fmt::format("This route takes {} at most.", size_in_words(route.max_body))});
  }
  if (route.access == Access::monitor) return {};
  if (route.access == Access::websocket) return refusal_of_origin(exchange.request);
  const auto allowed = check_access(exchange, body_size);
  return allowed ? std::nullopt : std::optional{error_response(allowed.error())};
}

std::optional<Response> Router::refusal_of_origin(const Request& request) {
  const std::string origin = request.header("origin");
  if (guard::is_allowed_origin(origin, request.header("host"), settings_.allowed_origins)) return {};
  if (origin_warnings_.take(kOriginWarnings, guard::Clock::now())) {
    log::warn(
        "Refused a WebSocket from a page at {}. If that is this server's address, give it as --public-url; if it "
        "is another site that you trust, give it to --allow-origin.",
        quote(origin));
  }
  return text_response(403, "A page at that origin may not connect. The host can allow it with --allow-origin.\n");
}

core::Answer<> Router::check_access(const Exchange& exchange, std::size_t body_size) {
  const long cost = 1 + static_cast<long>(body_size / kBytesPerRequest);
  auto counted = limiter_.take(guard::Action::request, exchange.client, guard::Clock::now(), cost);
  if (!counted || exchange.has_ticket || exchange.route.access == Access::anyone) return counted;
  return proto::refuse(Code::password_required, "This server asks for a password.");
}

}  // namespace kono::http
