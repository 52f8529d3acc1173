#include "server/app/serve.hpp"

#include <cstdio>
#include <stdexcept>

#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/app/analyst_bots.hpp"
#include "server/app/banner.hpp"
#include "server/app/features.hpp"
#include "server/net/server.hpp"
#include "server/routes/routes.hpp"

namespace kono::app {
namespace {

class SystemEntropy final : public secrets::Entropy {
 public:
  SystemEntropy() {
    if (sodium_init() < 0) throw std::runtime_error{"This system has no secure source of random numbers."};
  }

  result_type operator()() override {
    result_type bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
  }
};

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  // macOS reports no hard limit and then refuses a large soft one, so ask for less until it agrees.
  const rlim_t present = limit.rlim_cur;
  for (limit.rlim_cur = limit.rlim_max; limit.rlim_cur > present; limit.rlim_cur /= 2) {
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return;
  }
}

/// The parts are destroyed in reverse order, which matters twice: the analyst's thread posts to the event loop, and
/// connections that die with that loop give their shares back to the limiter.
void run(const Command& command, store::Store& store, secrets::Entropy& entropy) {
  const ServerSettings& settings = command.server;
  guard::Limiter limiter{settings.limits};
  core::Core core{store, entropy, core::Instant::now()};
  net::Server server{settings.bind, settings.port, core, limiter};
  solver::Analyst analyst{settings.solver};

  std::optional<Features> features;
  AnalystBots bots{analyst, [&](const rooms::BotAnswer& answer) {
                     server.post([&features, answer] { features->rooms.hear_bot(answer); });
                   }};
  features.emplace(core, Repositories::in(store), bots, limiter);

  http::Settings site{.links = {settings.public_url, [&] { return server.best_url(); }},
                      .allowed_origins = settings.allowed_origins,
                      .password = {settings.password, store.secret()}};
  if (settings.public_url) site.allowed_origins.push_back(*settings.public_url);
  const routes::Services services{.settings = site,
                                  .core = core,
                                  .limiter = limiter,
                                  .secret = store.secret(),
                                  .players = features->players,
                                  .rooms = features->rooms,
                                  .history = features->history,
                                  .clubs = features->clubs,
                                  .metrics = features->metrics,
                                  .analyst = analyst,
                                  .has_solver = settings.solver.enabled,
                                  .can_store = [&] { return store.check() && core.can_write(); }};
  http::Router router{routes::all_routes(services), site, limiter};

  std::fputs(banner(command, server.urls(), isatty(STDOUT_FILENO) != 0).c_str(), stdout);
  std::fflush(stdout);
  server.run(router);
}

}  // namespace

void serve(const Command& command) {
  raise_descriptor_limit();
  SystemEntropy entropy;
  store::Store store{command.data_dir, command.sync, entropy};
  run(command, store, entropy);
  if (!store.close(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()))) {
    throw std::runtime_error{"Stopped, but the next start may not find the games. The log says why."};
  }
  log::info("Every game is stored, and will go on at the next start.");
}

}  // namespace kono::app
