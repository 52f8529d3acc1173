#include "server/clubs/player_observer.hpp"

#include <set>

#include "server/clubs/membership.hpp"
#include "server/clubs/places.hpp"

namespace kono::clubs {

void PlayerObserver::presence_changed(PlayerId player) {
  for (Club* club : in_memory(player)) {
    if (!context_.players.is_online(player)) club->set_ready(player, false);
    club->note_change();
  }
}

void PlayerObserver::renamed(PlayerId player) {
  for (Club* club : in_memory(player)) club->forget_all();
}

Answer<> PlayerObserver::can_merge(PlayerId from, PlayerId into) {
  if (auto allowed = check_movable(context_.repository, from); !allowed) return allowed;
  std::set<ClubId> joined;
  for (const PlayerId player : {from, into}) {
    for (const ClubId id : context_.repository.clubs_of(player)) joined.insert(id);
  }
  if (joined.size() > proto::kMaxClubsOfPlayer) return too_many_clubs();
  for (const ClubId id : context_.repository.clubs_ever_of(from)) {
    if (!context_.repository.find_member(id, into)) continue;
    if (auto allowed = check_one_place(cache_.open(id), from, into); !allowed) return allowed;
  }
  return {};
}

void PlayerObserver::merged(PlayerId from, PlayerId into) {
  for (const ClubId id : context_.repository.clubs_ever_of(from)) merge_places(cache_.open(id), from, into);
}

/// A club that loses its last organiser in this way waits for the host to choose another.
void PlayerObserver::removed(PlayerId player) {
  for (const ClubId id : context_.repository.clubs_ever_of(player)) {
    Club& club = cache_.open(id);
    // Or their opponent would wait in an event's game for a seat that nobody can take.
    if (const auto member = club.member(player); member && member->playing) {
      if (const auto room = context_.rooms.open(*member->playing)) (*room)->end({std::nullopt, Reason::aborted});
    }
    if (const auto member = club.member(player)) dismiss(cache_, club, *member, proto::ClubExit::removed);
    context_.repository.delete_member(id, player);
    club.forget_all();
    club.note_change(Update::with_chat);
    if (club.members().empty()) dissolve(cache_, club);
  }
}

std::vector<Club*> PlayerObserver::in_memory(PlayerId member) {
  std::vector<Club*> clubs;
  if (cache_.size() == 0) return clubs;
  for (const ClubId id : context_.repository.clubs_of(member)) {
    if (Club* club = cache_.find(id)) clubs.push_back(club);
  }
  return clubs;
}

}  // namespace kono::clubs
