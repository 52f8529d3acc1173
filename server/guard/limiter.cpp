#include "server/guard/limiter.hpp"

#include <algorithm>
#include <utility>

namespace kono::guard {
namespace {

using namespace std::chrono_literals;

constexpr long kMessageBurstSeconds = 3;
constexpr Rate kChat{1s, 10};
/// An address may make this many HTTP requests for each message that a connection may send.
constexpr long kRequestsPerMessage = 5;
constexpr long kRequestBurstSeconds = 10;
constexpr Rate kWrongCodes{1s, 60};
constexpr Rate kWrongPasswords{6s, 20};
/// A browser opens up to six connections to load a page.
constexpr long kSocketsPerWebSocket = 6;
constexpr int kMaxSockets = 8192;

Rate per_second(long count, long burst_seconds) { return {Clock::duration{1s} / count, count * burst_seconds}; }

constexpr std::size_t index(Action action) { return static_cast<std::size_t>(action); }

Limiter::Slot occupy(int& count, int& total) {
  ++count;
  ++total;
  return Limiter::Slot{&count, {&total}};
}

}  // namespace

Limiter::Limiter(Limits limits) : limits_{std::move(limits)} {
  if (limits_.messages_per_second == 0) return;
  message_rate_ = per_second(limits_.messages_per_second, kMessageBurstSeconds);
  chat_rate_ = kChat;
  rates_[index(Action::request)] = per_second(kRequestsPerMessage * limits_.messages_per_second, kRequestBurstSeconds);
  rates_[index(Action::wrong_code)] = kWrongCodes;
  rates_[index(Action::wrong_password)] = kWrongPasswords;
  if (limits_.per_address > 0) {
    rates_[index(Action::new_room)] = {Clock::duration{1min} / limits_.per_address, limits_.per_address};
  }
}

Limiter::Slot Limiter::admit_socket(const Address& peer, Clock::time_point now) {
  int& count = usage_of(peer, now).sockets;
  // A proxy's connections are other people's, and whose is not known until a request has been read.
  const bool limited = limits_.per_address > 0 && !is_among(peer, limits_.trusted_proxies);
  if (sockets_ >= kMaxSockets || (limited && count >= kSocketsPerWebSocket * limits_.per_address)) return {};
  return occupy(count, sockets_);
}

Expected<Limiter::Slot, proto::Error> Limiter::admit_websocket(const Address& client, Clock::time_point now) {
  int& count = usage_of(client, now).websockets;
  if (limits_.per_address > 0 && count >= limits_.per_address) {
    return proto::refuse(proto::Code::rate_limited,
                         "Too many connections from your address. Close some and try again.");
  }
  if (limits_.connections > 0 && websockets_ >= limits_.connections) {
    return proto::refuse(proto::Code::server_full, "The server is full. Try again in a little while.");
  }
  return occupy(count, websockets_);
}

bool Limiter::allows(Action action, const Address& client, Clock::time_point now) {
  return usage_of(client, now).buckets[index(action)].has_room(rates_[index(action)], now);
}

void Limiter::count(Action action, const Address& client, Clock::time_point now, long cost) {
  usage_of(client, now).buckets[index(action)].spend(rates_[index(action)], now, cost);
}

Limiter::Usage& Limiter::usage_of(const Address& address, Clock::time_point now) {
  // Pruning each time the table has doubled costs a constant amount for each address, and needs no timer.
  if (usage_.size() >= prune_at_) {
    std::erase_if(usage_, [&](const auto& entry) {
      const Usage& known = entry.second;
      return known.sockets == 0 && known.websockets == 0 &&
             std::ranges::all_of(known.buckets, [&](const TokenBucket& each) { return each.is_full(now); });
    });
    constexpr std::size_t kSmallest = 64;
    prune_at_ = std::max(kSmallest, 2 * usage_.size());
  }
  return usage_[address.subscriber()];
}

proto::Error too_many(Action action) {
  constexpr std::array kMessages{
      "Too many requests from your address. Wait a moment.",
      "Too many new rooms from your address. Wait a minute.",
      "Too many wrong codes from your address. Wait a few seconds and try again.",
      "Too many wrong passwords from your address. Wait a minute.",
  };
  return {proto::Code::rate_limited, kMessages[index(action)]};
}

}  // namespace kono::guard
