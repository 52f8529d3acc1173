// The messages of one turn of the event loop, which wait in order until its changes are stored.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "proto/codec.hpp"
#include "server/rooms/ports.hpp"

namespace kono::rooms {

class Outbox {
 public:
  /// A message that is serialised once, however many it is sent to.
  struct Letter {
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] Letter write(const proto::State& state) {
    const std::size_t offset = text_.size();
    proto::append_state(text_, state);
    return {offset, text_.size() - offset};
  }

  [[nodiscard]] Letter write(const proto::Message& message, const proto::RequestId& id) {
    const std::size_t offset = text_.size();
    text_ += proto::encode(message, id);
    return {offset, text_.size() - offset};
  }

  void post(ClientId to, Letter letter) { envelopes_.push_back({to, letter}); }
  void post(ClientId to, const proto::Message& message, const proto::RequestId& id) { post(to, write(message, id)); }

  void deliver(Delivery& delivery) {
    for (const auto& [to, letter] : envelopes_) {
      delivery.send(to, std::string_view{text_}.substr(letter.offset, letter.size));
    }
    clear();
  }

  void clear() {
    constexpr std::size_t kBytesKept = std::size_t{1} << 20;
    envelopes_.clear();
    text_.clear();
    if (text_.capacity() > kBytesKept) text_.shrink_to_fit();
  }

 private:
  struct Envelope {
    ClientId to{};
    Letter letter;
  };

  std::string text_;
  std::vector<Envelope> envelopes_;
};

}  // namespace kono::rooms
