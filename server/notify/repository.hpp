// Devices' subscriptions, and the notices that wait to be sent. Every change joins the present tick's commit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "server/notify/sender.hpp"
#include "server/notify/wording.hpp"
#include "server/rooms/records.hpp"

namespace kono::notify {

using core::Millis;
using core::Uptime;
using players::DeviceId;
using players::PlayerId;

/// A device has at most one on each channel.
struct Subscription {
  DeviceId device;
  PlayerId player;  ///< Whose the device is now. It is not stored with the subscription.
  Destination destination;
  Language language = Language::en;
  /// A hash of the address that it was made from, whose limits its notices count against. It is too short to give the
  /// address away.
  std::uint16_t source = 0;
};

/// Something to tell a player. It is true only for as long as `rev` is the room's.
struct Notice {
  News news = News::test;
  std::optional<rooms::RoomCode> room;
  proto::Rev rev = 0;
  /// By default at once, and not at the present uptime, since a crash can set uptime back.
  Uptime due;
};

/// A notice on its way to one subscription.
struct QueuedNotice {
  NoticeId id{};
  Notice notice;
  Subscription to;
  int tries = 0;
};

/// The present turn of a slow game.
struct SlowTurn {
  rooms::RoomCode room;
  proto::Rev rev = 0;
  Uptime deadline;
  Millis per_move{};
};

class Repository {
 public:
  virtual ~Repository() = default;

  [[nodiscard]] virtual std::vector<Subscription> subscriptions_of(PlayerId player) = 0;
  /// Replaces the device's earlier one on that channel, whose notices it takes over.
  virtual void subscribe(const Subscription& subscription) = 0;
  /// Also drops its notices.
  virtual void unsubscribe(std::string_view endpoint) = 0;
  virtual void unsubscribe(DeviceId device) = 0;

  /// In the player's latest slow games, whoever is to move.
  [[nodiscard]] virtual std::vector<SlowTurn> slow_turns_of(PlayerId player, std::size_t limit) = 0;

  /// Replaces the same news of the same room. An ID is never used twice.
  virtual void queue(const Notice& notice, const Subscription& to) = 0;
  /// The earliest of those that are due, apart from some.
  [[nodiscard]] virtual std::vector<QueuedNotice> due(Uptime now, std::size_t count,
                                                      const std::function<bool(NoticeId)>& skip) = 0;
  [[nodiscard]] virtual std::optional<Uptime> next_due_after(Uptime time) = 0;
  /// Also counts a try.
  virtual void postpone(NoticeId notice, Uptime until) = 0;
  virtual void remove(NoticeId notice) = 0;
};

}  // namespace kono::notify
