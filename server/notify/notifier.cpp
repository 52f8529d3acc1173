#include "server/notify/notifier.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "server/rooms/queries.hpp"

namespace kono::notify {
namespace {

using namespace std::chrono_literals;
using core::Answer;
using proto::Code;
using proto::refuse;

/// How long a push service keeps a notice for a device that is off, unless a deadline says otherwise.
constexpr Millis kLifetime = 24h;
constexpr Millis kShortestLifetime = 1min;
/// A new subscription is given reminders for the turns under way in this many games.
constexpr std::size_t kMostGamesCaughtUp = 100;
constexpr std::size_t kMostWinnersNamed = 5;
constexpr guard::Rate kRequestsToOnePlayer{30min, 3};
/// Voiding a league's game makes a new one, and can be repeated at will.
constexpr guard::Rate kLeagueGamesToOnePlayer{30min, 12};

std::uint16_t source_of(const guard::Address& address) {
  const secrets::Digest digest = secrets::digest_of(address.limit_key().host());
  return static_cast<std::uint16_t>(digest[0] << 8U | digest[1]);
}

/// A reminder is due when a quarter of the time for a slow move is left.
Millis until_reminder(const rooms::Match& match, core::Uptime now) {
  return *match.time_left(now) - *match.record().current.terms.per_move / 4;
}

Occasion occasion_of(const rooms::GameRecord& game, Side side) {
  const Result& result = *game.result;
  if (result.winner) return result.winner == side ? Occasion::won : Occasion::lost;
  if (result.reason != Reason::aborted) return Occasion::drawn;
  return game.abort == proto::Abort{side, true} ? Occasion::missed_first_move : Occasion::aborted;
}

Occasion occasion_of(proto::OfferKind offer) {
  if (offer == proto::OfferKind::draw) return Occasion::draw_offer;
  return offer == proto::OfferKind::takeback ? Occasion::takeback_offer : Occasion::rematch_offer;
}

/// The player's side, if the notice is still true.
std::optional<Side> side_to_tell(const rooms::RoomRecord& room, const Notice& notice, PlayerId player) {
  const rooms::GameRecord& game = room.current;
  if (room.rev != notice.rev) return {};
  if (notice.occasion == Occasion::challenge)
    return game.invited == player ? std::optional{game.free_side()} : std::nullopt;
  const std::optional<Side> side = game.side_of(player);
  if (notice.occasion == Occasion::deadline) return side == game.game.position().turn() ? side : std::nullopt;
  const bool is_offer = notice.occasion >= Occasion::draw_offer;
  return !is_offer || (game.offer && game.offer->by != side && occasion_of(game.offer->kind) == notice.occasion)
             ? side
             : std::nullopt;
}

}  // namespace

Notifier::Notifier(core::Core& core, players::Players& players, rooms::Rooms& rooms, clubs::Clubs& clubs,
                   Sender* sender, const http::Links& links)
    : core_{core}, players_{players}, rooms_{rooms}, sender_{sender}, links_{links} {
  players.events().on<players::SignedOut>(
      [this](const auto& event) { delete_subscriptions(core_.database(), event.device); });
  if (sender == nullptr) return;
  dispatcher_.emplace(core, players, *sender, std::bind_front(&Notifier::compose, this));
  listen(clubs);
}

/// Whoever brought a change about is not told of it.
void Notifier::listen(clubs::Clubs& clubs) {
  rooms::Events& events = rooms_.events();
  events.on<rooms::Invited>([this](const auto& event) {
    tell_of_request(event.room, opponent(event.room.current().free_side()), Occasion::challenge);
  });
  events.on<rooms::OfferMade>([this](const auto& event) {
    const proto::Offer& offer = *event.room.current().offer;
    tell_of_request(event.room, offer.by, occasion_of(offer.kind));
  });
  events.on<rooms::GameStarted>([this](const auto& event) {
    for (const Side side : kSides) {
      const bool moves = side == event.room.match().game().position().turn();
      if (!event.by) tell(event.room, side, moves ? Occasion::paired_and_turn : Occasion::paired);
      if (event.by == opponent(side)) tell(event.room, side, moves ? Occasion::joined_and_turn : Occasion::joined);
    }
    remind_mover(event.room);
  });
  events.on<rooms::TurnChanged>([this](const auto& event) {
    if (const Side mover = event.room.match().game().position().turn(); event.by != mover)
      tell(event.room, mover, Occasion::turn);
    remind_mover(event.room);
  });
  events.on<rooms::GameEnded>([this](const auto& event) {
    for (const Side side : kSides) {
      if (event.room.current().is_full() && event.by != side)
        tell(event.room, side, occasion_of(event.room.current(), side));
    }
  });
  events.on<rooms::SeatTransferred>([this](const auto& event) {
    if (event.side == event.room.match().game().position().turn()) remind_mover(event.room);
  });
  players_.events().on<players::Merged>([this](const auto& event) {
    remind_in_all_games(event.into, notify::subscriptions_of(core_.database(), event.into));
  });
  clubs.runner().events().on<clubs::LeagueWon>([this](const auto& event) {
    for (const clubs::Member& member : event.members) {
      for (const Subscription& to : notify::subscriptions_of(core_.database(), member.player)) {
        dispatcher_->queue({.occasion = Occasion::league_won, .event = event.league}, to);
      }
    }
  });
}

Answer<> Notifier::handle(core::Call& call, const proto::Notify& request) {
  return players_.device_of(call.session()).and_then([&](const players::Device& device) -> Answer<> {
    if (sender_ == nullptr) {
      return refuse(Code::not_allowed, Cause::notices_off,
                    "This server sends no notifications. Its host can start it with --notify.");
    }
    return apply(call.session(), device, request).map([&] {
      proto::Notifications status;
      for (Subscription& subscription : subscriptions_of(device)) {
        if (const auto language = from_name<Language>(request.language).value_or(Language::en);
            !request.language.empty() && std::exchange(subscription.language, language) != language) {
          write_subscription(core_.database(), subscription);
        }
        const Destination& destination = subscription.destination;
        if (destination.channel == Channel::push) status.push = true;
        if (destination.channel == Channel::ntfy) status.ntfy = destination.target.endpoint;
      }
      call.reply(status);
    });
  });
}

Answer<> Notifier::handle(core::Call& call, const proto::Seen& request) {
  return rooms_.seated_visitor(call.session()).map([&](const rooms::Visitor* visitor) {
    const rooms::RoomRecord& room = visitor->room->record();
    const auto player = room.current.occupants[*visitor->side].player;
    if (!player || !dispatcher_) return;
    for (const NoticeId id : notices_up_to(core_.database(), *player, room.code, request.rev))
      dispatcher_->withdraw(id);
  });
}

/// Leaves out any whose service the host no longer allows.
std::vector<Subscription> Notifier::subscriptions_of(const players::Device& device) {
  std::vector<Subscription> subscriptions = notify::subscriptions_of(core_.database(), device.player);
  std::erase_if(subscriptions, [&](const Subscription& subscription) {
    return subscription.device != device.id || sender_->service_of(subscription.destination) == nullptr;
  });
  return subscriptions;
}

Answer<> Notifier::apply(const core::Session& session, const players::Device& device, const proto::Notify& request) {
  using enum proto::NotifyAction;
  const std::vector<Subscription> own = subscriptions_of(device);
  const Channel channel = request.action == add_ntfy || request.action == remove_ntfy ? Channel::ntfy : Channel::push;
  const auto present = std::ranges::find(own, channel, [](const auto& each) { return each.destination.channel; });
  const Language language = own.empty() ? Language::en : own.front().language;
  switch (request.action) {
    case status: break;
    case add_push: {
      if (!request.push)
        return refuse(Code::bad_message, Cause::missing_field, R"(The action "add_push" needs the field "{}".)",
                      "push");
      const Destination destination{channel, *request.push, session.links.url};
      return check(destination).and_then([&] {
        return subscribe(session, destination, language, present == own.end());
      });
    }
    case add_ntfy: {
      if (present != own.end()) break;
      const std::string topic = "kono-" + secrets::random_secret(core_.entropy());
      return subscribe(session, {channel, {sender_->ntfy_url(topic)}, session.links.url}, language, true);
    }
    case remove_push:
    case remove_ntfy:
      if (present == own.end()) break;
      if (const std::string& endpoint = present->destination.target.endpoint;
          request.endpoint.value_or(endpoint) == endpoint) {
        delete_subscription(core_.database(), endpoint);
      }
      break;
    case test:
      if (own.empty())
        return refuse(Code::not_allowed, Cause::not_subscribed, "This device has no notifications turned on.");
      for (const Subscription& subscription : own) dispatcher_->queue({Occasion::test}, subscription);
  }
  return {};
}

Answer<> Notifier::check(const Destination& destination) const {
  if (sender_->service_of(destination) == nullptr) {
    return refuse(Code::not_allowed, Cause::bad_endpoint,
                  "The endpoint must be an https URL at a push service that this server may contact. Its host can add "
                  "one with --push-host.");
  }
  if (sender_->has_valid_keys(destination.target)) return {};
  return refuse(Code::bad_message, R"("p256dh" must be a P-256 public key and "auth" 16 bytes, both in base64url.)");
}

Answer<> Notifier::subscribe(const core::Session& session, Destination destination, Language language, bool is_new) {
  return core_.take_storage(session.address, chat::bytes_of(destination.target.endpoint) * 2)
      .and_then([&] { return players_.keep(session); })
      .map([&](const players::Device& device) {
        const Subscription subscription{device.id, std::move(destination), language, source_of(session.address)};
        write_subscription(core_.database(), subscription);
        if (is_new) remind_in_all_games(device.player, {subscription});
      });
}

/// Nobody waits in a game against the computer or at one device, so there only a missed deadline is news.
void Notifier::tell(const rooms::Room& room, Side side, Occasion occasion) {
  const rooms::GameRecord& game = room.current();
  const std::optional<PlayerId> player = occasion == Occasion::challenge ? game.invited : game.occupants[side].player;
  const bool has_missed_deadline = game.terms.per_move && game.result && game.result->reason == Reason::timeout;
  if (!player || game.is_at_one_device() || (game.occupants[opponent(side)].bot && !has_missed_deadline)) return;
  const bool is_league = game.terms.per_move && room.record().policy.is_final;
  const bool is_new_or_void =
      occasion == Occasion::paired || occasion == Occasion::paired_and_turn || occasion == Occasion::aborted;
  if (is_league && is_new_or_void && !take_share(*secrets::text_of(game.group), *player, kLeagueGamesToOnePlayer))
    return;
  // A pairing for a live game takes whoever is online to its room.
  const bool is_expected = game.game.ply() == 0 && room.record().policy.first_move && players_.is_online(*player);
  const Millis patience = std::min<Millis>(kTimeToSee, room.match().time_left(core_.now()).value_or(Millis::max()) / 2);
  for (const Subscription& to : notify::subscriptions_of(core_.database(), *player)) {
    dispatcher_->queue({occasion, game.room, room.record().rev}, to,
                       room.audience().connected()[side] || is_expected ? patience : Millis{});
  }
}

/// An offer or a challenge can be repeated at will, so only a few of one person's are told to another.
void Notifier::tell_of_request(const rooms::Room& room, Side from, Occasion occasion) {
  const rooms::GameRecord& game = room.current();
  const std::optional<PlayerId> to = game.invited ? game.invited : game.occupants[opponent(from)].player;
  if (!to || notify::subscriptions_of(core_.database(), *to).empty()) return;
  const std::string asker = secrets::text_of(game.occupants[from].player).value_or(std::string{game.room.text()});
  if (take_share(asker, *to, kRequestsToOnePlayer)) tell(room, opponent(from), occasion);
}

bool Notifier::take_share(const std::string& cause, PlayerId to, const guard::Rate& rate) {
  const core::SteadyTime now = core_.instant().steady;
  std::erase_if(shares_, [&](const auto& entry) { return entry.second.is_full(now); });
  return shares_[{cause, to}].take(rate, now);
}

void Notifier::remind(const rooms::Match& match, const std::vector<Subscription>& subscriptions) {
  const rooms::RoomRecord& room = match.record();
  if (!room.due || !room.current.terms.per_move || room.current.is_at_one_device()) return;
  for (const Subscription& to : subscriptions) {
    dispatcher_->queue({Occasion::deadline, room.code, room.rev}, to, until_reminder(match, core_.now()));
  }
}

void Notifier::remind_in_all_games(PlayerId player, const std::vector<Subscription>& subscriptions) {
  if (subscriptions.empty()) return;
  for (const rooms::RoomCode code : rooms::open_rooms_of(core_.database(), player, kMostGamesCaughtUp)) {
    const rooms::Match match = db::value_or_damage(rooms_.peek(code));
    if (match.record().current.side_of(player) == match.game().position().turn()) remind(match, subscriptions);
  }
}

void Notifier::remind_mover(const rooms::Room& room) {
  const auto mover = room.current().occupants[room.match().game().position().turn()].player;
  if (mover && room.record().due) remind(room.match(), notify::subscriptions_of(core_.database(), *mover));
}

std::optional<Draft> Notifier::compose(const Notice& notice, const Subscription& to) {
  Draft draft{{.to = to.destination, .lifetime = kLifetime}};
  Delivery& delivery = draft.delivery;
  if (links_.public_url) delivery.to.site = links_.public_url->text();
  if (notice.event) {
    const auto league = clubs::read_event(core_.database(), *notice.event);
    std::vector<std::string> names;
    for (const PlayerId winner : clubs::winners_of(core_.database(), *notice.event))
      names.push_back(players_.name_of(winner, league->club));
    if (names.empty()) return {};
    names.resize(std::min(names.size(), kMostWinnersNamed));
    delivery.text = word(notice.occasion, to.language, fmt::format("{}", fmt::join(names, ", ")));
  } else if (notice.room) {
    const rooms::Match match = db::value_or_damage(rooms_.peek(*notice.room));
    const auto side = side_to_tell(match.record(), notice, db::value_or_damage(players_.owner_of(to.device)));
    const Millis left = match.time_left(core_.now()).value_or(kLifetime);
    if (!side || left <= Millis{}) return {};
    // The date runs on while the server is down, and a deadline does not.
    if (notice.occasion == Occasion::deadline) draft.too_early_by = until_reminder(match, core_.now());
    delivery.text = word(notice.occasion, to.language, match.record().current.occupants[opponent(*side)].name(), left);
    delivery.game = match.record().current.id.text();
    delivery.lifetime = std::max(left, kShortestLifetime);
  } else {
    delivery.text = word(notice.occasion, to.language);
  }
  // The tag differs between games and between subscriptions, and says nothing of either.
  delivery.tag = secrets::derive_secret(delivery.game, to.destination.target.endpoint);
  return draft;
}

}  // namespace kono::notify
