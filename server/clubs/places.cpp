#include "server/clubs/places.hpp"

#include <algorithm>
#include <set>

#include "server/clubs/events.hpp"
#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::size_t kMostEntriesMoved = 1000;

}  // namespace

Places::Places(ClubCache& cache, Membership& membership) : cache_{cache}, membership_{membership} {
  players::Events& events = context_.players.events();
  events.on<players::MergeProposed>([this](const auto& event) {
    if (event.verdict) event.verdict = can_merge(event.from, event.into);
  });
  events.on<players::Merged>([this](const auto& event) {
    for (const ClubId id : clubs_ever_of(context_.database, event.from, kMostEntriesMoved))
      merge(cache_.open(id), event.from, event.into);
  });
  events.on<players::LoggedIn>([this](const auto& event) {
    for (const Member& newcomer : claims_for(context_.database, event.player)) {
      if (cache_.open(newcomer.club).member(*newcomer.claims))
        context_.core.outbox().post(event.session.id, view_of(newcomer));
    }
  });
}

Answer<> Places::claim(Club& club, Member newcomer, const std::optional<std::string>& player) {
  const std::optional<PlayerId> before = std::exchange(newcomer.claims, std::nullopt);
  if (player) {
    const auto claimed = find_claimable(club, newcomer.player, *player);
    if (!claimed) return core::refusal(claimed);
    newcomer.claims = claimed->player;
  }
  club.save(newcomer);
  if (!newcomer.claims || newcomer.claims == before) return {};
  // A game played now would split their results over two rows.
  withdraw_ready(club, newcomer.player);
  for (const Member& member : club.members()) {
    if (member.role == Role::organiser) context_.players.send(member.player, view_of(newcomer));
  }
  return {};
}

Answer<> Places::confirm(Club& club, const Member& organiser, Member newcomer) {
  if (!newcomer.claims) return refuse(Code::stale, Cause::no_claim, "That member no longer asks for anyone's place.");
  return find_claimable(club, newcomer.player, newcomer.claims->text()).map([&](const Member& claimed) {
    const std::string name = context_.players.name_of(claimed.player, club.id());
    if (name != context_.players.name_of(newcomer.player, club.id()))
      context_.players.set_alias(newcomer.player, club.id(), name);
    for (const auto& [code, is_league] : event_games_of(context_.database, club.id(), claimed.player)) {
      rooms::Room& room = *context_.rooms.cache().open(code);
      if (room.current().result) continue;  // Loading the room has made a flag fall.
      room.seat(*room.current().side_of(claimed.player), {.player = newcomer.player});
      room.send_state_if_changed();
      if (!is_league) context_.players.send(newcomer.player, proto::Paired{club.code(), std::string{code.text()}});
    }
    move_results(club, claimed.player, newcomer.player);
    newcomer.claims.reset();
    club.save(newcomer);
    membership_.dismiss(club, claimed, proto::ClubExit::moved);
    club.say({.player = newcomer.player, .news = proto::News::place_moved, .about = organiser.player});
  });
}

Answer<Member> Places::find_claimable(Club& club, PlayerId newcomer, std::string_view player) {
  return find_member(club, player).and_then([&](const Member& claimed) -> Answer<Member> {
    if (claimed.player == newcomer) return refuse(Code::not_allowed, Cause::own_place, "That is you.");
    if (context_.players.is_online(claimed.player)) {
      return refuse(Code::not_allowed, Cause::member_online, "That member is online, so their place is theirs.");
    }
    return check_movable(claimed.player)
        .and_then([&] { return check_one_place(club, newcomer, claimed.player); })
        .map([&] { return claimed; });
  });
}

/// Refuses a player with so long a past that moving it would hold up the server.
Answer<> Places::check_movable(PlayerId player) {
  if (!has_more_entries_than(context_.database, player, kMostEntriesMoved)) return {};
  return refuse(Code::not_allowed, Cause::many_entries,
                "That player has been in over {} clubs or events, too many to move. Make a link as that player, or ask "
                "the host for one.",
                kMostEntriesMoved);
}

Answer<> Places::check_one_place(Club& club, PlayerId one, PlayerId other) {
  const auto is_playing = [&](PlayerId player) {
    return !event_games_of(context_.database, club.id(), player).empty();
  };
  const auto has_played = [&](PlayerId player) {
    const Event* event = club.running_event();
    const auto entrant = event != nullptr ? event->table.find(player) : std::nullopt;
    return entrant && event->table.has_meeting(*entrant);
  };
  if ((has_played(one) && has_played(other)) || (is_playing(one) && is_playing(other))) {
    return refuse(Code::not_allowed, Cause::shared_event,
                  "Both have played in an event that is not over. Try again after it.");
  }
  return {};
}

Answer<> Places::can_merge(PlayerId from, PlayerId into) {
  if (auto allowed = check_movable(from); !allowed) return allowed;
  std::set<ClubId> joined;
  for (const PlayerId player : {from, into}) {
    for (const ClubId id : clubs_of(context_.database, player)) joined.insert(id);
  }
  if (joined.size() > proto::kMaxClubsOfPlayer) return too_many_clubs();
  for (const ClubId id : clubs_ever_of(context_.database, from, kMostEntriesMoved)) {
    if (!read_member(context_.database, id, into)) continue;
    if (auto allowed = check_one_place(cache_.open(id), from, into); !allowed) return allowed;
  }
  return {};
}

proto::PlaceClaimed Places::view_of(const Member& newcomer) {
  Club& club = cache_.open(newcomer.club);
  return {club.code(), std::string{newcomer.player.text()}, Names{club, nullptr}.of(*newcomer.claims)};
}

/// If both have entered the latest event and one has not played in it, that one's row goes.
void Places::move_results(Club& club, PlayerId from, PlayerId to) {
  if (const Event* event = club.event()) {
    if (!event->is_league()) withdraw_ready(club, from);
    const auto old = event->table.find(from);
    const auto kept = event->table.find(to);
    if (old && kept && !(event->table.has_meeting(*old) && event->table.has_meeting(*kept))) {
      const bool keeps_old = !event->table.has_meeting(*kept);
      const Entrant& dropped = event->table.entrants[keeps_old ? *kept : *old];
      Entrant survivor = event->table.entrants[keeps_old ? *old : *kept];
      if (!survivor.ready_since) survivor.ready_since = dropped.ready_since;
      survivor.paused &= !survivor.ready_since;
      delete_entrant(context_.database, event->id, dropped);
      club.save(survivor);
    }
  }
  move_entrants(context_.database, club.id(), from, to);
  club.forget_event();
}

void Places::merge(Club& club, PlayerId from, PlayerId into) {
  const Role role = db::value_or_damage(read_member(context_.database, club.id(), from)).role;
  const auto known = read_member(context_.database, club.id(), into);
  move_results(club, from, into);
  delete_member(context_.database, club.id(), from);
  club.save(Member{club.id(), into, known ? std::max(known->role, role) : role});
}

}  // namespace kono::clubs
