#include "client/console/commands/club_commands.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/navigation.hpp"
#include "client/console/commands/records.hpp"
#include "client/console/commands/setup.hpp"
#include "client/console/model/club_listings.hpp"
#include "client/console/profile/files.hpp"
#include "client/console/text/words.hpp"
#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using proto::ClubAction;
using proto::ClubMember;

constexpr const char* kNoClub = "No club is open. Type clubs, or club CODE.";

std::string take_word(std::string_view& text) {
  std::string word = lower_case(take_until(text, ' '));
  text = trim(text);
  return word;
}

/// The list follows the club for as long as that is open.
void show_live(Client& client, std::function<Listing(const Club&)> build) {
  client.view.listed([&client, build = std::move(build)] {
    return client.club() != nullptr ? build(*client.club()) : Listing{"Club", kNoClub};
  });
}

/// Sends `request`, and says `done` if it succeeds.
void carry_out(Client& client, proto::Request request, const std::string& done) {
  client.session.request_then(std::move(request), [&client, done](const auto& /*answer*/) {
    if (!done.empty()) client.view.tell(done);
  });
}

void ask_first(Client& client, std::string question, const proto::Request& request, const std::string& done) {
  client.view.ask({std::move(question), [&client, request, done] { carry_out(client, request, done); }});
}

Expected<void> challenge(Client& client, std::string_view text, const Club& club) {
  if (text.empty()) return fault("Name a member: challenge Ben 5+3. Type members to see them.");
  const auto member = club.take_member(text, [&](const ClubMember& each) { return each.player != club.me; });
  if (!member) return Unexpected<Fault>(member.error());
  return parse_setup(text).map([&](proto::Create game) {
    game.club = club.info.club;
    game.opponent = member->player;
    create_game(client, std::move(game));
  });
}

Expected<void> show_standings(Client& client, std::string_view text, const Club& club) {
  const std::string event(take_until(text, ' '));
  if (event.empty() && !club.info.event) return fault("This club has had no event yet.");
  const std::string path = "/api/events/" + percent_encoded(event.empty() ? club.info.event->id : event);
  client.api.fetch<proto::CrossTable>(path, [&client, player = std::string(trim(text)), me = club.me,
                                             may_rule = club.i_organise()](const auto& fetched) {
    if (!player.empty()) return client.view.show(meetings_listing(fetched, player, me, may_rule));
    client.view.listed([&client, fetched, me, seen = client.club() != nullptr ? client.club()->meetings_fetched : 0] {
      const Club* now = client.club();
      const bool is_newer =
          now != nullptr && now->meetings_fetched != seen && now->meetings && now->info.event->id == fetched.event.id;
      return standings_listing(is_newer ? proto::CrossTable{*now->info.event, *now->meetings} : fetched, me);
    });
  });
  return {};
}

Expected<void> run_event(Client& client, std::string_view text, const Club& club) {
  const std::string word = take_word(text);
  if (word == "start") {
    return parse_event(text).map([&](proto::EventStart event) {
      event.club = club.info.club;
      client.session.request_as_player(event);
    });
  }
  if (word == "end") {
    ask_first(client, "End the event? Games under way still count.", proto::EventEnd{club.info.club}, "");
  } else if (word == "csv" && club.info.event) {
    if (client.options.guest) return fault("No file can be saved over ssh. The club's page offers the results.");
    const std::string event = percent_encoded(text.empty() ? club.info.event->id : text);
    download(client, "/api/events/" + event + ".csv", unused_path("kono-event-" + event, ".csv"), "the results");
  } else {
    return fault("Type event start [OPTIONS], event end or, once there has been one, event csv.");
  }
  return {};
}

Expected<void> decide_game(Client& client, std::string_view text, const Club& club) {
  const std::string room = upper_case(take_word(text));
  if (text.empty()) {
    show_live(client, [room](const Club& now) { return rulings_listing(now, room); });
    return {};
  }
  const std::string word = lower_case(text);
  const auto ruling = word == "void" ? proto::Ruling::abort : from_name<proto::Ruling>(word);
  if (!ruling) return fault("Follow the room's code with void, black, white or draw.");
  const bool is_void = ruling == proto::Ruling::abort;
  ask_first(client,
            is_void
                ? "Void that game?"
                : fmt::format("Count that game as {}?", word == "draw" ? "a draw" : "a win for " + capitalised(word)),
            proto::EventDecide{club.info.club, room, *ruling}, is_void ? "The game is void." : "The game is decided.");
  return {};
}

