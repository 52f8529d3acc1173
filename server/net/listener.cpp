#include "server/net/listener.hpp"

#include <fcntl.h>
#include <boost/asio/ip/v6_only.hpp>

#include "server/net/interfaces.hpp"
#include "server/net/listening_socket.hpp"
#include "server/system/log.hpp"

namespace kono::net {
namespace {

constexpr std::chrono::milliseconds kAcceptPause{100};
/// Left to itself the kernel would hold megabytes for each client that does not read.
constexpr int kSendBufferBytes = 128 * 1024;

/// Accepted sockets inherit the options that are set here.
ErrorCode listen(Acceptor& acceptor, const Tcp::endpoint& endpoint) {
  ErrorCode error;
  acceptor.close(error);
  acceptor.open(endpoint.protocol(), error);
  if (!error && endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only{false}, error);
  if (!error) acceptor.set_option(Acceptor::reuse_address{true}, error);
  if (!error) acceptor.set_option(Tcp::no_delay{true}, error);
  if (!error) acceptor.set_option(Acceptor::send_buffer_size{kSendBufferBytes}, error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(Acceptor::max_listen_connections, error);
  return error;
}

std::string advice(ErrorCode error, std::uint16_t port, std::string_view flag) {
  if (error == asio::error::address_in_use) {
    return fmt::format(
        "Port {} is in use, perhaps by another kono-server. Stop that program, or choose another port "
        "with {} (0 picks a free one).",
        port, flag);
  }
  if (error == asio::error::access_denied) {
    return fmt::format("This user may not listen on port {}. Choose one above 1023 with {}.", port, flag);
  }
  return fmt::format("Cannot listen on port {}: {}. Check that --bind is an address of this machine.", port,
                     error.message());
}

Acceptor open_acceptor(const Executor& executor, const std::optional<guard::Address>& address, std::uint16_t port,
                       std::string_view flag) {
  Acceptor acceptor{executor};
  ErrorCode error = listen(acceptor, to_endpoint(address.value_or(guard::Address{}), port));
  const bool lacks_ipv6 = error && !address && error != asio::error::address_in_use;
  if (lacks_ipv6) error = listen(acceptor, {Tcp::v4(), port});
  if (error) throw std::runtime_error{advice(error, port, flag)};
  ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
  return acceptor;
}

}  // namespace

ListeningSocket listen_on(const std::optional<guard::Address>& address, std::uint16_t port, std::string_view flag) {
  asio::io_context unused;
  Acceptor acceptor = open_acceptor(unused.get_executor(), address, port, flag);
  const std::uint16_t chosen = acceptor.local_endpoint().port();
  return {Descriptor{acceptor.release()}, chosen};
}

Listener::Listener(const Executor& executor, const std::optional<guard::Address>& address, std::uint16_t port)
    : acceptor_{open_acceptor(executor, address, port, "--port")},
      local_{acceptor_.local_endpoint()},
      pause_{executor} {}

void Listener::start(OnAccept on_accept) {
  on_accept_ = std::move(on_accept);
  accept();
}

void Listener::stop() {
  ErrorCode ignored;
  acceptor_.close(ignored);
}

std::vector<guard::Url> Listener::urls() const {
  const auto url = [&](const std::string& host) {
    return *guard::Url::from_host(fmt::format("{}:{}", host, local_.port()), false);
  };
  const guard::Address bound = to_address(local_);
  if (!bound.is_unspecified()) return {url(bound.host())};
  std::vector urls{url("localhost")};
  for (const guard::Address& address : outward_addresses()) {
    if (address.is_v4() || !bound.is_v4()) urls.push_back(url(address.host()));
  }
  return urls;
}

void Listener::accept() {
  acceptor_.async_accept(peer_, [this](ErrorCode error, Socket socket) {
    if (!acceptor_.is_open()) return;
    if (!error) {
      on_accept_(std::move(socket), to_address(peer_));
      accept();
      return;
    }
    // Whatever ran out, trying again at once would spin.
    if (Clock::now() >= quiet_until_) {
      log::warn("Cannot accept connections: {}. Trying again; if it lasts, raise `ulimit -n`.", error.message());
      quiet_until_ = Clock::now() + std::chrono::minutes{1};
    }
    pause_.expires_after(kAcceptPause);
    pause_.async_wait([this](ErrorCode) { accept(); });
  });
}

}  // namespace kono::net
