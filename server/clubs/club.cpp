#include "server/clubs/club.hpp"

#include <algorithm>

#include "server/clubs/views.hpp"

namespace kono::clubs {
namespace {

constexpr Millis kClubInterval{250};
constexpr Millis kBoardsInterval{500};

}  // namespace

Club::Club(ClubId id, Context& context)
    : id_{id},
      context_{context},
      club_feed_{context.core, context.limiter, kClubInterval,
                 [this](const core::LinkBase& links, Update update) {
                   touch();
                   return club_message(*this, links, update);
                 }},
      boards_feed_{context.core, context.limiter, kBoardsInterval, [this](const core::LinkBase&, Update) {
                     touch();
                     return proto::ClubBoards{code(), boards()};
                   }} {}

const ClubRecord& Club::record() {
  if (!record_) record_ = context_.repository.load_club(id_);
  if (!record_) throw core::StorageError{"a club's row is missing"};
  return *record_;
}

std::span<const Member> Club::members() {
  if (!members_) members_ = context_.repository.members(id_);
  return *members_;
}

std::optional<Member> Club::member(PlayerId player) {
  const auto all = members();
  const auto found = std::ranges::find(all, player, &Member::player);
  return found == all.end() ? std::nullopt : std::optional{*found};
}

Event* Club::event() {
  if (!event_) {
    auto latest = context_.repository.latest_event(id_);
    if (latest) latest->table = context_.repository.load_table(latest->id);
    event_.emplace(std::move(latest));
  }
  return *event_ ? &**event_ : nullptr;
}

Event* Club::running_event() {
  Event* const latest = event();
  return latest != nullptr && !latest->over ? latest : nullptr;
}

std::vector<proto::ClubBoard> Club::boards() {
  std::vector<proto::ClubBoard> boards;
  for (const RoomCode code : context_.repository.games_under_way(id_, kMaxBoards)) {
    if (const auto known = boards_.find(code); known != boards_.end()) {
      boards.push_back(known->second);
    } else if (const auto room = context_.rooms.peek(code)) {
      boards.push_back(board_of(*this, *room));
    }
  }
  boards_.clear();
  for (const proto::ClubBoard& board : boards) boards_.emplace(*RoomCode::parse(board.room), board);
  return boards;
}

void Club::save(const ClubRecord& record) {
  context_.repository.save_club(record);
  record_ = record;
  note_change();
}

void Club::save(const Member& member) {
  context_.repository.save_member(id_, member);
  forget_members();
}

void Club::forget_members() {
  members_.reset();
  note_change();
}

void Club::forget_event() {
  event_.reset();
  note_change();
}

void Club::forget_board(RoomCode room) {
  boards_.erase(room);
  boards_feed_.note_change();
}

void Club::forget_all() {
  record_.reset();
  forget_members();
  forget_event();
  boards_.clear();
  boards_feed_.note_change();
}

void Club::set_ready(PlayerId player, bool ready) {
  if (ready == (std::ranges::count(ready_, player) > 0)) return;
  if (ready) {
    ready_.push_back(player);
  } else {
    std::erase(ready_, player);
  }
  note_change();
}

void Club::add_follower(const core::Session& session) {
  club_feed_.add(session);
  boards_feed_.add(session);
}

void Club::remove_follower(const core::Session& session) {
  club_feed_.remove(session);
  boards_feed_.remove(session);
}

void Club::touch() {
  if (ready_before_tick_) return;
  ready_before_tick_ = ready_;
  context_.touched.push_back(this);
}

void Club::reload() {
  ready_ = *ready_before_tick_;
  std::erase_if(ready_, [&](PlayerId player) { return !context_.players.is_online(player); });
  forget_all();
  // Any update may have been dropped with the outbox.
  note_change(Update::with_chat);
}

}  // namespace kono::clubs
