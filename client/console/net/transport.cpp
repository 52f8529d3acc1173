#include "client/console/net/transport.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <optional>
#include <utility>

#include "client/console/net/stream.hpp"
#include "common/record.hpp"

namespace kono::console {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

struct Transport::Shared {
  explicit Shared(Loop& own_loop) : loop(own_loop) {}

  Loop& loop;
  Certificates certificates;
  Route route = [](const Server& server) { return server; };
  std::string signed_address;

  [[nodiscard]] Expected<Target> routed(const Target& target) const {
    return route(target.server).map([&](const Server& server) {
      return Target{server, target.path, target.ticket, target.key, signed_address};
    });
  }
};

namespace {

using Error = Stream::Error;

constexpr Millis kConnectTimeout{10'000};
constexpr Millis kLongestPause{30'000};
constexpr std::size_t kMaxIncomingBytes = 2 * 1024 * 1024;
constexpr std::size_t kReadBytes = 64 * 1024;
constexpr const char* kNoAnswer = "it did not answer in time";

std::string explain(Error error, Stream& stream) {
  if (const auto reason = stream.explain(error)) return *reason;
  if (error == http::error::end_of_stream || error == websocket::error::closed) return Stream::kClosed;
  if (error.category() == make_error_code(http::error::bad_version).category()) {
    return "what answers there does not speak HTTP";
  }
  return error.message();
}

std::string explain_refusal(const websocket::response_type& response) {
  const unsigned status = response.result_int();
  const std::string answer = "it answered HTTP " + std::to_string(status);
  if (status >= 500) return answer + "; the server behind the proxy may be down";
  if (status >= 300 && status <= 400) return answer + "; try https://, or check the address";
  return answer + ", not as a Kono server. Check the port and the path";
}

template <class Request>
void add_headers(Request& request, const Target& target) {
  request.set(http::field::user_agent, "kono");
  if (!target.ticket.empty()) request.set(http::field::authorization, "Bearer " + target.ticket);
  if (!target.key.empty()) request.set("Kono-Player", target.key);
  if (!target.signed_address.empty()) request.set("Kono-Guest", target.signed_address);
}

class WebSocket : public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Loop& loop, Target target, Socket::Events events)
      : target_(std::move(target)), events_(std::move(events)), ws_(loop.context()), timer_(loop) {}

  void start(Certificates& certificates) {
    ws_.read_message_max(kMaxIncomingBytes);
    ws_.set_option(
        websocket::stream_base::decorator([this](websocket::request_type& request) { add_headers(request, target_); }));
    timer_.start(kConnectTimeout, [self = shared_from_this()] { self->fail(kNoAnswer); });
    ws_.next_layer().connect(target_.server, certificates, then(&WebSocket::upgrade));
  }

  /// The caller hears of it later, as of any other failure.
  void fail_soon(const std::string& reason) {
    timer_.start({}, [self = shared_from_this(), reason] { self->fail(reason); });
  }

  void send(std::string text) {
    queue_.push_back(std::move(text));
    if (queue_.size() == 1) write();
  }

  void close() {
    ended_ = true;
    timer_.cancel();
    ws_.next_layer().close();
  }

 private:
  /// A handler that keeps this alive, and takes the next step unless something went wrong.
  struct Continuation {
    std::shared_ptr<WebSocket> self;
    void (WebSocket::*next)();

    void operator()(Error error, std::size_t /*size*/ = 0) const {
      if (error) self->fail(self->reason_for(error));
      if (!self->ended_) ((*self).*next)();
    }
  };

  Continuation then(void (WebSocket::*next)()) { return {shared_from_this(), next}; }

  void upgrade() {
    ws_.async_handshake(response_, target_.server.authority(), target_.server.prefix + target_.path,
                        then(&WebSocket::opened));
  }

  void opened() {
    timer_.cancel();
    read();
    events_.opened();
  }

  void read() { ws_.async_read(buffer_, then(&WebSocket::received)); }

  void received() {
    const std::string text(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    buffer_.clear();
    read();
    events_.received(text);
  }

  void write() { ws_.async_write(asio::buffer(queue_.front()), then(&WebSocket::written)); }

  void written() {
    queue_.pop_front();
    if (!queue_.empty()) write();
  }

  std::string reason_for(Error error) {
    if (error == websocket::error::upgrade_declined) return explain_refusal(response_);
    if (ws_.reason().code == websocket::close_code::service_restart) return "it is restarting";
    return explain(error, ws_.next_layer());
  }

  void fail(const std::string& reason) {
    if (ended_) return;
    close();
    events_.closed(reason);
  }

  Target target_;
  Socket::Events events_;
  websocket::stream<Stream, false> ws_;
  websocket::response_type response_;
  beast::flat_buffer buffer_;
  std::deque<std::string> queue_;
  Timer timer_;
  bool ended_ = false;
};

/// One HTTP request and its answer, on a connection of their own.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Loop& loop, Transport::Fetched fetched)
      : fetched_(std::move(fetched)), stream_(loop.context()), timer_(loop) {}

  void start(const Target& target, std::string body, Certificates& certificates) {
    request_.method(body.empty() ? http::verb::get : http::verb::post);
    request_.target(target.server.prefix + target.path);
    request_.set(http::field::host, target.server.authority());
    if (!body.empty()) request_.set(http::field::content_type, "application/json");
    add_headers(request_, target);
    request_.body() = std::move(body);
    request_.keep_alive(false);
    request_.prepare_payload();
    parser_.eager(true);
    buffer_.reserve(kReadBytes);
    parser_.body_limit(kMaxRecordFileBytes);

    allow(kConnectTimeout);
    stream_.connect(target.server, certificates, then(&Exchange::write));
  }

  void fail_soon(const std::string& reason) {
    timer_.start({}, [self = shared_from_this(), reason] { self->finish(fault(reason)); });
  }

  void close() {
    ended_ = true;
    timer_.cancel();
    stream_.close();
  }

 private:
  struct Continuation {
    std::shared_ptr<Exchange> self;
    void (Exchange::*next)();

    void operator()(Error error, std::size_t /*size*/ = 0) const {
      if (error) self->finish(fault(explain(error, self->stream_)));
      if (!self->ended_) ((*self).*next)();
    }
  };

  Continuation then(void (Exchange::*next)()) { return {shared_from_this(), next}; }

  void allow(Millis time) {
    timer_.start(time, [self = shared_from_this()] { self->finish(fault(kNoAnswer)); });
  }

  void write() {
    allow(kLongestPause);
    http::async_write(stream_, request_, then(&Exchange::read));
  }

  /// A long download may take any time, as long as it keeps coming.
  void read() {
    if (parser_.is_done()) return finish(HttpReply{parser_.get().result_int(), std::move(parser_.get().body())});
    allow(kLongestPause);
    http::async_read_some(stream_, buffer_, parser_, then(&Exchange::read));
  }

  void finish(const Expected<HttpReply>& outcome) {
    if (ended_) return;
    close();
    fetched_(outcome);
  }

  Transport::Fetched fetched_;
  Stream stream_;
  http::request<http::string_body> request_;
  http::response_parser<http::string_body> parser_;
  beast::flat_buffer buffer_;
  Timer timer_;
  bool ended_ = false;
};

/// What the caller owns. Destroying it closes `work`, which lives on until its pending handlers have run.
template <class Interface, class Work>
struct Handle : Interface {
  std::shared_ptr<Work> work;
  ~Handle() override { work->close(); }
};

struct SocketHandle final : Handle<Socket, WebSocket> {
  void send(std::string text) override { work->send(std::move(text)); }
};

}  // namespace

Transport::Transport(Loop& loop) : shared_(std::make_unique<Shared>(loop)) {}

Transport::~Transport() = default;

Expected<void> Transport::trust(const std::string& ca_file) { return shared_->certificates.trust(ca_file); }

void Transport::reroute(Route route) { shared_->route = std::move(route); }

void Transport::confine(const Server& server, std::string signed_address) {
  reroute([server](const Server& /*named*/) { return server; });
  shared_->signed_address = std::move(signed_address);
}

std::unique_ptr<Socket> Transport::open(const Target& target, Socket::Events events) {
  const auto routed = shared_->routed(target);
  auto work = std::make_shared<WebSocket>(shared_->loop, routed.value_or(target), std::move(events));
  routed ? work->start(shared_->certificates) : work->fail_soon(routed.error().message);
  auto handle = std::make_unique<SocketHandle>();
  handle->work = std::move(work);
  return handle;
}

std::unique_ptr<Connection> Transport::fetch(const Target& target, std::string json_body, Fetched fetched) {
  auto work = std::make_shared<Exchange>(shared_->loop, std::move(fetched));
  const auto routed = shared_->routed(target);
  routed ? work->start(*routed, std::move(json_body), shared_->certificates) : work->fail_soon(routed.error().message);
  auto handle = std::make_unique<Handle<Connection, Exchange>>();
  handle->work = std::move(work);
  return handle;
}

}  // namespace kono::console
