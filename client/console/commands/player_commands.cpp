#include "client/console/commands/player_commands.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "client/console/commands/navigation.hpp"
#include "client/console/commands/records.hpp"
#include "client/console/profile/files.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

Listing games_listing(const Client& client) {
  Listing list{"Your games"};
  for (const UnfinishedGame& game : client.games.unfinished()) {
    const SavedSeat& seat = game.seat;
    list.rows.push_back(
        {.command = fmt::format("resume {}", list.rows.size() + 1),
         .label = seat.room + "  " + capitalised(game.opponent()),
         .value = game.remark(),
         .about = game.entry ? fmt::format("You play {}: {}.", title_of(seat.side), terms_of(*game.entry))
                             : fmt::format("{} plays {} on {}", seat.name, title_of(seat.side), seat.server.name()),
         .sentence = game.sentence()});
  }
  if (list.rows.empty()) list.intro = "You have no unfinished games.";
  if (client.session.me()) {
    list.rows.push_back({"past", "Finished games", "", "Each with its result and its review."});
    list.rows.push_back({"scores", "Scores", "", "Your wins, draws and losses against each opponent."});
    list.rows.push_back({"download", "Download all your games", "", "One file, which Kono can open again."});
  }
  return list;
}

void resume_game(Client& client, const UnfinishedGame& game) {
  if (!game.is_challenge()) return resume_seat(client, game.seat);
  client.view.ask({fmt::format("Accept {}'s challenge ({})?", game.seat.opponent, terms_of(*game.entry)),
                   [&client, game] { resume_seat(client, game.seat); }});
}

Expected<void> resume_numbered(Client& client, std::string_view number) {
  const auto games = client.games.unfinished();
  if (games.empty()) return fault("You have no unfinished games.");
  const auto chosen = number.empty() ? 1 : parse_number(number, 1, static_cast<int>(games.size()));
  if (!chosen) return fault(fmt::format("Give a number from 1 to {}, as games lists them.", games.size()));
  // A spectator who holds a seat in this very room means that one.
  const auto here = std::ranges::find_if(games, [&](const UnfinishedGame& game) {
    return number.empty() && client.room() != nullptr &&
           game.seat.is_at({client.session.server(), client.room()->joined.room});
  });
  resume_game(client, here != games.end() ? *here : games[*chosen - 1]);
  return {};
}

Expected<void> resume_next(Client& client) {
  const auto games = client.games.waiting();
  if (games.empty()) return fault("No other game waits for you.");
  resume_game(client, games.front());
  return {};
}

/// "lost as White on time".
std::string outcome_of(const proto::GameEntry& game) {
  const Result& result = *game.result;
  if (result.reason == Reason::aborted)
    return game.abort && game.abort->no_show ? "aborted with no first move" : "aborted";
  if (game.both) return fmt::format("{}{}", score_of(result), manner_of(result.reason));
  const char* outcome = !result.winner ? "drawn" : result.winner == game.side ? "won" : "lost";
  return fmt::format("{} as {}{}", outcome, title_of(game.side), manner_of(result.reason));
}

Listing past_listing(const proto::GamePage& page, const proto::Trend& trend) {
  Listing list{"Finished games", describe(trend)};
  for (const proto::GameEntry& game : page.games) {
    if (!game.result || !game.opponent || game.challenge) continue;
    const auto judged = std::ranges::find(trend.games, game.id, &proto::TrendGame::id);
    const std::string accuracy = judged != trend.games.end() ? describe(judged->accuracy) : "";
    list.rows.push_back({"review " + game.id,
                         date_text(game.ended_at.value_or(game.started_at)) +
                             (game.both ? " two at one keyboard" : " against " + game.opponent->name),
                         outcome_of(game) + (accuracy.empty() ? "" : ", " + accuracy), headline(*game.result),
                         "join " + game.room});
  }
  if (page.next) list.rows.push_back({"past " + *page.next, "Older games"});
  if (list.rows.empty()) list.intro = "You have no finished games.";
  return list;
}

void show_past(Client& client, const std::string& before) {
  const std::string path = "/api/me/games?ended=1" + (before.empty() ? "" : "&before=" + percent_encoded(before));
  client.api.fetch<proto::GamePage>(path, [&client](const proto::GamePage& page) {
    const auto show = [&client, page](const auto& trend) {
      client.view.show(past_listing(page, trend.value_or(proto::Trend{})));
    };
    client.api.get_as<proto::Trend>("/api/me/trend", show, Api::Need::nice_to_have);
  });
}

Listing scores_listing(const proto::Scores& scores) {
  Listing list{"Scores", scores.scores.empty() ? "You have no finished games." : ""};
  for (const proto::Score& score : scores.scores) {
    list.rows.push_back(
        {"", score.opponent.name, fmt::format("won {}, drawn {}, lost {}", score.wins, score.draws, score.losses)});
  }
  return list;
}

void show_devices(Client& client) {
  client.api.fetch<proto::Devices>("/api/me/devices", [&client, own = client.session.me()->device](const auto& known) {
    Listing list{"Devices", "Each of these is " + client.identity.name() + ", with the same games and clubs."};
    list.rows.push_back(
        {"devices add", "Link another device", "", "Gives a link and a code for it. Its games come along."});
    list.rows.push_back({.command = "devices join",
                         .label = "Use another device's code",
                         .about = "This machine becomes that player, and its games go along.",
                         .needs = Listing::Needs::code});
    for (const proto::DeviceInfo& device : known.devices) {
      if (device.id == own) continue;
      list.rows.push_back({"signout " + device.id, "Sign out " + (device.label.empty() ? "a device" : device.label),
                           "added " + date_text(device.added_at) + (device.online ? ", online" : ""),
                           "It loses your games, seats and notifications."});
    }
    list.rows.push_back(
        {"signout", "Sign out this machine", "", "Erases its key, name and seats, for a shared computer."});
    client.view.show(std::move(list));
  });
}

