// The notifications feature: devices' subscriptions, and what a player is told of a game that they are not at.
//
// A notice is stored with its event, and checked against its room again when it is due. So a move never has to look for
// the notices that it makes untrue.
#pragma once

#include <optional>
#include <vector>

#include "server/notify/dispatcher.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::notify {

class Notifier final : private players::Observer {
 public:
  /// Without a sender it only ends the subscriptions of devices that are signed out.
  Notifier(core::Core& core, players::Players& players, rooms::Rooms& rooms, Repository& repository, Sender* sender,
           const guard::Limiter& limiter);

  [[nodiscard]] core::Answer<> handle(core::Call& call, const proto::Notify& request);

  /// There is one if there is a sender.
  [[nodiscard]] Dispatcher& dispatcher() { return *dispatcher_; }

 private:
  void signed_out(DeviceId device) override;

  [[nodiscard]] std::vector<Subscription> subscriptions_of(const players::Device& device);
  [[nodiscard]] core::Answer<> apply(const core::Session& session, const players::Device& device,
                                     const proto::Notify& request);
  [[nodiscard]] core::Answer<> check(const Destination& destination) const;
  [[nodiscard]] core::Answer<> subscribe(const core::Session& session, Destination destination, Language language,
                                         bool is_new);

  void follow(rooms::Event event, const rooms::Room& room);
  void tell(const rooms::Room& room, Side side, News news);
  [[nodiscard]] core::Answer<std::optional<Delivery>> compose(const QueuedNotice& queued);

  core::Core& core_;
  players::Players& players_;
  rooms::Rooms& rooms_;
  Repository& repository_;
  Sender* sender_;
  std::optional<Dispatcher> dispatcher_;
  bool game_starts_ = false;  ///< Between `game_started` and the `turn_changed` that follows it.
};

}  // namespace kono::notify
