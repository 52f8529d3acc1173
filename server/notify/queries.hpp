// Devices' subscriptions, and the notices that wait to be sent, in the database.
#pragma once

#include <optional>
#include <vector>

#include "server/clubs/records.hpp"
#include "server/notify/sender.hpp"
#include "server/notify/wording.hpp"

namespace kono::notify {

using core::Millis;
using core::WallTime;
using players::DeviceId;
using players::PlayerId;

/// A device has at most one on each channel.
struct Subscription {
  DeviceId device;
  Destination destination;
  Language language = Language::en;
  /// A hash of the address that it was made from, whose limits its notices count against. It is too short to give the
  /// address away.
  std::uint16_t source = 0;
};

/// Something to tell a player. One about a room is true only for as long as `rev` is the room's.
struct Notice {
  Occasion occasion = Occasion::test;
  std::optional<rooms::RoomCode> room;
  proto::Rev rev = 0;
  std::optional<clubs::EventId> event;

  // Once it is queued for a subscription.
  DeviceId device;
  Channel channel = Channel::push;
  int tries = 0;
};

[[nodiscard]] std::vector<Subscription> subscriptions_of(db::Database& database, PlayerId player);
[[nodiscard]] std::optional<Subscription> read_subscription(db::Database& database, DeviceId device, Channel channel);
/// Replaces the device's earlier one on that channel, whose notices it takes over.
void write_subscription(db::Database& database, const Subscription& subscription);
/// Their notices go with them.
void delete_subscription(db::Database& database, std::string_view endpoint);
void delete_subscriptions(db::Database& database, DeviceId device);

/// An ID is never used twice.
[[nodiscard]] NoticeId add_notice(db::Database& database, const Notice& notice);
[[nodiscard]] std::optional<Notice> read_notice(db::Database& database, NoticeId id);
/// The one that waits for the same subscription, about the same occasion in the same room or event.
[[nodiscard]] std::optional<NoticeId> notice_like(db::Database& database, const Notice& notice);
/// Those that tell a player of a room up to this `rev`. A reminder is not among them, since seeing a game is no move.
[[nodiscard]] std::vector<NoticeId> notices_up_to(db::Database& database, PlayerId player, rooms::RoomCode room,
                                                  proto::Rev rev);
void count_try(db::Database& database, NoticeId id);
void delete_notice(db::Database& database, NoticeId id);

}  // namespace kono::notify
