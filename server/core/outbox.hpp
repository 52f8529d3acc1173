// The messages of one tick, which wait in order until its changes are stored.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "proto/codec.hpp"
#include "server/core/session.hpp"

namespace kono::core {

class Outbox {
 public:
  /// A message that is serialised once, however many it is sent to. Valid until the end of the tick.
  struct Payload {
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] Payload encode(const proto::State& state) {
    const std::size_t offset = text_.size();
    proto::append_state(text_, state);
    return {offset, text_.size() - offset};
  }

  [[nodiscard]] Payload encode(const proto::Message& message, const proto::RequestId& id = {}) {
    const std::size_t offset = text_.size();
    text_ += proto::encode(message, id);
    return {offset, text_.size() - offset};
  }

  void post(SessionId to, Payload payload) {
    queue_.push_back({to, payload});
    ++messages_;
    bytes_ += payload.size;
  }

  void post(SessionId to, const proto::Message& message) { post(to, encode(message)); }

  /// Charges the present request for messages that are posted only at the end of the tick.
  void expect(std::size_t messages) { messages_ += messages; }

  /// All that has ever been posted.
  [[nodiscard]] std::size_t messages() const { return messages_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  void deliver(std::invocable<SessionId, std::string_view> auto send) {
    for (const auto& [to, payload] : queue_) send(to, std::string_view{text_}.substr(payload.offset, payload.size));
    clear();
  }

  void clear() {
    constexpr std::size_t kBytesKept = std::size_t{1} << 20;
    queue_.clear();
    text_.clear();
    if (text_.capacity() > kBytesKept) text_.shrink_to_fit();
  }

 private:
  struct Queued {
    SessionId to{};
    Payload payload;
  };

  std::string text_;
  std::vector<Queued> queue_;
  std::size_t messages_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace kono::core
