#include "server/guard/origin.hpp"

#include <algorithm>
#include <cstdint>

#include <boost/url/grammar/alnum_chars.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/parse.hpp>

#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::guard {
namespace {

namespace urls = boost::urls;

bool consists_of(std::string_view text, const char* punctuation) {
  return std::ranges::all_of(text, urls::grammar::lut_chars{urls::grammar::alnum_chars} + punctuation);
}

std::optional<Url> from_authority(const urls::authority_view& authority, bool secure) {
  const std::string_view host{authority.encoded_host()};
  const bool is_name = !host.empty() && consists_of(host, "-._");
  if (authority.has_userinfo() || !(is_name || authority.host_type() == urls::host_type::ipv6)) return {};
  Url url{.secure = secure, .host = fold(host)};
  if (!authority.has_port()) return url;
  const auto port = parse_integer<std::uint16_t>(authority.port());
  if (!port) return {};
  if (*port != (secure ? 443 : 80)) url.port = ':' + std::to_string(*port);
  return url;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) {
  const auto parsed = urls::parse_absolute_uri(text);
  if (!parsed || !parsed->has_authority() || parsed->has_query()) return {};
  const bool secure = parsed->scheme_id() == urls::scheme::https;
  const std::string_view path{parsed->encoded_path()};
  if (!(secure || parsed->scheme_id() == urls::scheme::http) || !consists_of(path, "/-._~%")) return {};
  // Boost 1.81 takes whatever follows the digits of a port for a path.
  if (!path.empty() && !path.starts_with('/')) return {};
  auto url = from_host(std::string_view{parsed->encoded_authority()}, secure);
  if (url) url->path = path.substr(0, path.find_last_not_of('/') + 1);
  return url;
}

std::optional<Url> Url::from_host(std::string_view host, bool secure) {
  const auto authority = urls::parse_authority(host);
  return authority ? from_authority(*authority, secure) : std::nullopt;
}

bool is_allowed_origin(std::string_view origin, std::string_view host, std::span<const Url> listed) {
  if (origin.empty()) return true;
  const auto page = Url::parse(origin);
  if (!page) return false;
  // A proxy may have ended TLS, so the scheme is not ours to know.
  const auto same = [&](const Url& url) { return url.origin() == page->origin(); };
  const auto target = Url::from_host(host, page->secure);
  return (target && same(*target)) || std::ranges::any_of(listed, same);
}

}  // namespace kono::guard
