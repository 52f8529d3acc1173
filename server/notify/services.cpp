#include "server/notify/services.hpp"

#include <algorithm>
#include <array>

namespace kono::push {
namespace {

using namespace std::chrono_literals;

/// Chrome and its relatives, Chromium, Firefox, Safari, and Edge on Windows.
constexpr std::array kBrowserServices{"fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com",
                                      "*.push.apple.com", "*.notify.windows.com"};

constexpr guard::Rate kNotices{1s, 200};
/// ntfy.sh takes 250 messages a day from the whole server, and one address must not use them up.
constexpr guard::Rate kNoticesThroughNtfySh{15min, 40};

constexpr std::size_t kLongestEndpoint = 2048;
constexpr std::string_view kWildcard = "*.";

bool matches(std::string_view pattern, std::string_view host) {
  return pattern.starts_with(kWildcard) ? host.ends_with(pattern.substr(1)) : host == pattern;
}

}  // namespace

std::optional<std::string> parse_host_pattern(std::string_view text) {
  const std::string_view wildcard = text.starts_with(kWildcard) ? kWildcard : "";
  const auto url = guard::Url::from_host(text.substr(wildcard.size()), true);
  if (!url) return {};
  return std::string{wildcard} + url->host + url->port;
}

std::optional<Endpoint> Endpoint::parse(std::string_view url) {
  constexpr std::string_view kScheme = "https://";
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '#' && c != '\\'; };
  if (url.size() > kLongestEndpoint || !url.starts_with(kScheme) || !std::ranges::all_of(url, is_plain)) return {};
  url.remove_prefix(kScheme.size());
  const std::size_t slash = url.find('/');
  if (slash == std::string_view::npos) return {};
  const auto server = guard::Url::from_host(url.substr(0, slash), true);
  if (!server) return {};
  return Endpoint{*server, url.substr(slash)};
}

Services::Services(const Settings& settings)
    : ntfy_{settings.ntfy.text(), settings.ntfy.host == Settings{}.ntfy.host ? kNoticesThroughNtfySh : kNotices},
      topics_{settings.ntfy.text() + '/'} {
  for (const char* pattern : kBrowserServices) push_.push_back({pattern, kNotices});
  for (const std::string& pattern : settings.push_hosts) push_.push_back({pattern, kNotices});
}

const notify::Service* Services::find(notify::Channel channel, std::string_view url) const {
  const auto endpoint = Endpoint::parse(url);
  if (!endpoint) return nullptr;
  if (channel == notify::Channel::ntfy) return url.starts_with(topics_) ? &ntfy_ : nullptr;
  const std::string host = endpoint->server.host + endpoint->server.port;
  const auto found = std::ranges::find_if(push_, [&](const auto& service) { return matches(service.name, host); });
  return found == push_.end() ? nullptr : &*found;
}

}  // namespace kono::push
