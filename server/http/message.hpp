// HTTP requests and responses as plain values, so that routes need no Beast.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "proto/error.hpp"
#include "server/guard/address.hpp"

namespace kono::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  guard::Address peer;
  std::string method;
  bool is_http_1_0 = false;
  std::string path;   ///< Percent-encoded.
  std::string query;  ///< Likewise.
  Headers headers;    ///< With names in lower case.
  std::string body;

  /// Sets the path and the query from the request line, once the headers are there. A whole URL also sets Host.
  [[nodiscard]] Expected<void> set_target(std::string_view target);

  /// Empty if absent. A header that is repeated reads as one list.
  [[nodiscard]] std::string header(std::string_view name) const;
  [[nodiscard]] std::string cookie(std::string_view name) const;
  /// A parameter of the query, decoded.
  [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const;
  [[nodiscard]] bool asks_for_websocket() const;
};

struct Response {
  int status = 200;
  std::string_view content_type;
  std::string body;
  Headers headers;
  /// In place of `body`. It is called between ticks, each time that the last piece has been sent, until it gives
  /// nothing. If it throws std::runtime_error, the client sees the body break off.
  std::function<std::optional<std::string>()> next_piece;
};

/// May be called later, and from any thread.
using Respond = std::function<void(Response)>;

/// The header that has a body saved as a file. The name must need no escaping.
[[nodiscard]] inline Headers::value_type attachment(std::string_view name) {
  return {"Content-Disposition", fmt::format(R"(attachment; filename="{}")", name)};
}

[[nodiscard]] Response json_response(std::string body);
[[nodiscard]] Response text_response(int status, std::string text);
/// As `{code, message}`, with the status that the code implies.
[[nodiscard]] Response error_response(const proto::Error& error);
[[nodiscard]] int status_of(proto::Code code);

/// The value of a Date header.
[[nodiscard]] std::string date_now();

/// Adds the headers that every response carries, unless it has its own.
void add_common_headers(Response& response);

}  // namespace kono::http
