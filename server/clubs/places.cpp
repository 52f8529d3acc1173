#include "server/clubs/places.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/clubs/chat.hpp"
#include "server/clubs/membership.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::size_t kMostEntriesMoved = 1000;

Answer<Member> find_claimable(Club& club, PlayerId newcomer, std::string_view player) {
  return find_member(club, player).and_then([&](const Member& claimed) -> Answer<Member> {
    if (claimed.player == newcomer) return refuse(Code::not_allowed, Fault{"That is you.", Cause::same_player});
    if (club.context().players.is_online(claimed.player)) {
      return refuse(Code::not_allowed, Fault{"That member is online, so their place is theirs.", Cause::member_online});
    }
    return check_movable(club.context().repository, claimed.player)
        .and_then([&] { return check_one_place(club, newcomer, claimed.player); })
        .map([&] { return claimed; });
  });
}

/// If both have entered the latest event and one has not played in it, that one's row goes.
void move_results(Club& club, PlayerId from, PlayerId to) {
  Repository& repository = club.context().repository;
  if (const Event* event = club.event(); event != nullptr && event->table.find(from) && event->table.find(to)) {
    const auto has_played = [&](PlayerId player) { return event->table.has_meeting(*event->table.find(player)); };
    if (!has_played(from) || !has_played(to)) repository.delete_entrant(event->id, has_played(from) ? to : from);
  }
  repository.move_entrants(club.id(), from, to);
  club.set_ready(from, false);
  club.set_ready(to, false);
  club.forget_all();
}

}  // namespace

Answer<> claim_place(Club& club, Member newcomer, const std::optional<std::string>& player) {
  newcomer.claims.reset();
  if (player) {
    const auto claimed = find_claimable(club, newcomer.player, *player);
    if (!claimed) return Unexpected<proto::Error>{claimed.error()};
    newcomer.claims = claimed->player;
  }
  club.save(newcomer);
  return {};
}

Answer<> confirm_claim(ClubCache& cache, Club& club, const Member& organiser, Member newcomer) {
  if (!newcomer.claims) return refuse(Code::stale, "That member no longer asks for anyone's place.");
  return find_claimable(club, newcomer.player, newcomer.claims->text()).and_then([&](Member claimed) -> Answer<> {
    if (const auto room = std::exchange(claimed.playing, std::nullopt)) {
      if (auto moved = club.context().rooms.transfer(*room, claimed.player, newcomer.player); !moved) return moved;
      // Read again, because loading the room may have made a flag fall.
      newcomer.playing = club.member(claimed.player)->playing;
      if (newcomer.playing) {
        club.context().players.send(newcomer.player, proto::Paired{club.code(), std::string{room->text()}});
      }
    }
    move_results(club, claimed.player, newcomer.player);
    if (newcomer.name != claimed.name) newcomer.alias = newcomer.name = claimed.name;
    newcomer.claims.reset();
    club.save(newcomer);
    dismiss(cache, club, claimed, proto::ClubExit::moved);
    announce(club, proto::News::place_moved, newcomer, organiser.name);
    return {};
  });
}

Answer<> check_movable(Repository& repository, PlayerId player) {
  if (repository.count_entries(player, kMostEntriesMoved + 1) <= kMostEntriesMoved) return {};
  return refuse(Code::not_allowed, fmt::format("That player has been in over {} clubs and events, too many to move. "
                                               "Make a link as that player, or ask the host for one.",
                                               kMostEntriesMoved));
}

Answer<> check_one_place(Club& club, PlayerId one, PlayerId other) {
  const auto is_playing = [&](PlayerId player) {
    const auto member = club.context().repository.find_member(club.id(), player);
    return member && member->playing;
  };
  const auto has_played = [&](PlayerId player) {
    const Event* event = club.running_event();
    const auto entrant = event != nullptr ? event->table.find(player) : std::nullopt;
    return entrant && event->table.has_meeting(*entrant);
  };
  if ((has_played(one) && has_played(other)) || (is_playing(one) && is_playing(other))) {
    return refuse(Code::not_allowed,
                  Fault{"Both have played in an event that is not over. Try again after it.", Cause::shared_game});
  }
  return {};
}

void merge_places(Club& club, PlayerId from, PlayerId into) {
  Repository& repository = club.context().repository;
  const auto old = repository.find_member(club.id(), from);
  if (!old) return;
  Member merged = repository.find_member(club.id(), into).value_or(Member{into, Role::left});
  merged.role = std::max(merged.role, old->role);
  if (!merged.alias) merged.alias = old->alias;
  if (!merged.playing) merged.playing = old->playing;

  move_results(club, from, into);
  repository.move_lines(club.id(), from, into);
  repository.delete_member(club.id(), from);
  club.save(merged);
}

}  // namespace kono::clubs
