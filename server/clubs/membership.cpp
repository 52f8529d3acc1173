#include "server/clubs/membership.hpp"

#include <algorithm>

namespace kono::clubs {
namespace {

using proto::ClubExit;
using proto::Code;
using proto::refuse;

constexpr std::size_t kMemberBytes = 256;
constexpr std::size_t kChallengesEndedInStep = 32;
constexpr std::size_t kClubsLeftInStep = 4;

proto::ClubGone farewell(Club& club, ClubExit why) { return {club.code(), club.record().name, why}; }

}  // namespace

Answer<Member> find_member(Club& club, std::string_view player) {
  const auto id = PlayerId::parse(player);
  if (const auto member = id ? club.member(*id) : std::nullopt) return *member;
  return refuse(Code::not_found, Cause::no_member, "That player is not a member of this club.");
}

Unexpected<proto::Error> too_many_clubs() {
  return refuse(Code::not_allowed, Cause::many_clubs, "A player can be in {} clubs. Leave one first.",
                proto::kMaxClubsOfPlayer);
}

Membership::Membership(ClubCache& cache)
    : cache_{cache},
      tidying_{context_.core, "club", [this](const std::string& id) { tidy(db::value_or_damage(ClubId::parse(id))); },
               1} {
  context_.players.events().on<players::Removing>(
      [this](const auto& event) { forget(event.player, event.unfinished); });
}

Answer<> Membership::admit(Club& club, const core::Session& session, bool anew) {
  const PlayerId player = *context_.players.player_of(session.id);
  const std::optional<Member> known = read_member(context_.database, club.id(), player);
  if (known && known->is_in()) return {};
  if (known && known->role == Role::moved && !anew) {
    return refuse(Code::not_allowed, Cause::place_moved,
                  "Your place in this club was given to another device. Link this one to it, or join as someone new.");
  }
  if (club.members().size() >= proto::kMaxClubMembers) {
    return refuse(Code::club_full,
                  fmt::format("This club has {} members, which is all that it can take.", proto::kMaxClubMembers));
  }
  if (clubs_of(context_.database, player).size() >= proto::kMaxClubsOfPlayer) return too_many_clubs();
  return context_.core.take_storage(session.address, kMemberBytes)
      .and_then([&] { return context_.players.keep(session); })
      .map([&](const players::Device& /*device*/) { club.save(Member{club.id(), player}); });
}

void Membership::dismiss(Club& club, Member member, ClubExit why) {
  member.role = why == ClubExit::removed ? Role::removed : why == ClubExit::moved ? Role::moved : Role::left;
  member.claims.reset();
  club.save(member);
  context_.players.send(member.player, farewell(club, why));
  for (const core::Session* follower : club.followers()) {
    if (context_.players.player_of(follower->id) == member.player) cache_.follow(*follower, nullptr);
  }
  Event* const event = club.running_event();
  if (const auto index = event != nullptr ? event->table.find(member.player) : std::nullopt) {
    Entrant& entrant = event->table.entrants[*index];
    entrant.ready_since.reset();
    club.save(entrant);
    if (!event->table.has_meeting(*index)) {
      delete_entrant(context_.database, event->id, entrant);
      club.forget_event();
    }
  }
  tidy(club.id());
}

void Membership::leave(Club& club, const Member& member, ClubExit why) {
  if (club.members().size() == 1) return dissolve(club, why);
  dismiss(club, member, why);
  std::vector<Member> members = club.members();
  if (member.role == Role::organiser && std::ranges::count(members, Role::organiser, &Member::role) == 0) {
    members.front().role = Role::organiser;
    club.save(members.front());
  }
}

void Membership::dissolve(Club& club, ClubExit why) {
  drop_watchers(club, ClubExit::deleted);
  for (const Member& member : club.members()) context_.players.send(member.player, farewell(club, why));
  for (const core::Session* follower : club.followers()) cache_.follow(*follower, nullptr);
  chat::delete_channel(context_.database, club.id().text());
  delete_club(context_.database, club.id());
  club.forget_event();
  tidy(club.id());
  // The aliases have gone with the club.
  for (rooms::Room* room :
       context_.rooms.cache().where([&](const rooms::Room& each) { return each.current().group == club.id(); })) {
    room->refresh_players();
  }
}

void Membership::drop_watchers(Club& club, ClubExit why) {
  for (const core::Session* follower : club.followers()) {
    if (const auto player = context_.players.player_of(follower->id); player && club.member(*player)) continue;
    context_.core.outbox().post(follower->id, farewell(club, why));
    cache_.follow(*follower, nullptr);
  }
}

/// Their results stay, without a name. A club that loses its last organiser in this way waits for the host to choose
/// another.
void Membership::forget(PlayerId player, bool& unfinished) {
  const std::vector<ClubId> clubs = clubs_ever_of(context_.database, player, kClubsLeftInStep);
  for (const ClubId id : clubs) {
    Club& club = cache_.open(id);
    if (const auto member = club.member(player)) dismiss(club, *member, ClubExit::removed);
    delete_member(context_.database, id, player);
    if (club.members().empty()) dissolve(club);
  }
  unfinished |= clubs.size() == kClubsLeftInStep;
}

/// One step of clearing up after a member or a club has gone. In all but a huge club, the first is also the last.
void Membership::tidy(ClubId club) {
  const std::vector<RoomCode> lapsed = lapsed_challenges(context_.database, club, kChallengesEndedInStep);
  for (const RoomCode code : lapsed) context_.rooms.cache().open(code)->end({std::nullopt, Reason::aborted});
  if (lapsed.size() == kChallengesEndedInStep || delete_orphaned_event(context_.database)) {
    tidying_.set(club.text(), context_.core.date() + core::kPauseBetweenSteps);
  }
}

}  // namespace kono::clubs
