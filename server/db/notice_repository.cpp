#include "server/db/notice_repository.hpp"

#include "server/db/row_layout.hpp"

namespace kono::db {
namespace {

using core::Uptime;
using notify::NoticeId;
using notify::QueuedNotice;
using notify::SlowTurn;
using notify::Subscription;
using players::PlayerId;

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

constexpr auto kNoticeColumns = [](auto& column, auto& queued) {
  kSubscriptionColumns(column, queued.to);
  column("(SELECT player FROM devices WHERE devices.id = device)", queued.to.player);
  column("news", queued.notice.news);
  column("nullif(room, '')", queued.notice.room);
  column("rev", queued.notice.rev);
  column("tries", queued.tries);
};

constexpr auto kSlowTurnColumns = [](auto& column, auto& turn) {
  column("code", turn.room);
  column("rev", turn.rev);
  column("due_at", turn.deadline);
  column("per_move_ms", turn.per_move);
};

const RowLayout<kSubscriptionColumns, Subscription> kSubscriptions{
    "subscriptions", "JOIN devices ON devices.id = device WHERE player = ?"};
const RowLayout<kNoticeColumns, QueuedNotice> kNotices{"notices JOIN subscriptions USING (device, channel)",
                                                       "WHERE id = ?"};
const RowLayout<kSlowTurnColumns, SlowTurn> kSlowTurns{R"sql(
    (SELECT * FROM rooms WHERE black_open_for = ?1 UNION ALL SELECT * FROM rooms WHERE white_open_for = ?1
     ORDER BY open_since DESC LIMIT ?2))sql",
                                                       "WHERE due_at IS NOT NULL"};

std::int64_t number_of(NoticeId id) { return static_cast<std::int64_t>(id); }
std::int64_t number_of(Uptime time) { return time.time_since_epoch().count(); }

}  // namespace

std::vector<Subscription> NoticeRepository::subscriptions_of(PlayerId player) {
  std::vector<Subscription> subscriptions;
  Query rows = kSubscriptions.find(tick_.read(), player);
  for (Subscription subscription{.player = player}; kSubscriptions.read(rows, subscription);) {
    subscriptions.push_back(subscription);
  }
  return subscriptions;
}

void NoticeRepository::subscribe(const Subscription& subscription) {
  // A browser keeps its endpoint when it becomes a new device.
  tick_.write().run("DELETE FROM subscriptions WHERE endpoint = ? AND device != ?",
                    subscription.destination.target.endpoint, subscription.device);
  kSubscriptions.write(tick_.write(), subscription);
}

void NoticeRepository::unsubscribe(std::string_view endpoint) {
  tick_.write().run("DELETE FROM subscriptions WHERE endpoint = ?", endpoint);
}

void NoticeRepository::unsubscribe(players::DeviceId device) {
  tick_.write().run("DELETE FROM subscriptions WHERE device = ?", device);
}

std::vector<SlowTurn> NoticeRepository::slow_turns_of(PlayerId player, std::size_t limit) {
  std::vector<SlowTurn> turns;
  Query rows = kSlowTurns.find(tick_.read(), player, static_cast<std::int64_t>(limit));
  for (SlowTurn turn; kSlowTurns.read(rows, turn);) turns.push_back(turn);
  return turns;
}

void NoticeRepository::queue(const notify::Notice& notice, const Subscription& to) {
  tick_.write().run("REPLACE INTO notices (device, channel, room, news, rev, due_at) VALUES (?, ?, ?, ?, ?, ?)",
                    to.device, name_of(to.destination.channel), notice.room ? notice.room->text() : "",
                    name_of(notice.news), static_cast<std::int64_t>(notice.rev), number_of(notice.due));
}

std::vector<QueuedNotice> NoticeRepository::due(Uptime now, std::size_t count,
                                                const std::function<bool(NoticeId)>& skip) {
  std::vector<QueuedNotice> notices;
  Query ids = tick_.read().query("SELECT id FROM notices WHERE due_at <= ? ORDER BY due_at, id", number_of(now));
  while (notices.size() < count && ids.next()) {
    QueuedNotice queued{.id = NoticeId{ids.integer()}};
    if (skip(queued.id)) continue;
    if (Query row = kNotices.find(tick_.read(), number_of(queued.id)); !kNotices.read(row, queued)) continue;
    notices.push_back(std::move(queued));
  }
  return notices;
}

std::optional<Uptime> NoticeRepository::next_due_after(Uptime time) {
  Query row = tick_.read().query("SELECT due_at FROM notices WHERE due_at > ? ORDER BY 1 LIMIT 1", number_of(time));
  return row.next() ? std::optional{Uptime{core::Millis{row.integer()}}} : std::nullopt;
}

void NoticeRepository::postpone(NoticeId notice, Uptime until) {
  tick_.write().run("UPDATE notices SET due_at = ?, tries = tries + 1 WHERE id = ?", number_of(until),
                    number_of(notice));
}

void NoticeRepository::remove(NoticeId notice) {
  tick_.write().run("DELETE FROM notices WHERE id = ?", number_of(notice));
}

}  // namespace kono::db
