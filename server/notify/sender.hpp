// What carries notices out of the server. The feature says what and when, and a sender knows how.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/enum.hpp"
#include "proto/players.hpp"
#include "server/core/time.hpp"
#include "server/guard/token_bucket.hpp"

namespace kono::notify {

using NoticeId = std::int64_t;

using proto::Channel;

/// Where a device hears of things.
struct Destination {
  Channel channel = Channel::push;
  proto::PushSubscription target;  ///< For ntfy, the topic's URL and no keys.
  std::string site;                ///< The server's base URL, as that device knows it.
};

/// One of the few services that the server may post to.
struct Service {
  std::string name;
  guard::Rate rate;  ///< Of the notices for one address.
};

struct Delivery {
  NoticeId notice{};
  Destination to;
  std::string text;
  std::string tag;   ///< A later notice with the same tag replaces this one. 32 letters and digits.
  std::string game;  ///< Its ID, if the notice is about one. The page closes a notice by this once it is untrue.
  core::Millis lifetime{};
};

struct Outcome {
  enum class Kind : std::uint8_t {
    delivered,
    refused,    ///< Sending it again would not help.
    gone,       ///< The subscription has ended.
    throttled,  ///< The service asks for a pause.
    failed,
  };

  NoticeId notice{};
  Kind kind = Kind::failed;
  core::Millis retry_after{};  ///< 0 if the service named no time.
  int status = 0;              ///< 0 if it did not answer.
  std::string reason;          ///< Why it was not delivered, for the host.
};

class Sender {
 public:
  virtual ~Sender() = default;

  /// Null if the server may not post there. A service lasts as long as its sender.
  [[nodiscard]] virtual const Service* service_of(const Destination& destination) const = 0;
  /// Whether a notice can be encrypted with its keys.
  [[nodiscard]] virtual bool has_valid_keys(const proto::PushSubscription& subscription) const = 0;
  [[nodiscard]] virtual std::string ntfy_url(std::string_view topic) const = 0;

  /// Never waits. Each delivery has exactly one outcome, in a later tick.
  virtual void send(Delivery delivery) = 0;
};

}  // namespace kono::notify
