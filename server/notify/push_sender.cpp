#include "server/notify/push_sender.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "server/system/log.hpp"

namespace kono::push {
namespace {

using namespace std::chrono_literals;
using Kind = notify::Outcome::Kind;

/// Apple refuses a token that lasts over a day, and asks for a new one no more than once an hour.
constexpr auto kTokenLifetime = 12h;
constexpr auto kTokenReuse = 6h;
/// A service under a wildcard has any number of hosts.
constexpr std::size_t kMaxTokensKept = 256;
constexpr std::chrono::seconds kLongestRetryAfter = 24h;
constexpr guard::Rate kLoggedFailures{1min, 5};

Kind kind_of(long status) {
  if (status / 100 == 2) return Kind::delivered;
  if (status == 404 || status == 410) return Kind::gone;
  if (status == 429 || status == 406) return Kind::throttled;  // Microsoft's service says it with 406.
  return status == 408 || status >= 500 ? Kind::failed : Kind::refused;
}

Post ntfy_request(const notify::Delivery& delivery) {
  return {delivery.to.target.endpoint,
          {"Content-Type: text/plain; charset=utf-8", "Title: Kono", fmt::format("Click: {}/games", delivery.to.site),
           "Sequence-ID: " + delivery.tag},
          delivery.text};
}

}  // namespace

Sender::Sender(const Settings& settings, std::string_view secret, std::function<void()> on_outcome)
    : services_{settings},
      key_{derive_vapid_key(secret)},
      on_outcome_{std::move(on_outcome)},
      client_{settings.ca_file} {}

const notify::Service* Sender::service_of(const notify::Destination& destination) const {
  return services_.find(destination.channel, destination.target.endpoint);
}

bool Sender::has_valid_keys(const proto::PushSubscription& subscription) const {
  return Receiver::parse(subscription.p256dh, subscription.auth).has_value();
}

void Sender::send(notify::Delivery delivery) {
  ++untaken_;
  const notify::NoticeId notice = delivery.notice;
  const notify::Service* const service = service_of(delivery.to);
  if (service == nullptr) return report({.notice = notice, .kind = Kind::refused, .reason = "it is not allowed."});

  auto prepare = [this, delivery = std::move(delivery)] {
    return delivery.to.channel == notify::Channel::push ? push_request(delivery) : ntfy_request(delivery);
  };
  const auto finish = [this, notice, service](const Expected<Reply>& reply) {
    const Kind kind = reply ? kind_of(reply->status) : Kind::failed;
    const std::string reason =
        reply ? std::string{trim(fmt::format("it answered {}. {}", reply->status, clean_text(reply->text)))}
              : reply.error().message;
    if (kind != Kind::delivered) log_failure(*service, reason);
    report({notice, kind, reply ? std::clamp(reply->retry_after, 0s, kLongestRetryAfter) : 0s,
            reply ? static_cast<int>(reply->status) : 0, reason});
  };
  client_.post({std::move(prepare), finish});
}

std::vector<notify::Outcome> Sender::take_outcomes(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  if (patience > 0ms) reported_.wait_for(lock, patience, [&] { return outcomes_.size() == untaken_; });
  untaken_ -= outcomes_.size();
  return std::exchange(outcomes_, {});
}

void Sender::report(const notify::Outcome& outcome) {
  {
    const std::scoped_lock lock{mutex_};
    outcomes_.push_back(outcome);
  }
  reported_.notify_one();
  on_outcome_();
}

Post Sender::push_request(const notify::Delivery& delivery) {
  const proto::PushSubscription& target = delivery.to.target;
  const auto endpoint = Endpoint::parse(target.endpoint);
  const auto receiver = Receiver::parse(target.p256dh, target.auth);
  if (!endpoint || !receiver) throw std::runtime_error{"A stored subscription is damaged."};
  nlohmann::json message{{"text", delivery.text}, {"tag", delivery.tag}, {"url", delivery.to.site + "/games"}};
  if (!delivery.game.empty()) message["game"] = delivery.game;
  return {endpoint->text(),
          {"Authorization: " + authorization(endpoint->server.origin(), delivery.to.site),
           "Content-Type: application/octet-stream", "Content-Encoding: aes128gcm", "Urgency: high",
           fmt::format("TTL: {}", delivery.lifetime / 1s), "Topic: " + delivery.tag},
          encrypt(message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), *receiver)};
}

const std::string& Sender::authorization(const std::string& audience, const std::string& site) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  if (std::chrono::abs(now - authorizations_made_) > kTokenReuse || authorizations_.size() > kMaxTokensKept) {
    authorizations_.clear();
    authorizations_made_ = now;
  }
  std::string& header = authorizations_[{audience, site}];
  // Services want an https URL as the subject, and a page on localhost subscribes without one.
  if (header.empty()) {
    header = vapid_authorization(key_, audience, "https" + site.substr(site.find(':')), now + kTokenLifetime);
  }
  return header;
}

/// It names only the service, since the rest of a URL is a player's secret.
void Sender::log_failure(const notify::Service& service, std::string_view reason) {
  if (!log_limits_[&service].take(kLoggedFailures, guard::Clock::now())) return;
  log::warn("A notice did not reach {}: {}", service.name, reason);
}

}  // namespace kono::push
