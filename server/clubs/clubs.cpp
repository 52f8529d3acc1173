#include "server/clubs/clubs.hpp"

#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

constexpr std::size_t kMaxWaitingChallenges = 5;
constexpr std::size_t kCreationBytes = 512;

}  // namespace

std::string event_title(Database& database, GameId game) {
  const std::optional<Event> event = event_of(database, game);
  if (!event || !event->club) return "";
  const std::string club = db::value_or_damage(read_club(database, *event->club)).name;
  return event->name ? fmt::format("{}: {}", club, *event->name) : club;
}

Clubs::Clubs(core::Core& core, players::Players& players, chat::Chat& chat, rooms::Rooms& rooms)
    : event_ends_{core, "event", [this](const std::string& event) { end_on_time(event); }, 1},
      context_{core, players, chat, rooms, event_ends_} {
  listen();
}

void Clubs::listen() {
  players::Events& of_players = context_.players.events();
  of_players.on<players::PresenceChanged>([this](const auto& event) {
    if (cache_.size() == 0) return;
    for (const ClubId id : clubs_of(context_.database, event.player)) {
      if (Club* club = cache_.find(id)) club->note_change();
    }
  });
  of_players.on<players::Renamed>([this](const auto& event) {
    for (Club* club : cache_.showing(event.player)) {
      club->note_change(core::Detail::full);
      club->note_board_change();
    }
  });
  context_.chat.events().on<chat::LineDeleted>([this](const auto& event) {
    const auto id = ClubId::parse(event.line.channel);
    if (Club* club = id ? cache_.find(*id) : nullptr) club->note_change(core::Detail::full);
  });

  rooms::Events& of_rooms = context_.rooms.events();
  const auto club_of = [this](const rooms::Room& room) {
    return room.current().group ? cache_.find(*room.current().group) : nullptr;
  };
  of_rooms.on<rooms::GameStarted>([this](const auto& event) {
    const rooms::GameRecord& game = event.room.current();
    const auto is_member = [&](Side side) {
      const auto member = read_member(context_.database, *game.group, *game.occupants[side].player);
      return member && member->is_in();
    };
    if (game.group && !std::ranges::all_of(kSides, is_member)) event.room.leave_group();
  });
  of_rooms.on<rooms::RoomChanged>([=](const auto& event) {
    if (Club* club = club_of(event.room)) club->note_board_change();
  });
  of_rooms.on<rooms::RoomDeleted>([=](const auto& event) {
    if (Club* club = club_of(event.room); club != nullptr && event.room.record().policy.is_final) club->forget_event();
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubCreate& request) {
  return context_.players.device_of(call.session()).and_then([&](const players::Device& device) -> Answer<> {
    const auto creator = request.key
                             ? std::optional{secrets::digest_of(secrets::derive_secret(device.id.text(), *request.key))}
                             : std::nullopt;
    if (const auto made_earlier = creator ? club_made_with(context_.database, *creator) : std::nullopt) {
      if (Club& club = cache_.open(*made_earlier); club.member(device.player)) return follow(call, club), Answer<>{};
    }
    if (clubs_of(context_.database, device.player).size() >= proto::kMaxClubsOfPlayer) return too_many_clubs();
    return take_creation(call)
        .and_then([&] { return context_.players.keep(call.session()); })
        .map([&](const players::Device& /*kept*/) {
          secrets::Entropy& entropy = context_.core.entropy();
          Club& club = cache_.open(ClubId::random(entropy));
          club.save(ClubRecord{club.id(), ClubCode::random(entropy), request.name, context_.core.date(), creator});
          club.save(Member{club.id(), device.player, Role::organiser});
          follow(call, club);
        });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubJoin& request) {
  const core::Session& session = call.session();
  if (const auto device = context_.players.device_of(session); !device && !request.watch) return core::refusal(device);
  return find_club(cache_, {session.address, context_.players.player_of(session.id)}, request.club)
      .and_then([&](Club* club) {
        return (request.watch ? Answer<>{} : membership_.admit(*club, session, request.anew)).map([&] {
          follow(call, *club);
          if (request.watch) return;
          for (const auto& [room, is_league] :
               event_games_of(context_.database, club->id(), *context_.players.player_of(session.id))) {
            if (!is_league)
              context_.core.outbox().post(session.id, proto::Paired{club->code(), std::string{room.text()}});
          }
        });
      });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubLeave& request) {
  return as_member(cache_, call, request.club).map([&](const Asker& asker) {
    membership_.leave(asker.club, asker.member, proto::ClubExit::left);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubUnfollow& /*request*/) {
  cache_.follow(call.session(), nullptr);
  return {};
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubSay& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) {
    return context_.chat.allow(call.session(), asker.club.channel(), request.text, asker.club.chat_bytes()).map([&] {
      asker.club.say({.player = asker.member.player,
                      .text = request.text,
                      .key = request.key ? std::optional{secrets::digest_of(*request.key)} : std::nullopt});
    });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubClaim& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) {
    return places_.claim(asker.club, asker.member, request.player);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubManage& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& organiser) {
    return manage(call, organiser, request);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventStart& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) {
    return take_creation(call).and_then([&] { return runner_.start(asker.club, request); });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventEnd& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) { return runner_.end(asker.club); });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventDecide& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) {
    // In a league, voiding a game gives the pair a new room at once.
    const Answer<> allowed = request.result == proto::Ruling::abort ? take_creation(call) : Answer<>{};
    return allowed.and_then([&] { return runner_.decide(asker.club, request); });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::Ready& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) -> Answer<> {
    if (request.ready) return runner_.get_ready(asker.club, asker.member, call.session().address);
    withdraw_ready(asker.club, asker.member.player);
    return {};
  });
}

Answer<> Clubs::challenge(core::Call& call, const proto::Create& request) {
  return as_member(cache_, call, *request.club).and_then([&](const Asker& asker) {
    return find_member(asker.club, *request.opponent).and_then([&](const Member& invited) -> Answer<> {
      if (invited.player == asker.member.player)
        return refuse(proto::Code::not_allowed, Cause::own_challenge, "You cannot challenge yourself.");
      if (count_challenges(context_.database, asker.member.player, invited.player) >= kMaxWaitingChallenges) {
        return refuse(proto::Code::not_allowed, Cause::many_challenges,
                      "Too many challenges between you two wait for an answer. Withdraw one first.");
      }
      return context_.rooms.handle(call, request, rooms::Reservation{asker.club.id(), invited.player});
    });
  });
}

Answer<Club*> Clubs::open(ClubId id) {
  if (!read_club(context_.database, id)) return no_such_club();
  return &cache_.open(id);
}

Answer<Event> Clubs::find_event(const Caller& caller, std::string_view id, const std::optional<std::string>& code) {
  const auto parsed = EventId::parse(id);
  std::optional<Event> event = parsed ? read_event(context_.database, *parsed) : std::nullopt;
  Club* const club = event && event->club ? &cache_.open(*event->club) : nullptr;
  const bool is_member = club != nullptr && caller.player && club->member(*caller.player);
  if (!is_member && !(club != nullptr && code && find_club(cache_, caller, *code) == club)) {
    return refuse(proto::Code::not_found, "None of your clubs has such an event.");
  }
  event->table = club->event()->id == event->id ? club->event()->table : read_table(context_.database, event->id);
  return *std::move(event);
}

void Clubs::end_on_time(const std::string& event) {
  const std::optional<Event> stored = read_event(context_.database, db::value_or_damage(EventId::parse(event)));
  if (stored && stored->club && !stored->over) (void)runner_.end(cache_.open(*stored->club));
}

/// Everything is read before anything is sent.
void Clubs::follow(core::Call& call, Club& club) {
  const proto::Message whole = club_message(club, call.session().links, core::Detail::full);
  const proto::Message boards = boards_of(club);
  cache_.follow(call.session(), &club);
  call.reply(whole);
  context_.core.outbox().post(call.session().id, boards);
}

Answer<> Clubs::manage(const core::Call& call, const Asker& organiser, const proto::ClubManage& request) {
  using enum proto::ClubAction;
  Club& club = organiser.club;
  ClubRecord record = club.record();
  const Answer<Member> member = find_member(club, request.player);
  switch (request.action) {
    case rename_member:
      return member.and_then([&](const Member& found) {
        return context_.core.take(guard::Action::player_change, call.session().address).map([&] {
          context_.players.set_alias(found.player, club.id(), request.name);
        });
      });
    case make_organiser:
      return member.map(
          [&](const Member& found) { club.save(Member{club.id(), found.player, Role::organiser, found.claims}); });
    case refuse_claim:
      return member.and_then([&](const Member& found) { return places_.claim(club, found, std::nullopt); });
    case confirm_claim:
      return member.and_then([&](const Member& found) { return places_.confirm(club, organiser.member, found); });
    case remove_member:
      return member.map([&](const Member& found) { membership_.leave(club, found, proto::ClubExit::removed); });
    case delete_line: return context_.chat.delete_line({club.channel().id, request.line});
    case chat_on:
    case chat_off:
      chat::set_muted(context_.database, club.id(), request.action == chat_off);
      club.note_change();
      break;
    case rename_club:
      record.name = request.name;
      club.save(record);
      break;
    case replace_link:
      return take_creation(call).map([&] {
        membership_.drop_watchers(club, proto::ClubExit::removed);
        record.code = ClubCode::random(context_.core.entropy());
        club.save(record);
      });
    case delete_club: membership_.dissolve(club); break;
  }
  return {};
}

/// Clubs, their links and their events take room on the disk as rooms do, and so share the limit on those.
Answer<> Clubs::take_creation(const core::Call& call) {
  if (!context_.core.take(guard::Action::new_room, call.session().address)) {
    return refuse(proto::Code::rate_limited,
                  "Too many new rooms, clubs, links and events from your address. Wait a minute.");
  }
  return context_.core.take_storage(call.session().address, kCreationBytes);
}

}  // namespace kono::clubs
