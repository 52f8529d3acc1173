// One stream type for TCP and for TLS, so that Beast's templates are compiled once and not twice.
#pragma once

#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/console/net/address.hpp"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming): the name is the library's.
}  // namespace boost::asio::ssl

namespace kono::console {

/// The authorities that a server's certificate is checked against: the system's, and any that are added.
class Certificates {
 public:
  Certificates();
  ~Certificates();

  [[nodiscard]] Expected<void> trust(const std::string& ca_file);

  /// It is made on first need, as reading the system's certificates takes a moment.
  [[nodiscard]] boost::asio::ssl::context& context();

 private:
  std::unique_ptr<boost::asio::ssl::context> context_;
};

class Stream {
 public:
  using executor_type = boost::asio::io_context::executor_type;
  using Error = boost::system::error_code;
  using Connected = std::function<void(Error)>;
  using Transferred = std::function<void(Error, std::size_t)>;

  static constexpr const char* kClosed = "it closed the connection";

  explicit Stream(boost::asio::io_context& context);
  ~Stream();

  /// Looks the host up and connects. A secure server's certificate and name are checked.
  void connect(const Server& server, Certificates& certificates, Connected connected);
  void close();

  /// The reason for the user, if the error is one of the network or of TLS that has one.
  [[nodiscard]] std::optional<std::string> explain(Error error);

  // The rest is what Beast asks of a stream.

  executor_type get_executor() noexcept;

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    auto next = boost::asio::buffer_sequence_begin(buffers);
    boost::asio::mutable_buffer first;
    while (first.size() == 0 && next != boost::asio::buffer_sequence_end(buffers)) first = *next++;
    read(first, copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    outgoing_.clear();
    for (const boost::asio::const_buffer piece : boost::beast::buffers_range_ref(buffers)) {
      outgoing_.append(static_cast<const char*>(piece.data()), piece.size());
    }
    write(copyable(std::forward<Handler>(handler)));
  }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type, Stream& stream, Handler&& handler) {
    stream.close();
    boost::asio::post(stream.get_executor(), [done = std::forward<Handler>(handler)]() mutable { done(Error{}); });
  }

  friend void beast_close_socket(Stream& stream) { stream.close(); }

 private:
  struct Parts;

  /// Beast's handlers can only be moved, and std::function wants to copy.
  template <class Handler>
  static Transferred copyable(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](Error error, std::size_t size) {
      (*shared)(error, size);
    };
  }

  void read(boost::asio::mutable_buffer buffer, Transferred done);
  void write(Transferred done);

  std::unique_ptr<Parts> parts_;
  std::string outgoing_;
};

}  // namespace kono::console
