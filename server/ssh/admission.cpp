#include "server/ssh/admission.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <libssh/ssh2.h>

namespace kono::ssh {
namespace {

constexpr std::size_t kRefusedKeptOpen = 64;

bool has_hung_up(const Descriptor& link) {
  pollfd end{.fd = link.get(), .events = POLLIN};
  return ::poll(&end, 1, 0) > 0;
}

std::string uint32_bytes(std::size_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

/// RFC 4253, sections 6 and 11.1. Written by hand, so that libssh reads nothing from a visitor in this process.
std::string disconnect_packet(std::string_view reason) {
  const std::string payload = char{SSH2_MSG_DISCONNECT} + uint32_bytes(SSH2_DISCONNECT_TOO_MANY_CONNECTIONS) +
                              uint32_bytes(reason.size()) + std::string{reason} + uint32_bytes(0);
  // At least four bytes, and enough to make the whole packet a multiple of eight.
  const std::size_t padding = 16 - ((5 + payload.size()) % 8);
  return uint32_bytes(1 + payload.size() + padding) + static_cast<char>(padding) + payload + std::string(padding, '\0');
}

}  // namespace

Expected<Descriptor> Admission::admit(const guard::Address& visitor, guard::Clock::time_point now) {
  const guard::Address address = visitor.limit_key();
  std::erase_if(open_, [](const Open& session) { return has_hung_up(session.link); });
  std::erase_if(handshakes_, [&](const auto& entry) { return entry.second.is_full(now); });

  if (open_.size() >= settings_.sessions) return fault("The server is full. Try again later, or use a browser.");
  if (std::cmp_greater_equal(std::ranges::count(open_, address, &Open::address), settings_.sessions_per_address) ||
      !handshakes_[address].take(settings_.handshakes, now)) {
    return fault("Too many connections from your address. Close some, or wait a moment.");
  }
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return fault("The server is busy. Try again later.");
  open_.push_back({address, Descriptor{ends[0]}});
  return Descriptor{ends[1]};
}

void Admission::refuse(Descriptor connection, std::string_view reason) {
  const std::string bytes = "SSH-2.0-Kono\r\n" + disconnect_packet(reason);
  ::send(connection.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  refused_.push_back(std::move(connection));
  if (refused_.size() > kRefusedKeptOpen) refused_.pop_front();
}

}  // namespace kono::ssh
