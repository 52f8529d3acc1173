#include "server/guard/password.hpp"

#include <utility>

#include <sodium.h>

#include "common/text.hpp"
#include "server/system/secrets.hpp"

namespace kono::guard {
namespace {

/// Cleaned, so that it matches however a keyboard composed it, and with a line ending pasted after it.
std::string ticket_of(std::string_view secret, std::string_view password) {
  return secrets::derive_secret(secret, clean_text(password));
}

}  // namespace

Password::Password(std::string_view password, std::string server_secret)
    : secret_{std::move(server_secret)}, required_{!password.empty()}, ticket_{ticket_of(secret_, password)} {}

bool Password::matches(std::string_view attempt) const { return admits(ticket_of(secret_, attempt)); }

bool Password::admits(std::string_view ticket) const {
  return !required_ ||
         (ticket.size() == ticket_.size() && sodium_memcmp(ticket.data(), ticket_.data(), ticket_.size()) == 0);
}

}  // namespace kono::guard
