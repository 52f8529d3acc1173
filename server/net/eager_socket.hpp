// A socket whose writes never wait.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <boost/asio/buffer.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include "server/guard/share.hpp"
#include "server/net/asio.hpp"

namespace kono::net {

inline constexpr std::size_t kMaxUnsentBytes = std::size_t{1} << 20;

/// What the kernel does not take at once is queued, up to kMaxUnsentBytes and the client's share of buffers.
/// Past either, the socket is closed.
///
/// As a write always takes all its bytes, frames cannot interleave, and a close never waits behind a peer that does
/// not read. So a WebSocket above it may write synchronously while its read is pending, and a broadcast is queued
/// only for those who are slow to read it.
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
    pacer_([this, buffer, kept = copyable(std::forward<Handler>(handler))] {
      socket_.async_read_some(buffer, std::move(*kept));
    });
  }

  /// Takes all the bytes, unless it closes the socket and gives the reason.
  ErrorCode write(std::string_view bytes);

  /// A frame's header and payload are cheaper to join here than for the kernel to gather. Beast has a type for each
  /// mix of buffers, so whatever else stood here would be compiled a dozen times.
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    joined_.clear();
    for (const asio::const_buffer piece : boost::beast::buffers_range_ref(buffers)) {
      joined_.append(static_cast<const char*>(piece.data()), piece.size());
    }
    error = write(joined_);
    return error ? 0 : joined_.size();
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    ErrorCode error;
    const std::size_t size = write_some(buffers, error);
    post([kept = copyable(std::forward<Handler>(handler)), error, size] { (*kept)(error, size); });
  }

  /// Calls `then` once nothing is queued or the socket has closed, which may be now. `then` must keep the owner alive.
  void after_draining(std::function<void()> then);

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
    self.tear_down([kept = copyable(std::forward<Handler>(handler))] { (*kept)(ErrorCode{}); });
  }

 private:
  /// Beast's handlers can only be moved, and std::function wants to copy.
  template <class Handler>
  static std::shared_ptr<Handler> copyable(Handler handler) {
    return std::make_shared<Handler>(std::move(handler));
  }

  void post(std::function<void()> job);
  void tear_down(std::function<void()> then);
  void discard_input(std::function<void()> then);
  void drain_when_ready();

  /// One buffer serves all sockets, since they share one thread and `write` keeps nothing of it.
  static inline std::string joined_;

  Socket socket_;
  std::string unsent_;
  guard::Share share_;
  std::weak_ptr<void> owner_;
  std::function<void(std::function<void()>)> pacer_;
  bool read_is_allowed_ = false;
};

}  // namespace kono::net
