#include "client/console/model/club.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/console/text/words.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using proto::ClubMember;

/// Whether `text` is `name`, or begins with it and a space, in any letter case.
bool begins_with_name(std::string_view text, std::string_view name) {
  return (lower_case(text) + " ").starts_with(lower_case(name) + " ");
}

std::string points_of(const proto::EventInfo& event) {
  std::vector<std::string> each;
  for (const proto::Standing& standing : event.standings) {
    if (standing.games > 0) each.push_back(fmt::format("{} {:g}", standing.name, standing.points));
  }
  return fmt::to_string(fmt::join(each, ", "));
}

void narrate_members(const Club& before, const Club& after, std::vector<Note>& notes) {
  for (const ClubMember& is : after.info.members) {
    const ClubMember* was = before.member(is.player);
    if (was == nullptr) notes.push_back({Note::Kind::detail, is.name + " joined the club."});
    if (was != nullptr && is.organiser && !was->organiser)
      notes.push_back({Note::Kind::news, is.name + " is now an organiser."});
    const ClubMember* claimed = is.claims ? after.member(*is.claims) : nullptr;
    if (claimed != nullptr && after.i_organise() && (was == nullptr || was->claims != is.claims)) {
      notes.push_back({Note::Kind::news, fmt::format("{} asks for {}'s place in the club. Type organise to answer.",
                                                     is.name, claimed->name)});
    }
    if (is.player == after.me && was != nullptr && was->claims && !is.claims) {
      notes.push_back(
          {Note::Kind::news, after.member(*was->claims) == nullptr
                                 ? "The club knows you as " + is.name + "."
                                 : "Your request for a member's place has ended, and nothing was changed."});
    }
  }
  for (const ClubMember& was : before.info.members) {
    if (after.member(was.player) == nullptr)
      notes.push_back({Note::Kind::detail, was.name + " is no longer in the club."});
  }
}

void narrate_event(const Club& before, const Club& after, std::vector<Note>& notes) {
  const auto& was = before.info.event;
  const auto& is = after.info.event;
  if (!is) return;
  const bool is_new = !was || was->id != is->id;
  if (is_new && after.event_runs()) {
    notes.push_back(
        {Note::Kind::news, fmt::format("An event has begun ({}). Type ready to play.", terms_of(is->terms))});
  }
  const std::string points = points_of(*is);
  const bool has_new_result = !points.empty() && (is_new || points != points_of(*was));
  if (has_new_result) notes.push_back({Note::Kind::detail, "Standings: " + points + "."});
  if (is->all_met && (has_new_result || is_new || !was->all_met))
    notes.push_back({Note::Kind::news, "Everyone in the event has met."});
  if (!after.event_runs() && (is_new || before.event_runs()))
    notes.push_back({Note::Kind::news, "The event is over. " + winners_of(*is)});
}

}  // namespace

const ClubMember* Club::member(const std::string& player) const {
  const auto found = std::ranges::find(info.members, player, &ClubMember::player);
  return found == info.members.end() ? nullptr : &*found;
}

Expected<ClubMember> Club::take_member(std::string_view& text, const Filter& filter) const {
  if (std::string_view rest = text; const ClubMember* by_id = member(std::string(take_until(rest, ' ')))) {
    text = trim(rest);
    return *by_id;
  }
  std::vector<const ClubMember*> longest;
  for (const ClubMember& each : info.members) {
    if (!filter(each) || !begins_with_name(text, each.name)) continue;
    if (!longest.empty() && longest.front()->name.size() < each.name.size()) longest.clear();
    if (longest.empty() || longest.front()->name.size() == each.name.size()) longest.push_back(&each);
  }
  if (longest.empty())
    return fault("No member that this could apply to is called " + quote(text) + ". Type members to see them.");
  if (longest.size() > 1) return fault("Several members have that name. Type members, and give the ID that it shows.");
  text = trim(text.substr(longest.front()->name.size()));
  return *longest.front();
}

std::string Club::handle_of(const ClubMember& one) const {
  const auto is_confusable = [&](const ClubMember& other) {
    return other.player != one.player &&
           (begins_with_name(other.name, one.name) || begins_with_name(one.name, other.player));
  };
  return std::ranges::any_of(info.members, is_confusable) ? one.player : one.name;
}

std::vector<Note> narrate(const Club& before, const Club& after) {
  std::vector<Note> notes;
  narrate_members(before, after, notes);
  narrate_event(before, after, notes);
  if (before.info.chat_off != after.info.chat_off) {
    notes.push_back({Note::Kind::detail, after.info.chat_off ? "The club's chat is off." : "The club's chat is on."});
  }
  if (before.info.link != after.info.link) notes.push_back({Note::Kind::news, "The club has a new link."});
  return notes;
}

Note chat_note(const proto::ClubLine& line, const Club& club) {
  if (line.news)
    return {Note::Kind::news,
            fmt::format("{}'s place has moved to a newcomer, as {} confirmed.", line.name, line.text)};
  return {line.player == club.me ? Note::Kind::own_chat : Note::Kind::chat, line.text, line.name};
}

std::string describe(const proto::ClubGone& gone) {
  switch (gone.why) {
    case proto::ClubExit::left: return "You have left " + gone.name + ".";
    case proto::ClubExit::removed: return "You were removed from " + gone.name + ".";
    case proto::ClubExit::moved: return "Your place in " + gone.name + " was given to a newcomer.";
    case proto::ClubExit::deleted: break;
  }
  return "The club " + gone.name + " was deleted.";
}

std::string presence_of(const Club& club) {
  std::vector<std::string_view> here;
  for (const ClubMember& member : club.info.members) {
    if (member.online) here.emplace_back(member.name);
  }
  return fmt::format("{} of {} here: {}.", here.size(), club.info.members.size(), fmt::join(here, ", "));
}

std::string event_status_of(const Club& club) {
  if (!club.event_runs()) return club.info.event ? winners_of(*club.info.event) : "";
  if (!club.meetings) return "An event is on.";
  std::vector<std::string_view> left;
  for (const ClubMember& member : club.info.members) {
    const auto is_ours = [&](const proto::Meeting& meeting) {
      return std::minmax(meeting.players.black, meeting.players.white) == std::minmax(club.me, member.player);
    };
    if (member.player != club.me && std::ranges::none_of(*club.meetings, is_ours)) left.emplace_back(member.name);
  }
  if (!left.empty()) return fmt::format("Yet to play: {}.", fmt::join(left, ", "));
  return club.info.event->all_met ? "Everyone in the event has met." : "You have nobody left to play.";
}

std::string winners_of(const proto::EventInfo& event) {
  std::vector<std::string_view> names;
  for (const proto::Standing& standing : event.standings) {
    if (standing.rank == 1 && standing.games > 0) names.emplace_back(standing.name);
  }
  if (names.empty()) return "No game of the event was finished.";
  const double points = event.standings.front().points;
  return fmt::format("{} won the event with {:g} point{}.", fmt::join(names, " and "), points, points == 1 ? "" : "s");
}

}  // namespace kono::console
