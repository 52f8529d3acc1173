#include "server/clubs/membership.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

void tell_gone(Club& club, PlayerId player, proto::ClubExit why) {
  club.set_ready(player, false);
  club.context().players.send(player, proto::ClubGone{club.code(), club.record().name, why});
}

void abort_challenges(Club& club, PlayerId player) {
  Context& context = club.context();
  for (const Member& other : club.members()) {
    for (const RoomCode code : context.repository.waiting_challenges(player, other.player)) {
      rooms::Room* const room = context.rooms.open(code).value_or(nullptr);
      // One that was accepted in this tick is still stored as waiting.
      if (room != nullptr && room->record().club == club.id() && !room->record().current.is_full()) {
        room->end({std::nullopt, Reason::aborted});
      }
    }
  }
}

}  // namespace

Answer<Member> find_member(Club& club, std::string_view player) {
  const auto id = PlayerId::parse(player);
  if (auto member = id ? club.member(*id) : std::nullopt) return *std::move(member);
  return refuse(Code::not_found, "That player is not a member of this club.");
}

Unexpected<proto::Error> too_many_clubs() {
  const auto why = fault(Cause::many_clubs, "A player can be in {} clubs. Leave one first.", proto::kMaxClubsOfPlayer);
  return refuse(Code::not_allowed, why.value());
}

Answer<> check_room_for_club(Repository& repository, PlayerId player) {
  if (repository.clubs_of(player).size() >= proto::kMaxClubsOfPlayer) return too_many_clubs();
  return {};
}

Answer<> admit(Club& club, const core::Session& session, PlayerId player) {
  Repository& repository = club.context().repository;
  Member member = repository.find_member(club.id(), player).value_or(Member{player, Role::left});
  if (member.is_in()) return {};
  if (club.members().size() >= proto::kMaxClubMembers) {
    return refuse(Code::club_full,
                  fmt::format("This club has {} members, which is all that it can take.", proto::kMaxClubMembers));
  }
  member.role = Role::member;
  return check_room_for_club(repository, player)
      .and_then([&] { return club.context().players.keep(session); })
      .map([&](const players::Device& /*device*/) { club.save(member); });
}

void dismiss(ClubCache& cache, Club& club, Member member, proto::ClubExit why) {
  Context& context = club.context();
  member.role = why == proto::ClubExit::removed ? Role::removed : Role::left;
  member.claims.reset();
  club.save(member);
  tell_gone(club, member.player, why);
  abort_challenges(club, member.player);
  for (const core::Session* follower : club.followers()) {
    const auto device = context.players.device_of(*follower);
    if (!device || device->player == member.player) cache.follow(*follower, nullptr);
  }

  const Event* event = club.running_event();
  const auto entrant = event != nullptr ? event->table.find(member.player) : std::nullopt;
  if (entrant && !event->table.has_meeting(*entrant)) {
    context.repository.delete_entrant(event->id, member.player);
    club.forget_event();
  }
}

void leave(ClubCache& cache, Club& club, const Member& member, proto::ClubExit why) {
  if (club.members().size() == 1) return dissolve(cache, club, why);
  dismiss(cache, club, member, why);
  if (member.role == Role::organiser && std::ranges::count(club.members(), Role::organiser, &Member::role) == 0) {
    Member longest_standing = club.members().front();
    longest_standing.role = Role::organiser;
    club.save(longest_standing);
  }
}

void dissolve(ClubCache& cache, Club& club, proto::ClubExit why) {
  for (const Member& member : club.members()) tell_gone(club, member.player, why);
  club.context().repository.delete_club(club.id());
  for (const core::Session* follower : club.followers()) cache.follow(*follower, nullptr);
  club.forget_all();
}

}  // namespace kono::clubs
