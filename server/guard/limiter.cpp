#include "server/guard/limiter.hpp"

#include <algorithm>
#include <utility>

namespace kono::guard {
namespace {

using namespace std::chrono_literals;

constexpr long kMessageBurstSeconds = 3;
constexpr Rate kViolations{1s, 100};
constexpr Rate kChat{1s, 10};
/// A small part of a slow line, so that a few addresses together still cannot fill one.
constexpr long kRoomBytesPerSecond = 16 * 1024;
constexpr long kRoomBurstSeconds = 8;
/// An address may make this many HTTP requests for each message that a connection may send.
constexpr long kRequestsPerMessage = 5;
constexpr long kRequestBurstSeconds = 10;
constexpr Rate kWrongCodes{1s, 60};
constexpr Rate kWrongPasswords{6s, 20};
/// A new name is sent to all the player's rooms, and a link may move all their games.
constexpr Rate kPlayerChanges{3s, 150};

/// 100 MB a day, and 8 MB at once.
constexpr Rate kStoredBytes{864us, 8'000'000};
/// A browser opens up to six connections to load a page.
constexpr std::size_t kSocketsPerWebSocket = 6;
constexpr std::size_t kMaxSockets = 8192;
constexpr std::size_t kMaxBufferedPerAddress = std::size_t{8} << 20;
constexpr std::size_t kMaxBuffered = std::size_t{256} << 20;

/// An address gets a fifth of the network thread, and at most 2 ms of it at a stretch.
constexpr Rate kMicroseconds{5us, 2000};
/// Writes fill the write-ahead log, whose checkpoints make everyone wait for the disk.
constexpr Rate kWrites{5ms, 400};
/// Roughly what the event loop spends round a job.
constexpr auto kTimePerJob = 15us;
/// Roughly what each costs at the end of the tick.
constexpr auto kTimePerMessage = 10us;
constexpr auto kTimePerByte = 2ns;
constexpr auto kTimePerWrite = 50us;

Rate per_second(long count, long burst_seconds) { return {Clock::duration{1s} / count, count * burst_seconds}; }

constexpr std::size_t index(Action action) { return static_cast<std::size_t>(action); }

}  // namespace

Limiter::Limiter(Limits limits)
    : limits_{std::move(limits)},
      sockets_{kMaxSockets},
      websockets_{static_cast<std::size_t>(limits_.connections)},
      buffers_{kMaxBuffered} {
  if (limits_.messages_per_second == 0) return;
  rates_ = {.messages = per_second(limits_.messages_per_second, kMessageBurstSeconds),
            .violations = kViolations,
            .chat = kChat};
  action_rates_[index(Action::request)] =
      per_second(kRequestsPerMessage * limits_.messages_per_second, kRequestBurstSeconds);
  action_rates_[index(Action::wrong_code)] = kWrongCodes;
  action_rates_[index(Action::wrong_password)] = kWrongPasswords;
  if (limits_.per_address == 0) return;
  rates_.room_bytes = per_second(kRoomBytesPerSecond, kRoomBurstSeconds);
  action_rates_[index(Action::new_room)] = {Clock::duration{1min} / limits_.per_address, limits_.per_address};
  action_rates_[index(Action::new_player)] = action_rates_[index(Action::new_room)];
  action_rates_[index(Action::player_change)] = kPlayerChanges;
  action_rates_[index(Action::stored_byte)] = kStoredBytes;
}

std::optional<Share> Limiter::admit_socket(const Address& peer, Clock::time_point now) {
  Share share = share_of(peer, now, &Usage::sockets, sockets_);
  return share.resize(1) ? std::optional{std::move(share)} : std::nullopt;
}

Expected<Share, proto::Error> Limiter::admit_websocket(const Address& client, Clock::time_point now) {
  Share share = share_of(client, now, &Usage::websockets, websockets_);
  if (share.resize(1)) return share;
  if (usage_of(client, now)->websockets.has_room(1)) {
    return proto::refuse(proto::Code::server_full, "The server is full. Try again in a little while.");
  }
  return proto::refuse(proto::Code::rate_limited, "Too many connections from your address. Close some and try again.");
}

Share Limiter::buffer_share(const Address& client, Clock::time_point now) {
  return share_of(client, now, &Usage::buffers, buffers_);
}

Limiter::Verdict Limiter::check(Action action, const Address& client, Clock::time_point now) {
  constexpr std::array<const char*, kActions> kRefusals{
      "Too many requests from your address. Wait a moment.",
      "Too many new rooms from your address. Wait a minute.",
      "Too many wrong codes from your address. Wait a few seconds and try again.",
      "Too many wrong passwords from your address. Wait a minute.",
      "Too many new players from your address. Wait a minute.",
      "Too many changes of name, and links, from your address. Wait a few seconds.",
      "Your address has stored all that it may for now. Games under way go on; try the rest again in a while.",
  };
  if (usage_of(client, now)->actions[index(action)].has_room(action_rates_[index(action)], now)) return {};
  const auto cause = action == Action::stored_byte ? std::optional{Cause::storage_spent} : std::nullopt;
  return proto::refuse(proto::Code::rate_limited, Fault{kRefusals[index(action)], cause});
}

void Limiter::count(Action action, const Address& client, Clock::time_point now, long cost) {
  usage_of(client, now)->actions[index(action)].spend(action_rates_[index(action)], now, cost);
}

Limiter::Verdict Limiter::take(Action action, const Address& client, Clock::time_point now, long cost) {
  return check(action, client, now).map([&] { count(action, client, now, cost); });
}

bool Limiter::paces(const Address& client) const {
  return limits_.messages_per_second > 0 && limits_.per_address > 0 && !is_among(client, proxies());
}

Clock::time_point Limiter::ready_at(const Address& client, Clock::time_point now) {
  const Usage& usage = *usage_of(client, now);
  return std::max(usage.microseconds.has_room_at(kMicroseconds), usage.writes.has_room_at(kWrites));
}

void Limiter::charge(const Address& client, Clock::time_point now, const Work& work) {
  const auto time = work.cpu_time + kTimePerJob + kTimePerMessage * static_cast<long>(work.messages) +
                    kTimePerByte * static_cast<long>(work.bytes) + kTimePerWrite * static_cast<long>(work.writes);
  Usage& usage = *usage_of(client, now);
  usage.microseconds.spend(kMicroseconds, now, static_cast<long>(time / 1us));
  usage.writes.spend(kWrites, now, static_cast<long>(work.writes));
}

const std::shared_ptr<Limiter::Usage>& Limiter::usage_of(const Address& address, Clock::time_point now) {
  // Pruning each time the map has doubled costs a constant amount for each address, and needs no timer.
  if (usage_.size() >= prune_at_) {
    const auto is_full = [&](const TokenBucket& bucket) { return bucket.is_full(now); };
    std::erase_if(usage_, [&](const auto& entry) {
      const Usage& usage = *entry.second;
      return entry.second.use_count() == 1 && std::ranges::all_of(usage.actions, is_full) &&
             is_full(usage.microseconds) && is_full(usage.writes);
    });
    constexpr std::size_t kSmallest = 64;
    prune_at_ = std::max(kSmallest, 2 * usage_.size());
  }

  std::shared_ptr<Usage>& usage = usage_[address.limit_key()];
  if (usage) return usage;
  usage = std::make_shared<Usage>();
  usage->websockets.limit = limits_.per_address;
  if (limits_.per_address > 0) {
    usage->sockets.limit = kSocketsPerWebSocket * limits_.per_address;
    usage->buffers.limit = kMaxBufferedPerAddress;
  }
  return usage;
}

Share Limiter::share_of(const Address& address, Clock::time_point now, Quota Usage::* own, Quota& total) {
  // A proxy's plain connections are other people's, and whose is not known until a request has been read.
  if (own != &Usage::websockets && is_among(address, proxies())) return {std::make_shared<Quota>(), total};
  const std::shared_ptr<Usage>& usage = usage_of(address, now);
  return {{usage, &(*usage.*own)}, total};
}

}  // namespace kono::guard
