// Any bytes as a request to the server, and as a message to a client.

#include "fuzz.hpp"
#include "proto/codec.hpp"

namespace kono::fuzz {
namespace {

void read_as_request(std::string_view text) {
  const auto [id, request] = proto::decode_request(text);
  if (!request) {
    require_printable(request.error().message);
    const auto echoed = proto::decode_message(proto::encode(proto::Message{request.error()}, id));
    require(echoed && echoed->id == id, "a refusal is a message that echoes the id");
    return;
  }
  const std::string written = proto::encode(*request, id);
  // Escapes can make a request longer than it came.
  if (written.size() > proto::kMaxRequestBytes) return;
  const auto again = proto::decode_request(written);
  require(again.request && proto::encode(*again.request, again.id) == written, "a request round-trips");
}

void read_as_message(std::string_view text) {
  const auto decoded = proto::decode_message(text);
  if (!decoded || !decoded->message) return;
  const std::string written = proto::encode(*decoded->message, decoded->id);
  const auto again = proto::decode_message(written);
  require(again && again->message && proto::encode(*again->message, again->id) == written, "a message round-trips");
}

}  // namespace
}  // namespace kono::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const std::string& text : kono::fuzz::inputs(data, size, kono::proto::kMaxRequestBytes)) {
    kono::fuzz::read_as_request(text);
    kono::fuzz::read_as_message(text);
  }
  return 0;
}
