#include "server/notify/notifier.hpp"

#include <algorithm>
#include <utility>

namespace kono::notify {
namespace {

using namespace std::chrono_literals;
using core::Answer;
using proto::Code;
using proto::refuse;
using rooms::Event;

/// How long a push service keeps a notice for a device that is off, unless a deadline says otherwise.
constexpr Millis kLifetime = 24h;
constexpr Millis kShortestLifetime = 1min;
/// A new subscription is given reminders for the turns under way in this many games.
constexpr std::size_t kMostGamesCaughtUp = 100;

std::uint16_t source_of(const guard::Address& address) {
  const secrets::Digest digest = secrets::digest_of(address.limit_key().host());
  return static_cast<std::uint16_t>(digest[0] << 8U | digest[1]);
}

Notice reminder_of(const SlowTurn& turn) {
  return {News::deadline, turn.room, turn.rev, turn.deadline - turn.per_move / 4};
}

News news_of(const Result& result, Side side) {
  if (result.winner) return result.winner == side ? News::won : News::lost;
  return result.reason == Reason::aborted ? News::aborted : News::drawn;
}

/// The player's side, if the notice is still true and they are not there to see for themselves.
std::optional<Side> side_to_tell(const rooms::Room& room, const Notice& notice, PlayerId player) {
  const rooms::RoomRecord& record = room.record();
  if (record.rev != notice.rev) return {};
  if (notice.news == News::challenge) {
    if (record.invited != player) return {};
    return record.current.players.black ? Side::white : Side::black;
  }
  const auto side = record.current.side_of(player);
  if (!side || room.audience().connected()[*side]) return {};
  return notice.news != News::deadline || side == record.current.game.position().turn() ? side : std::nullopt;
}

}  // namespace

Notifier::Notifier(core::Core& core, players::Players& players, rooms::Rooms& rooms, Repository& repository,
                   Sender* sender, const guard::Limiter& limiter)
    : core_{core}, players_{players}, rooms_{rooms}, repository_{repository}, sender_{sender} {
  players.listen(*this);
  if (sender == nullptr) return;
  dispatcher_.emplace(core, repository, *sender, limiter,
                      [this](const QueuedNotice& queued) { return compose(queued); });
  rooms.listen([this](Event event, const rooms::Room& room) { follow(event, room); });
}

Answer<> Notifier::handle(core::Call& call, const proto::Notify& request) {
  return players_.device_of(call.session()).and_then([&](const players::Device& device) -> Answer<> {
    if (sender_ == nullptr) {
      return refuse(Code::not_allowed, "This server sends no notifications. Its host can start it with --notify.");
    }
    return apply(call.session(), device, request).map([&] {
      proto::Notifications status;
      for (Subscription& subscription : subscriptions_of(device)) {
        if (const auto language = from_name<Language>(request.language).value_or(Language::en);
            !request.language.empty() && std::exchange(subscription.language, language) != language) {
          repository_.subscribe(subscription);
        }
        const Destination& destination = subscription.destination;
        if (destination.channel == Channel::push) status.push = true;
        if (destination.channel == Channel::ntfy) status.ntfy = destination.target.endpoint;
      }
      call.reply(status);
    });
  });
}

void Notifier::signed_out(DeviceId device) {
  repository_.unsubscribe(device);
  if (dispatcher_) dispatcher_->reconsider();
}

/// Leaves out any whose service the host no longer allows.
std::vector<Subscription> Notifier::subscriptions_of(const players::Device& device) {
  std::vector<Subscription> subscriptions = repository_.subscriptions_of(device.player);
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
      if (!request.push) return refuse(Code::bad_message, R"(The action "add_push" needs the field "push".)");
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
      repository_.unsubscribe(present->destination.target.endpoint);
      dispatcher_->reconsider();
      break;
    case test:
      if (own.empty()) return refuse(Code::not_allowed, "This device has no notifications turned on.");
      for (const Subscription& subscription : own) dispatcher_->queue({News::test}, subscription);
  }
  return {};
}

