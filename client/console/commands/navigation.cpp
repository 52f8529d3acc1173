#include "client/console/commands/navigation.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "client/console/commands/records.hpp"

namespace kono::console {
namespace {

using Then = std::function<void()>;
using Failed = std::function<void(const std::string&)>;

void enter(Client& client, const Server& server, proto::Request entry, Outcomes outcomes = {}) {
  client.session.enter(
      {.server = server, .entry = std::move(entry), .anonymous = client.identity.is_second_person(server)},
      std::move(outcomes));
}

/// Goes to no room, and learns of the player's games and clubs first.
void connect(Client& client, const Server& server, const Then& then, Failed failed = nullptr) {
  enter(client, server, proto::Ping{},
        {.arrived = [&client, then] { client.refresh(then); }, .failed = std::move(failed)});
}

/// Until what the command line asked for has been shown, this is a failure.
void refuse_entry(Client& client, const std::string& reason) {
  if (client.view.has_begun()) return client.view.refuse(reason);
  if (!client.options.guest) return client.view.failed(reason);
  // An ssh user name may only look like a code.
  client.view.refuse(reason);
  go(client, {client.session.server()});
}

void explain_watching(Client& client, bool wanted_seat) {
  const Room& room = *client.room();
  if (room.side() || room.is_over()) return;
  if (wanted_seat) client.view.tell("Both seats are taken, so you are watching.");
  const auto seat = client.profile.seat_for({client.session.server(), room.joined.room}, std::nullopt);
  if (seat && !seat->finished && seat->missing_since == 0 && !client.options.watch) {
    client.view.tell("This machine holds " + seat->name + "'s seat here. Type resume to take it.");
  }
}

void join(Client& client, const Address& address, bool watch, const Then& on_bad_token = nullptr) {
  proto::Join request{.room = address.room, .name = client.identity.name(), .watch = watch};
  if (!watch && !address.token.empty()) request.token = address.token;
  const auto refused = [&client, on_bad_token](const proto::Error& error) {
    if (error.code == proto::Code::bad_token && on_bad_token) on_bad_token();
    if (error.code == proto::Code::no_such_room && client.options.guest && !client.view.has_begun())
      refuse_entry(client, error.message);
  };
  enter(client, address.server, std::move(request), {[&client, watch] { explain_watching(client, !watch); }, refused});
}

/// With a hello, the server would lead the player back to the seat that they have.
void take_second_seat(Client& client, const Address& invite) {
  client.identity.took_second_seat();
  client.session.enter(
      {.server = invite.server, .entry = proto::Join{invite.room, client.identity.name()}, .anonymous = true},
      {[&client] { explain_watching(client, true); }});
}

/// Which seat a token opens is known only after taking it. A player who has one has most likely opened the link that
/// they made for their opponent.
void confirm_second_seat(Client& client, const Address& link, const SavedSeat& own) {
  const Question question{
      .text =
          fmt::format("You already have {}'s seat in room {}, so this link may be your opponent's. Take its seat too?",
                      own.name, own.room),
      .on_yes = [&client, link] { join(client, link, false); },
      .on_no =
          [&client, own] {
            if (client.room() == nullptr) resume_seat(client, own);
          }};
  if (client.view.has_begun()) return client.view.ask(question);
  connect(client, link.server, [&client, question] {
    client.view.connected();
    client.view.ask(question);
  });
}

void go_to_room(Client& client, const Address& address, bool watch) {
  Profile& profile = client.profile;
  const auto own =
      profile.seat_for(address, client.options.name ? std::optional(client.identity.name()) : std::nullopt);
  const auto is_here = [&](const SavedSeat& seat) { return seat.is_at(address); };
  if (!watch && !own && address.token.empty() && std::ranges::any_of(profile.saved().seats, is_here)) {
    return take_second_seat(client, address);
  }
  if (watch || !own || profile.holds(address)) return join(client, address, watch);
  if (!address.token.empty()) return confirm_second_seat(client, address, *own);

  if (own->opponent.empty()) client.view.tell("Returning to your own seat. To take the other, give another --name.");
  join(client, {address.server, address.room, own->token}, false, [&client, address] {
    client.view.tell("The server no longer knows your saved seat here, so you enter without it.");
    join(client, address, false);
  });
}

void open_device_link(Client& client, const std::string& code) {
  if (const auto known = client.identity.check_known(); !known) return refuse_entry(client, known.error().message);
  client.session.request_as_player(proto::LinkOpen{code}, [&client](const Answer& answer) {
    if (!answer) return refuse_entry(client, answer.error().message);
    if (!client.view.has_begun()) client.view.connected();
  });
}

/// Opens what `address` leads to on the present server, if that is no room.
void open_page(Client& client, const Address& address) {
  if (!address.club.empty()) return open_club(client, proto::ClubJoin{address.club});
  if (!address.link_code.empty()) return open_device_link(client, address.link_code);
  if (address.game.empty()) return client.view.connected();
  client.study.review_game(address.game, std::nullopt,
                           [&client](const std::string& reason) { refuse_entry(client, reason); });
}

/// Connects to the first of `servers` that answers. `report` gathers why the others did not.
void search(Client& client, std::vector<Server> servers, const Then& found, const Failed& found_none,
            const std::string& report = "") {
  if (servers.empty()) return found_none(report);
  const Server server = servers.front();
  servers.erase(servers.begin());
  connect(client, server, found, [=, &client](const std::string& reason) {
    search(client, servers, found, found_none, report + reason + "\n");
  });
}

/// It opens no WebSocket, so a shell prompt does not make the player seem to be online.
void print_waiting_games(Client& client, const Server& server) {
  client.api.use(server);
  client.games.refresh([&client](const std::optional<proto::Error>& error) {
    if (error) return client.view.failed(error->message);
    for (const UnfinishedGame& game : client.games.waiting()) client.view.tell(game.sentence());
  });
}

}  // namespace

void start(Client& client) {
  const Options& options = client.options;
  const auto last = client.profile.saved().last_server;
  std::vector<Server> servers{{.host = "localhost", .port = options.local_port}};
  if (last && !same_server(*last, servers.front())) servers.insert(servers.begin(), *last);
  // Any server will do for a review. A game against the computer belongs with the player's others, if they have any.
  if (!options.record.empty() || (options.create && options.create->bot && !last)) servers.push_back(private_server());
  if (options.address) servers = {options.address->server};

  if (options.check) return print_waiting_games(client, servers.front());
  if (!options.record.empty()) {
    const auto show = open_record(client, options.record, options.game);
    if (!show) return client.view.failed(show.error().message);
    return search(client, servers, *show, [show](const std::string& /*report*/) { (*show)(); });
  }
  if (options.address && !options.create) return go(client, *options.address, options.watch);
  if (options.address) return start_on(client, options.address->server);
  const auto begin = [&client, &options] {
    options.create ? create_game(client, *options.create) : open_page(client, {.club = options.club});
  };
  search(client, servers, begin, [&client](const std::string& report) { client.view.found_no_server(report); });
}

void start_on(Client& client, const Server& server) {
  auto game = client.options.create;
  if (!game) return go(client, {server});
  game->name = client.identity.name();
  enter(client, server, *game);
}

void go(Client& client, const Address& address, bool watch) {
  if (client.options.guest && address.server != client.options.address->server) {
    return client.view.refuse(
        fmt::format("Over ssh you can play only on this server, {}. For a room here, its code is enough.",
                    client.options.address->server.url()));
  }
  if (!address.room.empty()) return go_to_room(client, address, watch);
  connect(client, address.server, [&client, address] { open_page(client, address); });
}

void create_game(Client& client, proto::Create game) {
  game.name = client.identity.name();
  enter(client, client.session.server(), std::move(game));
}

void resume_seat(Client& client, const SavedSeat& seat) { join(client, {seat.server, seat.room, seat.token}, false); }

void open_club(Client& client, const proto::Request& request) {
  if (const auto known = client.identity.check_known(); !known) return refuse_entry(client, known.error().message);
  client.clubs.enter(request, [&client, request](const Answer& answer) {
    if (const auto* join = std::get_if<proto::ClubJoin>(&request);
        join && !answer && answer.error().cause == Cause::place_moved) {
      if (!client.view.has_begun()) client.view.connected();
      return client.view.ask(
          {.text = "Your place in this club has moved to another device. Join as a new member?",
           .on_yes = [&client, code = join->club] { open_club(client, proto::ClubJoin{.club = code, .anew = true}); },
           .topic = "club"});
    }
    if (!answer) return refuse_entry(client, answer.error().message);
    client.view.club_opened();
    client.api.describe_server([&client] {
      if (client.club() == nullptr) return;
      for (const std::string& remark : ssh_remarks(client.api.ssh(), client.club()->info.club))
        client.view.noted({Note::Kind::detail, remark});
    });
  });
}

void show_invite(Client& client, const Note& link, const std::string& code) {
  client.api.describe_server([&client, link, code] {
    client.view.noted({link.kind, link.text, link.label, ssh_remarks(client.api.ssh(), code)});
  });
}

std::string exit_message(const Client& client) {
  std::string text;
  for (const ActionQueue* queue : {&client.session.pending(), &client.session.pending_as_player()}) {
    if (const std::string report = queue->leaving_report(); !report.empty()) text.append(report).append("\n");
  }
  const Room* room = client.room();
  if (room == nullptr || !room->side() || room->is_over()) return text;
  const std::string invite = client.session.server().url() + "/r/" + percent_encoded(room->joined.room);
  const std::string seat_link = invite + "#token=" + percent_encoded(room->joined.token.value_or(""));
  const auto& guest = client.options.guest;
  if (guest && !guest->key.empty() && guest->ssh)
    return text + "Your seat is kept. To return: " + ssh_command(*guest->ssh, room->joined.room) + "\n";
  if (guest) {
    return text + "Without an ssh key, only this link leads back to your seat. Open it, or type join and paste it:\n" +
           seat_link + "\n";
  }
  if (client.profile.is_saving()) return text + "Your seat is kept. To return: kono " + invite + "\n";
  return text + "Your seat could not be saved. To return: kono '" + seat_link + "'\n";
}

}  // namespace kono::console
