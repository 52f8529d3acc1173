#include "server/http/message.hpp"

#include <charconv>

#include "common/text.hpp"
#include "proto/codec.hpp"

namespace kono::http {
namespace {

/// A percent sign that begins no escape stands for itself.
std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = 0;
    const char* const digits = text.data() + 1;
    if (text.front() == '%' && text.size() >= 3 && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      text.remove_prefix(2);
    } else {
      decoded += text.front() == '+' ? ' ' : text.front();
    }
  }
  return decoded;
}

std::optional<std::string_view> find_pair(std::string_view list, char separator, std::string_view name) {
  while (!list.empty()) {
    std::string_view pair = take_until(list, separator);
    if (trim(take_until(pair, '=')) == name) return pair;
  }
  return {};
}

}  // namespace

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
  return std::string{trim(find_pair(cookies, ';', name).value_or(""))};
}

std::optional<std::string> Request::parameter(std::string_view name) const {
  std::string_view query = target;
  take_until(query, '?');
  const auto value = find_pair(query, '&', name);
  return value ? std::optional{percent_decode(*value)} : std::nullopt;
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
    case bad_password: return 401;
    case no_such_room:
    case no_such_game:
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

bool strip_prefix(std::string_view& path, std::string_view prefix) {
  if (!path.starts_with(prefix)) return false;
  path.remove_prefix(prefix.size());
  return true;
}

}  // namespace kono::http
