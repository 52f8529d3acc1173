#include "server/guard/origin.hpp"

#include <algorithm>
#include <cstdint>

#include "common/number.hpp"
#include "common/text.hpp"
#include "server/guard/address.hpp"

namespace kono::guard {
namespace {

bool consists_of(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) {
    const bool alphanumeric = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    return alphanumeric || punctuation.find(c) != std::string_view::npos;
  });
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) {
  const std::string scheme = fold(take_until(text, ':'));
  if ((scheme != "http" && scheme != "https") || !text.starts_with("//")) return {};
  text.remove_prefix(2);
  const std::string_view authority = text.substr(0, text.find('/'));
  const std::string_view path = text.substr(authority.size());
  auto url = from_host(authority, scheme == "https");
  if (!url || !consists_of(path, "/-._~%")) return {};
  url->path = path.substr(0, path.find_last_not_of('/') + 1);
  return url;
}

std::optional<Url> Url::from_host(std::string_view host, bool secure) {
  const std::string_view name = host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
  if (name.empty() || !(name.starts_with('[') ? Address::parse(name).has_value() : consists_of(name, "-._"))) return {};
  Url url{.secure = secure, .host = fold(name)};
  if (const std::string_view rest = host.substr(name.size()); !rest.empty()) {
    const auto port = parse_integer<std::uint16_t>(rest.substr(1));
    if (!rest.starts_with(':') || !port) return {};
    if (*port != (secure ? 443 : 80)) url.port = ':' + std::to_string(*port);
  }
  return url;
}

bool is_welcome(std::string_view origin, std::string_view host, std::span<const Url> listed) {
  if (origin.empty()) return true;
  const auto page = Url::parse(origin);
  if (!page) return false;
  // A proxy may have ended TLS, so the scheme is not ours to know.
  const auto same = [&](const Url& url) { return url.origin() == page->origin(); };
  const auto target = Url::from_host(host, page->secure);
  return (target && same(*target)) || std::ranges::any_of(listed, same);
}

}  // namespace kono::guard