Expected<void> manage_member(Client& client, const std::string& word, std::string_view text, const Club& club) {
  const bool is_claim = word == "confirm" || word == "refuse";
  const auto member = club.take_member(text, [&](const ClubMember& each) { return !is_claim || each.claims; });
  if (!member) return Unexpected<Fault>(member.error());
  const auto action = [&](ClubAction kind) { return proto::ClubManage{club.info.club, kind, member->player}; };
  const std::string& name = member->name;
  if (word == "rename") {
    return parse_name(text).map([&](const std::string& new_name) {
      carry_out(client, proto::ClubManage{club.info.club, ClubAction::rename_member, member->player, new_name},
                fmt::format("{} is now {} in this club.", name, new_name));
    });
  }
  if (word == "member")
    show_live(client, [player = member->player](const Club& now) { return member_listing(now, player); });
  if (word == "remove")
    ask_first(client, "Remove " + name + " from the club?", action(ClubAction::remove_member), name + " is removed.");
  if (word == "promote")
    ask_first(client, "Give " + name + " all of an organiser's powers?", action(ClubAction::make_organiser), "");
  if (word == "confirm") carry_out(client, action(ClubAction::confirm_claim), "");
  if (word == "refuse") carry_out(client, action(ClubAction::refuse_claim), "The request is refused.");
  return {};
}

Expected<void> organise(Client& client, std::string_view text, const Club& club) {
  constexpr auto kAboutMembers = words("member", "rename", "remove", "promote", "confirm", "refuse");
  if (!club.i_organise()) return fault("Only an organiser of the club can do that.");
  const std::string word = take_word(text);
  const std::string& code = club.info.club;
  if (word.empty()) {
    show_live(client, organiser_listing);
  } else if (word == "member" && text.empty()) {
    show_live(client, [](const Club& now) { return member_listing(now, ""); });
  } else if (std::ranges::count(kAboutMembers, word) > 0) {
    return manage_member(client, word, text, club);
  } else if (word == "name") {
    return parse_name(text).map([&](const std::string& name) {
      carry_out(client, proto::ClubManage{.club = code, .action = ClubAction::rename_club, .name = name}, "");
    });
  } else if (word == "decide") {
    return decide_game(client, text, club);
  } else if (word == "erase" && text.empty()) {
    show_live(client, lines_listing);
  } else if (const auto line = parse_integer<std::int64_t>(text); word == "erase" && line) {
    carry_out(client, proto::ClubManage{.club = code, .action = ClubAction::delete_line, .line = *line},
              "The line is deleted.");
  } else if (word == "chat" && (text == "on" || text == "off")) {
    carry_out(client, proto::ClubManage{code, text == "on" ? ClubAction::chat_on : ClubAction::chat_off}, "");
  } else if (word == "relink") {
    ask_first(client, "Replace the link? The old one will admit nobody new.",
              proto::ClubManage{code, ClubAction::replace_link}, "");
  } else if (word == "delete") {
    ask_first(client, "Delete " + club.info.name + " for all its members, with its chat and events?",
              proto::ClubManage{code, ClubAction::delete_club}, "");
  } else {
    return fault("Type organise alone to see what an organiser can do.");
  }
  return {};
}

Expected<void> claim_place(Client& client, std::string_view text, const Club& club) {
  if (text.empty()) {
    show_live(client, places_listing);
    return {};
  }
  return club.take_member(text, [&](const ClubMember& each) { return each.player != club.me; })
      .map([&](const ClubMember& member) {
        carry_out(client, proto::ClubClaim{club.info.club, member.player},
                  "You have asked for " + member.name + "'s place. An organiser must confirm it.");
      });
}

