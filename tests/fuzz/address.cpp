// Any bytes as the address of a server or an invite.

#include "client/console/address.hpp"

#include <algorithm>

#include "fuzz.hpp"

namespace kono::fuzz {
namespace {

void check(const Expected<console::Address>& address) {
  if (!address) {
    require_printable(address.error().message);
    return;
  }
  const std::string url = address->server.url();
  require(std::ranges::all_of(url + address->room + address->game, [](char c) { return c > ' ' && c <= '~'; }),
          "an address is safe in an HTTP request");
  const auto again = console::parse_address(url);
  require(again && again->server.authority() == address->server.authority(), "a server's URL leads back to it");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = kono::fuzz::as_text(data, size);
  kono::fuzz::check(kono::console::parse_address(text));
  kono::fuzz::check(kono::console::parse_invite(text, {.host = "kono.test"}));
  return 0;
}
