#include "server/clubs/access.hpp"

#include <utility>

#include "common/text.hpp"

namespace kono::clubs {

using proto::Code;
using proto::refuse;

Unexpected<proto::Error> no_such_club() {
  return refuse(Code::no_such_club, "There is no such club. Its link may have been replaced: ask a member for it.");
}

Answer<Caller> caller_of(Context& context, const core::Call& call) {
  return context.players.device_of(call.session()).map([&](const players::Device& device) {
    return Caller{call.session().address, device.player};
  });
}

Answer<Club*> find_club(ClubCache& cache, const Caller& caller, std::string_view code) {
  Context& context = cache.context();
  const auto parsed = ClubCode::parse(trim(code));
  const auto id = parsed ? context.repository.find_club(*parsed) : std::nullopt;
  Club* const club = id ? &cache.open(*id) : nullptr;
  const auto known = id ? context.repository.find_member(*id, caller.player) : std::nullopt;
  // A member is not guessing, and so gets in even from an address that is being slowed.
  if (known && known->is_in()) return club;
  if (known && known->role == Role::removed) {
    return refuse(Code::not_allowed, Fault{"An organiser has removed you from this club.", Cause::was_removed});
  }
  return context.limiter.guess(guard::Action::wrong_code, caller.address, context.core.instant().steady,
                               [&]() -> Answer<Club*> {
                                 if (club == nullptr || club->record().code != parsed) return no_such_club();
                                 return club;
                               });
}

Answer<Asker> as_member(ClubCache& cache, const Caller& caller, std::string_view code) {
  return find_club(cache, caller, code).and_then([&](Club* club) -> Answer<Asker> {
    if (auto member = club->member(caller.player)) return Asker{*club, *std::move(member)};
    return refuse(Code::not_allowed, "You are not a member of this club. Open its link first.");
  });
}

Answer<Asker> as_member(ClubCache& cache, const core::Call& call, std::string_view code) {
  return caller_of(cache.context(), call).and_then([&](const Caller& caller) {
    return as_member(cache, caller, code);
  });
}

Answer<Asker> as_organiser(ClubCache& cache, const core::Call& call, std::string_view code) {
  return as_member(cache, call, code).and_then([](const Asker& asker) -> Answer<Asker> {
    if (asker.member.role == Role::organiser) return asker;
    return refuse(Code::not_allowed, Fault{"Only an organiser of the club can do that.", Cause::not_organiser});
  });
}

Answer<Event> read_event(ClubCache& cache, PlayerId player, std::string_view id) {
  Repository& repository = cache.context().repository;
  const auto parsed = EventId::parse(id);
  auto event = parsed ? repository.find_event(*parsed) : std::nullopt;
  if (!event || !cache.open(event->club).member(player)) {
    return refuse(Code::not_found, "None of your clubs has such an event.");
  }
  const Event& latest = *cache.open(event->club).event();
  event->table = latest.id == event->id ? latest.table : repository.load_table(event->id);
  return *std::move(event);
}

}  // namespace kono::clubs
