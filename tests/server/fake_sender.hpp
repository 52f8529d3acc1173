// Stands in for the push services: it keeps what it is given, and the test says what became of each.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <utility>

#include "server/notify/sender.hpp"

namespace kono::testing {

class FakeSender final : public notify::Sender {
 public:
  std::deque<notify::Delivery> unanswered;  ///< Lost with the server.
  std::function<void(const notify::Delivery&)> on_send;
  notify::Service push{"push"};
  notify::Service ntfy{"ntfy"};

  [[nodiscard]] const notify::Service* service_of(const notify::Destination& to) const override {
    return to.channel == notify::Channel::push ? &push : &ntfy;
  }
  [[nodiscard]] bool has_valid_keys(const proto::PushSubscription& /*subscription*/) const override { return true; }
  [[nodiscard]] std::string ntfy_url(std::string_view topic) const override { return std::string{topic}; }

  void send(notify::Delivery delivery) override {
    if (on_send) on_send(delivery);
    unanswered.push_back(std::move(delivery));
  }
};

}  // namespace kono::testing
