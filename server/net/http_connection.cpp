#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include <fmt/format.h>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "common/text.hpp"
#include "server/net/connections.hpp"
#include "server/net/eager_socket.hpp"
#include "server/system/log.hpp"

namespace kono::net {
namespace {

namespace beast = boost::beast;
using namespace std::chrono_literals;

/// For the head of a request, and so also for a WebSocket's handshake and for a connection that is kept alive.
constexpr auto kHeadTimeout = 10s;
constexpr auto kExchangeTimeout = 30s;
constexpr auto kSlowAnswerTimeout = 30min;
constexpr auto kLingerTimeout = 2s;
/// Cookies of other sites on the same host count too.
constexpr std::uint32_t kMaxHeadBytes = 16 * 1024;
/// Once parsed, a short header takes many times its length.
constexpr std::ptrdiff_t kMaxHeaders = 100;

std::string serialise(http::Response response, bool keep_alive, bool head_only, bool chunked) {
  http::add_common_headers(response);
  const auto reason = beast::http::obsolete_reason(static_cast<beast::http::status>(response.status));
  std::string text = fmt::format("HTTP/1.1 {} {}\r\nConnection: {}\r\n", response.status, std::string_view{reason},
                                 keep_alive ? "keep-alive" : "close");
  if (!response.next_piece) text += fmt::format("Content-Length: {}\r\n", response.body.size());
  if (response.next_piece && chunked) text += "Transfer-Encoding: chunked\r\n";
  if (!response.content_type.empty()) text += fmt::format("Content-Type: {}\r\n", response.content_type);
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += "\r\n";
  if (!head_only) text += response.body;
  return text;
}

/// It feeds Beast's parser by hand, so that reading and parsing are jobs that the scheduler can hold back.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, const guard::Address& peer, guard::Share share, const Services& services)
      : socket_{std::move(socket), services.limiter.buffer_share(peer, Clock::now())},
        deadline_{socket_.get_executor()},
        request_{.peer = peer},
        share_{std::move(share)},
        input_share_{services.limiter.buffer_share(peer, Clock::now())},
        services_{services} {}

  void start() {
    socket_.set_owner(weak_from_this());
    await_request();
  }

 private:
  /// A body that is being sent piece by piece.
  struct Stream {
    std::function<std::optional<std::string>()> next_piece;
    guard::Address client;
    bool chunked = true;
  };

  using Step = void (HttpConnection::*)();

