#include "server/http/links.hpp"

#include <algorithm>
#include <array>

namespace kono::http {
namespace {

/// The address that the request used, unless only this machine can open that and it has a better one.
guard::Url direct_url(const Request& request, const std::function<guard::Url()>& own_url) {
  auto used = guard::Url::from_host(request.header("host"), came_securely(request));
  if (used && reach_of(*used) != proto::Reach::this_machine) return std::move(*used);
  guard::Url own = own_url();
  return used && reach_of(own) == proto::Reach::this_machine ? *used : own;
}

}  // namespace

bool is_tunnel(const guard::Url& url) {
  constexpr std::array kDomains{".trycloudflare.com", ".ngrok.io",       ".ngrok.app", ".ngrok.dev",
                                ".ngrok-free.app",    ".ngrok-free.dev", ".loca.lt",   ".lhr.life"};
  return std::ranges::any_of(kDomains, [&](const char* domain) { return url.host.ends_with(domain); });
}

proto::Reach reach_of(const guard::Url& url) {
  using enum proto::Reach;
  if (const auto address = guard::Address::parse(url.host)) {
    if (address->is_loopback() || address->is_unspecified()) return this_machine;
    // Routers give out public IPv6 addresses, and then let nobody in from outside.
    return address->is_private() || !address->is_v4() ? lan : anywhere;
  }
  if (url.host == "localhost" || url.host.ends_with(".localhost")) return this_machine;
  constexpr std::array kLocalDomains{".local",       ".lan",       ".home",         ".home.arpa", ".internal",
                                     ".localdomain", ".fritz.box", ".speedport.ip", ".ts.net"};
  const bool local = std::ranges::any_of(kLocalDomains, [&](const char* domain) { return url.host.ends_with(domain); });
  return local || url.host.find('.') == std::string::npos ? lan : anywhere;
}

bool came_securely(const Request& request) {
  return request.header("x-forwarded-proto").starts_with("https") ||
         request.header("origin") == "https://" + request.header("host");
}

core::LinkBase Links::base_for(const Request& request) const {
  const guard::Url url = public_url ? *public_url : direct_url(request, own_url);
  return {url.text(), reach_of(url)};
}

std::optional<proto::SshInfo> Links::ssh_for(const Request& request) const {
  if (!ssh) return {};
  const guard::Url url = public_url && !is_tunnel(*public_url) ? *public_url : direct_url(request, own_url);
  if (is_tunnel(url)) return {};
  proto::SshInfo info = ssh();
  info.host = url.host.starts_with('[') ? url.host.substr(1, url.host.size() - 2) : url.host;
  return info;
}

}  // namespace kono::http
