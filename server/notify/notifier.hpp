// The notifications feature: devices' subscriptions, and what a player is told of a game.
//
// A connection is not a person, so a notice is withheld only if its player says that they have seen the change. It is
// stored with its event, and checked against its room again when it is due. So a move never has to look for the notices
// that it makes untrue.
#pragma once

#include <map>
#include <optional>

#include "server/clubs/clubs.hpp"
#include "server/http/links.hpp"
#include "server/notify/dispatcher.hpp"

namespace kono::notify {

/// How long someone who is connected has to show that they saw a change.
inline constexpr std::chrono::seconds kTimeToSee{20};

class Notifier {
 public:
  /// Without a sender it only ends the subscriptions of devices that are signed out.
  Notifier(core::Core& core, players::Players& players, rooms::Rooms& rooms, clubs::Clubs& clubs, Sender* sender,
           const http::Links& links);

  [[nodiscard]] core::Answer<> handle(core::Call& call, const proto::Notify& request);
  [[nodiscard]] core::Answer<> handle(core::Call& call, const proto::Seen& request);

  /// There is one if there is a sender.
  [[nodiscard]] std::optional<Dispatcher>& dispatcher() { return dispatcher_; }

 private:
  [[nodiscard]] std::vector<Subscription> subscriptions_of(const players::Device& device);
  [[nodiscard]] core::Answer<> apply(const core::Session& session, const players::Device& device,
                                     const proto::Notify& request);
  [[nodiscard]] core::Answer<> check(const Destination& destination) const;
  [[nodiscard]] core::Answer<> subscribe(const core::Session& session, Destination destination, Language language,
                                         bool is_new);

  void listen(clubs::Clubs& clubs);
  void tell(const rooms::Room& room, Side side, Occasion occasion);
  void tell_of_request(const rooms::Room& room, Side from, Occasion occasion);
  void remind(const rooms::Match& match, const std::vector<Subscription>& subscriptions);
  [[nodiscard]] bool take_share(const std::string& cause, PlayerId to, const guard::Rate& rate);
  void remind_in_all_games(PlayerId player, const std::vector<Subscription>& subscriptions);
  void remind_mover(const rooms::Room& room);
  [[nodiscard]] std::optional<Draft> compose(const Notice& notice, const Subscription& to);

  core::Core& core_;
  players::Players& players_;
  rooms::Rooms& rooms_;
  Sender* sender_;
  const http::Links& links_;
  std::optional<Dispatcher> dispatcher_;
  /// For the notices that a player, a room's guest or a club causes one player.
  std::map<std::pair<std::string, PlayerId>, guard::TokenBucket> shares_;
};

}  // namespace kono::notify
