// How a guest's console, which connects from this machine, proves the address from which its visitor came over ssh.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/guard/address.hpp"

namespace kono::guard {

/// The address and a signature. Whoever is given it learns nothing with which to claim another address.
[[nodiscard]] std::string sign_address(const Address& address, std::string_view secret);

/// Nothing unless `text` was signed with this secret.
[[nodiscard]] std::optional<Address> read_signed_address(std::string_view text, std::string_view secret);

}  // namespace kono::guard
