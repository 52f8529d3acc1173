#include "server/clubs/access.hpp"

#include "common/text.hpp"

namespace kono::clubs {

using proto::Code;
using proto::refuse;

Unexpected<proto::Error> no_such_club() {
  return refuse(Code::no_such_club, "There is no such club. Its link may have been replaced: ask a member for it.");
}

Answer<Club*> find_club(ClubCache& cache, const Caller& caller, std::string_view code) {
  Context& context = cache.context();
  const auto parsed = ClubCode::parse(trim(code));
  const auto id = parsed ? club_with_code(context.database, *parsed) : std::nullopt;
  const auto known = id && caller.player ? read_member(context.database, *id, *caller.player) : std::nullopt;
  // A member is not guessing, and so gets in even from an address that is being slowed.
  if (known && known->is_in()) return &cache.open(*id);
  if (known && known->role == Role::removed) {
    return refuse(Code::not_allowed, Cause::was_removed, "An organiser has removed you from this club.");
  }
  return context.core.guess(caller.address, [&]() -> Answer<Club*> {
    if (!id || cache.open(*id).record().code != parsed) return no_such_club();
    return &cache.open(*id);
  });
}

Answer<Asker> as_member(ClubCache& cache, const Caller& caller, std::string_view code) {
  return find_club(cache, caller, code).and_then([&](Club* club) -> Answer<Asker> {
    if (const auto member = club->member(*caller.player)) return Asker{*club, *member};
    return refuse(Code::not_allowed, Cause::not_member, "You are not a member of this club. Open its link first.");
  });
}

Answer<Asker> as_member(ClubCache& cache, const core::Call& call, std::string_view code) {
  return cache.context().players.device_of(call.session()).and_then([&](const players::Device& device) {
    return as_member(cache, {call.session().address, device.player}, code);
  });
}

Answer<Asker> as_organiser(ClubCache& cache, const core::Call& call, std::string_view code) {
  return as_member(cache, call, code).and_then([](const Asker& asker) -> Answer<Asker> {
    if (asker.member.role == Role::organiser) return asker;
    return refuse(Code::not_allowed, Cause::not_organiser, "Only an organiser of the club can do that.");
  });
}

}  // namespace kono::clubs
