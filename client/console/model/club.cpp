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

std::string name_of_event(const proto::EventInfo& event) {
  return event.name.value_or(event.terms.per_move ? "A league" : "An event");
}

std::string news_of(const proto::ClubLine& line) {
  const auto ruling = [&](const std::string& what) {
    return fmt::format("An organiser has ruled on {} v {}: {}.", line.name, line.text, what);
  };
  switch (*line.news) {
    case proto::News::place_moved:
      return fmt::format("{}'s place has moved to a newcomer, as {} confirmed.", line.name, line.text);
    case proto::News::ruled_black: return ruling(line.name + " wins");
    case proto::News::ruled_white: return ruling(line.text + " wins");
    case proto::News::ruled_draw: return ruling("a draw");
    case proto::News::voided: return ruling("the game is void");
    case proto::News::paused: return line.name + " missed a first move, and is paused.";
    case proto::News::all_met: return "Everyone in the league has met. First place: " + line.name + ".";
    case proto::News::league_won: return "The league has ended. First place: " + line.name + ".";
    default: return line.text;
  }
}

/// What the player can do in a running event, or is waiting for.
std::string prospects_of(const Club& club) {
  if (club.league_runs() && !club.ready) {
    const ClubMember* me = club.member(club.me);
    return me != nullptr && me->paused ? "You missed a first move, so you are paused. Type ready to come back."
                                       : "A league is on. Type ready to join it.";
  }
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
    notes.push_back({Note::Kind::news, fmt::format("{} has begun ({}). Type ready to {}.", name_of_event(*is),
                                                   terms_of(is->terms), after.league_runs() ? "join" : "play")});
  }
  const std::string points = points_of(*is);
  const bool has_new_result = !points.empty() && (is_new || points != points_of(*was));
  if (has_new_result) notes.push_back({Note::Kind::detail, "Standings: " + points + "."});
  // A league says so in the chat, where those who are away will find it.
  if (is->all_met && !is->terms.per_move && (has_new_result || is_new || !was->all_met))
    notes.push_back({Note::Kind::news, "Everyone in the event has met."});
  if (!after.event_runs() && (is_new || before.event_runs()))
    notes.push_back({Note::Kind::news, "The event is over. " + winners_of(*is)});
}

}  // namespace

const ClubMember* Club::member(const std::string& player) const {
  const auto found = std::ranges::find(info.members, player, &ClubMember::player);
  return found == info.members.end() ? nullptr : &*found;
}

bool Club::may_get_ready() const {
  if (!event_runs() || ready || i_claim()) return false;
  const auto& standings = info.event->standings;
  const bool has_met_all = info.event->all_met && std::ranges::all_of(info.members, [&](const ClubMember& each) {
                             return std::ranges::count(standings, each.player, &proto::Standing::player) > 0;
                           });
  return league_runs() || !has_met_all;
}

std::optional<Millis> Club::time_left(Instant when) const {
  if (!event_runs() || !info.event->ends_in) return std::nullopt;
  return std::max(*info.event->ends_in - std::chrono::ceil<Millis>(when - received_at), Millis{});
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
  if (before.info.name != after.info.name)
    notes.push_back({Note::Kind::news, "The club is now " + after.info.name + "."});
  if (before.info.link != after.info.link) notes.push_back({Note::Kind::news, "The club has a new link."});
  return notes;
}

Note chat_note(const proto::ClubLine& line, const Club& club) {
  if (line.news) return {Note::Kind::news, news_of(line)};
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
  if (club.i_claim()) return "An organiser has yet to confirm your place. If none can, ask the server's host.";
  if (!club.event_runs()) return club.info.event ? winners_of(*club.info.event) : "";
  const auto left = club.time_left(now());
  return (left ? "The event ends in " + span_text(*left) + ". " : "") + prospects_of(club);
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
