#include "server/http/links.hpp"

#include <algorithm>
#include <array>

namespace kono::http {

proto::Reach reach_of(const guard::Url& url) {
  using enum proto::Reach;
  if (const auto address = guard::Address::parse(url.host)) {
    if (address->is_loopback() || address->is_unspecified()) return this_machine;
    return address->is_private() ? lan : anywhere;
  }
  if (url.host == "localhost" || url.host.ends_with(".localhost")) return this_machine;
  constexpr std::array kLocalDomains{".local",    ".lan",         ".home",      ".home.arpa",
                                     ".internal", ".localdomain", ".fritz.box", ".speedport.ip"};
  const bool local = std::ranges::any_of(kLocalDomains, [&](const char* domain) { return url.host.ends_with(domain); });
  return local || url.host.find('.') == std::string::npos ? lan : anywhere;
}

bool came_securely(const Request& request) {
  return request.header("x-forwarded-proto").starts_with("https") ||
         request.header("origin") == "https://" + request.header("host");
}

core::LinkBase Links::base_for(const Request& request) const {
  auto url = public_url ? public_url : guard::Url::from_host(request.header("host"), came_securely(request));
  if (!public_url && (!url || reach_of(*url) == proto::Reach::this_machine)) {
    guard::Url own = own_url();
    if (!url || reach_of(own) != proto::Reach::this_machine) url = std::move(own);
  }
  return {url->text(), reach_of(*url)};
}

}  // namespace kono::http
