#include "server/net/eager_socket.hpp"

namespace kono::net {

ErrorCode EagerSocket::write(std::string_view bytes) {
  ErrorCode error;
  const bool was_drained = unsent_.empty();
  if (was_drained) bytes.remove_prefix(socket_.write_some(asio::const_buffer{bytes.data(), bytes.size()}, error));
  if (error == asio::error::would_block) error = {};
  const std::size_t backlog = unsent_.size() + bytes.size();
  if (!error && (backlog > kMaxUnsentBytes || !share_.resize(backlog))) error = asio::error::no_buffer_space;
  if (error) {
    close();
  } else if (!bytes.empty()) {
    unsent_ += bytes;
    if (was_drained) drain_when_ready();
  }
  return error;
}

void EagerSocket::after_draining(std::function<void()> then) {
  if (unsent_.empty() || !socket_.is_open()) return then();
  socket_.async_wait(Socket::wait_write,
                     [this, then = std::move(then)](ErrorCode) mutable { after_draining(std::move(then)); });
}

void EagerSocket::post(std::function<void()> job) { asio::post(get_executor(), std::move(job)); }

void EagerSocket::tear_down(std::function<void()> then) {
  after_draining([this, then = std::move(then)]() mutable {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    discard_input(std::move(then));
  });
}

void EagerSocket::discard_input(std::function<void()> then) {
  static std::array<char, 4096> never_read;
  async_read_some(asio::buffer(never_read), [this, then = std::move(then)](ErrorCode error, std::size_t) mutable {
    if (!error) return discard_input(std::move(then));
    close();
    then();
  });
}

void EagerSocket::drain_when_ready() {
  socket_.async_wait(Socket::wait_write, [this, owner = owner_.lock()](ErrorCode error) {
    if (!error) unsent_.erase(0, socket_.write_some(asio::const_buffer{unsent_.data(), unsent_.size()}, error));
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

}  // namespace kono::net
