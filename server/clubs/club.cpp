#include "server/clubs/club.hpp"

#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

constexpr Millis kClubInterval{250};
constexpr Millis kBoardsInterval{500};

}  // namespace

Club::Club(ClubId id, Context& context)
    : id_{id},
      context_{context},
      club_topic_{
          context.core, kClubInterval,
          [this](const core::LinkBase& links, core::Detail detail) { return club_message(*this, links, detail); }},
      boards_topic_{context.core, kBoardsInterval,
                    [this](const core::LinkBase&, core::Detail) { return boards_of(*this); }} {}

std::optional<Member> Club::member(PlayerId player) {
  const std::optional<Member> found = read_member(context_.database, id_, player);
  return found && found->is_in() ? found : std::nullopt;
}

Event* Club::event() {
  if (!event_) {
    std::optional<Event> latest = latest_event(context_.database, id_);
    if (latest) latest->table = read_table(context_.database, latest->id);
    event_.emplace(std::move(latest));
  }
  return *event_ ? &**event_ : nullptr;
}

Event* Club::running_event() {
  Event* const latest = event();
  return latest != nullptr && !latest->over ? latest : nullptr;
}

void Club::save(const ClubRecord& record) {
  write_club(context_.database, record);
  note_change();
}

void Club::save(const Member& member) {
  write_member(context_.database, member);
  note_change();
}

void Club::save(const Entrant& entrant) {
  write_entrant(context_.database, event()->id, entrant);
  note_change();
}

void Club::forget_event() {
  event_.reset();
  note_change();
}

void Club::say(chat::Line line) {
  const auto said = context_.chat.add(channel(), std::move(line));
  if (!said || club_topic_.empty()) return;
  core::Outbox& outbox = context_.core.outbox();
  const auto payload = outbox.encode(view_of(*said, code(), Names{*this, event()}));
  for (const core::Session* follower : followers()) outbox.post(follower->id, payload);
}

Club& ClubCache::open(ClubId id) {
  Club& club = clubs_.try_emplace(id, id, context_).first->second;
  if (std::exchange(club.touched_, true)) return club;
  touched_.push_back(&club);
  context_.core.on_failure([&club] {
    club.forget_event();
    // A line of chat may have been dropped with the outbox.
    club.note_change(core::Detail::full);
    club.note_board_change();
  });
  return club;
}

std::vector<Club*> ClubCache::showing(PlayerId player) {
  std::vector<Club*> found;
  const bool is_deleted = !players::read_name(context_.database, player);
  for (const auto& [id, club] : clubs_) {
    if (is_deleted || read_member(context_.database, id, player)) found.push_back(&open(id));
  }
  return found;
}

void ClubCache::follow(const core::Session& session, Club* club) {
  context_.core.on_failure([this, id = session.id, before = move(session, club)] {
    if (const core::Session* open = context_.core.find_session(id)) move(*open, before);
  });
}

void ClubCache::tick_ended() {
  for (Club* club : std::exchange(touched_, {})) {
    club->touched_ = false;
    if (club->club_topic_.empty()) clubs_.erase(club->id());
  }
}

Club* ClubCache::move(const core::Session& session, Club* to) {
  const auto entry = followed_.extract(session.id);
  Club* const from = entry ? &open(entry.mapped()) : nullptr;
  if (from != nullptr) {
    from->club_topic_.remove(session);
    from->boards_topic_.remove(session);
  }
  if (to != nullptr) {
    to->club_topic_.add(session);
    to->boards_topic_.add(session);
    followed_.emplace(session.id, to->id());
  }
  return from;
}

}  // namespace kono::clubs
