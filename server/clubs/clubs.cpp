#include "server/clubs/clubs.hpp"

#include <limits>

#include "server/clubs/csv.hpp"
#include "server/clubs/membership.hpp"
#include "server/clubs/places.hpp"
#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::size_t kPastEventsListed = 100;
constexpr std::size_t kMaxWaitingChallenges = 5;

}  // namespace

Clubs::Clubs(core::Core& core, Repository& repository, players::Players& players, rooms::Rooms& rooms,
             guard::Limiter& limiter)
    : context_{core, repository, players, rooms, limiter} {
  core.add(cache_);
  core.add(chat_);
  players.listen(player_observer_);
  rooms.listen([this](rooms::Event event, const rooms::Room& room) { follow(event, room); });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubCreate& request) {
  return caller_of(context_, call).and_then([&](const Caller& caller) {
    return check_room_for_club(context_.repository, caller.player)
        .and_then([&] { return count_creation(call); })
        .and_then([&] { return context_.players.keep(call.session()); })
        .map([&](const players::Device& /*device*/) {
          secrets::Entropy& entropy = context_.core.entropy();
          Club& club = cache_.open(ClubId::random(entropy));
          club.save(ClubRecord{club.id(), ClubCode::random(entropy), request.name, context_.core.date()});
          club.save(Member{caller.player, Role::organiser});
          greet(call, club, caller.player);
        });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubJoin& request) {
  return caller_of(context_, call).and_then([&](const Caller& caller) {
    return find_club(cache_, caller, request.club).and_then([&](Club* club) {
      return admit(*club, call.session(), caller.player).map([&] { greet(call, *club, caller.player); });
    });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubLeave& request) {
  return as_member(cache_, call, request.club).map([&](const Asker& asker) {
    leave(cache_, asker.club, asker.member, proto::ClubExit::left);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubUnfollow& /*request*/) {
  cache_.follow(call.session(), nullptr);
  return {};
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubSay& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) {
    return chat_.say(asker.club, asker.member, call.session(), request);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubClaim& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) {
    return claim_place(asker.club, asker.member, request.player);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::ClubManage& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& organiser) {
    return manage(call, organiser, request);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventStart& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) {
    return count_creation(call).and_then([&] { return events_.start(asker.club, request.terms); });
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventEnd& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) { return events_.end(asker.club); });
}

Answer<> Clubs::handle(core::Call& call, const proto::EventDecide& request) {
  return as_organiser(cache_, call, request.club).and_then([&](const Asker& asker) {
    return events_.decide(asker.club, request);
  });
}

Answer<> Clubs::handle(core::Call& call, const proto::Ready& request) {
  return as_member(cache_, call, request.club).and_then([&](const Asker& asker) -> Answer<> {
    if (request.ready) return events_.get_ready(asker.club, asker.member, call.session().address);
    asker.club.set_ready(asker.member.player, false);
    return {};
  });
}

Answer<> Clubs::challenge(core::Call& call, const proto::Create& request) {
  return as_member(cache_, call, *request.club).and_then([&](const Asker& asker) {
    return find_member(asker.club, *request.opponent).and_then([&](const Member& invited) -> Answer<> {
      if (invited.player == asker.member.player) {
        return refuse(Code::not_allowed, Fault{"You cannot challenge yourself.", Cause::same_player});
      }
      if (context_.repository.waiting_challenges(asker.member.player, invited.player).size() >= kMaxWaitingChallenges) {
        return refuse(Code::not_allowed, "Too many challenges between you two wait for an answer. Withdraw one first.");
      }
      return context_.rooms.handle(call, request, rooms::Challenge{asker.club.id(), invited.player});
    });
  });
}

Answer<ClubRecord> Clubs::find(std::string_view code) {
  const auto parsed = ClubCode::parse(code);
  const auto id = parsed ? context_.repository.find_club(*parsed) : std::nullopt;
  const auto record = id ? context_.repository.load_club(*id) : std::nullopt;
  if (!record || record->code != parsed) return no_such_club();
  return *record;
}

proto::MyClubs Clubs::clubs_of(PlayerId player) {
  proto::MyClubs mine;
  for (const ClubId id : context_.repository.clubs_of(player))
    mine.clubs.push_back(summary_of(cache_.open(id), player));
  return mine;
}

Answer<proto::ClubPast> Clubs::past_of(const Caller& caller, std::string_view code,
                                       std::optional<std::int64_t> before) {
  return as_member(cache_, caller, code).map([&](const Asker& asker) {
    const std::int64_t cursor = before.value_or(std::numeric_limits<std::int64_t>::max());
    proto::ClubPast past = context_.repository.past_games(asker.club.id(), cursor, proto::kGamesInPage);
    if (!before) past.events = context_.repository.past_events(asker.club.id(), kPastEventsListed);
    return past;
  });
}

Answer<proto::CrossTable> Clubs::cross_table(PlayerId player, std::string_view event) {
  return read_event(cache_, player, event).map([&](const Event& found) {
    return cross_table_of(cache_.open(found.club), found);
  });
}

Answer<std::string> Clubs::results(PlayerId player, std::string_view event) {
  return read_event(cache_, player, event).map([](const Event& found) { return results_csv(found.table); });
}

Answer<> Clubs::make_organiser(ClubId club, PlayerId player) {
  return open(club).and_then([&](Club* found) {
    return find_member(*found, player.text()).map([&](Member member) {
      member.role = Role::organiser;
      found->save(member);
    });
  });
}

Answer<> Clubs::delete_line(ClubId club, std::int64_t line) {
  return open(club).map([&](Club* found) { clubs::delete_line(*found, line); });
}

void Clubs::delete_event(EventId event) {
  const auto stored = context_.repository.find_event(event);
  if (!stored) return;
  context_.repository.delete_event(event);
  if (Club* club = cache_.find(stored->club)) club->forget_event();
}

Answer<> Clubs::delete_club(ClubId club) {
  return open(club).map([&](Club* found) { dissolve(cache_, *found); });
}

Answer<Club*> Clubs::open(ClubId id) {
  if (!context_.repository.load_club(id)) return no_such_club();
  return &cache_.open(id);
}

void Clubs::follow(rooms::Event event, const rooms::Room& room) {
  using enum rooms::Event;
  const rooms::RoomRecord& record = room.record();
  if (!record.club || event == loaded || event == unloaded || event == presence_changed) return;
  if (event == game_started && !record.in_event) {
    context_.repository.add_game(*record.club, record.current, record.code);
  }
  if (event == turn_changed && record.in_event) events_.note_turn(room);
  if (event == game_ended) {
    if (record.in_event) events_.note_result(record);
    context_.repository.end_game(record.current.id, record.code, *record.current.game.result());
  }
  const bool meeting_is_deleted = event == deleted && record.in_event;
  if (meeting_is_deleted) context_.repository.forget_room_of(record.current.id);
  if (Club* club = cache_.find(*record.club)) {
    club->forget_board(record.code);
    if (meeting_is_deleted) club->forget_event();
  }
}

/// Everything is read before anything is sent.
void Clubs::greet(core::Call& call, Club& club, PlayerId player) {
  const proto::Message whole = club_message(club, call.session().links, Update::with_chat);
  const proto::Message boards = proto::ClubBoards{club.code(), club.boards()};
  cache_.follow(call.session(), &club);
  call.reply(whole);
  core::Outbox& outbox = context_.core.outbox();
  outbox.post(call.session().id, outbox.encode(boards, {}));
  if (const auto room = club.member(player)->playing) {
    outbox.post(call.session().id, outbox.encode(proto::Paired{club.code(), std::string{room->text()}}, {}));
  }
}

Answer<> Clubs::manage(const core::Call& call, const Asker& organiser, const proto::ClubManage& request) {
  using enum proto::ClubAction;
  Club& club = organiser.club;
  ClubRecord record = club.record();
  Answer<Member> member = find_member(club, request.player);
  const auto change_member = [&](auto change) {
    return member.map([&](Member& found) {
      change(found);
      club.save(found);
    });
  };

  switch (request.action) {
    case rename_member:
      return change_member([&](Member& found) { found.alias = request.name; }).map([&] { club.forget_all(); });
    case make_organiser: return change_member([](Member& found) { found.role = Role::organiser; });
    case refuse_claim: return change_member([](Member& found) { found.claims.reset(); });
    case confirm_claim:
      return member.and_then(
          [&](const Member& found) { return clubs::confirm_claim(cache_, club, organiser.member, found); });
    case remove_member:
      return member.map([&](const Member& found) { leave(cache_, club, found, proto::ClubExit::removed); });
    case delete_line: clubs::delete_line(club, request.line); break;
    case rename_club:
      record.name = request.name;
      club.save(record);
      break;
    case chat_on:
    case chat_off:
      record.chat_off = request.action == chat_off;
      club.save(record);
      break;
    case replace_link:
      record.code = ClubCode::random(context_.core.entropy());
      return count_creation(call).map([&] { club.save(record); });
    case delete_club: dissolve(cache_, club); break;
  }
  return {};
}

/// Clubs, their links and their events take room on the disk as rooms do, and so share the limit on those.
Answer<> Clubs::count_creation(const core::Call& call) {
  if (context_.limiter.take(guard::Action::new_room, call.session().address, context_.core.instant().steady)) return {};
  return refuse(Code::rate_limited, "Too many new rooms, clubs, links and events from your address. Wait a minute.");
}

}  // namespace kono::clubs
