#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/codec.hpp"
#include "server/net/connections.hpp"
#include "server/net/eager_socket.hpp"

namespace kono::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr int kSilentPulsesAllowed = 2;
constexpr std::chrono::seconds kRefusalPatience{2};

class WebSocketConnection final : public Line, public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, Switchboard& switchboard)
      : stream_{std::move(socket)}, switchboard_{switchboard} {}

  /// Beast answers a faulty handshake itself.
  bool accept(const http::Request& request) {
    beast::http::request<beast::http::empty_body> upgrade{beast::http::verb::get, "/", 11};
    for (const auto& [name, value] : request.headers) upgrade.insert(name, value);
    stream_.next_layer().set_owner(weak_from_this());
    stream_.auto_fragment(false);
    stream_.read_message_max(proto::kMaxRequestBytes);
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(beast::http::field::server, "kono"); }));
    ErrorCode error;
    stream_.accept(upgrade, error);
    return !error;
  }

  void start(http::Admission admission) {
    stream_.control_callback([this](websocket::frame_type, beast::string_view) { heard_ = true; });
    caller_ = switchboard_.connect(*this, std::move(admission));
    read();
  }

  void refuse(const proto::Error& error, guard::Limiter::Slot slot) {
    send(proto::encode(error));
    const bool locked_out = error.code == proto::Code::password_required;
    close(locked_out ? websocket::close_code::policy_error : websocket::close_code::try_again_later);
    auto timer = std::make_unique<Timer>(stream_.get_executor(), kRefusalPatience);
    Timer& deadline = *timer;
    deadline.async_wait([weak = weak_from_this(), timer = std::move(timer)](ErrorCode) {
      if (const auto self = weak.lock()) self->drop();
    });
    caller_.slot = std::move(slot);
  }

  void send(std::string_view text) override {
    ErrorCode ignored;  // The socket closes on failure, and the read reports it.
    if (stream_.is_open()) stream_.write(asio::buffer(text), ignored);
  }

  void close_for_restart() override { close(websocket::close_code::service_restart); }

  void drop() override { stream_.next_layer().close(); }

  void check_pulse() override {
    silent_pulses_ = std::exchange(heard_, false) ? 0 : silent_pulses_ + 1;
    // Beast puts no deadline on a close that a read began, so one that is found under way is finished here.
    if (silent_pulses_ > kSilentPulsesAllowed || !stream_.is_open()) {
      drop();
    } else if (silent_pulses_ > 0) {
      ErrorCode ignored;
      stream_.ping({}, ignored);
    }
  }

 private:
  void close(websocket::close_code code) {
    if (stream_.is_open()) stream_.async_close(code, [self = shared_from_this()](ErrorCode) {});
  }

  void read() {
    stream_.async_read(buffer_, [self = shared_from_this()](ErrorCode error, std::size_t) { self->on_read(error); });
  }

  void on_read(ErrorCode error) {
    if (error) {
      drop();
      switchboard_.disconnect(std::move(caller_));
      return;
    }
    heard_ = true;
    if (stream_.got_text()) {
      switchboard_.receive(caller_, {static_cast<const char*>(buffer_.data().data()), buffer_.size()});
    } else {
      switchboard_.receive_binary(caller_);
    }
    buffer_.clear();
    read();
  }

  /// `false` compiles out compression, which would cost 190 KB a connection.
  websocket::stream<EagerSocket, false> stream_;
  beast::flat_buffer buffer_;
  Switchboard& switchboard_;
  Switchboard::Caller caller_;
  int silent_pulses_ = 0;
  bool heard_ = true;
};

}  // namespace

void serve_websocket(Socket socket, const http::Request& request, guard::Limiter::Slot slot,
                     Expected<http::Admission, proto::Error> admission, Switchboard& switchboard) {
  const auto connection = std::make_shared<WebSocketConnection>(std::move(socket), switchboard);
  if (!connection->accept(request)) return;
  if (admission) {
    connection->start(std::move(*admission));
  } else {
    connection->refuse(admission.error(), std::move(slot));
  }
}

}  // namespace kono::net
