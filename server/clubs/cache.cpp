#include "server/clubs/cache.hpp"

#include <ranges>

namespace kono::clubs {

Club* ClubCache::find(ClubId id) { return clubs_.contains(id) ? &open(id) : nullptr; }

Club& ClubCache::open(ClubId id) {
  Club& club = clubs_.try_emplace(id, id, context_).first->second;
  club.touch();
  return club;
}

void ClubCache::follow(const core::Session& session, Club* club) {
  before_tick_.push_back({&session, move(session, club)});
}

void ClubCache::reload() {
  for (const auto& [session, club] : std::views::reverse(before_tick_)) move(*session, club);
  for (Club* club : context_.touched) club->reload();
}

void ClubCache::tick_ended() {
  before_tick_.clear();
  for (Club* club : context_.touched) {
    club->end_tick();
    if (club->is_idle()) clubs_.erase(club->id());
  }
  context_.touched.clear();
}

void ClubCache::session_closed(const core::Session& session) {
  move(session, nullptr);
  std::erase_if(before_tick_, [&](const Following& before) { return before.session == &session; });
}

Club* ClubCache::move(const core::Session& session, Club* to) {
  const auto entry = followed_.extract(session.id);
  Club* const from = entry ? entry.mapped() : nullptr;
  if (from != nullptr) {
    from->touch();
    from->remove_follower(session);
  }
  if (to != nullptr) {
    to->add_follower(session);
    followed_.emplace(session.id, to);
  }
  return from;
}

}  // namespace kono::clubs
