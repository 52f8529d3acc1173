// The only hosts that the server may post to: the browsers' push services, one ntfy server, and what the host adds.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/guard/origin.hpp"
#include "server/notify/sender.hpp"

namespace kono::push {

struct Settings {
  bool enabled = false;
  std::vector<std::string> push_hosts;  ///< As `parse_host_pattern` gives them.
  guard::Url ntfy{.secure = true, .host = "ntfy.sh"};
  std::filesystem::path ca_file;
};

/// `HOST` or `HOST:PORT`, which may start with `*.` to mean every host under it.
[[nodiscard]] std::optional<std::string> parse_host_pattern(std::string_view text);

/// An https URL, taken apart so strictly that libcurl cannot find another host in it.
struct Endpoint {
  guard::Url server;
  std::string_view target;  ///< The path and the query.

  [[nodiscard]] static std::optional<Endpoint> parse(std::string_view url);
  [[nodiscard]] std::string text() const { return server.origin().append(target); }
};

class Services {
 public:
  explicit Services(const Settings& settings);

  /// Null if the server may not post there.
  [[nodiscard]] const notify::Service* find(notify::Channel channel, std::string_view url) const;
  [[nodiscard]] std::string ntfy_url(std::string_view topic) const { return std::string{topics_}.append(topic); }

 private:
  std::vector<notify::Service> push_;  ///< Each is named by its pattern.
  notify::Service ntfy_;
  std::string topics_;  ///< How the URL of every topic begins.
};

}  // namespace kono::push
