#include "server/rooms/rooms.hpp"

#include <ranges>

#include "common/notation.hpp"
#include "common/text.hpp"
#include "server/rooms/chat.hpp"
#include "server/rooms/seating.hpp"
#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using guard::Action;
using proto::Code;
using proto::refuse;

/// About what a `state` takes to send.
constexpr std::size_t kStateBytes = 512;

Unexpected<proto::Error> no_such_room() {
  return refuse(Code::no_such_room, "There is no such room. Check the code; an unused invite lasts seven days.");
}

Answer<Game> set_up(const proto::Create& request) {
  if (!request.position) return Game{request.terms.variant};
  const auto start = parse_position(*request.position, request.terms.variant);
  if (!start) return refuse(Code::bad_position, start.error());
  if (board_result(*start, request.terms.variant)) {
    return refuse(Code::bad_position, Fault{"That position is already won.", Cause::already_won});
  }
  return Game{request.terms.variant, *start};
}

Side choose_side(proto::SideChoice choice, secrets::Entropy& entropy) {
  if (choice == proto::SideChoice::random) return kSides[entropy() % kSides.size()];
  return choice == proto::SideChoice::black ? Side::black : Side::white;
}

}  // namespace

Rooms::Rooms(core::Core& core, Repository& repository, players::Players& players, Bots& bots, guard::Limiter& limiter)
    : context_{core, repository, players, bots}, limiter_{limiter} {
  // In this order, so that after a failed commit visitors are back in their old rooms before a new room is dropped.
  core.add(*this);
  core.add(cache_);
}

/// Acts in the room that a request names. A refusal counts as a wrong guess.
Answer<> Rooms::in_room(const core::Session& session, std::string_view code, bool has_token,
                        std::invocable<Room&> auto act) {
  const auto attempt = [&]() -> Answer<> {
    const auto parsed = RoomCode::parse(trim(code));
    if (!parsed) return no_such_room();
    return open(*parsed).and_then([&](Room* room) { return act(*room); });
  };
  const auto guess = [&](auto lookup) {
    return limiter_.guess(Action::wrong_code, session.address, context_.core.instant().steady, lookup);
  };
  if (!has_token) return guess(attempt);
  // A right token is no guess, so its holder gets in even from an address that is being slowed.
  Answer<> answer = attempt();
  return answer || answer.error().code == Code::not_allowed ? answer : guess([&] { return answer; });
}

Answer<> Rooms::handle(core::Call& call, const proto::Create& request, const std::optional<Challenge>& challenge) {
  const core::Session& session = call.session();
  const players::Login* const login = context_.players.login_of(session.id);
  const std::string key =
      request.key.value_or(login != nullptr ? login->secret : secrets::random_secret(context_.core.entropy()));
  return limiter_.check(Action::new_room, session.address, context_.core.instant().steady)
      .and_then([&] { return request.key ? cache_.open_by_creator(digest_of(key)) : nullptr; })
      .and_then([&](Room* made_earlier) -> Answer<Room*> {
        if (made_earlier != nullptr) return made_earlier;
        return spec_for(request).and_then([&](RoomSpec spec) {
          if (challenge) {
            spec.club = challenge->club;
            spec.invited = challenge->invited;
          }
          return create_for(session, std::move(spec), request, key);
        });
      })
      .and_then([&](Room* room) { return join(call, *room, {.name = request.name, .key = key}); });
}

Answer<> Rooms::handle(core::Call& call, const proto::Join& request) {
  return in_room(call.session(), request.room, request.token.has_value(),
                 [&](Room& room) { return join(call, room, request); });
}

Answer<> Rooms::handle(core::Call& call, const proto::Adopt& request) {
  const core::Session& session = call.session();
  return context_.players.device_of(session).and_then([&](const players::Device& /*device*/) {
    return in_room(session, request.room, true,
                   [&](Room& room) { return adopt_seat(context_, room, session, request.token); });
  });
}

Answer<> Rooms::handle(core::Call& call, const proto::DeclineChallenge& request) {
  return context_.players.device_of(call.session()).and_then([&](const players::Device& device) {
    return in_room(call.session(), request.room, false, [&](Room& room) -> Answer<> {
      if (room.record().invited != device.player) return refuse(Code::stale, "You have no challenge in that room.");
      room.end({std::nullopt, Reason::aborted});
      return {};
    });
  });
}

Answer<> Rooms::handle(core::Call& call, const proto::Leave& /*request*/) {
  move_to(visitor_of(call.session()), nullptr, {});
  call.reply(proto::Left{});
  return {};
}

Answer<> Rooms::handle(core::Call& call, const proto::Say& request) {
  return visitor_in_room(call.session()).and_then([&](Visitor* visitor) -> Answer<> {
    if (!visitor->chat_limit.take(limiter_.rates().chat, context_.core.instant().steady)) {
      return refuse(Code::rate_limited, "You are chatting too fast. Wait a moment.");
    }
    Room& room = *visitor->room;
    const std::string& name =
        visitor->side ? room.record().current.players[*visitor->side]->name : visitor->identity.name;
    const players::Login* const login = context_.players.login_of(call.session().id);
    return take_bytes(room, call.session(), chat_bytes(request.text)).and_then([&] {
      return room.say({name, proto::role_of(visitor->side), request.text},
                      request.key ? std::optional{digest_of(*request.key)} : std::nullopt,
                      login != nullptr ? std::optional{login->device.player} : std::nullopt);
    });
  });
}

