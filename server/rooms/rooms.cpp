#include "server/rooms/rooms.hpp"

#include <utility>

#include "common/notation.hpp"
#include "common/text.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/seating.hpp"
#include "server/rooms/views.hpp"

namespace kono::rooms {
namespace {

using guard::Action;
using proto::Code;
using proto::refuse;

/// About what a `state` takes to send.
constexpr std::size_t kStateBytes = 512;
constexpr std::size_t kGamesEndedInStep = 16;

Answer<Position> start_of(const proto::Create& request) {
  if (!request.position) return Position{};
  const auto start = parse_position(*request.position, request.terms.variant);
  if (!start) return refuse(Code::bad_position, start.error());
  if (board_result(*start, request.terms.variant))
    return refuse(Code::bad_position, Cause::already_won, "That position is already won.");
  return *start;
}

Side choose_side(proto::SideChoice choice, secrets::Entropy& entropy) {
  if (choice == proto::SideChoice::random) return kSides[entropy() % kSides.size()];
  return choice == proto::SideChoice::black ? Side::black : Side::white;
}

RoomCode stored_code(std::string_view text) { return db::value_or_damage(RoomCode::parse(text)); }

}  // namespace

Unexpected<proto::Error> no_such_room() {
  return refuse(Code::no_such_room, "There is no such room. Check the code; an unused invite lasts seven days.");
}

Rooms::Rooms(core::Core& core, players::Players& players, chat::Chat& chat, Bots& bots)
    : context_{core,
               players,
               chat,
               bots,
               // Saving stores the deadline again, if it has moved.
               {core, "turn",
                [this](const std::string& code) {
                  Room* const room = cache_.open(stored_code(code));
                  if (room != nullptr) room->wake();
                  if (room != nullptr && room->record().due) room->save();
                }},
               {core, "invite", [this](const std::string& code) {
                  if (Room* room = cache_.open(stored_code(code))) remove(*room);
                }}} {
  core.add(*this);
  listen_to_players();
  listen_to_chat();
}

void Rooms::listen_to_players() {
  players::Events& events = context_.players.events();
  const auto refresh = [this](PlayerId player) {
    for (Room* room : cache_.where([&](const Room& each) { return each.current().involves(player); }))
      room->refresh_players();
  };
  events.on<players::Renamed>([=](const auto& event) { refresh(event.player); });
  events.on<players::PresenceChanged>([this](const auto& event) {
    if (event.online) end_rescues(core_.database(), event.player);
  });
  events.on<players::SignedOut>([this](const auto& event) {
    for (const auto& [session, visitor] : visitors_) {
      const std::optional<Hold>& hold = visitor->identity.hold;
      if (visitor->room != nullptr && hold && hold->device == event.device) core_.disconnect(session);
    }
  });
  events.on<players::MergeProposed>([this](const auto& event) {
    if (has_more_games_than(core_.database(), event.from, kMostGamesMoved)) {
      event.verdict = players::history_too_long(kMostGamesMoved, "games");
    } else if (share_unfinished_game(core_.database(), event.from, event.into)) {
      event.verdict = refuse(Code::not_allowed, Cause::shared_game,
                             "These two players are playing each other. Finish or cancel that game first.");
    }
  });
  events.on<players::Merged>([this, refresh](const auto& event) {
    move_games(core_.database(), event.from, event.into);
    refresh(event.from);
  });
  // No game may be left waiting for someone who is gone.
  events.on<players::Removing>([this](const auto& event) {
    const std::vector<RoomCode> open = open_rooms_of(core_.database(), event.player, kGamesEndedInStep);
    for (const RoomCode code : open) cache_.open(code)->end({std::nullopt, Reason::aborted});
    event.unfinished |= open.size() == kGamesEndedInStep;
  });
}

void Rooms::listen_to_chat() {
  const auto find = [this](std::string_view channel) {
    const auto code = RoomCode::parse(channel);
    return code ? cache_.find(*code) : nullptr;
  };
  context_.chat.events().on<chat::LineDeleted>([=](const auto& event) {
    if (Room* room = find(event.line.channel)) room->send(proto::ChatDeleted{event.line.number});
  });
  context_.chat.events().on<chat::LinesRenamed>([this, find](const auto& event) {
    if (Room* room = find(event.channel)) {
      room->send(proto::ChatRenamed{context_.players.name_of(event.player, room->current().group), event.numbers});
    }
  });
}

/// Acts in the room that a request names. A refusal counts as a wrong guess.
Answer<> Rooms::in_room(const core::Session& session, std::string_view code, bool has_token,
                        std::invocable<Room&> auto act) {
  const auto attempt = [&]() -> Answer<> {
    const auto parsed = RoomCode::parse(trim(code));
    Room* const room = parsed ? cache_.open(*parsed) : nullptr;
    return room != nullptr ? act(*room) : no_such_room();
  };
  if (!has_token) return core_.guess(session.address, attempt);
  // A right token is no guess, so its holder gets in even from an address that is being slowed.
  Answer<> answer = attempt();
  return answer || answer.error().code == Code::not_allowed ? answer
                                                            : core_.guess(session.address, [&] { return answer; });
}

Answer<> Rooms::handle(core::Call& call, const proto::Create& request, const std::optional<Reservation>& reservation) {
  const core::Session& session = call.session();
  const players::Login* const login = context_.players.login_of(session.id);
  const std::string key =
      request.key.value_or(login != nullptr ? login->secret : secrets::random_secret(core_.entropy()));
  return core_.limiter()
      .check(Action::new_room, session.address, core_.instant().steady)
      .and_then([&]() -> Answer<Room*> {
        const auto made_earlier = request.key ? find_creator(core_.database(), digest_of(key)) : std::nullopt;
        if (made_earlier) return cache_.open(*made_earlier);
        return spec_for(request).and_then([&](RoomSpec spec) {
          if (reservation) {
            spec.group = reservation->group;
            spec.invited = reservation->invited;
          }
          return create_for(session, request, std::move(spec), key);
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
                   [&](Room& room) { return Seating{context_, room, session}.adopt(request); });
  });
}

Answer<> Rooms::handle(core::Call& call, const proto::DeclineChallenge& request) {
  return context_.players.device_of(call.session()).and_then([&](const players::Device& device) {
    return in_room(call.session(), request.room, false, [&](Room& room) -> Answer<> {
      if (room.current().invited != device.player)
        return refuse(Code::stale, Cause::no_challenge, "You have no challenge in that room.");
      room.end({std::nullopt, Reason::aborted}, proto::Abort{room.current().free_side()});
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
  const core::Session& session = call.session();
  return visitor_in_room(session).and_then([&](Visitor* visitor) {
    Room& room = *visitor->room;
    return context_.chat.allow(session, room.channel(), request.text, room.audience().bytes_sent())
        .and_then([&]() -> Answer<Occupant> {
          if (visitor->side) return room.current().occupants[*visitor->side];
          return occupant_for(context_.players, session, visitor->identity.name);
        })
        .map([&](const Occupant& author) {
          room.say(
              {.player = author.player,
               .guest = author.guest,
               .seat = author.guest && visitor->side ? std::optional{visitor->identity.hold->first_side} : std::nullopt,
               .role = proto::role_of(visitor->side),
               .text = request.text,
               .key = request.key ? std::optional{digest_of(*request.key)} : std::nullopt});
        });
  });
}

Answer<> Rooms::handle(core::Call& call, const proto::Reseat& /*request*/) {
  return seated_visitor(call.session()).and_then([&](const Visitor* player) {
    return Seating{context_, *player->room, call.session()}.borrow_token(*player).map([&](const std::string& token) {
      const std::string invite = invite_link(player->room->record().code, call.session().links);
      call.reply(proto::SeatLink{opponent(*player->side), invite + "#token=" + token});
    });
  });
}

Answer<> Rooms::handle(core::Call& call, const SeatRequest& request) {
  return seated_visitor(call.session()).and_then([&](const Visitor* player) {
    // Only an offer can be repeated without end and without the other side's help.
    const auto* const offer = std::get_if<proto::Propose>(&request);
    Answer<> allowed = offer != nullptr ? take_bytes(*player->room, call.session(), kStateBytes) : Answer<>{};
    if (allowed && offer != nullptr && offer->kind == proto::OfferKind::rematch) {
      allowed = core_.take_storage(call.session().address, kGameBytes / 2);
    }
    return allowed.and_then([&] { return player->room->act(*player->side, request); });
  });
}

void Rooms::hear_bot(const BotAnswer& answer) {
  if (Room* room = cache_.find(answer.room)) (void)core_.succeeds([&] { room->act_for_bot(answer); });
}

std::optional<Match> Rooms::peek(RoomCode code) {
  if (const Room* room = cache_.find(code)) return room->match();
  std::optional<RoomRecord> record = context_.read(code);
  return record ? std::optional<Match>{std::move(*record)} : std::nullopt;
}

Answer<proto::RoomSummary> Rooms::find_room(std::string_view code) {
  const auto parsed = RoomCode::parse(trim(code));
  const auto match = parsed ? peek(*parsed) : std::nullopt;
  if (!match) return no_such_room();
  const Room* const room = cache_.find(*parsed);
  return summary_of(match->record(), room != nullptr ? room->audience().connected() : BySide<bool>{});
}

Answer<GameRecord> Rooms::find_game(std::string_view id) {
  const auto parsed = GameId::parse(id);
  const auto number = parsed ? number_of(core_.database(), *parsed) : std::nullopt;
  if (!number) return refuse(Code::no_such_game, "There is no such game. Check the link.");
  return whole_game(*number);
}

GameRecord Rooms::whole_game(std::int64_t number) {
  GameRecord game = read_game(core_.database(), number);
  // Only an unfinished game can have plies in the journal, and it is its room's present one.
  return game.result ? game : db::value_or_damage(peek(game.room)).record().current;
}

const Room* Rooms::room_of(core::SessionId session) const {
  const auto found = visitors_.find(session);
  return found == visitors_.end() ? nullptr : found->second->room;
}

Answer<Visitor*> Rooms::seated_visitor(const core::Session& session) {
  return visitor_in_room(session).and_then([](Visitor* visitor) -> Answer<Visitor*> {
    if (!visitor->side)
      return refuse(Code::not_a_player, Cause::watching, "You are watching this game, not playing it.");
    return visitor;
  });
}

void Rooms::remove(Room& room) {
  const proto::Message closed = proto::RoomClosed{std::string{room.record().code.text()}};
  for (const PlayerId player : players_in(room.current())) {
    for (const core::Session* session : context_.players.sessions_of(player)) {
      if (room_of(session->id) != &room) core_.outbox().post(session->id, closed);
    }
  }
  room.send(closed);
  while (!room.audience().visitors().empty()) move_to(*room.audience().visitors().back(), nullptr, {}, false);
  room.remove();
}

void Rooms::session_closed(const core::Session& session) {
  const auto found = visitors_.find(session.id);
  if (found == visitors_.end()) return;
  const std::unique_ptr<Visitor> visitor = std::move(found->second);
  visitors_.erase(found);
  move_to(*visitor, nullptr, {});
}

Visitor& Rooms::visitor_of(const core::Session& session) {
  std::unique_ptr<Visitor>& visitor = visitors_[session.id];
  if (!visitor) visitor = std::make_unique<Visitor>(Visitor{session});
  return *visitor;
}

Answer<Visitor*> Rooms::visitor_in_room(const core::Session& session) {
  Visitor& visitor = visitor_of(session);
  if (visitor.room == nullptr)
    return refuse(Code::not_a_player, Cause::no_room, "You are in no room. Create or join one first.");
  return &visitor;
}

/// The caller still has to fill the seats.
Answer<RoomSpec> Rooms::spec_for(const proto::Create& request) {
  return start_of(request).and_then([&](const Position& start) -> Answer<RoomSpec> {
    const auto refusal =
        request.bot ? context_.bots.why_unavailable(*request.bot, request.terms.variant) : std::nullopt;
    if (refusal) return Unexpected<proto::Error>{*refusal};
    return RoomSpec{.terms = request.terms,
                    .start = start,
                    .is_public = request.is_public,
                    .creator = request.key ? std::optional{digest_of(*request.key)} : std::nullopt};
  });
}

/// Makes the room, with a seat that `key` opens.
Answer<Room*> Rooms::create_for(const core::Session& session, const proto::Create& request, RoomSpec spec,
                                std::string_view key) {
  core_.limiter().count(Action::new_room, session.address, core_.instant().steady);
  return core_.take_storage(session.address, kGameBytes)
      .and_then([&] { return occupant_for(context_.players, session, request.name); })
      .map([&](Occupant occupant) {
        const Side side = choose_side(request.side, core_.entropy());
        spec.occupants[side] = std::move(occupant);
        spec.occupants[opponent(side)].bot = request.bot;
        Room& room = cache_.create(spec);
        Seating{context_, room, session}.issue_token(side, key);
        return &room;
      });
}

Answer<> Rooms::take_bytes(Room& room, const core::Session& from, std::size_t bytes) {
  if (room.audience().bytes_sent().take(from.address, core_.limiter().rates().room_bytes, core_.instant().steady,
                                        bytes))
    return {};
  return refuse(Code::rate_limited, "Your address is sending too much to this room. Wait a moment.");
}

Answer<> Rooms::join(core::Call& call, Room& room, const proto::Join& request) {
  const core::Session& session = call.session();
  Seating seating{context_, room, session};
  return seating.find_seat(request)
      .and_then([&](std::optional<Hold> own) {
        if (!own) return seating.admit(request);
        // A player who comes back and goes again is shown to everyone twice. Spectators are only counted, on a timer.
        return take_bytes(room, session, 2 * kStateBytes).map([&] { return std::move(own); });
      })
      .map([&](std::optional<Hold> hold) {
        // Everything is read before the visitor moves, so that a failure to read leaves them where they were.
        Visitor& visitor = visitor_of(session);
        const proto::Joined joined = room.joined_for(session, hold, room.chat_history());
        const auto player =
            hold && hold->device ? room.current().occupants[*proto::side_of(joined.side)].player : std::nullopt;
        if (player) end_rescues(core_.database(), *player);
        move_to(visitor, &room, {request.name, std::move(hold)});
        call.reply(joined);
        room.send_first_state(visitor);
      });
}

void Rooms::move_to(Visitor& visitor, Room* room, Identity identity, bool tells_others) {
  Room* const previous = visitor.room;
  // Undoing runs backwards, so touching the rooms first has them reloaded only after the visitor has been moved back.
  for (Room* each : {previous, room}) {
    if (each != nullptr) each->touch();
  }
  core_.on_failure([this, id = visitor.session.id, previous, before = visitor.identity] {
    const auto found = visitors_.find(id);
    if (found == visitors_.end()) return;
    Visitor& moved = *found->second;
    if (moved.room != nullptr) moved.room->exit(moved);
    if (previous != nullptr) previous->enter(moved, before);
  });
  if (previous != nullptr) previous->exit(visitor);
  if (room != nullptr) room->enter(visitor, std::move(identity));
  if (previous != nullptr && previous != room && tells_others) previous->send_state_if_changed();
}

}  // namespace kono::rooms
