#include "server/app/tunnel.hpp"

#include <fcntl.h>

#include <stdexcept>
#include <utility>

#include "server/log/log.hpp"

namespace kono::app {
namespace {

/// cloudflared logs the address in a box: `INF |  https://some-words.trycloudflare.com  |`. Its other lines name other
/// URLs, such as Cloudflare's terms and, on failure, https://api.trycloudflare.com/tunnel.
std::optional<guard::Url> address_in(std::string_view line) {
  const std::size_t start = line.find("https://");
  if (start == std::string_view::npos) return {};
  auto url = guard::Url::parse(line.substr(start, line.find_first_of(" |\r\x1b", start) - start));
  const bool is_tunnel = url && url->host.ends_with(".trycloudflare.com") && !url->host.starts_with("api.");
  return is_tunnel && url->path.empty() ? url : std::nullopt;
}

std::string find_cloudflared() {
  if (auto file = process::find_program("cloudflared")) return file->string();
  throw std::runtime_error{
      "--tunnel needs Cloudflare's free program cloudflared, which is not on the PATH. Install it with `brew install "
      "cloudflared`, or from https://github.com/cloudflare/cloudflared/releases/latest (on Debian, the .deb). It needs "
      "no account."};
}

}  // namespace

Tunnel::Tunnel(const guard::Url& server, Changed changed)
    : changed_{std::move(changed)},
      // An update would restart it, under a new address.
      supervisor_{{.command = {find_cloudflared(), "tunnel", "--no-autoupdate", "--url", server.text()},
                   .environment = process::inheritable_environment()},
                  Descriptor{::open("/dev/null", O_RDONLY | O_CLOEXEC)},
                  {std::bind_front(&Tunnel::hear, this), std::bind_front(&Tunnel::ended, this)}} {}

void Tunnel::hear(std::string_view line) {
  const bool is_error = line.find(" ERR ") != std::string_view::npos;
  log::write(is_error ? log::Level::warn : log::Level::debug, fmt::format("cloudflared: {}", line));
  if (const auto url = address_in(line); url && !std::exchange(has_address_, true)) changed_(url);
}

void Tunnel::ended(const std::string& how, std::chrono::seconds pause) {
  log::warn("The tunnel is down: {}. Starting it again in {} s, with a new address.", how, pause.count());
  if (std::exchange(has_address_, false)) changed_(std::nullopt);
}

}  // namespace kono::app
