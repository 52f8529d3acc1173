#include "server/app/serve.hpp"

#include <cstdio>
#include <stdexcept>

#include <sys/resource.h>
#include <unistd.h>

#include "server/app/analyst_bots.hpp"
#include "server/app/banner.hpp"
#include "server/app/features.hpp"
#include "server/app/host_link.hpp"
#include "server/app/site.hpp"
#include "server/app/ssh_service.hpp"
#include "server/app/system_entropy.hpp"
#include "server/app/tunnel.hpp"
#include "server/net/server.hpp"
#include "server/notify/push_sender.hpp"

namespace kono::app {
namespace {

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  // macOS reports no hard limit and then refuses a large soft one, so ask for less until it agrees.
  const rlim_t present = limit.rlim_cur;
  for (limit.rlim_cur = limit.rlim_max; limit.rlim_cur > present; limit.rlim_cur /= 2) {
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return;
  }
}

/// Gives the notices that are under way a moment to arrive. Any that is not known to have is sent again at the next
/// start.
void finish_sending(push::Sender& sender, notify::Dispatcher& dispatcher, db::Store& store) {
  constexpr std::chrono::seconds kPatience{1};
  const std::vector<notify::Outcome> outcomes = sender.take_outcomes(kPatience);
  (void)store.commit([&] { dispatcher.hear(outcomes); });
}

void print(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

/// cloudflared connects from this machine, and adds each visitor's address to X-Forwarded-For.
guard::Limits limits_of(const ServerSettings& settings) {
  guard::Limits limits = settings.limits;
  if (settings.tunnel) limits.trusted_proxies.push_back(*guard::Network::parse(settings.own_address().host()));
  return limits;
}

void set_public_url(http::Settings& site, const ServerSettings& settings, const std::optional<guard::Url>& url) {
  site.links.public_url = url;
  site.allowed_origins = settings.allowed_origins;
  if (url) site.allowed_origins.push_back(*url);
}

/// The parts are destroyed in reverse order, which matters twice: other threads post to the event loop, and
/// connections that die with that loop give their shares back to the limiter.
void run(const Command& command, db::Store& store, secrets::Entropy& entropy) {
  const ServerSettings& settings = command.server;
  guard::Limiter limiter{limits_of(settings)};
  core::Core core{store, limiter, entropy, core::Instant::now()};
  net::Server server{settings.bind, settings.port, core};
  http::Settings site{.links = {.own_url = [&] { return server.best_url(); }},
                      .password = {settings.password, store.secret()}};
  set_public_url(site, settings, settings.public_url);

  solver::Analyst analyst{settings.solver};
  std::optional<Features> features;
  AnalystBots bots{analyst, [&](const rooms::BotAnswer& answer) {
                     server.post([&features, answer] { features->rooms.hear_bot(answer); });
                   }};
  std::optional<push::Sender> sender;
  if (settings.push.enabled) {
    sender.emplace(settings.push, store.secret(),
                   [&] { server.post([&] { features->notifier.dispatcher()->hear(sender->take_outcomes()); }); });
  }
  features.emplace(core, bots, sender ? &*sender : nullptr, site.links);
  host::Backups backups{core};

  const Site services{.settings = site,
                      .core = core,
                      .features = *features,
                      .analyst = analyst,
                      .backups = backups,
                      .has_solver = settings.solver.enabled,
                      .is_private = !command.while_locked.empty(),
                      .push_key = sender ? std::optional{sender->public_key()} : std::nullopt};
  http::Router router{all_routes(services), site, core};
  note_address(command, settings.public_url.value_or(server.best_url()));

  guard::Url local_url = server.urls().front();
  local_url.host = settings.own_address().host();
  std::optional<SshService> ssh;
  if (settings.ssh_port) {
    site.address_secret = secrets::random_secret(entropy);
    ssh.emplace(command, local_url,
                SshService::Secrets{secrets::derive_secret("ssh", store.secret()), site.address_secret});
    site.links.ssh = [&] { return ssh->info(); };
  }

  const bool on_terminal = isatty(STDOUT_FILENO) != 0;
  const auto move_to = [&](const std::optional<guard::Url>& url) {
    set_public_url(site, settings, url);
    // A session's links begin with the address of the time when it was opened.
    core.end_tick();
    core.disconnect_all();
    note_address(command, url.value_or(server.best_url()));
    if (url) print(tunnel_banner(*url, on_terminal));
    if (url && on_terminal) print(host_banner(command));
  };
  std::optional<Tunnel> tunnel;
  if (settings.tunnel) tunnel.emplace(local_url, [&](const auto& url) { server.post(std::bind_front(move_to, url)); });

  print(banner(command, server.urls(), site.links.ssh_for({}), on_terminal));
  if (on_terminal && !settings.tunnel) print(host_banner(command));
  server.run(router);
  if (sender) finish_sending(*sender, *features->notifier.dispatcher(), store);
}

}  // namespace

void serve(const Command& command) {
  raise_descriptor_limit();
  SystemEntropy entropy;
  db::Store store{command.storage, entropy};
  run(command, store, entropy);
  if (!store.close()) {
    throw std::runtime_error{"Stopped, but the next start may not find the games. The log says why."};
  }
  log::info("Every game is stored, and will go on at the next start.");
}

}  // namespace kono::app
