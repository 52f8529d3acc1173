// Any bytes as the address of a server or an invite.

#include "client/console/net/address.hpp"

#include <algorithm>

#include "fuzz.hpp"

namespace kono::fuzz {
namespace {

/// Beyond this, an invite may rightly be refused for its length.
constexpr std::size_t kLongUrl = 2000;

void check(const Expected<console::Address>& address) {
  if (!address) {
    require_printable(address.error().message);
    return;
  }
  const std::string url = address->server.url();
  require(std::ranges::all_of(url + address->room + address->game, [](char c) { return c > ' ' && c <= '~'; }),
          "an address is safe in an HTTP request");
  if (url.size() > kLongUrl) return;
  const auto invite = console::parse_address(url + "/r/K7QM2X");
  require(invite && invite->server == address->server && invite->room == "K7QM2X", "an invite leads to its server");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::string& text : kono::fuzz::inputs(data, size, kono::fuzz::kMaxHeadBytes)) {
    kono::fuzz::check(kono::console::parse_address(text));
    kono::fuzz::check(kono::console::parse_invite(text, {.host = "kono.test"}));
  }
  return 0;
}
