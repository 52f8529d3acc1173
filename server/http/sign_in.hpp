// How a request shows that its sender knows the server's password: by a bearer ticket, or by a cookie that holds one.
#pragma once

#include <string>
#include <string_view>

#include "server/guard/password.hpp"
#include "server/http/message.hpp"

namespace kono::http {

[[nodiscard]] bool has_ticket(const Request& request, const guard::Password& password);

/// The value of Set-Cookie for a request that gave the right password.
[[nodiscard]] std::string ticket_cookie(const Request& request, const guard::Password& password);

}  // namespace kono::http
