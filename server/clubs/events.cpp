#include "server/clubs/events.hpp"

#include <utility>

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/clubs/standings.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

constexpr Millis kPairingRetryInterval{1000};

Unexpected<proto::Error> no_event() { return refuse(Code::not_allowed, "No event is running in this club."); }

Result result_of(proto::Ruling ruling) {
  switch (ruling) {
    case proto::Ruling::black: return {Side::black, Reason::ruling};
    case proto::Ruling::white: return {Side::white, Reason::ruling};
    case proto::Ruling::draw: return {std::nullopt, Reason::ruling};
    case proto::Ruling::abort: break;
  }
  return {std::nullopt, Reason::aborted};
}

/// The ready players who are not in a game.
std::vector<EntrantIndex> waiting_in(Club& club, const Event& event) {
  std::vector<EntrantIndex> waiting;
  for (const PlayerId player : club.ready()) {
    const auto member = club.member(player);
    const auto entrant = event.table.find(player);
    if (member && !member->playing && entrant) waiting.push_back(*entrant);
  }
  return waiting;
}

}  // namespace

Events::Events(Context& context, ClubCache& cache) : context_{context}, cache_{cache} {
  context.core.add(*this);
  context.core.add(no_shows_);
}

Answer<> Events::start(Club& club, const proto::Terms& terms) {
  if (club.running_event() != nullptr) return refuse(Code::not_allowed, "An event is running. End it first.");
  context_.repository.save_event({EventId::random(context_.core.entropy()), club.id(), context_.core.date(), terms});
  club.forget_event();
  return {};
}

Answer<> Events::end(Club& club) {
  Event* const event = club.running_event();
  if (event == nullptr) return no_event();
  event->over = true;
  context_.repository.save_event(*event);
  save_winners(*event);
  while (!club.ready().empty()) club.set_ready(club.ready().back(), false);
  club.note_change();
  return {};
}

Answer<> Events::decide(Club& club, const proto::EventDecide& request) {
  const auto code = RoomCode::parse(trim(request.room));
  const auto room = context_.rooms.peek(code.value_or(RoomCode{}));
  if (!room && room.error().code == Code::unavailable) return core::cannot_read();
  // One answer for all other rooms, so that this is no way to guess their codes.
  if (!room || room->club != club.id() || !room->in_event || room->current.game.result()) {
    return refuse(Code::no_such_game, "No game of this club's events is under way in that room.");
  }
  return context_.rooms.open(*code).map([&](rooms::Room* open) { open->end(result_of(request.result)); });
}

Answer<> Events::get_ready(Club& club, const Member& member, const guard::Address& from) {
  Event* const event = club.running_event();
  if (event == nullptr) return no_event();
  const core::SteadyTime now = context_.core.instant().steady;
  if (auto allowed = context_.limiter.check(guard::Action::new_room, from, now); !allowed) return allowed;
  if (!event->table.find(member.player)) {
    if (event->table.entrants.size() >= proto::kMaxClubMembers) {
      return refuse(Code::club_full,
                    fmt::format("This event has {} players, which is all that it can take.", proto::kMaxClubMembers));
    }
    context_.repository.save_entrant(*event, event->table.entrants.emplace_back(Entrant{member.player, member.name}));
  }
  club.set_ready(member.player, true);
  if (!pair_ready(club)) pair_soon(club);
  if (club.member(member.player)->playing) context_.limiter.count(guard::Action::new_room, from, now);
  return {};
}

void Events::note_result(const rooms::RoomRecord& room) {
  auto stored = context_.repository.event_of(room.current.id);
  if (!stored) return;
  Club& club = cache_.open(stored->club);
  const bool is_latest = club.event()->id == stored->id;
  if (!is_latest) stored->table = context_.repository.load_table(stored->id);
  Event& event = is_latest ? *club.event() : *stored;

  const BySide<EntrantIndex> pair = event.table.end_meeting(room.current.id, *room.current.game.result());
  for (const Side side : kSides) context_.repository.save_entrant(event, event.table.entrants[pair[side]]);
  if (event.over) save_winners(event);
  club.forget_members();
  pair_soon(club);
}

/// A pairing may have been undone.
void Events::reload() {
  for (const Club* club : context_.touched) pair_soon(*club);
}

/// Not at once, so that players hear of the end of one game before they hear of the next.
void Events::pair_soon(const Club& club) {
  if (club.ready().empty()) return;
  due_.insert(club.id());
  pairing_timer_.set(context_.core.now());
}

void Events::pair_those_due() {
  std::erase_if(due_, [&](ClubId id) {
    Club* const club = cache_.find(id);
    return club == nullptr || context_.core.attempt([&] { return pair_ready(*club); }).has_value();
  });
  if (!due_.empty()) pairing_timer_.set(context_.core.now() + kPairingRetryInterval);
}

Answer<> Events::pair_ready(Club& club) {
  Event* const event = club.running_event();
  while (const auto pairing = event != nullptr ? event->table.next_pairing(waiting_in(club, *event)) : std::nullopt) {
    if (auto begun = begin_meeting(club, *event, *pairing); !begun) return begun;
  }
  return {};
}

Answer<> Events::begin_meeting(Club& club, Event& event, const Pairing& pairing) {
  rooms::RoomSpec spec{.game = Game{event.terms.variant},
                       .time_control = event.terms.clock,
                       .sharp = event.terms.sharp,
                       .club = club.id(),
                       .in_event = true};
  BySide<Member> pair;
  for (const Side side : kSides) {
    pair[side] = *club.member(event.table.entrants[pairing.entrants[side]].player);
    spec.seats[side] = {.entrant = {context_.players.name_of(pair[side].player), std::nullopt},
                        .player = pair[side].player};
  }
  return context_.rooms.create(std::move(spec))
      .and_then([&](RoomCode code) { return context_.rooms.open(code); })
      .map([&](const rooms::Room* room) {
        const RoomCode code = room->record().code;
        context_.repository.add_meeting(event, event.table.begin_meeting(pairing, room->record().current.id, code));
        for (const Side side : kSides) {
          context_.repository.save_entrant(event, event.table.entrants[pairing.entrants[side]]);
          pair[side].playing = code;
          club.save(pair[side]);
          club.set_ready(pair[side].player, false);
          context_.players.send(pair[side].player, proto::Paired{club.code(), std::string{code.text()}});
        }
      });
}

void Events::note_no_show(rooms::Room& room) {
  const rooms::RoomRecord& record = room.record();
  const auto absent = record.current.owners[record.current.game.position().turn()];
  if (Club* club = cache_.find(*record.club); club != nullptr && absent) club->set_ready(*absent, false);
  room.end({std::nullopt, Reason::aborted});
}

void Events::save_winners(const Event& event) {
  std::vector<PlayerId> winners;
  for (const Standing& standing : standings_of(event.table)) {
    if (standing.rank == 1 && standing.games > 0) winners.push_back(event.table.entrants[standing.entrant].player);
  }
  context_.repository.save_winners(event.id, winners);
}

}  // namespace kono::clubs
