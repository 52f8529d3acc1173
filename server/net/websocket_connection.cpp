#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/codec.hpp"
#include "server/log/log.hpp"
#include "server/net/connections.hpp"
#include "server/net/eager_socket.hpp"

namespace kono::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;

/// A silent connection is pinged after one of these and dropped after three, so at most four after it was last heard.
constexpr auto kHeartbeatInterval = 7s;
constexpr int kSilentHeartbeatsAllowed = 2;
/// Heartbeats are rounded up to this, so that many connections share each waking.
using HeartbeatStep = std::chrono::duration<long long, std::ratio<1, 50>>;
constexpr auto kCloseTimeout = 2s;

class WebSocketConnection final : public core::Connection, public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, const guard::Address& client, const Services& services)
      : stream_{std::move(socket), services.limiter.buffer_share(client, Clock::now())},
        timer_{stream_.get_executor()},
        client_{client},
        services_{services} {
    // Posted, since a read may begin inside a job. The job keeps the connection alive.
    stream_.next_layer().set_pacer([this](Scheduler::Job read) {
      asio::post(stream_.get_executor(), [this, read = std::move(read)] { services_.scheduler.run(client_, read); });
    });
  }

  /// Beast answers a faulty handshake itself.
  bool accept(const http::Request& request) {
    beast::http::request<beast::http::empty_body> upgrade{beast::http::verb::get, "/", 11};
    for (const auto& [name, value] : request.headers) upgrade.insert(name, value);
    stream_.next_layer().set_owner(weak_from_this());
    stream_.auto_fragment(false);
    stream_.read_message_max(proto::kMaxRequestBytes);
    stream_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(beast::http::field::server, "kono");
      response.set(beast::http::field::date, http::date_now());
    }));
    ErrorCode error;
    stream_.accept(upgrade, error);
    return !error;
  }

  void start(http::Admission admission) {
    log::debug("A client connected from {}.", client_.host());
    share_ = std::move(admission.share);
    stream_.control_callback([this](websocket::frame_type, beast::string_view) { on_control_frame(); });
    await_heartbeat();
    session_ = &services_.core.open_session(*this, client_, std::move(admission.links));
    read(shared_from_this());
  }

  void refuse(const proto::Error& error, guard::Share share) {
    share_ = std::move(share);
    send(proto::encode(error));
    const bool locked_out = error.code == proto::Code::password_required;
    close(locked_out ? websocket::close_code::policy_error : websocket::close_code::try_again_later);
  }

  void send(std::string_view text) override {
    ErrorCode ignored;  // The socket closes on failure, and the read reports it.
    if (stream_.is_open()) stream_.write(asio::buffer(text), ignored);
  }

  void close_for_restart() override { close(websocket::close_code::service_restart); }

 private:
  /// The one reference that keeps the connection alive passes from each read to its job, and on to the next read.
  using Self = std::shared_ptr<WebSocketConnection>;

  void read(Self self) {
    stream_.next_layer().allow_one_read();
    stream_.async_read(buffer_, [this, self = std::move(self)](ErrorCode error, std::size_t) mutable {
      services_.scheduler.run(client_, [this, self = std::move(self), error]() mutable {
        error ? on_end(std::move(self)) : on_message(std::move(self));
      });
    });
  }

  void on_message(Self self) {
    heard_ = true;
    if (!cut_off_) receive({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
    buffer_.clear();
    read(std::move(self));
  }

  void receive(std::string_view text) {
    core::Core& core = services_.core;
    if (!count_frame(core.instant().steady)) {
      const char* const why = cut_off_ ? "Far too many messages. This connection is being closed."
                                       : "Too many messages. Slow down a little.";
      core.receive(*session_, proto::decode_id(text), proto::refuse(proto::Code::rate_limited, why));
    } else if (!stream_.got_text()) {
      core.receive(*session_, {},
                   proto::refuse(proto::Code::bad_message,
                                 Fault{"Send JSON in text messages, not binary ones.", Cause::binary_message}));
    } else {
      const auto [id, request] = proto::decode_request(text);
      core.receive(*session_, id, request);
    }
  }

  void on_control_frame() {
    heard_ = true;
    (void)count_frame(Clock::now());
  }

  /// False if it is past the rate. A client that keeps breaking that is cut off.
  bool count_frame(Clock::time_point now) {
    const guard::Rates& rates = services_.limiter.rates();
    if (messages_.take(rates.messages, now)) return true;
    if (!violations_.take(rates.violations, now) && !std::exchange(cut_off_, true)) {
      // Posted, so that it follows the end of the tick, which sends the reason.
      asio::post(stream_.get_executor(),
                 [self = shared_from_this()] { self->close(websocket::close_code::policy_error); });
    }
    return false;
  }

  void on_end(Self self) {
    services_.core.close_session(*std::exchange(session_, nullptr));
    stream_.next_layer().after_draining([self = std::move(self)] { self->drop(); });
  }

  void await_heartbeat() {
    timer_.expires_at(std::chrono::ceil<HeartbeatStep>(Clock::now() + kHeartbeatInterval));
    on_timer(&WebSocketConnection::on_heartbeat);
  }

  /// Beast puts no deadline on a close that a read began, so one that is under way counts as silence.
  void on_heartbeat() {
    silent_heartbeats_ = std::exchange(heard_, false) && stream_.is_open() ? 0 : silent_heartbeats_ + 1;
    if (silent_heartbeats_ > kSilentHeartbeatsAllowed) return drop();
    ErrorCode ignored;
    if (silent_heartbeats_ > 0 && stream_.is_open()) stream_.ping({}, ignored);
    await_heartbeat();
  }

  void close(websocket::close_code code) {
    if (!stream_.is_open()) return;
    stream_.async_close(code, [self = shared_from_this()](ErrorCode) {});
    timer_.expires_after(kCloseTimeout);
    on_timer(&WebSocketConnection::drop);
  }

  void drop() { stream_.next_layer().close(); }

  void on_timer(void (WebSocketConnection::*action)()) {
    timer_.async_wait([weak = weak_from_this(), action](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) std::invoke(action, *self);
    });
  }

  /// `false` compiles out compression, which would cost 190 KB a connection.
  websocket::stream<EagerSocket, false> stream_;
  beast::flat_buffer buffer_;
  Timer timer_;
  guard::Address client_;
  const Services& services_;
  const core::Session* session_ = nullptr;
  guard::Share share_;
  guard::TokenBucket messages_;
  guard::TokenBucket violations_;
  int silent_heartbeats_ = 0;
  bool heard_ = true;
  bool cut_off_ = false;
};

}  // namespace

void serve_websocket(Socket socket, const http::Exchange& exchange, guard::Share share, const Services& services) {
  auto admission = services.router.admit(exchange);
  const auto connection = std::make_shared<WebSocketConnection>(std::move(socket), exchange.client, services);
  if (!connection->accept(exchange.request)) return;
  if (admission) {
    connection->start(std::move(*admission));
  } else {
    connection->refuse(admission.error(), std::move(share));
  }
}

}  // namespace kono::net
