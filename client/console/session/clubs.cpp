#include "client/console/session/clubs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/notation.hpp"
#include "proto/limits.hpp"

namespace kono::console {
namespace {

/// What the cross-table depends on.
std::string progress_of_event(const Club& club) {
  if (!club.info.event) return "";
  std::string text = club.info.event->id;
  for (const proto::Standing& standing : club.info.event->standings)
    text.append(standing.player).append(fmt::format("{}/{}", standing.points, standing.games));
  for (const proto::ClubBoard& board : club.boards) {
    // A league's table also shows whose turn it is.
    if (board.in_event) text.append(board.room).append(club.league_runs() ? to_string(board.position) : "");
  }
  return text;
}

}  // namespace

void Clubs::enter(proto::Request request, const std::function<void(const Answer&)>& answered) {
  session_.request_as_player(std::move(request), [this, answered](const Answer& answer) {
    const auto* info = answer ? std::get_if<proto::Club>(&*answer) : nullptr;
    if (info != nullptr && (!open_ || open_->info.club_id != info->club_id)) {
      open_ = {.info = *info, .me = session_.me()->player, .chat = info->chat.value_or(std::vector<proto::ClubLine>{})};
      receive(*info);
    }
    if (info != nullptr) fetch_meetings();
    answered(answer);
  });
}

void Clubs::close() {
  if (open_ && open_->awaits_pairing()) set_ready(false);
  open_.reset();
  if (session_.me()) session_.request_as_player(proto::ClubUnfollow{});
  refresh([] {});
}

void Clubs::forget() {
  all_.clear();
  open_.reset();
  readies_sent_ = 0;
}

void Clubs::set_ready(bool ready) {
  open_->ready = ready;
  ++readies_sent_;
  session_.request_as_player(proto::Ready{open_->info.club, ready}, [this](const Answer& answer) {
    --readies_sent_;
    if (!answer && open_) open_->ready = false;
    if (!answer) return view_.refuse(answer.error().message);
    if (!open_ || !open_->ready) return;
    if (open_->league_runs())
      return view_.tell("You have joined the league. Its games will appear among yours: type games.");
    view_.noted(
        {.text = "You are ready, and your game will open by itself. " + event_status_of(*open_), .in_club = true});
  });
}

void Clubs::refresh(const std::function<void()>& done) {
  if (!session_.me()) return done();
  // A change of room drops every call that is under way.
  fetching_meetings_ = false;
  fetch_meetings();
  api_.get_as<proto::MyClubs>("/api/me/clubs", [this, done](const auto& mine) {
    if (mine) all_ = mine->clubs;
    // After an event's game, the player will want to be ready again.
    if (const Room* room = session_.room(); room != nullptr && room->joined.in_event && room->side() && !open_) {
      const auto club = std::ranges::find(all_, room->joined.club_id.value_or(""), &proto::ClubSummary::club_id);
      if (club != all_.end()) follow(club->club);
    }
    done();
  });
}

void Clubs::greeted() {
  if (open_) follow(open_->info.club);
}

void Clubs::heard(const proto::Message& message) {
  const std::string before = open_ ? progress_of_event(*open_) : "";
  const auto receive_if_of_interest = [this](const auto& each) {
    if constexpr (requires { this->receive(each); }) receive(each);
  };
  std::visit(receive_if_of_interest, message);
  if (open_ && progress_of_event(*open_) != before) fetch_meetings();
}

void Clubs::receive(const proto::Club& info) {
  if (!open_ || open_->info.club_id != info.club_id) return;
  const Club before = *open_;
  open_->info = info;
  open_->received_at = now();
  open_->me = session_.me()->player;
  if (info.event && before.info.event && info.event->id != before.info.event->id) open_->meetings.reset();
  if (const auto* me = open_->member(open_->me); me != nullptr && readies_sent_ == 0) open_->ready = me->ready;
  for (const Note& note : narrate(before, *open_)) view_.noted(note);
  if (!info.chat) return;
  open_->chat = *info.chat;
  for (const proto::ClubLine& line : *info.chat) {
    if (before.chat.empty() || line.line > before.chat.back().line) show_line(line);
  }
}

void Clubs::receive(const proto::ClubBoards& boards) {
  if (open_) open_->boards = boards.boards;
}

void Clubs::receive(const proto::ClubLine& line) {
  if (!open_ || (!open_->chat.empty() && line.line <= open_->chat.back().line)) return;
  if (open_->chat.size() >= proto::kChatLinesKept) open_->chat.erase(open_->chat.begin());
  open_->chat.push_back(line);
  show_line(line);
}

void Clubs::receive(const proto::Paired& paired) {
  if (open_) open_->ready = false;
  if (session_.is_seated_in(paired.room)) return;
  session_.enter({session_.server(), proto::Join{paired.room}});
  view_.ring();
}

void Clubs::receive(const proto::ClubGone& gone) {
  std::erase_if(all_, [&](const proto::ClubSummary& club) { return club.club == gone.club; });
  if (open_ && open_->info.club == gone.club) open_.reset();
  view_.tell(describe(gone));
}

void Clubs::receive(const proto::PlaceClaimed& claim) {
  // The open club tells of it with its other changes.
  if (open_ && open_->info.club == claim.club) return;
  view_.tell(fmt::format("A newcomer asks for {}'s place in a club of yours. Type club {} to answer.", claim.name,
                         claim.club));
}

void Clubs::follow(const std::string& code) {
  const bool was_ready = open_ && open_->ready;
  enter(proto::ClubJoin{code}, [this, was_ready](const Answer& answer) {
    if (!answer) {
      open_.reset();
      return view_.refuse(answer.error().message);
    }
    if (was_ready && open_ && !open_->ready && open_->event_runs() && !open_->league_runs()) {
      view_.tell("You were offline, so you are no longer ready. Type ready to go on.");
    }
  });
}

/// One call at a time, so that an old answer never follows a new one.
void Clubs::fetch_meetings() {
  if (!open_ || !open_->info.event) return;
  meetings_changed_ = std::exchange(fetching_meetings_, true);
  if (meetings_changed_) return;
  const std::string path = "/api/events/" + percent_encoded(open_->info.event->id);
  api_.get_as<proto::CrossTable>(path, [this](const auto& fetched) {
    fetching_meetings_ = false;
    if (fetched && open_ && open_->info.event && open_->info.event->id == fetched->event.id) {
      open_->meetings = fetched->meetings;
      ++open_->meetings_fetched;
    }
    if (meetings_changed_) fetch_meetings();
  });
}

void Clubs::show_line(const proto::ClubLine& line) {
  Note note = chat_note(line, *open_);
  if (!line.news) note.label += " (club)";
  note.in_club = true;
  view_.noted(note);
}

}  // namespace kono::console
