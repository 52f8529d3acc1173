// Subscriptions and notices in the database.
#pragma once

#include "server/db/tick_transaction.hpp"
#include "server/notify/repository.hpp"

namespace kono::db {

class NoticeRepository final : public notify::Repository {
 public:
  explicit NoticeRepository(TickTransaction& tick) : tick_{tick} {}

  std::vector<notify::Subscription> subscriptions_of(players::PlayerId player) override;
  void subscribe(const notify::Subscription& subscription) override;
  void unsubscribe(std::string_view endpoint) override;
  void unsubscribe(players::DeviceId device) override;
  std::vector<notify::SlowTurn> slow_turns_of(players::PlayerId player, std::size_t limit) override;

  void queue(const notify::Notice& notice, const notify::Subscription& to) override;
  std::vector<notify::QueuedNotice> due(core::Uptime now, std::size_t count,
                                        const std::function<bool(notify::NoticeId)>& skip) override;
  std::optional<core::Uptime> next_due_after(core::Uptime time) override;
  void postpone(notify::NoticeId notice, core::Uptime until) override;
  void remove(notify::NoticeId notice) override;

 private:
  TickTransaction& tick_;
};

}  // namespace kono::db
