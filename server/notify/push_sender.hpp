// Sends notices as Web Push and ntfy requests, off the network thread.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "server/notify/https.hpp"
#include "server/notify/services.hpp"
#include "server/notify/web_push.hpp"

namespace kono::push {

class Sender final : public notify::Sender {
 public:
  /// The VAPID key follows from `secret`, and browsers' subscriptions are tied to it. `on_outcome` is called on the
  /// sender's thread whenever there is one more to take.
  Sender(const Settings& settings, std::string_view secret, std::function<void()> on_outcome);

  /// In base64url.
  [[nodiscard]] std::string public_key() const { return to_base64url(key_.public_key()); }

  [[nodiscard]] const notify::Service* service_of(const notify::Destination& destination) const override;
  [[nodiscard]] bool has_valid_keys(const proto::PushSubscription& subscription) const override;
  [[nodiscard]] std::string ntfy_url(std::string_view topic) const override { return services_.ntfy_url(topic); }
  void send(notify::Delivery delivery) override;

  /// Those that have come since the last call, after waiting at most `patience` for all that are still to come.
  [[nodiscard]] std::vector<notify::Outcome> take_outcomes(std::chrono::milliseconds patience = {});

 private:
  [[nodiscard]] Post push_request(const notify::Delivery& delivery);
  [[nodiscard]] const std::string& authorization(const std::string& audience, const std::string& site);
  void report(const notify::Outcome& outcome);
  void log_failure(const notify::Service& service, std::string_view reason);

  const Services services_;
  const KeyPair key_;
  const std::function<void()> on_outcome_;

  std::mutex mutex_;
  std::condition_variable reported_;
  std::vector<notify::Outcome> outcomes_;
  std::size_t untaken_ = 0;  ///< Deliveries whose outcome has not been taken. Only the network thread uses it.

  // Used only by the client's jobs.
  std::map<std::pair<std::string, std::string>, std::string> authorizations_;  ///< By audience and site.
  std::chrono::sys_seconds authorizations_made_;
  std::map<const notify::Service*, guard::TokenBucket> log_limits_;

  HttpsClient client_;  ///< Last, so that its thread ends first.
};

}  // namespace kono::push
