#include "server/http/sign_in.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/http/links.hpp"
#include "server/system/secrets.hpp"

namespace kono::http {
namespace {

constexpr std::string_view kCookieStem = "kono_ticket";

/// Cookies ignore ports, so each server on a host needs a name of its own.
std::string cookie_name(const guard::Password& password) {
  return fmt::format("{}_{:.8}", kCookieStem, secrets::derive_secret(password.ticket(), kCookieStem));
}

}  // namespace

bool has_ticket(const Request& request, const guard::Password& password) {
  const std::string authorization = request.header("authorization");
  std::string_view credentials = authorization;
  const bool bearer = fold(take_until(credentials, ' ')) == "bearer";
  return (bearer && password.admits(trim(credentials))) || password.admits(request.cookie(cookie_name(password)));
}

std::string ticket_cookie(const Request& request, const guard::Password& password) {
  return fmt::format("{}={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax{}", cookie_name(password),
                     password.ticket(), came_securely(request) ? "; Secure" : "");
}

}  // namespace kono::http