Answer<> Rooms::handle(core::Call& call, const proto::Reseat& /*request*/) {
  return seated_visitor(call.session()).and_then([&](const Visitor* player) {
    return reseat_opponent(*player->room, *player).map([&](const std::string& token) {
      const std::string invite = invite_link(player->room->record().code, call.session().links);
      call.reply(proto::SeatLink{opponent(*player->side), invite + "#token=" + token});
    });
  });
}

Answer<> Rooms::handle(core::Call& call, const SeatRequest& request) {
  return seated_visitor(call.session()).and_then([&](const Visitor* player) {
    // Only an offer can be repeated without end and without the other side's help.
    const bool is_offer = std::holds_alternative<proto::Propose>(request);
    const Answer<> allowed = is_offer ? take_bytes(*player->room, call.session(), kStateBytes) : Answer<>{};
    return allowed.and_then([&] { return player->room->act(*player->side, request); });
  });
}

void Rooms::hear_bot(const BotAnswer& answer) {
  if (Room* room = cache_.find(answer.room)) room->act_for_bot(answer);
}

Answer<RoomCode> Rooms::create(RoomSpec spec) {
  return cache_.create(std::move(spec)).map([](const Room* room) { return room->record().code; });
}

Answer<Room*> Rooms::open(RoomCode code) {
  return cache_.open(code).and_then([](Room* room) { return room != nullptr ? Answer<Room*>{room} : no_such_room(); });
}

Answer<RoomRecord> Rooms::peek(RoomCode code) {
  if (const Room* room = cache_.find(code)) return room->record();
  return readable(context_.repository.load_room(code)).and_then([](std::optional<RoomRecord> record) {
    return record ? Answer<RoomRecord>{*std::move(record)} : no_such_room();
  });
}

Answer<> Rooms::transfer(RoomCode code, PlayerId from, PlayerId to) {
  return open(code).map([&](Room* room) {
    const auto side = room->record().current.side_of(from);
    for (const Visitor* visitor : room->audience().visitors()) {
      if (side && visitor->side == side) context_.core.disconnect(visitor->session.id);
    }
    replace_player(*room, from, to);
  });
}

std::optional<RoomCode> Rooms::room_of(core::SessionId session) const {
  const auto found = visitors_.find(session);
  if (found == visitors_.end() || found->second->room == nullptr) return {};
  return found->second->room->record().code;
}

Answer<> Rooms::remove(RoomCode code) {
  return open(code).map([&](Room* room) {
    core::Outbox& outbox = context_.core.outbox();
    const auto closed = outbox.encode(proto::RoomClosed{std::string{code.text()}}, {});
    const RoomRecord& record = room->record();
    for (const auto& player : {record.current.owners.black, record.current.owners.white, record.invited}) {
      if (!player) continue;
      for (const core::Session* session : context_.players.sessions_of(*player)) {
        if (room_of(session->id) != code) outbox.post(session->id, closed);
      }
    }
    room->audience().send(outbox, closed);
    while (!room->audience().visitors().empty()) {
      Visitor& visitor = *room->audience().visitors().back();
      moved_from_.push_back({visitor.session.id, room, visitor.identity});
      room->exit(visitor);
    }
    room->end({std::nullopt, Reason::aborted});  // For the listeners: an event, say, lets the pair meet again.
    cache_.remove(*room);
  });
}

Answer<> Rooms::delete_line(RoomCode code, std::int64_t line) {
  if (!context_.repository.delete_line(code, line)) return refuse(Code::not_found, "The room has no such line.");
  core::Outbox& outbox = context_.core.outbox();
  if (Room* room = cache_.find(code)) room->audience().send(outbox, outbox.encode(proto::ChatDeleted{line}, {}));
  return {};
}

Answer<proto::RoomSummary> Rooms::find_room(std::string_view code) {
  const auto parsed = RoomCode::parse(trim(code));
  if (!parsed) return no_such_room();
  if (const Room* room = cache_.find(*parsed)) return summary_of(room->record(), room->audience().connected());
  return peek(*parsed).map([](const RoomRecord& record) { return summary_of(record, {}); });
}

Answer<GameRecord> Rooms::find_game(std::string_view id) {
  if (const auto parsed = GameId::parse(id)) {
    auto game = readable(context_.repository.load_game(*parsed));
    if (!game) return Unexpected<proto::Error>{game.error()};
    if (*game) return std::move(**game);
  }
  return refuse(Code::no_such_game, "There is no such game. Check the link.");
}

void Rooms::reload() {
  for (PreviousRoom& before : std::views::reverse(moved_from_)) {
    const auto found = visitors_.find(before.session);
    if (found == visitors_.end()) continue;
    Visitor& visitor = *found->second;
    if (visitor.room != nullptr) visitor.room->exit(visitor);
    if (before.room != nullptr) before.room->enter(visitor, std::move(before.identity));
  }
}

