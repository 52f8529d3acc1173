#include "proto/codec.hpp"
#include "server/net/connections.hpp"
#include "server/net/websocket_stream.hpp"
#include "server/system/log.hpp"

namespace kono::net {
namespace {

using namespace std::chrono_literals;

/// A silent connection is pinged after one of these and dropped after three, so at most four after it was last heard.
constexpr auto kHeartbeatInterval = 7s;
constexpr int kSilentHeartbeatsAllowed = 2;
/// Heartbeats are rounded up to this, so that many connections share each waking.
using HeartbeatStep = std::chrono::duration<long long, std::ratio<1, 50>>;
constexpr auto kCloseTimeout = 2s;

class WebSocketConnection final : public core::Connection,
                                  public WebSocketStream::Reader,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, const guard::Address& client, const Services& services)
      : stream_{std::move(socket), services.limiter.buffer_share(client, Clock::now()), proto::kMaxRequestBytes},
        timer_{stream_.socket().get_executor()},
        client_{client},
        services_{services} {
    // Posted, since a read may begin inside a job. The job keeps the connection alive.
    stream_.socket().set_pacer([this](Scheduler::Job read) {
      asio::post(stream_.socket().get_executor(),
                 [this, read = std::move(read)] { services_.scheduler.run(client_, read); });
    });
  }

  bool accept(const http::Request& request) {
    stream_.socket().set_owner(weak_from_this());
    return stream_.accept(request.headers, http::date_now());
  }

  void start(http::Admission admission) {
    log::debug("A client connected from {}.", client_.host());
    share_ = std::move(admission.share);
    stream_.on_control_frame([this] { on_control_frame(); });
    await_heartbeat();
    session_ = &services_.core.open_session(*this, client_, std::move(admission.links));
    stream_.read(shared_from_this());
  }

  void refuse(const proto::Error& error, guard::Share share) {
    share_ = std::move(share);
    send(proto::encode(error));
    const bool locked_out = error.code == proto::Code::password_required;
    close(locked_out ? CloseCode::policy_error : CloseCode::try_again_later);
  }

  void send(std::string_view text) override { stream_.send(text); }

  void close_for_restart() override { close(CloseCode::service_restart); }

 private:
  /// The one reference that keeps the connection alive passes from each read to its job, and on to the next read.
  using Self = std::shared_ptr<Reader>;

  void on_read(Self self, bool ended) override {
    services_.scheduler.run(client_, [this, self = std::move(self), ended]() mutable {
      ended ? on_end(std::move(self)) : on_message(std::move(self));
    });
  }

  void on_message(Self self) {
    heard_ = true;
    if (!cut_off_) receive(stream_.message());
    stream_.read(std::move(self));
  }

  void receive(std::string_view text) {
    core::Core& core = services_.core;
    if (!count_frame(core.instant().steady)) {
      const char* const why = cut_off_ ? "Far too many messages. This connection is being closed."
                                       : "Too many messages. Slow down a little.";
      core.receive(*session_, proto::decode_id(text), proto::refuse(proto::Code::rate_limited, why));
    } else if (!stream_.is_text()) {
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
      asio::post(stream_.socket().get_executor(),
                 [self = shared_from_this()] { self->close(CloseCode::policy_error); });
    }
    return false;
  }

  void on_end(Self self) {
    services_.core.close_session(*std::exchange(session_, nullptr));
    stream_.socket().after_draining([this, self = std::move(self)] { drop(); });
  }

  void await_heartbeat() {
    timer_.expires_at(std::chrono::ceil<HeartbeatStep>(Clock::now() + kHeartbeatInterval));
    on_timer(&WebSocketConnection::on_heartbeat);
  }

  /// Beast puts no deadline on a close that a read began, so one that is under way counts as silence.
  void on_heartbeat() {
    silent_heartbeats_ = std::exchange(heard_, false) && stream_.is_open() ? 0 : silent_heartbeats_ + 1;
    if (silent_heartbeats_ > kSilentHeartbeatsAllowed) return drop();
    if (silent_heartbeats_ > 0) stream_.ping();
    await_heartbeat();
  }

  void close(CloseCode code) {
    if (!stream_.is_open()) return;
    stream_.close(code, shared_from_this());
    timer_.expires_after(kCloseTimeout);
    on_timer(&WebSocketConnection::drop);
  }

  void drop() { stream_.socket().close(); }

  void on_timer(void (WebSocketConnection::*action)()) {
    timer_.async_wait([weak = weak_from_this(), action](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) std::invoke(action, *self);
    });
  }

  WebSocketStream stream_;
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