  void set_deadline(Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto late = weak.lock(); late && !cancelled) late->socket_.close();
    });
  }

  /// A completion handler that has the step run as a job of this address.
  auto as_job(const guard::Address& client, Step step) {
    return [self = shared_from_this(), client, step](ErrorCode error = {}) {
      if (!error) self->services_.scheduler.run(client, [self, step] { std::invoke(step, *self); });
    };
  }

  void await_request() {
    set_deadline(kHeadTimeout);
    parser_.emplace();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Each route has its own.
    if (input_.empty()) return await_input();
    asio::post(socket_.get_executor(), as_job(request_.peer, &HttpConnection::parse));
  }

  void await_input() {
    socket_.next_layer().async_wait(Socket::wait_read, as_job(request_.peer, &HttpConnection::read));
  }

  /// Without a parser, the connection is ending and what is read is thrown away.
  void read() {
    std::array<char, kMaxHeadBytes> chunk;
    ErrorCode error;
    const std::size_t size = socket_.next_layer().read_some(asio::buffer(chunk), error);
    if (error && error != asio::error::would_block) return;
    if (error || !parser_) return await_input();
    if (!input_share_.resize(input_share_.size() + size)) return refuse_for_rate();
    input_.append(chunk.data(), size);
    parse();
  }

  void parse() {
    if (!parser_->is_header_done() && !(parse_head() && route())) return;
    if (!parser_->is_done() && !input_.empty() && feed_parser()) return;
    if (!parser_->is_done()) return await_input();
    request_.body = std::move(parser_->get().body());
    asio::post(socket_.get_executor(), as_job(exchange_->client, &HttpConnection::serve));
  }

  ErrorCode feed_parser() {
    ErrorCode error;
    input_.erase(0, parser_->put(asio::buffer(input_), error));
    return error;
  }

  /// True once the head is whole. Otherwise it has refused the request, or waits for more of it.
  bool parse_head() {
    const ErrorCode error = feed_parser();
    const auto& head = parser_->get();
    const bool incomplete = error == beast::http::error::need_more;
    const std::size_t size = input_share_.size() - (incomplete ? 0 : input_.size());
    if (error == beast::http::error::header_limit || size > kMaxHeadBytes ||
        std::distance(head.begin(), head.end()) > kMaxHeaders) {
      refuse(http::text_response(431, "The headers are too long.\n"));
    } else if (incomplete) {
      await_input();
    } else if (error) {
      refuse(http::text_response(400, "This port speaks plain HTTP. For https, put a proxy in front.\n"));
    } else {
      return true;
    }
    return false;
  }

  /// True if the body is to be read. Otherwise it has refused the request, or is making a WebSocket of it.
  bool route() {
    set_deadline(kExchangeTimeout);
    // Where sizes have 32 bits, a longer body must not wrap round to a short one.
    const auto body_size = static_cast<std::size_t>(
        std::min<std::uint64_t>(parser_->content_length().value_or(0), std::numeric_limits<std::size_t>::max()));
    auto exchange = read_head().and_then([&] { return services_.router.route(request_, body_size); });
    if (!exchange) {
      refuse(std::move(exchange.error()));
      return false;
    }
    exchange_.emplace(std::move(*exchange));
    if (exchange_->client != request_.peer && !count_against(exchange_->client)) {
      refuse_for_rate();
      return false;
    }
    if (exchange_->route.access == http::Access::websocket && request_.asks_for_websocket()) {
      asio::post(socket_.get_executor(), as_job(exchange_->client, &HttpConnection::upgrade));
      return false;
    }
    if (!parser_->is_done() && fold(request_.header("expect")) == "100-continue")
      write("HTTP/1.1 100 Continue\r\n\r\n");
    return true;
  }

  Expected<void, http::Response> read_head() {
    const auto& head = parser_->get();
    request_.method = head.method_string();
    request_.is_http_1_0 = head.version() < 11;
    for (const auto& field : head) request_.headers.emplace_back(fold(field.name_string()), field.value());
    // Beast puts no limit on chunk headers or trailers.
    if (head.count(beast::http::field::transfer_encoding) > 0) {
      http::Response response =
          http::error_response({proto::Code::bad_message, "Send a Content-Length, not chunks.", Cause::chunked_body});
      response.status = 411;
      return Unexpected<http::Response>{std::move(response)};
    }
    return request_.set_target(head.target()).map_error([](const Fault& fault) {
      return http::error_response({proto::Code::bad_message, fault.message});
    });
  }

  /// Behind a proxy, whose connection this is becomes known only with each request.
  bool count_against(const guard::Address& client) {
    share_ = {};
    auto socket = services_.limiter.admit_socket(client, Clock::now());
    guard::Share input = services_.limiter.buffer_share(client, Clock::now());
    if (!socket || !input.resize(input_share_.size())) return false;
    share_ = std::move(*socket);
    input_share_ = std::move(input);
    return true;
  }

  void upgrade() { serve_websocket(std::move(socket_.next_layer()), *exchange_, std::move(share_), services_); }

  void serve() {
    services_.core.end_tick();
    if (exchange_->route.may_be_slow) set_deadline(kSlowAnswerTimeout);
    // The analyst's thread must never hold the last reference, so the deadline keeps the connection until it answers.
    deadline_.async_wait([self = shared_from_this()](ErrorCode) {});
    services_.router.serve(*exchange_,
                           [weak = weak_from_this(), executor = socket_.get_executor()](http::Response response) {
                             asio::post(executor, [weak, response = std::move(response)]() mutable {
                               if (const auto self = weak.lock())
                                 self->answer(std::move(response), self->parser_->keep_alive());
                             });
                           });
  }

  /// What is left of the request cannot be told from the next one, so the connection ends unless nothing is left.
  void refuse(http::Response response) { answer(std::move(response), parser_->is_done() && parser_->keep_alive()); }

  void refuse_for_rate() {
    answer(http::error_response({proto::Code::rate_limited, "Too much is being sent at once. Wait a moment."}), false);
  }

  void answer(http::Response response, bool keep_alive) {
    set_deadline(kExchangeTimeout);
    const bool head_only = request_.method == "HEAD";
    if (!head_only && response.next_piece) stream_ = {response.next_piece, exchange_->client, !request_.is_http_1_0};
    keep_alive = keep_alive && !stream_;
    write(serialise(std::move(response), keep_alive, head_only, !request_.is_http_1_0));
    forget_request(keep_alive);
    if (stream_) return await_piece();
    socket_.after_draining(
        [self = shared_from_this(), keep_alive] { keep_alive ? self->await_request() : self->finish(); });
  }

  /// The next piece is made only once the last has gone, and other work gets in between.
  void await_piece() {
    set_deadline(kExchangeTimeout);
    socket_.after_draining([self = shared_from_this()] {
      asio::post(self->socket_.get_executor(), self->as_job(self->stream_->client, &HttpConnection::send_piece));
    });
  }

  void send_piece() try {
    if (!socket_.next_layer().is_open()) return;
    services_.core.end_tick();
    const std::optional<std::string> piece = stream_->next_piece();
    if (stream_->chunked && piece != "")
      write(fmt::format("{:x}\r\n{}\r\n", piece.value_or("").size(), piece.value_or("")));
    if (!stream_->chunked && piece) write(*piece);
    if (piece) return await_piece();
    stream_.reset();
    socket_.after_draining([self = shared_from_this()] { self->finish(); });
  } catch (const std::runtime_error& error) {
    log::error("A download was broken off: {}.", error.what());
    socket_.next_layer().close();
  }

  /// Assigning an empty string would keep the old one's memory.
  void forget_request(bool keep_input) {
    parser_.reset();
    exchange_.reset();
    (void)std::exchange(request_, {.peer = request_.peer});
    if (!keep_input) input_.clear();
    input_.shrink_to_fit();
    (void)input_share_.resize(input_.size());
  }

  /// The socket closes on failure, which ends the connection at its next step.
  void write(std::string_view text) { (void)socket_.write(text); }

  /// Closing with input unread would reset the connection, and the client might never see our answer.
  void finish() {
    ErrorCode ignored;
    socket_.next_layer().shutdown(Socket::shutdown_send, ignored);
    set_deadline(kLingerTimeout);
    await_input();
  }

  EagerSocket socket_;
  Timer deadline_;
  std::string input_;
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  http::Request request_;
  std::optional<http::Exchange> exchange_;
  std::optional<Stream> stream_;
  guard::Share share_;
  guard::Share input_share_;  ///< All that was read since the last answer, parsed or not.
  const Services& services_;
};

}  // namespace

void serve_http(Socket socket, const guard::Address& peer, guard::Share share, const Services& services) {
  std::make_shared<HttpConnection>(std::move(socket), peer, std::move(share), services)->start();
}

}  // namespace kono::net