Expected<void> manage_devices(Client& client, std::string_view text) {
  const std::string word = lower_case(take_until(text, ' '));
  if (word.empty()) {
    show_devices(client);
  } else if (word == "add") {
    client.session.request_as_player(proto::LinkStart{});
  } else if (word == "cancel") {
    client.session.request_as_player(proto::LinkAnswer{false});
  } else if (word == "join") {
    const auto address = parse_invite(text, client.session.server());
    if (!address || address->link_code.empty())
      return fault("Give the link, or the code of eight characters, that your other device shows.");
    go(client, *address);
  } else {
    return fault("Type devices, devices add, devices join CODE or devices cancel.");
  }
  return {};
}

Listing recovery_listing() {
  const auto way = [](const char* command, const char* label, const char* how) {
    return Listing::Row{.command = command,
                        .label = label,
                        .about = how,
                        .needs = Listing::Needs::code,
                        .sentence = fmt::format("{}. {}", label, how)};
  };
  return {"Been here before?",
          "Choose the first of these that is true.",
          {way("devices join", "I still have the other device", "Link a device there, and give its code here."),
           way("club", "I was in a club", "Give its link, then choose Been here before? in the club."),
           way("join", "I have a game to finish", "Ask your opponent for a new link to your seat, and give it here."),
           way("join", "None of these", "Ask the server's host for a link to your games, and give it here.")}};
}

void ask_to_sign_out(Client& client, const std::string& device) {
  if (device.empty() || device == client.session.me()->device) {
    return client.view.ask(
        {"Sign out, and erase your name and seats from this machine? Only a device that you have linked "
         "can reach your games afterwards.",
         [&client] { client.identity.sign_out(); }});
  }
  client.view.ask({"Sign that device out?", [&client, device] {
                     client.session.request_then(proto::SignOut{device}, [&client](const auto& /*ok*/) {
                       client.view.tell("That device is signed out.");
                       show_devices(client);
                     });
                   }});
}

Listing notify_listing(const proto::Notifications& status) {
  if (!status.ntfy) {
    return {"Notifications",
            "Notifications are off. With ntfy you hear of a challenge, your turn, a near deadline and a result.",
            {{"notify on", "Turn them on", "", "The server draws a secret topic for you."}}};
  }
  return {
      "Notifications",
      "Notifications are on. Subscribe in the ntfy app to " + *status.ntfy,
      {{"notify test", "Send a test"}, {"notify link", "Show the topic, to copy it"}, {"notify off", "Turn them off"}}};
}

Expected<void> manage_notifications(Client& client, const std::string& word) {
  using enum proto::NotifyAction;
  constexpr auto kActions = std::to_array<std::pair<std::string_view, proto::NotifyAction>>(
      {{"", status}, {"link", status}, {"on", add_ntfy}, {"off", remove_ntfy}, {"test", test}});
  const auto* chosen = std::ranges::find(kActions, word, &std::pair<std::string_view, proto::NotifyAction>::first);
  if (chosen == kActions.end()) return fault("Type notify, notify on, notify test or notify off.");
  client.session.request_then(proto::Notify{chosen->second}, [&client, word](const proto::Message& answer) {
    const auto* now = std::get_if<proto::Notifications>(&answer);
    if (now == nullptr) return;
    if (word == "test") return client.view.tell("A test is on its way.");
    if (word == "link" && now->ntfy)
      return client.view.noted({Note::Kind::link, *now->ntfy, "Your ntfy topic; keep it private"});
    client.view.show(notify_listing(*now));
  });
  return {};
}

Expected<void> run_as_known_player(Client& client, const Command& command) {
  switch (command.verb) {
    case Verb::devices: return manage_devices(client, command.text);
    case Verb::notify: return manage_notifications(client, lower_case(command.text));
    case Verb::recover: client.view.show(recovery_listing()); break;
    case Verb::signout: ask_to_sign_out(client, command.text); break;
    case Verb::download:
      // A link would not do, as only a device with the player's key can fetch it.
      if (client.options.guest)
        return fault("No file can be saved over ssh. Type devices add, and download them in a browser.");
      download(client, "/api/me/games.kono",
               command.text.empty() ? unused_path("kono-games", ".kono") : as_path(command.text), "your games");
      break;
    case Verb::scores:
      client.api.fetch<proto::Scores>("/api/me/scores",
                                      [&client](const auto& all) { client.view.show(scores_listing(all)); });
      break;
    default: show_past(client, command.text);
  }
  return {};
}

}  // namespace

Expected<void> run_player_command(Client& client, const Command& command) {
  if (command.verb == Verb::resume) return resume_numbered(client, command.text);
  if (command.verb == Verb::next) return resume_next(client);
  if (command.verb == Verb::games) {
    client.refresh([&client] { client.view.listed([&client] { return games_listing(client); }); });
    return {};
  }
  // A shared computer can be left clean even while the server is away.
  if (command.verb == Verb::signout && command.text.empty() && !client.session.is_anonymous()) {
    ask_to_sign_out(client, "");
    return {};
  }
  return client.identity.check_known().and_then([&] { return run_as_known_player(client, command); });
}

}  // namespace kono::console
