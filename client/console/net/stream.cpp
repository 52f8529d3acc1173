#include "client/console/net/stream.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/impl/src.hpp>
#include <boost/asio/ssl/stream.hpp>

namespace kono::console {

namespace asio = boost::asio;

Certificates::Certificates() = default;

Certificates::~Certificates() = default;

Expected<void> Certificates::trust(const std::string& ca_file) {
  Stream::Error error;
  context().load_verify_file(ca_file, error);
  if (!error) return {};
  return fault("Cannot read a PEM certificate from " + ca_file + ".");
}

asio::ssl::context& Certificates::context() {
  if (!context_) {
    context_ = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_client);
    context_->set_verify_mode(asio::ssl::verify_peer);
    context_->set_default_verify_paths();
    SSL_CTX_set_min_proto_version(context_->native_handle(), TLS1_2_VERSION);
  }
  return *context_;
}

struct Stream::Parts {
  using Tcp = asio::ip::tcp;
  using TcpSocket = asio::basic_stream_socket<Tcp, executor_type>;

  explicit Parts(asio::io_context& context) : resolver(context), socket(context) {}

  void expect_identity(const std::string& host, asio::ssl::context& context) {
    SSL* ssl = tls.emplace(socket, context).native_handle();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) == 1) return;
    std::string name = host;
    SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
    // This fails only for want of memory, and going on would skip the check.
    if (SSL_set1_host(ssl, host.c_str()) != 1) throw std::bad_alloc();
  }

  asio::ip::basic_resolver<Tcp, executor_type> resolver;
  TcpSocket socket;
  std::optional<asio::ssl::stream<TcpSocket&>> tls;
  bool closed = false;
};

Stream::Stream(asio::io_context& context) : parts_(std::make_unique<Parts>(context)) {}

Stream::~Stream() = default;

void Stream::connect(const Server& server, Certificates& certificates, Connected connected) {
  using Tcp = Parts::Tcp;
  if (server.secure) parts_->expect_identity(server.host, certificates.context());
  const Connected secure = [this, connected = std::move(connected)](Error error) {
    if (!error) parts_->socket.set_option(Tcp::no_delay(true), error);
    if (error || !parts_->tls) return connected(error);
    parts_->tls->async_handshake(asio::ssl::stream_base::client, connected);
  };
  const auto resolved = [this, secure](Error error, const Tcp::resolver::results_type& found) {
    if (error || parts_->closed) return secure(error ? error : asio::error::operation_aborted);
    asio::async_connect(parts_->socket, found, [secure](Error outcome, const auto&) { secure(outcome); });
  };
  parts_->resolver.async_resolve(server.host, std::to_string(server.port), Tcp::resolver::numeric_service, resolved);
}

void Stream::close() {
  parts_->closed = true;
  Error ignored;
  parts_->socket.close(ignored);
}

std::optional<std::string> Stream::explain(Error error) {
  if (const long result = parts_->tls ? SSL_get_verify_result(parts_->tls->native_handle()) : X509_V_OK;
      result != X509_V_OK) {
    return std::string("its certificate cannot be trusted (") + X509_verify_cert_error_string(result) +
           "). Check the host name, or name the authority that signed it with --ca-file";
  }
  if (error == asio::error::connection_refused) {
    return "connection refused. Check that kono-server is running, and on which port";
  }
  if (error == asio::error::host_not_found || error == asio::error::host_not_found_try_again) {
    return "the host name was not found";
  }
  if (error == asio::error::eof || error == asio::error::connection_reset ||
      error == asio::ssl::error::stream_truncated) {
    return kClosed;
  }
  if (error.category() == asio::error::get_ssl_category()) {
    return "TLS failed (" + error.message() + "). If it speaks plain HTTP, use http://";
  }
  return {};
}

Stream::executor_type Stream::get_executor() noexcept { return parts_->socket.get_executor(); }

void Stream::read(asio::mutable_buffer buffer, Transferred done) {
  if (parts_->tls) return parts_->tls->async_read_some(buffer, std::move(done));
  parts_->socket.async_read_some(buffer, std::move(done));
}

void Stream::write(Transferred done) {
  const asio::const_buffer buffer(outgoing_.data(), outgoing_.size());
  if (parts_->tls) return parts_->tls->async_write_some(buffer, std::move(done));
  parts_->socket.async_write_some(buffer, std::move(done));
}

}  // namespace kono::console