Answer<> Notifier::check(const Destination& destination) const {
  if (sender_->service_of(destination) == nullptr) {
    return refuse(Code::not_allowed,
                  "The endpoint must be an https URL at a push service that this server may contact. "
                  "Its host can add one with --push-host.");
  }
  if (sender_->has_valid_keys(destination.target)) return {};
  return refuse(Code::bad_message, R"("p256dh" must be a P-256 public key and "auth" 16 bytes, both in base64url.)");
}

Answer<> Notifier::subscribe(const core::Session& session, Destination destination, Language language, bool is_new) {
  return players_.keep(session).map([&](const players::Device& device) {
    const Subscription subscription{device.id, device.player, std::move(destination), language,
                                    source_of(session.address)};
    repository_.subscribe(subscription);
    if (!is_new) return;
    for (const SlowTurn& turn : repository_.slow_turns_of(device.player, kMostGamesCaughtUp)) {
      if (const Notice reminder = reminder_of(turn); reminder.due > core_.now()) {
        dispatcher_->queue(reminder, subscription);
      }
    }
  });
}

void Notifier::follow(Event event, const rooms::Room& room) {
  const rooms::RoomRecord& record = room.record();
  const rooms::GameRecord& game = record.current;
  const Side mover = game.game.position().turn();
  if (event != Event::loaded && event != Event::unloaded) dispatcher_->reconsider(record.code);

  if (event == Event::loaded) {
    // Only a room that has just been made has nobody in either seat.
    if (!record.invited || game.players.black || game.players.white) return;
    for (const Subscription& subscription : repository_.subscriptions_of(*record.invited)) {
      dispatcher_->queue({News::challenge, record.code, record.rev}, subscription);
    }
  } else if (event == Event::game_started) {
    game_starts_ = true;
    tell(room, opponent(mover), News::joined);
  } else if (event == Event::turn_changed) {
    tell(room, mover, std::exchange(game_starts_, false) ? News::joined_and_turn : News::turn);
  } else if (event == Event::game_ended && game.is_full()) {
    for (const Side side : kSides) tell(room, side, news_of(*game.game.result(), side));
  }
}

/// A move against someone who is there reads nothing, unless the game is slow: they may leave before their deadline.
void Notifier::tell(const rooms::Room& room, Side side, News news) {
  const rooms::RoomRecord& record = room.record();
  const std::optional<PlayerId> player = record.current.owners[side];
  const bool is_away = !room.audience().connected()[side];
  const bool has_deadline = record.due && side == record.current.game.position().turn();
  if (!player || !(is_away || has_deadline)) return;
  for (const Subscription& subscription : repository_.subscriptions_of(*player)) {
    if (is_away) dispatcher_->queue({news, record.code, record.rev}, subscription);
    if (has_deadline) {
      dispatcher_->queue(reminder_of({record.code, record.rev, *record.due, *record.per_move}), subscription);
    }
  }
}

Answer<std::optional<Delivery>> Notifier::compose(const QueuedNotice& queued) {
  const Notice& notice = queued.notice;
  const Subscription& to = queued.to;
  // It differs between games and between subscriptions, and says nothing of either.
  const auto tag = [&](std::string_view game) { return secrets::derive_secret(game, to.destination.target.endpoint); };
  if (!notice.room) return Delivery{queued.id, to.destination, word(notice.news, to.language), tag(""), kLifetime};

  const Answer<rooms::Room*> room = rooms_.open(*notice.room);
  if (!room && room.error().code != Code::no_such_room) return Unexpected<proto::Error>{room.error()};
  const auto side = room ? side_to_tell(**room, notice, to.player) : std::nullopt;
  if (!side) return std::nullopt;

  const rooms::RoomRecord& record = (*room)->record();
  const Millis left = record.due ? *record.due - core_.now() : kLifetime;
  if (left <= Millis{}) return std::nullopt;
  const std::string& name = record.current.players[opponent(*side)]->name;
  return Delivery{queued.id, to.destination, word(notice.news, to.language, name, left), tag(record.current.id.text()),
                  std::max(left, kShortestLifetime)};
}

}  // namespace kono::notify
