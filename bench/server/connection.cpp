#include "connection.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

namespace kono::bench {
namespace {

constexpr int kText = 1;
constexpr int kPing = 9;
constexpr int kPong = 10;
constexpr int kFinal = 0x80;
constexpr int kMasked = 0x80;
constexpr std::size_t kLengthFollows = 126;
constexpr std::array<char, 4> kMask{1, 2, 3, 4};
constexpr timeval kPatience{.tv_sec = 10, .tv_usec = 0};

[[noreturn]] void fail(const char* what) { throw std::system_error{errno, std::generic_category(), what}; }

}  // namespace

Connection::Connection(std::uint16_t port) : socket_{socket(AF_INET, SOCK_STREAM, 0)} {
  if (socket_ < 0) fail("cannot open a socket");
  const int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &kPatience, sizeof kPatience);
  const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) fail("cannot connect");

  send_bytes(
      fmt::format("GET /ws HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: a29ubyBrb25vIGtvbm8gIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
                  port));
  constexpr std::string_view kEndOfHeader = "\r\n\r\n";
  while (inbox_.find(kEndOfHeader) == std::string::npos) fill();
  inbox_.erase(0, inbox_.find(kEndOfHeader) + kEndOfHeader.size());
}

void Connection::send_text(std::string_view text) const { send_frame(kText, text); }

void Connection::fill() {
  static std::array<char, 16384> buffer;
  const ssize_t size = read(socket_, buffer.data(), buffer.size());
  if (size <= 0) throw std::runtime_error{"the server closed a connection or fell silent"};
  inbox_.append(buffer.data(), size);
}

bool Connection::take(std::string& text) {
  const auto byte = [this](std::size_t index) -> std::size_t { return static_cast<std::uint8_t>(inbox_[index]); };
  while (inbox_.size() >= 2) {
    const bool is_long = byte(1) == kLengthFollows;
    const std::size_t header = is_long ? 4 : 2;
    if (inbox_.size() < header) break;
    const std::size_t size = is_long ? byte(2) << 8 | byte(3) : byte(1);
    if (inbox_.size() < header + size) break;

    const std::size_t opcode = byte(0) & 0x0F;
    text.assign(inbox_, header, size);
    inbox_.erase(0, header + size);
    if (opcode == kText) return true;
    if (opcode == kPing) send_frame(kPong, text);
  }
  return false;
}

void Connection::send_bytes(std::string_view bytes) const {
  if (send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) fail("cannot send");
}

void Connection::send_frame(int opcode, std::string_view payload) const {
  std::string frame{static_cast<char>(kFinal | opcode), static_cast<char>(kMasked | payload.size())};
  frame.append(kMask.data(), kMask.size());
  for (std::size_t i = 0; i < payload.size(); ++i) frame += static_cast<char>(payload[i] ^ kMask[i % kMask.size()]);
  send_bytes(frame);
}

}  // namespace kono::bench