std::string leaving_question(const Club& club) {
  auto others = club.info.members;
  std::erase_if(others, [&](const proto::ClubMember& member) { return member.player == club.me; });
  const std::string question = "End your membership of " + club.info.name;
  if (others.empty()) return question + ", and so delete it?";
  const bool role_passes = club.i_organise() && std::ranges::none_of(others, &proto::ClubMember::organiser);
  return question + (role_passes ? ", and make " + others.front().name + " its organiser?" : "?");
}

Expected<void> run_in_club(Client& client, const std::string& word, std::string_view text, const Club& club) {
  const std::string& code = club.info.club;
  if (word == "claim") return claim_place(client, text, club);
  if (word == "say")
    return parse_chat(text).map(
        [&](const std::string& line) { client.session.request_as_player(proto::ClubSay{code, line, random_key()}); });
  if (word.empty()) client.view.club_opened();
  if (word == "link") show_invite(client, link_note("Link to the club", club.info.link, club.info.reach), code);
  if (word == "unclaim") carry_out(client, proto::ClubClaim{code}, "");
  if (word == "leave") ask_first(client, leaving_question(club), proto::ClubLeave{code}, "");
  if (word == "past") {
    client.api.fetch<proto::ClubPast>(
        "/api/clubs/" + percent_encoded(code) + (text.empty() ? "" : "?before=" + percent_encoded(text)),
        [&client](const auto& past) { client.view.show(past_listing(past)); });
  }
  return {};
}

Expected<void> run_club(Client& client, const std::string& whole) {
  constexpr auto kInClub = words("", "say", "link", "past", "claim", "unclaim", "leave");
  std::string_view text = whole;
  const std::string word = take_word(text);
  if (word == "new")
    return parse_name(text).map(
        [&](const std::string& name) { open_club(client, proto::ClubCreate{name, random_key()}); });
  if (std::ranges::count(kInClub, word) > 0)
    return client.club() != nullptr ? run_in_club(client, word, text, *client.club()) : fault(kNoClub);

  const auto address = parse_invite(whole, client.session.server());
  if (!address || address->club.empty()) return fault("Give a club's link, or its code of twelve characters.");
  go(client, *address);
  return {};
}

}  // namespace

Expected<void> run_club_command(Client& client, const Command& command) {
  if (command.verb == Verb::club) return run_club(client, command.text);
  if (command.verb == Verb::clubs) {
    return client.identity.check_known().map([&] {
      client.refresh([&client] { client.view.listed([&client] { return clubs_listing(client.clubs.all()); }); });
    });
  }
  if (client.club() == nullptr) return fault(kNoClub);
  const Club& club = *client.club();
  switch (command.verb) {
    case Verb::challenge: return challenge(client, command.text, club);
    case Verb::standings: return show_standings(client, command.text, club);
    case Verb::event: return run_event(client, command.text, club);
    case Verb::organise: return organise(client, command.text, club);
    case Verb::ready: client.clubs.set_ready(true); break;
    case Verb::pause:
      client.clubs.set_ready(false);
      client.view.tell(club.league_runs() ? "You will get no new games until you type ready. Those under way go on."
                                          : "You will not be paired until you are ready again.");
      break;
    case Verb::members: show_live(client, members_listing); break;
    default: show_live(client, boards_listing);
  }
  return {};
}

Expected<void> answer_challenge(Client& client, const Command& command) {
  const auto challenges = client.games.challenges();
  const auto chosen = std::ranges::find_if(challenges, [&](const UnfinishedGame& game) {
    return command.text.empty() || upper_case(command.text) == game.seat.room;
  });
  if (chosen == challenges.end()) return fault("There is no such offer to answer.");
  const SavedSeat& seat = chosen->seat;
  const Room* room = client.room();
  if (command.verb == Verb::decline) {
    carry_out(client, proto::DeclineChallenge{seat.room}, "You have declined " + seat.opponent + "'s challenge.");
  } else if (room != nullptr && room->side() && room->is_playing()) {
    // The word may have been meant for an offer that has just lapsed.
    client.view.ask({"Leave this game for now, and accept " + seat.opponent + "'s challenge?",
                     [&client, seat] { resume_seat(client, seat); }});
  } else {
    resume_seat(client, seat);
  }
  return {};
}

}  // namespace kono::console
