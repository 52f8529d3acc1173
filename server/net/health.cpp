#include "server/net/health.hpp"

#include <array>

#include <fmt/format.h>
#include <boost/asio/read.hpp>

#include "server/net/endpoint.hpp"

namespace kono::net {

Expected<bool> answers_ok(const guard::Address& address, std::uint16_t port, std::string_view path) {
  constexpr std::chrono::seconds kPatience{5};
  const std::string request = fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", path);
  constexpr std::string_view kHealthy = "HTTP/1.1 200";

  asio::io_context loop;
  Socket socket{loop.get_executor()};
  std::array<char, kHealthy.size()> reply{};
  ErrorCode outcome = asio::error::timed_out;
  socket.async_connect(to_endpoint(address, port), [&](ErrorCode error) {
    if (!error) socket.send(asio::buffer(request), 0, error);
    if (error) {
      outcome = error;
    } else {
      asio::async_read(socket, asio::buffer(reply), [&](ErrorCode result, std::size_t) { outcome = result; });
    }
  });
  loop.run_for(kPatience);

  if (outcome) return fault(fmt::format("No server answers at {}:{}: {}.", address.host(), port, outcome.message()));
  return std::string_view{reply.data(), reply.size()} == kHealthy;
}

Expected<void> check_health(const guard::Address& address, std::uint16_t port) {
  const auto healthy = answers_ok(address, port, "/healthz");
  if (!healthy) return Unexpected<Fault>{healthy.error()};
  if (!*healthy) return fault("The server is unwell; see its log.");
  return {};
}

}  // namespace kono::net
