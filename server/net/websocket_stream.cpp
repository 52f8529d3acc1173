#include "server/net/websocket_stream.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace kono::net {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

struct WebSocketStream::Parts {
  Parts(Socket socket, guard::Share buffers) : stream{std::move(socket), std::move(buffers)} {}

  /// `false` compiles out compression, which would cost 190 KB a connection.
  websocket::stream<EagerSocket, false> stream;
  beast::flat_buffer buffer;
};

WebSocketStream::WebSocketStream(Socket socket, guard::Share buffers, std::size_t max_message_bytes)
    : parts_{std::make_unique<Parts>(std::move(socket), std::move(buffers))} {
  parts_->stream.auto_fragment(false);
  parts_->stream.read_message_max(max_message_bytes);
}

WebSocketStream::~WebSocketStream() = default;

EagerSocket& WebSocketStream::socket() { return parts_->stream.next_layer(); }

bool WebSocketStream::is_open() const { return parts_->stream.is_open(); }

bool WebSocketStream::accept(std::span<const Header> headers, std::string_view date) {
  beast::http::request<beast::http::empty_body> upgrade{beast::http::verb::get, "/", 11};
  for (const auto& [name, value] : headers) upgrade.insert(name, value);
  parts_->stream.set_option(
      websocket::stream_base::decorator([date = std::string{date}](websocket::response_type& response) {
        response.set(beast::http::field::server, "kono");
        response.set(beast::http::field::date, date);
      }));
  ErrorCode error;
  parts_->stream.accept(upgrade, error);
  return !error;
}

void WebSocketStream::on_control_frame(std::function<void()> heard) {
  parts_->stream.control_callback([heard = std::move(heard)](websocket::frame_type, beast::string_view) { heard(); });
}

void WebSocketStream::read(std::shared_ptr<Reader> reader) {
  parts_->buffer.clear();
  socket().allow_one_read();
  parts_->stream.async_read(parts_->buffer, [self = std::move(reader)](ErrorCode error, std::size_t) mutable {
    Reader& owner = *self;
    owner.on_read(std::move(self), error.failed());
  });
}

std::string_view WebSocketStream::message() const {
  return {static_cast<const char*>(parts_->buffer.data().data()), parts_->buffer.size()};
}

bool WebSocketStream::is_text() const { return parts_->stream.got_text(); }

void WebSocketStream::send(std::string_view text) {
  ErrorCode ignored;
  if (is_open()) parts_->stream.write(asio::const_buffer{text.data(), text.size()}, ignored);
}

void WebSocketStream::ping() {
  ErrorCode ignored;
  if (is_open()) parts_->stream.ping({}, ignored);
}

void WebSocketStream::close(CloseCode code, std::shared_ptr<void> owner) {
  if (!is_open()) return;
  parts_->stream.async_close(static_cast<std::uint16_t>(code), [owner = std::move(owner)](ErrorCode) {});
}

}  // namespace kono::net
