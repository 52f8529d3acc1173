#include "server/http/message.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/parse_query.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "common/text.hpp"
#include "proto/codec.hpp"

namespace kono::http {
namespace {

namespace urls = boost::urls;

/// Browsers and curl leave characters in a path or query that a URL may not hold, and they stand for themselves.
std::string escape_strays(std::string_view text) {
  constexpr auto kAllowed = urls::pchars + urls::grammar::lut_chars{"/?"};
  std::string escaped;
  while (!text.empty()) {
    const bool is_escape = text.starts_with('%') && urls::make_pct_string_view(text.substr(0, 3));
    const std::string_view part = text.substr(0, is_escape ? 3 : text.find('%', 1));
    escaped += is_escape ? std::string{part} : urls::encode(part, kAllowed);
    text.remove_prefix(part.size());
  }
  return escaped;
}

}  // namespace

Expected<void> Request::set_target(std::string_view target) {
  const auto is_host = [](const auto& header) { return header.first == "host"; };
  const auto hosts = std::ranges::count_if(headers, is_host);
  if (hosts > 1 || (hosts == 0 && !is_http_1_0)) return fault("A request needs exactly one Host header.");

  const bool whole = !target.starts_with('/');
  const std::string text = whole ? std::string{target} : escape_strays(target);
  const auto url = whole ? urls::parse_absolute_uri(text) : urls::parse_origin_form(text);
  if (!url || (whole && !url->has_authority())) return fault("The request's target is neither a path nor a URL.");
  path = url->encoded_path().empty() ? "/" : std::string_view{url->encoded_path()};
  query = std::string_view{url->encoded_query()};
  if (whole) {
    std::erase_if(headers, is_host);
    headers.emplace_back("host", std::string_view{url->encoded_host_and_port()});
  }
  return {};
}

std::string Request::header(std::string_view name) const {
  std::string joined;
  for (const auto& [key, value] : headers) {
    if (key != name) continue;
    if (!joined.empty()) joined += name == "cookie" ? ';' : ',';
    joined += value;
  }
  return joined;
}

std::string Request::cookie(std::string_view name) const {
  const std::string cookies = header("cookie");
  for (std::string_view rest = cookies; !rest.empty();) {
    std::string_view pair = take_until(rest, ';');
    if (trim(take_until(pair, '=')) == name) return std::string{trim(pair)};
  }
  return {};
}

std::optional<std::string> Request::parameter(std::string_view name) const {
  const auto parameters = urls::parse_query(query);
  if (!parameters) return {};
  const auto found = parameters->find(name);
  if (found == parameters->end()) return {};
  urls::encoding_opts form_encoding;
  form_encoding.space_as_plus = true;
  return (*found).value.decode(form_encoding);
}

bool Request::asks_for_websocket() const {
  return method == "GET" && !is_http_1_0 && fold(header("upgrade")) == "websocket";
}

Response json_response(std::string body) { return {.content_type = "application/json", .body = std::move(body)}; }

Response text_response(int status, std::string text) { return {status, "text/plain; charset=utf-8", std::move(text)}; }

Response error_response(const proto::Error& error) {
  Response response = json_response(proto::encode_body(error));
  response.status = status_of(error.code);
  if (error.code == proto::Code::rate_limited || error.code == proto::Code::solving) {
    response.headers.emplace_back("Retry-After", "2");
  }
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

int status_of(proto::Code code) {
  using enum proto::Code;
  switch (code) {
    case password_required:
    case not_a_player:
    case signed_out:
    case bad_password: return 401;
    case no_such_room:
    case no_such_game:
    case no_such_club:
    case not_found: return 404;
    case not_allowed: return 409;
    case too_large: return 413;
    case rate_limited: return 429;
    case unavailable:
    case solving:
    case no_solver:
    case server_full: return 503;
    default: return 400;
  }
}

std::string date_now() { return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))); }

void add_common_headers(Response& response) {
  const auto add_default = [&](const char* name, std::string_view value) {
    if (std::ranges::find(response.headers, name, &Headers::value_type::first) != response.headers.end()) return;
    response.headers.emplace_back(name, value);
  };
  add_default("Date", date_now());
  add_default("Cache-Control", "no-store");
  add_default("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
  add_default("Referrer-Policy", "no-referrer");
  add_default("X-Content-Type-Options", "nosniff");
  add_default("X-Frame-Options", "DENY");
}

}  // namespace kono::http
