// The floor: what a move costs in system calls alone, one read and two writes on bare epoll.
//
// It parses nothing, stores nothing and sends a canned state of the real size, so only kono-bench-load can talk to
// it. It tells requests apart by counting a connection's reads.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr int kMaxDescriptors = 1 << 16;
constexpr int kBacklog = 4096;

std::string frame(const std::string& text) {
  const std::size_t size = text.size();
  if (size < 126) return std::string{'\x81', static_cast<char>(size)} + text;
  return std::string{'\x81', 126, static_cast<char>(size >> 8), static_cast<char>(size)} + text;
}

std::string state(long rev) {
  return frame(R"({"type":"state","room":"K7QM2X","game":"K7QM2X-1","rev":)" + std::to_string(rev) +
               R"(,"status":"playing","variant":"standard","position":"wwwww/w...w/...../b...b/bbbbb )" +
               "bw"[rev % 2] +
               R"(","ply":10,"last":"a1b2",)"
               R"("legal":["a1b2","a2b3","b1c2","c1b2","c1d2","d1c2","e1d2","e2d3","b2c3","b2a3"],)"
               R"("players":{"black":{"name":"Ana","online":true},"white":{"name":"Ben","online":true}},)"
               R"("spectators":0,"clock":null,"offer":null,"result":null})");
}

void put(int socket, std::string_view bytes) { send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

class Floor {
 public:
  explicit Floor(int listener) : listener_{listener} { watch(listener); }

  [[noreturn]] void run() {
    std::array<epoll_event, 256> events{};
    for (;;) {
      const int ready = epoll_wait(poller_, events.data(), events.size(), -1);
      for (const epoll_event& event : std::span{events}.first(ready < 0 ? 0 : ready)) serve(event.data.fd);
    }
  }

 private:
  struct Peer {
    int reads = 0;
    int opponent = 0;
    long rev = 0;
  };

  void watch(int socket) const {
    epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, socket, &event);
  }

  void serve(int socket) {
    Peer& peer = peers_.at(socket);
    if (socket == listener_) {
      watch(accept(listener_, nullptr, nullptr));
    } else if (read(socket, buffer_.data(), buffer_.size()) <= 0) {
      close(socket);
      peer = {};
    } else if (++peer.reads == 1) {
      put(socket, "HTTP/1.1 101 Switching Protocols\r\n\r\n");
    } else if (peer.reads == 2) {
      seat(socket);
    } else {
      broadcast(socket, peer.rev + 1);
    }
  }

  void seat(int socket) {
    if (waiting_ == 0) {
      waiting_ = socket;
      put(socket, frame(R"({"type":"joined","room":"K7QM2X","side":"black"})"));
      return;
    }
    put(socket, frame(R"({"type":"joined","room":"K7QM2X","side":"white"})"));
    peers_[waiting_].opponent = socket;
    peers_[socket].opponent = std::exchange(waiting_, 0);
    broadcast(socket, 0);
  }

  void broadcast(int socket, long rev) {
    const std::string bytes = state(rev);
    for (const int player : {socket, peers_[socket].opponent}) {
      peers_[player].rev = rev;
      put(player, bytes);
    }
  }

  int listener_;
  int poller_ = epoll_create1(0);
  int waiting_ = 0;
  std::vector<Peer> peers_ = std::vector<Peer>(kMaxDescriptors);
  std::array<char, 1024> buffer_{};
};

}  // namespace

int main() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int on = 1;
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (listener < 0 || bind(listener, generic, size) != 0 || listen(listener, kBacklog) != 0 ||
      getsockname(listener, generic, &size) != 0) {
    std::perror("kono-bench-floor");
    return 1;
  }
  std::printf("listening on http://127.0.0.1:%d\n", ntohs(address.sin_port));
  std::fflush(stdout);
  Floor{listener}.run();
}
