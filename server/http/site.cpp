#include "server/http/site.hpp"

#include <algorithm>

#include "common/record.hpp"
#include "common/text.hpp"
#include "proto/codec.hpp"
#include "server/http/api.hpp"
#include "server/http/pages.hpp"
#include "server/log/log.hpp"

namespace kono::http {
namespace {

using guard::Action;
using proto::Code;

constexpr std::string_view kTicketCookie = "kono_ticket";
constexpr std::size_t kMaxLoginBytes = 1024;
/// A body counts as one more request for each so many bytes, since reading a record holds up the event loop.
constexpr std::size_t kBytesPerRequest = 4096;
constexpr guard::Rate kOriginWarnings{std::chrono::seconds{10}, 20};

/// 0 for the routes that take GET.
std::size_t largest_body(std::string_view path) {
  if (path == "/api/records") return kMaxRecordBytes;
  return path == "/api/login" ? kMaxLoginBytes : 0;
}

proto::Error password_required() { return {Code::password_required, "This server asks for a password."}; }

}  // namespace

Site::Site(Settings settings, guard::Limiter& limiter, solver::Analyst& analyst, const Metrics& metrics)
    : settings_{std::move(settings)}, limiter_{limiter}, analyst_{analyst}, metrics_{metrics} {
  if (settings_.links.public_url) settings_.allowed_origins.push_back(*settings_.links.public_url);
}

std::optional<Response> Site::screen(const Request& request, std::size_t body_size) {
  const std::string_view path = path_of(request);
  const std::size_t limit = largest_body(path);
  if (limit > 0 ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    const char* const allowed = limit > 0 ? "POST" : "GET, HEAD";
    Response response = error_response({Code::not_allowed, fmt::format("This route takes only {}.", allowed)});
    response.status = 405;
    response.headers.emplace_back("Allow", allowed);
    return response;
  }
  if (body_size > limit) {
    return error_response({Code::too_large, limit == kMaxRecordBytes ? "A record may be 1 MiB at most."
                                                                     : "That is more than this route takes."});
  }
  if (path == "/healthz") return {};
  // A WebSocket that is over its limit is told so by `admit`.
  if (is_websocket_route(request)) return screen_origin(request);

  const guard::Address client = client_of(request);
  const auto now = guard::Clock::now();
  if (!limiter_.allows(Action::request, client, now)) return error_response(too_many(Action::request));
  limiter_.count(Action::request, client, now, 1 + static_cast<long>(body_size / kBytesPerRequest));
  if (path.starts_with("/api/") && path != "/api/server" && path != "/api/login" && !has_ticket(request)) {
    return error_response(password_required());
  }
  return {};
}

void Site::serve(const Request& request, rooms::Hall& hall, const Respond& respond) {
  std::string_view path = path_of(request);
  const Directory directory{hall, limiter_, client_of(request)};
  if (path.empty()) {
    respond({.status = 308, .headers = {{"Location", settings_.links.public_url->path + '/'}}});
  } else if (path == "/healthz") {
    respond(hall.can_write() ? text_response(200, "ok\n") : text_response(503, "The database cannot be written.\n"));
  } else if (path == "/metrics") {
    respond({200, "text/plain; version=0.0.4; charset=utf-8", metrics_.report(hall, limiter_.websockets())});
  } else if (path == "/ws") {
    respond(
        text_response(426, "This route is a WebSocket. A proxy must pass on the Upgrade and Connection headers.\n"));
  } else if (path == "/api/server") {
    respond(describe_server(request));
  } else if (path == "/api/login") {
    respond(log_in(request));
  } else if (strip_prefix(path, "/api/")) {
    serve_api(path, request, directory, analyst_, respond);
  } else if (auto file = serve_file(path, request)) {
    respond(std::move(*file));
  } else if (path.starts_with("/assets/")) {
    respond(text_response(404, "There is no such file. Reload the page.\n"));
  } else {
    respond(serve_page(path, request, settings_.links, has_ticket(request) ? &directory : nullptr));
  }
}

Expected<Admission, proto::Error> Site::admit(const Request& request) {
  const guard::Address client = client_of(request);
  const auto now = guard::Clock::now();
  if (!limiter_.allows(Action::request, client, now)) return Unexpected<proto::Error>{too_many(Action::request)};
  limiter_.count(Action::request, client, now);
  if (!has_ticket(request)) return Unexpected<proto::Error>{password_required()};
  return limiter_.admit_websocket(client, now).map([&](guard::Limiter::Slot slot) {
    return Admission{std::move(slot), client, settings_.links.base_for(request)};
  });
}

/// The path without the public URL's prefix, which a proxy may or may not have removed. Empty for the bare prefix.
std::string_view Site::path_of(const Request& request) const {
  const std::string_view whole = request.path();
  if (!whole.starts_with('/')) return "*";
  std::string_view rest = whole;
  const auto& url = settings_.links.public_url;
  return url && strip_prefix(rest, url->path) && (rest.empty() || rest.starts_with('/')) ? rest : whole;
}

guard::Address Site::client_of(const Request& request) const {
  return guard::client_behind(request.peer, request.header("x-forwarded-for"), limiter_.limits().trusted_proxies);
}

bool Site::has_ticket(const Request& request) const {
  const std::string authorization = request.header("authorization");
  std::string_view credentials = authorization;
  const bool bearer = fold(take_until(credentials, ' ')) == "bearer";
  return (bearer && settings_.password.admits(trim(credentials))) ||
         settings_.password.admits(request.cookie(kTicketCookie));
}

std::optional<Response> Site::screen_origin(const Request& request) {
  const std::string origin = request.header("origin");
  if (guard::is_welcome(origin, request.header("host"), settings_.allowed_origins)) return {};
  if (origin_warnings_.take(kOriginWarnings, guard::Clock::now())) {
    log::warn(
        "Refused a WebSocket from a page at {}. If that is this server's address, give it as --public-url; if it "
        "is another site that you trust, give it to --allow-origin.",
        quote(origin));
  }
  return text_response(403, "A page at that origin may not connect. The host can allow it with --allow-origin.\n");
}

Response Site::log_in(const Request& request) {
  const guard::Address client = client_of(request);
  const auto now = guard::Clock::now();
  if (!limiter_.allows(Action::wrong_password, client, now)) return error_response(too_many(Action::wrong_password));
  const auto login = proto::decode_body<proto::Login>(request.body);
  if (!login) return error_response(proto::to_error(Code::bad_message, login.error()));
  const auto ticket = settings_.password.ticket_for(login->password);
  if (!ticket) {
    limiter_.count(Action::wrong_password, client, now);
    return error_response({Code::bad_password, "That is not the password."});
  }
  Response response = json_response(proto::encode_body(proto::Ticket{*ticket}));
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax{}", kTicketCookie, *ticket,
                                came_securely(request) ? "; Secure" : ""));
  return response;
}

Response Site::describe_server(const Request& request) const {
  rooms::LinkBase base = settings_.links.base_for(request);
  return json_response(proto::encode_body(proto::ServerInfo{.version = KONO_VERSION,
                                                            .solver = settings_.solver,
                                                            .locked = !has_ticket(request),
                                                            .base_url = std::move(base.url),
                                                            .reach = base.reach}));
}

void add_common_headers(Response& response) {
  const auto add_default = [&](const char* name, const char* value) {
    if (std::ranges::find(response.headers, name, &Headers::value_type::first) != response.headers.end()) return;
    response.headers.emplace_back(name, value);
  };
  add_default("Cache-Control", "no-store");
  add_default("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
  add_default("Referrer-Policy", "no-referrer");
  add_default("X-Content-Type-Options", "nosniff");
  add_default("X-Frame-Options", "DENY");
}

}  // namespace kono::http
