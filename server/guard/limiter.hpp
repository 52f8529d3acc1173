// How much one connection, one address and everyone together may use.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "proto/error.hpp"
#include "server/guard/address.hpp"
#include "server/guard/share.hpp"
#include "server/guard/token_bucket.hpp"
#include "server/guard/work.hpp"

namespace kono::guard {

/// For each, 0 means no limit.
struct Limits {
  int messages_per_second = 20;  ///< 0 also lifts every other limit on rate.
  int per_address = 200;         ///< WebSockets, and new rooms a minute. 0 also lifts every other share of an address.
  int connections = 20'000;
  std::vector<Network> trusted_proxies;
};

/// The rates whose buckets are kept by whatever they limit.
struct Rates {
  Rate messages;    ///< On one connection.
  Rate violations;  ///< Messages past that rate, before the connection is closed.
  Rate chat;        ///< On one connection.
  Rate room_bytes;  ///< What one address makes everyone in one room read, apart from moves.
};

/// What an address may do only so often.
enum class Action : std::uint8_t {
  request,
  new_room,
  wrong_code,
  wrong_password,
  new_player,
  player_change,
  stored_byte
};

class Limiter {
 public:
  using Verdict = Expected<void, proto::Error>;

  explicit Limiter(Limits limits);

  [[nodiscard]] const Rates& rates() const { return rates_; }
  [[nodiscard]] std::span<const Network> proxies() const { return limits_.trusted_proxies; }

  /// For a connection that is still speaking HTTP. Nothing if there are too many.
  [[nodiscard]] std::optional<Share> admit_socket(const Address& peer, Clock::time_point now);
  [[nodiscard]] Expected<Share, proto::Error> admit_websocket(const Address& client, Clock::time_point now);
  /// An empty share of the memory for what is half read or not yet sent.
  [[nodiscard]] Share buffer_share(const Address& client, Clock::time_point now);

  /// Refuses if the address has used up this action.
  [[nodiscard]] Verdict check(Action action, const Address& client, Clock::time_point now);
  void count(Action action, const Address& client, Clock::time_point now, long cost = 1);
  /// Checks, and counts if that passes.
  [[nodiscard]] Verdict take(Action action, const Address& client, Clock::time_point now, long cost = 1);

  /// Looks something up by a secret name, and counts a miss as `wrong`. Once an address is slowed even a right guess
  /// is refused, or the refusal would tell right from wrong.
  template <std::invocable Lookup>
  [[nodiscard]] std::invoke_result_t<Lookup> guess(Action wrong, const Address& client, Clock::time_point now,
                                                   Lookup lookup) {
    return check(wrong, client, now).and_then([&] {
      auto found = lookup();
      const bool missed =
          !found && found.error().code != proto::Code::rate_limited && found.error().code != proto::Code::unavailable;
      if (missed) count(wrong, client, now);
      return found;
    });
  }

  /// Whether work is charged to this address at all.
  [[nodiscard]] bool paces(const Address& client) const;
  /// When the address will have paid off its work, and may be served again.
  [[nodiscard]] Clock::time_point ready_at(const Address& client, Clock::time_point now);
  void charge(const Address& client, Clock::time_point now, const Work& work);

 private:
  static constexpr std::size_t kActions = 7;

  struct Usage {
    Quota sockets;
    Quota websockets;
    Quota buffers;
    std::array<TokenBucket, kActions> actions;
    TokenBucket microseconds;
    TokenBucket writes;
  };

  [[nodiscard]] const std::shared_ptr<Usage>& usage_of(const Address& address, Clock::time_point now);
  [[nodiscard]] Share share_of(const Address& address, Clock::time_point now, Quota Usage::* own, Quota& total);

  Limits limits_;
  Rates rates_;
  std::array<Rate, kActions> action_rates_;
  Quota sockets_;
  Quota websockets_;
  Quota buffers_;
  std::map<Address, std::shared_ptr<Usage>> usage_;  ///< Shared with the shares that count against it.
  std::size_t prune_at_ = 0;
};

}  // namespace kono::guard
