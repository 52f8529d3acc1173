// How much one connection, one address and everyone together may use.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "proto/error.hpp"
#include "server/guard/address.hpp"
#include "server/guard/token_bucket.hpp"

namespace kono::guard {

/// For each, 0 means no limit.
struct Limits {
  int messages_per_second = 20;  ///< 0 also lifts every other limit on rate.
  int per_address = 200;         ///< WebSockets, and new rooms a minute.
  int connections = 20'000;
  std::vector<Network> trusted_proxies;
};

/// What an address may do only so often.
enum class Action : std::uint8_t { request, new_room, wrong_code, wrong_password };

class Limiter {
 public:
  /// A slot among the open connections, which is given back when this is destroyed.
  struct Release {
    int* total = nullptr;
    void operator()(int* count) const {
      --*count;
      --*total;
    }
  };
  using Slot = std::unique_ptr<int, Release>;

  explicit Limiter(Limits limits);

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] const Rate& message_rate() const { return message_rate_; }
  [[nodiscard]] const Rate& chat_rate() const { return chat_rate_; }
  [[nodiscard]] int websockets() const { return websockets_; }

  /// For a connection that is still speaking HTTP. Empty if there are too many.
  [[nodiscard]] Slot admit_socket(const Address& peer, Clock::time_point now);
  [[nodiscard]] Expected<Slot, proto::Error> admit_websocket(const Address& client, Clock::time_point now);

  [[nodiscard]] bool allows(Action action, const Address& client, Clock::time_point now);
  void count(Action action, const Address& client, Clock::time_point now, long cost = 1);

 private:
  static constexpr std::size_t kActions = 4;

  struct Usage {
    int sockets = 0;
    int websockets = 0;
    std::array<TokenBucket, kActions> buckets;
  };

  Usage& usage_of(const Address& address, Clock::time_point now);

  Limits limits_;
  Rate message_rate_;
  Rate chat_rate_;
  std::array<Rate, kActions> rates_;
  std::map<Address, Usage> usage_;
  std::size_t prune_at_ = 0;
  int sockets_ = 0;
  int websockets_ = 0;
};

/// The refusal for one action too many.
[[nodiscard]] proto::Error too_many(Action action);

}  // namespace kono::guard
