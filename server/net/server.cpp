#include "server/net/server.hpp"

#include <csignal>

#include <boost/asio/signal_set.hpp>

#include "server/net/connections.hpp"
#include "server/net/listener.hpp"
#include "server/system/log.hpp"

namespace kono::net {
namespace {

/// How long clients get to answer the closing handshake.
constexpr std::chrono::milliseconds kShutdownTimeout{500};
/// Listing the interfaces is too slow to do for each connection of a crowd.
constexpr std::chrono::seconds kBestUrlLifetime{5};

void accept(Socket socket, const guard::Address& peer, const Services& services) {
  if (auto share = services.limiter.admit_socket(peer, Clock::now())) {
    serve_http(std::move(socket), peer, std::move(*share), services);
    return;
  }
  constexpr std::string_view kRefusal =
      "HTTP/1.1 429 Too Many Connections\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
  ErrorCode ignored;
  socket.send(asio::buffer(kRefusal), 0, ignored);
}

}  // namespace

struct Server::Impl {
  Impl(const std::optional<guard::Address>& address, std::uint16_t port, core::Core& the_core)
      : core{the_core}, listener{loop.get_executor(), address, port} {}

  core::Core& core;
  guard::Limiter& limiter = core.limiter();
  asio::io_context loop{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // Other threads post, but touch no socket.
  asio::basic_signal_set<Executor> signals{loop.get_executor(), SIGINT, SIGTERM};
  Listener listener;
  Ticker ticker{loop, core};
  Scheduler scheduler{loop.get_executor(), ticker, core, limiter};
  guard::Url best_url;
  Clock::time_point best_url_expires;
};

Server::Server(const std::optional<guard::Address>& address, std::uint16_t port, core::Core& core)
    : impl_{std::make_unique<Impl>(address, port, core)} {}

Server::~Server() = default;

std::vector<guard::Url> Server::urls() const { return impl_->listener.urls(); }

guard::Url Server::best_url() {
  if (Clock::now() >= impl_->best_url_expires) {
    const std::vector<guard::Url> all = urls();
    impl_->best_url = all[all.size() > 1 ? 1 : 0];
    impl_->best_url_expires = Clock::now() + kBestUrlLifetime;
  }
  return impl_->best_url;
}

void Server::post(std::function<void()> job) {
  asio::post(impl_->loop.get_executor(), [&ticker = impl_->ticker, job = std::move(job)] {
    ticker.join_tick();
    job();
  });
}

void Server::run(http::Router& router) {
  Impl& self = *impl_;
  const Services services{self.core, self.limiter, router, self.scheduler};
  Timer shutdown{self.loop.get_executor()};
  self.listener.start([&](Socket socket, const guard::Address& peer) { accept(std::move(socket), peer, services); });
  self.signals.async_wait([&](ErrorCode, int) {
    log::info("Stopping.");
    self.listener.stop();
    self.ticker.join_tick();
    self.core.stop();
    shutdown.expires_after(kShutdownTimeout);
    shutdown.async_wait([&](ErrorCode) { self.loop.stop(); });
  });
  self.ticker.join_tick();
  self.loop.run();
}

}  // namespace kono::net
