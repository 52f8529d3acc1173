#include "server/app/tunnel.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "common/number.hpp"
#include "common/text.hpp"
#include "server/net/health.hpp"
#include "server/system/log.hpp"

namespace kono::app {
namespace {

using namespace std::chrono_literals;

/// The name exists up to 25 seconds after the tunnel connects. A look-up before that is remembered as a failure for
/// half an hour, so the server can neither show the name nor try it.
constexpr auto kWaitForName = 30s;
/// cloudflared retries for ever, even a tunnel that Cloudflare has forgotten. A short break must not cost the address.
constexpr auto kTunnelPatience = 90s;
constexpr auto kWatchInterval = 1s;
using ProgressStep = std::chrono::duration<std::int64_t, std::ratio<10>>;

std::chrono::seconds seconds_from(const char* variable, std::chrono::seconds usual) {
  const char* text = std::getenv(variable);
  if (text == nullptr) return usual;
  const auto count = parse_integer<std::uint16_t>(text);
  if (!count) throw std::runtime_error{fmt::format("{} must be from 0 to 65535, not {}.", variable, quote(text))};
  return std::chrono::seconds{*count};
}

std::optional<std::uint16_t> metrics_port_in(std::string_view line) {
  constexpr std::string_view kBefore = "Starting metrics server on 127.0.0.1:";
  const std::size_t start = line.find(kBefore);
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start + kBefore.size());
  return parse_integer<std::uint16_t>(take_until(line, '/'));
}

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

process::Program cloudflared_for(const guard::Url& server) {
  process::Program program{.command = {find_cloudflared(), "tunnel",
                                       // The host's own configuration would outrank --url, and publish something else.
                                       "--config", "",
                                       // An update would restart it, under a new address.
                                       "--no-autoupdate",
                                       // Its default needs UDP, which many networks block.
                                       "--protocol", "http2",  //
                                       "--metrics", "127.0.0.1:0", "--url", server.text()},
                           .environment = process::inheritable_environment()};
  // These variables are configuration too.
  std::erase_if(program.environment, [](const std::string& variable) { return variable.starts_with("TUNNEL_"); });
  return program;
}

}  // namespace

Tunnel::Tunnel(const guard::Url& server, Changed changed)
    : changed_{std::move(changed)},
      wait_for_name_{seconds_from("KONO_TUNNEL_WAIT_SECONDS", kWaitForName)},
      patience_{seconds_from("KONO_TUNNEL_PATIENCE_SECONDS", kTunnelPatience)},
      supervisor_{cloudflared_for(server),
                  Descriptor{::open("/dev/null", O_RDONLY | O_CLOEXEC)},
                  {std::bind_front(&Tunnel::hear, this), std::bind_front(&Tunnel::ended, this)}} {}

Tunnel::~Tunnel() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  stopped_.notify_all();
  watcher_.join();
}

void Tunnel::hear(std::string_view line) {
  const bool is_error = line.find(" ERR ") != std::string_view::npos;
  log::write(is_error ? log::Level::warn : log::Level::debug, fmt::format("cloudflared: {}", line));
  const std::scoped_lock lock{mutex_};
  if (!run_.last_connected) run_.last_connected = Clock::now();
  if (!run_.address) run_.address = address_in(line);
  if (!run_.metrics_port) run_.metrics_port = metrics_port_in(line);
  if (!run_.registered && line.find("Registered tunnel connection") != std::string_view::npos) {
    run_.registered = Clock::now();
  }
}

void Tunnel::ended(const std::string& how, std::chrono::seconds pause) {
  log::warn("The tunnel is down: {}. Starting it again in {} s, with a new address.", how, pause.count());
  const std::scoped_lock lock{mutex_};
  if (std::exchange(run_, {}).announced) changed_(std::nullopt);
}

void Tunnel::watch() {
  const guard::Address loopback = *guard::Address::parse("127.0.0.1");
  std::unique_lock lock{mutex_};
  while (!stopped_.wait_for(lock, kWatchInterval, [this] { return stopping_; })) {
    // The supervisor calls `ended` with its own lock held, so it must never be called with this one.
    const auto port = run_.metrics_port;
    lock.unlock();
    const bool connected = port && net::answers_ok(loopback, *port, "/ready").value_or(false);
    lock.lock();

    const auto now = Clock::now();
    if (!run_.last_connected) continue;
    if (connected) {
      run_.last_connected = now;
      announce_when_due(now);
    } else if (now - *run_.last_connected > patience_) {
      log::warn("The tunnel has had no connection to Cloudflare for {} s.", patience_.count());
      lock.unlock();
      supervisor_.restart();
      lock.lock();
    }
  }
}

void Tunnel::announce_when_due(Clock::time_point now) {
  if (run_.announced || !run_.address || !run_.registered) return;
  const std::chrono::seconds left = std::chrono::ceil<ProgressStep>(*run_.registered + wait_for_name_ - now);
  if (left <= 0s) {
    run_.announced = true;
    changed_(run_.address);
  } else if (std::exchange(run_.shown_wait, left) != left) {
    log::info("The tunnel is connected. Its address will work in {} s, and is shown then.", left.count());
  }
}

}  // namespace kono::app
