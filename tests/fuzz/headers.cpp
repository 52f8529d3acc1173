// Any bytes as what the server reads of a visitor's whereabouts: an address, X-Forwarded-For, Origin and Host.

#include <algorithm>
#include <array>

#include "fuzz.hpp"
#include "server/guard/address.hpp"
#include "server/guard/origin.hpp"

namespace kono::fuzz {
namespace {

using guard::Address;
using guard::Network;
using guard::Url;

void read_as_address(std::string_view text) {
  if (const auto address = Address::parse(text)) {
    require(Address::parse(address->host()) == address, "an address round-trips");
  }
  if (const auto network = Network::parse(text)) {
    const auto base = Address::parse(take_until(text, '/'));
    require(base && network->contains(*base), "a network holds the address that names it");
  }
}

void read_as_forwarded_for(std::string_view text) {
  static const std::array kProxies{Network::parse("10.0.0.0/8").value()};
  static const Address kProxy = Address::parse("10.0.0.1").value();
  static const Address kVisitor = Address::parse("203.0.113.7").value();
  static_cast<void>(guard::client_behind(kProxy, text, kProxies));
  require(guard::client_behind(kVisitor, text, kProxies) == kVisitor, "only a proxy is believed");
  require(guard::client_behind(kProxy, std::string{text} + ", 203.0.113.7", kProxies) == kVisitor,
          "what a visitor sent cannot hide the address that the proxy added");
}

void check(const std::optional<Url>& url) {
  if (!url) return;
  const std::string written = url->text();
  const auto is_safe = [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '<' && c != '>' && c != '\\'; };
  require(std::ranges::all_of(written, is_safe), "a URL is safe in a page and in a header");
  const auto again = Url::parse(written);
  require(again && again->text() == written, "a URL round-trips");
}

void read_as_origin(std::string_view text) {
  const auto url = Url::parse(text);
  check(url);
  check(Url::from_host(text, false));
  const bool ours = text.empty() || (url && url->host == "kono.test" && url->port.empty());
  require(guard::is_allowed_origin(text, "kono.test", {}) == ours, "only our own page, or no page, is welcome");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::string& text : kono::fuzz::inputs(data, size, kono::fuzz::kMaxHeadBytes)) {
    kono::fuzz::read_as_address(text);
    kono::fuzz::read_as_forwarded_for(text);
    kono::fuzz::read_as_origin(text);
  }
  return 0;
}
