#include "server/notify/queries.hpp"

#include "server/db/row_layout.hpp"

namespace kono::notify {
namespace {

constexpr auto kSubscriptionColumns = [](auto& column, auto& subscription) {
  column.key("device", subscription.device);
  column.key("channel", subscription.destination.channel);
  column("endpoint", subscription.destination.target.endpoint);
  column("p256dh", subscription.destination.target.p256dh);
  column("auth", subscription.destination.target.auth);
  column("site", subscription.destination.site);
  column("language", subscription.language);
  column("source", subscription.source);
};

constexpr auto kNoticeColumns = [](auto& column, auto& notice) {
  column("device", notice.device);
  column("channel", notice.channel);
  column("news", notice.occasion);
  column("room", notice.room);
  column("rev", notice.rev);
  column("event", notice.event);
  column("tries", notice.tries);
};

const db::RowLayout<Subscription, kSubscriptionColumns> kSubscriptions{"subscriptions"};
const db::RowLayout<Notice, kNoticeColumns> kNotices{"notices"};

}  // namespace

std::vector<Subscription> subscriptions_of(db::Database& database, PlayerId player) {
  return kSubscriptions.all(database, "JOIN devices ON devices.id = device WHERE player = ?", player);
}

std::optional<Subscription> read_subscription(db::Database& database, DeviceId device, Channel channel) {
  return kSubscriptions.find(database, "WHERE device = ? AND channel = ?", device, channel);
}

void write_subscription(db::Database& database, const Subscription& subscription) {
  // A browser keeps its endpoint when it becomes a new device.
  database.write("DELETE FROM subscriptions WHERE endpoint = ? AND (device, channel) != (?, ?)",
                 subscription.destination.target.endpoint, subscription.device, subscription.destination.channel);
  kSubscriptions.write(database, subscription);
}

void delete_subscription(db::Database& database, std::string_view endpoint) {
  database.write("DELETE FROM subscriptions WHERE endpoint = ?", endpoint);
}

void delete_subscriptions(db::Database& database, DeviceId device) {
  database.write("DELETE FROM subscriptions WHERE device = ?", device);
}

NoticeId add_notice(db::Database& database, const Notice& notice) {
  kNotices.write(database, notice);
  return database.integer("SELECT last_insert_rowid()");
}

std::optional<Notice> read_notice(db::Database& database, NoticeId id) {
  return kNotices.find(database, "WHERE id = ?", id);
}

std::optional<NoticeId> notice_like(db::Database& database, const Notice& notice) {
  return database.first<NoticeId>(
      "SELECT id FROM notices WHERE device = ? AND channel = ? AND room IS ? AND event IS ? AND news = ?",
      notice.device, notice.channel, notice.room, notice.event, notice.occasion);
}

std::vector<NoticeId> notices_up_to(db::Database& database, PlayerId player, rooms::RoomCode room, proto::Rev rev) {
  return database.all<NoticeId>(R"sql(
      SELECT notices.id FROM notices CROSS JOIN devices ON devices.id = device
      WHERE room = ? AND rev <= ? AND news != 'deadline' AND player = ?)sql",
                                room, rev, player);
}

void count_try(db::Database& database, NoticeId id) {
  database.write("UPDATE notices SET tries = tries + 1 WHERE id = ?", id);
}

void delete_notice(db::Database& database, NoticeId id) { database.write("DELETE FROM notices WHERE id = ?", id); }

}  // namespace kono::notify