void Rooms::session_closed(const core::Session& session) {
  const auto found = visitors_.find(session.id);
  if (found == visitors_.end()) return;
  move_to(*found->second, nullptr, {});
  visitors_.erase(found);
}

Visitor& Rooms::visitor_of(const core::Session& session) {
  std::unique_ptr<Visitor>& visitor = visitors_[session.id];
  if (!visitor) visitor = std::make_unique<Visitor>(Visitor{session});
  return *visitor;
}

Answer<Visitor*> Rooms::visitor_in_room(const core::Session& session) {
  Visitor& visitor = visitor_of(session);
  if (visitor.room == nullptr) return refuse(Code::not_a_player, "You are in no room. Create or join one first.");
  return &visitor;
}

Answer<Visitor*> Rooms::seated_visitor(const core::Session& session) {
  return visitor_in_room(session).and_then([](Visitor* visitor) -> Answer<Visitor*> {
    if (!visitor->side) return refuse(Code::not_a_player, "You are watching this game, not playing it.");
    return visitor;
  });
}

/// All but the seats.
Answer<RoomSpec> Rooms::spec_for(const proto::Create& request) {
  return set_up(request).and_then([&](Game game) -> Answer<RoomSpec> {
    if (const auto refusal =
            request.bot ? context_.bots.why_unavailable(*request.bot, request.terms.variant) : std::nullopt) {
      return Unexpected<proto::Error>{*refusal};
    }
    return RoomSpec{.game = std::move(game),
                    .time_control = request.terms.clock,
                    .is_public = request.is_public,
                    .creator = request.key ? std::optional{digest_of(*request.key)} : std::nullopt,
                    .per_move = request.terms.per_move,
                    .sharp = request.terms.sharp};
  });
}

/// Makes the room, with a seat that `key` opens.
Answer<Room*> Rooms::create_for(const core::Session& session, RoomSpec spec, const proto::Create& request,
                                const std::string& key) {
  const Side side = choose_side(request.side, context_.core.entropy());
  if (request.bot) spec.seats[opponent(side)] = Reservation{.entrant = {bot_name(*request.bot), request.bot}};
  limiter_.count(Action::new_room, session.address, context_.core.instant().steady);
  if (context_.players.login_of(session.id) == nullptr) {
    spec.seats[side] = Reservation{.entrant = {players::name_or_guest(request.name)}, .key = key};
    return cache_.create(std::move(spec));
  }
  return context_.players.keep(session, request.name).and_then([&](const players::Device& device) {
    spec.seats[side] = Reservation{.entrant = {context_.players.name_of(device.player)}, .player = device.player};
    return cache_.create(std::move(spec)).map([&](Room* room) {
      issue_token(context_, room->record(), key, device.id);
      return room;
    });
  });
}

Answer<> Rooms::take_bytes(Room& room, const core::Session& from, std::size_t bytes) {
  const core::SteadyTime now = context_.core.instant().steady;
  if (room.audience().bytes_sent().take(from.address, limiter_.rates().room_bytes, now, bytes)) return {};
  return refuse(Code::rate_limited, "Your address is sending too much to this room. Wait a moment.");
}

Answer<> Rooms::join(core::Call& call, Room& room, const proto::Join& request) {
  const core::Session& session = call.session();
  // All that can fail comes before a seat is filled.
  auto chat = chat_history(context_, room.record().code);
  if (!chat) return Unexpected<proto::Error>{chat.error()};
  const players::Login* const login = context_.players.login_of(session.id);
  const bool goes_by_player = login != nullptr && request.name.empty();
  std::string name =
      goes_by_player ? context_.players.name_of(login->device.player) : players::name_or_guest(request.name);
  const std::optional<PlayerId> invited = room.record().invited;
  const std::string invited_name = invited ? context_.players.name_of(*invited) : "";

  return find_seat(context_, room, session, request)
      .and_then([&](std::optional<Hold> own) {
        if (!own) return admit(context_, room, session, request);
        // A player who comes back and goes again is shown to everyone twice. Spectators are only counted, on a timer.
        return take_bytes(room, session, 2 * kStateBytes).map([&] { return std::move(own); });
      })
      .map([&](std::optional<Hold> hold) {
        Visitor& visitor = visitor_of(session);
        move_to(visitor, &room, {std::move(name), std::move(hold)});
        proto::Joined joined = joined_for(visitor, room.record(), std::move(*chat));
        if (room.record().invited) joined.invited = invited_name;
        call.reply(joined);
        room.greet(visitor);
      });
}

void Rooms::move_to(Visitor& visitor, Room* room, Identity identity) {
  Room* const previous = visitor.room;
  moved_from_.push_back({visitor.session.id, previous, visitor.identity});
  if (previous != nullptr) {
    previous->exit(visitor);
    if (previous != room) previous->announce();
  }
  if (room != nullptr) room->enter(visitor, std::move(identity));
}

}  // namespace kono::rooms
