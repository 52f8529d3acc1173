#include <limits>
#include <optional>

#include <fmt/core.h>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "common/text.hpp"
#include "server/net/connections.hpp"

namespace kono::net {
namespace {

namespace beast = boost::beast;
using namespace std::chrono_literals;

/// For the head of a request, and so also for a WebSocket's handshake and for a connection that is kept alive.
constexpr auto kHeadPatience = 10s;
constexpr auto kExchangePatience = 30s;
constexpr auto kLingerPatience = 2s;
/// Cookies of other sites on the same host count too.
constexpr std::uint32_t kMaxHeadBytes = 16 * 1024;

std::string serialise(http::Response response, bool keep_alive, bool head_only) {
  http::add_common_headers(response);
  const auto reason = beast::http::obsolete_reason(static_cast<beast::http::status>(response.status));
  std::string text = fmt::format("HTTP/1.1 {} {}\r\nContent-Length: {}\r\nConnection: {}\r\n", response.status,
                                 std::string_view{reason}, response.body.size(), keep_alive ? "keep-alive" : "close");
  if (!response.content_type.empty()) text += fmt::format("Content-Type: {}\r\n", response.content_type);
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += "\r\n";
  return head_only ? text : text + response.body;
}

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, const guard::Address& peer, guard::Limiter::Slot slot, http::Site& site,
                 Switchboard& switchboard)
      : socket_{std::move(socket)},
        deadline_{socket_.get_executor()},
        request_{.peer = peer},
        slot_{std::move(slot)},
        site_{site},
        switchboard_{switchboard} {}

  void read_head() {
    allow(kHeadPatience);
    request_ = {.peer = request_.peer};
    parser_.emplace();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // The site judges that, by route.
    beast::http::async_read_header(socket_, buffer_, *parser_,
                                   beast::bind_front_handler(&HttpConnection::on_head, self()));
  }

 private:
  std::shared_ptr<HttpConnection> self() { return shared_from_this(); }

  void allow(Clock::duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode error) {
      if (const auto late = weak.lock(); late && !error) late->socket_.close(error);
    });
  }

  void on_head(ErrorCode error, std::size_t /*size*/) {
    if (error == beast::http::error::header_limit)
      return refuse(http::text_response(431, "The headers are too long.\n"));
    if (error.category() == make_error_code(beast::http::error::bad_method).category() &&
        error != beast::http::error::end_of_stream) {
      return refuse(http::text_response(400, "This port speaks plain HTTP. For https, put a proxy in front.\n"));
    }
    if (error) return;

    allow(kExchangePatience);
    const auto& head = parser_->get();
    request_.method = head.method_string();
    request_.target = head.target();
    for (const auto& field : head) request_.headers.emplace_back(fold(field.name_string()), field.value());
    // Beast puts no limit on chunk headers or trailers.
    if (head.count(beast::http::field::transfer_encoding) > 0) {
      http::Response response = http::error_response({proto::Code::bad_message, "Send a Content-Length, not chunks."});
      response.status = 411;
      return refuse(std::move(response));
    }
    if (auto refusal = site_.screen(request_, parser_->content_length().value_or(0))) {
      return refuse(std::move(*refusal));
    }

    if (site_.is_websocket_route(request_) && beast::iequals(head[beast::http::field::upgrade], "websocket")) {
      serve_websocket(std::move(socket_), request_, std::move(slot_), site_.admit(request_), switchboard_);
    } else if (parser_->is_done()) {
      serve();
    } else if (beast::iequals(head[beast::http::field::expect], "100-continue")) {
      write("HTTP/1.1 100 Continue\r\n\r\n", &HttpConnection::read_body);
    } else {
      read_body();
    }
  }

  void read_body() {
    beast::http::async_read(socket_, buffer_, *parser_, [self = self()](ErrorCode error, std::size_t) {
      if (error) return;
      self->request_.body = std::move(self->parser_->get().body());
      self->serve();
    });
  }

  void serve() {
    // The analyst's thread must never hold the last reference, so the deadline keeps the connection until it answers.
    deadline_.async_wait([self = self()](ErrorCode) {});
    site_.serve(request_, switchboard_.settled_hall(),
                [weak = weak_from_this(), executor = socket_.get_executor()](http::Response response) {
                  asio::post(executor, [weak, response = std::move(response)]() mutable {
                    if (const auto self = weak.lock()) self->answer(std::move(response), self->parser_->keep_alive());
                  });
                });
  }

  /// What is left of the request cannot be told from the next one, so the connection ends unless nothing is left.
  void refuse(http::Response response) { answer(std::move(response), parser_->is_done() && parser_->keep_alive()); }

  void answer(http::Response response, bool keep_alive) {
    allow(kExchangePatience);
    write(serialise(std::move(response), keep_alive, request_.method == "HEAD"),
          keep_alive ? &HttpConnection::read_head : &HttpConnection::finish);
  }

  void write(std::string text, void (HttpConnection::*then)()) {
    outgoing_ = std::move(text);
    asio::async_write(socket_, asio::buffer(outgoing_), [self = self(), then](ErrorCode error, std::size_t) {
      self->outgoing_ = std::string{};
      if (!error) std::invoke(then, *self);
    });
  }

  /// Closing with input unread would reset the connection, and the client might never see our answer.
  void finish() {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    allow(kLingerPatience);
    discard_input();
  }

  void discard_input() {
    socket_.async_read_some(buffer_.prepare(kMaxHeadBytes), [self = self()](ErrorCode error, std::size_t) {
      if (!error) self->discard_input();
    });
  }

  Socket socket_;
  Timer deadline_;
  beast::flat_buffer buffer_;
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  http::Request request_;
  std::string outgoing_;
  guard::Limiter::Slot slot_;
  http::Site& site_;
  Switchboard& switchboard_;
};

}  // namespace

void serve_http(Socket socket, const guard::Address& peer, guard::Limiter::Slot slot, http::Site& site,
                Switchboard& switchboard) {
  std::make_shared<HttpConnection>(std::move(socket), peer, std::move(slot), site, switchboard)->read_head();
}

}  // namespace kono::net
