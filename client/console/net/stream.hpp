// One stream type for TCP and for TLS, so that Beast's templates are compiled once and not twice.
// Private to transport.cpp.
#pragma once

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/role.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/console/net/address.hpp"

namespace kono::console {

class Stream {
 public:
  using executor_type = boost::asio::io_context::executor_type;
  using Error = boost::system::error_code;
  using Connected = std::function<void(Error)>;
  using Transferred = std::function<void(Error, std::size_t)>;

  explicit Stream(boost::asio::io_context& context) : resolver_(context), socket_(context) {}

  /// Looks the host up, connects, and with `tls` checks its certificate and its name.
  void connect(const Server& server, boost::asio::ssl::context* tls, Connected connected) {
    if (tls != nullptr) expect_identity(server.host, *tls);
    const Connected secure = [this, connected = std::move(connected)](Error error) {
      if (!error) socket_.set_option(Tcp::no_delay(true), error);
      if (error || !tls_) return connected(error);
      tls_->async_handshake(boost::asio::ssl::stream_base::client, connected);
    };
    resolver_.async_resolve(server.host, std::to_string(server.port), Tcp::resolver::numeric_service,
                            [this, secure](Error error, const Tcp::resolver::results_type& found) {
                              if (error || closed_) {
                                return secure(error ? error : boost::asio::error::operation_aborted);
                              }
                              boost::asio::async_connect(socket_, found,
                                                         [secure](Error outcome, const auto&) { secure(outcome); });
                            });
  }

  void close() {
    closed_ = true;
    Error ignored;
    socket_.close(ignored);
  }

  /// Why the server's certificate was refused, if it was.
  [[nodiscard]] const char* certificate_fault() {
    const long result = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
    return result == X509_V_OK ? nullptr : X509_verify_cert_error_string(result);
  }

  // The rest is what Beast asks of a stream.

  executor_type get_executor() noexcept { return socket_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    auto next = boost::asio::buffer_sequence_begin(buffers);
    boost::asio::mutable_buffer first;
    while (first.size() == 0 && next != boost::asio::buffer_sequence_end(buffers)) first = *next++;
    read(first, copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    outgoing_.resize(boost::asio::buffer_size(buffers));
    boost::asio::buffer_copy(boost::asio::buffer(outgoing_), buffers);
    write(copyable(std::forward<Handler>(handler)));
  }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type, Stream& stream, Handler&& handler) {
    stream.close();
    boost::asio::post(stream.get_executor(), [done = std::forward<Handler>(handler)]() mutable { done(Error{}); });
  }

  friend void beast_close_socket(Stream& stream) { stream.close(); }

 private:
  using Tcp = boost::asio::ip::tcp;
  using TcpSocket = boost::asio::basic_stream_socket<Tcp, executor_type>;

  /// Beast's handlers can only be moved, and std::function wants to copy.
  template <class Handler>
  static Transferred copyable(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](Error error, std::size_t size) {
      (*shared)(error, size);
    };
  }

  void expect_identity(const std::string& host, boost::asio::ssl::context& tls) {
    SSL* ssl = tls_.emplace(socket_, tls).native_handle();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) == 1) return;
    std::string name = host;
    SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
    // This fails only for want of memory, and going on would skip the check.
    if (SSL_set1_host(ssl, host.c_str()) != 1) throw std::bad_alloc();
  }

  void read(boost::asio::mutable_buffer buffer, Transferred done) {
    if (tls_) return tls_->async_read_some(buffer, std::move(done));
    socket_.async_read_some(buffer, std::move(done));
  }

  void write(Transferred done) {
    const boost::asio::const_buffer buffer(outgoing_.data(), outgoing_.size());
    if (tls_) return tls_->async_write_some(buffer, std::move(done));
    socket_.async_write_some(buffer, std::move(done));
  }

  boost::asio::ip::basic_resolver<Tcp, executor_type> resolver_;
  TcpSocket socket_;
  std::optional<boost::asio::ssl::stream<TcpSocket&>> tls_;
  std::string outgoing_;
  bool closed_ = false;
};

}  // namespace kono::console
