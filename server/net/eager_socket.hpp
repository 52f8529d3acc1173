// A socket whose writes never wait.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/buffer.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/role.hpp>

#include "server/guard/share.hpp"
#include "server/net/asio.hpp"

namespace kono::net {

inline constexpr std::size_t kMaxUnsentBytes = std::size_t{1} << 20;

/// What the kernel does not take at once is queued, up to kMaxUnsentBytes and the client's share of buffers.
/// Past either, the socket is closed.
///
/// As a write always takes all its bytes, frames cannot interleave, and a close never waits behind a peer that does
/// not read. So a WebSocket above it may write synchronously while its read is pending, and a broadcast goes to the
/// kernel straight from the one buffer that it was serialised into.
class EagerSocket {
 public:
  using executor_type = Executor;

  EagerSocket(Socket socket, guard::Share buffers) : socket_{std::move(socket)}, share_{std::move(buffers)} {
    ErrorCode ignored;
    socket_.non_blocking(true, ignored);
  }

  /// The object that holds this one, which is kept alive while bytes are queued.
  void set_owner(std::weak_ptr<void> owner) { owner_ = std::move(owner); }

  [[nodiscard]] Executor get_executor() { return socket_.get_executor(); }
  [[nodiscard]] Socket& next_layer() { return socket_; }

  /// The pending read then fails, which is how the owner learns of it.
  void close() {
    ErrorCode ignored;
    socket_.close(ignored);
  }

  /// Beast reads on by itself through fragments, control frames and a close, which a client could make endless. So
  /// each read is started by the pacer, when that sees fit, unless `allow_one_read` came before it.
  void set_pacer(std::function<void(std::function<void()>)> pacer) { pacer_ = std::move(pacer); }
  void allow_one_read() { read_is_allowed_ = true; }

  /// Only into the first buffer, which makes for a cheaper system call.
  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    const asio::mutable_buffer buffer = boost::beast::buffers_front(buffers);
    if (std::exchange(read_is_allowed_, false)) return socket_.async_read_some(buffer, std::forward<Handler>(handler));
    pacer_([this, buffer, kept = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))] {
      socket_.async_read_some(buffer, std::move(*kept));
    });
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    const std::size_t size = asio::buffer_size(buffers);
    error = {};
    const std::size_t sent = unsent_.empty() ? send_now(buffers, size, error) : 0;
    if (error == asio::error::would_block) error = {};
    const std::size_t backlog = unsent_.size() + size - sent;
    if (!error && (backlog > kMaxUnsentBytes || !share_.resize(backlog))) error = asio::error::no_buffer_space;
    if (error) {
      close();
      return 0;
    }
    if (sent < size) queue(buffers, sent);
    return size;
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    ErrorCode error;
    const std::size_t size = write_some(buffers, error);
    asio::post(get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), error, size));
  }

  /// Calls `then` once nothing is queued or the socket has closed, which may be now. `then` must keep the owner alive.
  template <class Callable>
  void after_draining(Callable then) {
    if (unsent_.empty() || !socket_.is_open()) return then();
    socket_.async_wait(Socket::wait_write,
                       [this, then = std::move(then)](ErrorCode) mutable { after_draining(std::move(then)); });
  }

  // Beast asks a synchronous stream for these too, but never calls them here.
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error);

  /// Closing with input unread would reset the connection, so it waits for the client to close its end.
  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, EagerSocket& self, Handler&& handler) {
    self.after_draining([&self, handler = std::forward<Handler>(handler)]() mutable {
      ErrorCode ignored;
      self.socket_.shutdown(Socket::shutdown_send, ignored);
      self.discard_input(std::move(handler));
    });
  }

 private:
  template <class Handler>
  void discard_input(Handler then) {
    static std::array<char, 4096> never_read;
    async_read_some(asio::buffer(never_read), [this, then = std::move(then)](ErrorCode error, std::size_t) mutable {
      if (!error) return discard_input(std::move(then));
      close();
      then(ErrorCode{});
    });
  }

  /// A frame's header and payload are cheaper to join here than for the kernel to gather.
  template <class Buffers>
  std::size_t send_now(const Buffers& buffers, std::size_t size, ErrorCode& error) {
    std::array<char, 2048> joined;
    if (size > joined.size()) return socket_.write_some(buffers, error);
    return socket_.write_some(asio::const_buffer{joined.data(), asio::buffer_copy(asio::buffer(joined), buffers)},
                              error);
  }

  template <class Buffers>
  void queue(const Buffers& buffers, std::size_t sent) {
    const std::size_t start = unsent_.size();
    unsent_.resize(start + asio::buffer_size(buffers));
    asio::buffer_copy(asio::buffer(unsent_) + start, buffers);
    unsent_.erase(start, sent);
    if (start == 0) drain_when_ready();
  }

  void drain_when_ready() {
    socket_.async_wait(Socket::wait_write, [this, owner = owner_.lock()](ErrorCode error) {
      if (!error) unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), error));
      // The share counts bytes, so the memory behind them must go with them.
      (void)share_.resize(unsent_.size());
      if (unsent_.size() < unsent_.capacity() / 2) unsent_.shrink_to_fit();
      if (error && error != asio::error::would_block) {
        close();
      } else if (!unsent_.empty()) {
        drain_when_ready();
      }
    });
  }

  Socket socket_;
  std::string unsent_;
  guard::Share share_;
  std::weak_ptr<void> owner_;
  std::function<void(std::function<void()>)> pacer_;
  bool read_is_allowed_ = false;
};

}  // namespace kono::net
