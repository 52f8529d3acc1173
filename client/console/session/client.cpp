#include "client/console/session/client.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/profile/files.hpp"

namespace kono::console {
namespace {

constexpr const char* kHowToStart =
    "To host games, run kono-server (from a checkout: scripts/run). To join a friend, run kono with their invite link.";

}  // namespace

Client::Client(Loop& loop, Transport& transport, Profile& profile, const Options& options, ClientView& view)
    : profile_(profile),
      options_(options),
      view_(view),
      api_(loop, transport, profile, *this),
      session_(loop, transport, api_, profile, *this, *this),
      identity_(*this, profile, options),
      clubs_(*this),
      study_(*this),
      games_(api_, profile, [this](const UnfinishedGame& game) { announce(game); }),
      bell_(options.bell.value_or(profile.saved().bell)),
      warnings_(options.warnings.value_or(profile.saved().warnings)) {
  api_.set_password(options.password);
}

void Client::start() {
  if (options_.check) return print_waiting_games();
  if (!options_.record.empty()) {
    const auto record = load_record(options_.record);
    if (!record) return view_.failed(record.error().message);
    on_connected_ = [this, record = *record] { study_.review_record(record); };
  }
  if (options_.address) {
    go(*options_.address, options_.watch);
    // The connection has not opened yet, so this replaces the request that `go` prepared.
    if (options_.create) create(*options_.create);
    return;
  }
  const Server local{.host = "localhost", .port = options_.local_port};
  const auto& last = profile_.saved().last_server;
  if (last && !same_server(*last, local)) servers_to_try_.push_back(*last);
  servers_to_try_.push_back(local);
  if (options_.create) on_connected_ = [this] { create(*options_.create); };
  if (!options_.club.empty()) on_connected_ = [this] { open_club(proto::ClubJoin{options_.club}); };
  connect_to(servers_to_try_.front());
}

void Client::go(const Address& address, bool watch) {
  if (is_guest() && address.server != options_.address->server) {
    return refuse(fmt::format("Over ssh you can play only on this server, {}. For a room here, its code is enough.",
                              options_.address->server.url()));
  }
  if (address.room.empty()) {
    enter({address.server});
    if (!address.club.empty()) on_connected_ = [this, code = address.club] { open_club(proto::ClubJoin{code}); };
    if (!address.link_code.empty()) on_connected_ = [this, code = address.link_code] { open_link(code); };
    if (!address.game.empty()) {
      on_connected_ = [this, game = address.game] {
        study_.review_game(game, [this](const std::string& reason) { refuse_entry(reason); });
      };
    }
    return;
  }
  const auto own = profile_.seat_for(address, options_.name ? std::optional(name()) : std::nullopt);
  const auto is_here = [&](const SavedSeat& seat) { return seat.is_at(address); };
  if (!watch && !own && address.token.empty() && std::ranges::any_of(profile_.saved().seats, is_here)) {
    return take_second_seat(address);
  }
  if (watch || !own || profile_.holds(address)) return join(address, watch);
  if (!address.token.empty()) return confirm_second_seat(address, *own);

  if (own->opponent.empty()) tell("Returning to your own seat. To take the other, give another --name.");
  join({address.server, address.room, own->token}, false, [this, address] {
    tell("The server no longer knows your saved seat here, so you enter without it.");
    join(address, false);
  });
}

void Client::create(proto::Create game) {
  game.name = name();
  enter({session_.server(), std::move(game)});
}

void Client::open_club(proto::Request request) {
  if (const auto known = identity_.check_known(); !known) return refuse_entry(known.error().message);
  clubs_.enter(std::move(request), [this](const Answer& answer) {
    if (!answer) return refuse_entry(answer.error().message);
    started_ = true;
    view_.club_opened();
    check_server([this] {
      if (club() == nullptr) return;
      for (const std::string& remark : ssh_remarks(ssh(), club()->info.club)) noted({Note::Kind::detail, remark});
    });
  });
}

void Client::open_link(const std::string& code) {
  if (const auto known = identity_.check_known(); !known) return refuse_entry(known.error().message);
  session_.request_as_player(proto::LinkOpen{code}, [this](const Answer& answer) {
    if (!answer) return refuse_entry(answer.error().message);
    if (!std::exchange(started_, true)) view_.connected();
  });
}

void Client::refuse_entry(const std::string& reason) {
  if (!started_ && !is_guest()) return failed(reason);
  refuse(reason);
  // An ssh user name may only look like a code.
  if (!started_) go({session_.server()});
}

void Client::resume(const SavedSeat& seat) { join({seat.server, seat.room, seat.token}, false); }

void Client::enter(Destination destination, std::function<void()> on_bad_token) {
  servers_to_try_.clear();
  on_connected_ = nullptr;
  if (question_ && question_->topic.empty()) question_.reset();
  if (destination.server != session_.server()) server_info_.reset();
  if (identity_.is_second_person(destination.server)) destination.anonymous = true;
  if (destination.server != session_.server() || destination.anonymous) clubs_.forget();
  study_.close();
  const auto previous = session_.destination();
  const auto refused = [this, previous, on_bad_token = std::move(on_bad_token)](const proto::Error& error) {
    if (error.code == proto::Code::bad_token && on_bad_token) return on_bad_token();
    if (!started_) return error.code == proto::Code::no_such_room ? refuse_entry(error.message) : failed(error.message);
    refuse(error.message);
    if (!previous) return;
    wants_seat_ = false;
    on_connected_ = [] {};
    session_.enter(*previous);
  };
  session_.enter(std::move(destination), refused);
}

void Client::join(const Address& address, bool watch, std::function<void()> on_bad_token) {
  proto::Join request{.room = address.room, .name = name(), .watch = watch};
  if (!watch && !address.token.empty()) request.token = address.token;
  wants_seat_ = !watch;
  enter({address.server, std::move(request)}, std::move(on_bad_token));
}

/// With a hello, the server would lead the player back to the seat that they have.
void Client::take_second_seat(const Address& invite) {
  identity_.took_second_seat();
  wants_seat_ = true;
  enter({.server = invite.server, .entry = proto::Join{invite.room, name()}, .anonymous = true});
}

void Client::connect_to(const Server& server) {
  session_.enter({.server = server, .anonymous = identity_.is_second_person(server)});
}

/// Which seat a token opens is known only after taking it. A player who has one has most likely opened the link that
/// they made for their opponent.
void Client::confirm_second_seat(const Address& link, const SavedSeat& own) {
  const Question question{
      .text =
          fmt::format("You already have {}'s seat in room {}, so this link may be your opponent's. Take its seat too?",
                      own.name, own.room),
      .on_yes = [this, link] { join(link, false); },
      .on_no =
          [this, own] {
            if (room() == nullptr) resume(own);
          }};
  if (started_) return ask(question);
  enter({link.server});
  on_connected_ = [this, question] {
    started_ = true;
    view_.connected();
    ask(question);
  };
}

Expected<Record> Client::load_record(const std::string& file) const {
  if (is_guest()) return fault("No file can be read over ssh. Give a game's link, or open the record in a browser.");
  // One byte more than a record may have, so that the reader can tell that it is too long.
  const auto bytes = read_file(file, kMaxRecordBytes + 1);
  if (!bytes) return fault(fmt::format("Cannot read {}: {}.", file, bytes.error().message));
  return read_record(*bytes).map_error([&](const Fault& why) { return Fault{file + ": " + why.message}; });
}

void Client::reviewed(Review review) {
  started_ = true;
  view_.reviewed(std::move(review));
}

void Client::ask(Question question) {
  question_ = std::move(question);
  noted({Note::Kind::detail, question_->text + " (yes/no)"});
}

void Client::download(std::string path, const std::string& file, const std::string& what) {
  if (is_guest()) return noted({Note::Kind::link, session_.server().url() + path, "Link to " + what});
  api_.get(session_.server(), std::move(path), [this, file, what](const Api::Body& body) {
    if (!body) return refuse(body.error().message);
    const auto written = write_new_file(file, *body);
    if (!written) return refuse(fmt::format("Cannot save {}: {}.", file, written.error().message));
    tell(fmt::format("Saved {} as {}", what, file));
  });
}

void Client::request(proto::Request request, std::function<void(const proto::Message&)> done) {
  session_.request_as_player(std::move(request), [this, done = std::move(done)](const Answer& answer) {
    answer ? done(*answer) : refuse(answer.error().message);
  });
}

std::vector<UnfinishedGame> Client::waiting_games() const {
  auto games = games_.unfinished();
  std::erase_if(games,
                [&](const UnfinishedGame& game) { return !game.waits || session_.is_seated_in(game.seat.room); });
  return games;
}

std::vector<UnfinishedGame> Client::challenges() const {
  auto games = waiting_games();
  std::erase_if(games, std::not_fn(&UnfinishedGame::is_challenge));
  return games;
}

void Client::refresh(const std::function<void()>& done) {
  const auto finish = [done] {
    if (done) done();
  };
  games_.refresh(session_.server(), session_.me().has_value(),
                 [this, finish](const auto& /*error*/) { session_.me() ? clubs_.refresh(finish) : finish(); });
}

/// It opens no WebSocket, so a shell prompt does not make the player seem to be online.
void Client::print_waiting_games() {
  const Server local{.host = "localhost", .port = options_.local_port};
  const Server server = options_.address ? options_.address->server : profile_.saved().last_server.value_or(local);
  games_.refresh(server, !profile_.key(server).empty(), [this](const std::optional<proto::Error>& error) {
    // A server that is older than players has no such route.
    if (error && error->code != proto::Code::not_found) return view_.failed(error->message);
    for (const UnfinishedGame& game : waiting_games()) tell(game.sentence());
  });
}

void Client::announce(const UnfinishedGame& game) {
  if (options_.check || session_.is_seated_in(game.seat.room)) return;
  if (game.is_challenge() && game.waits) {
    tell(fmt::format("{} challenges you ({}). Type accept or decline.", game.seat.opponent, terms_of(*game.entry)));
  } else if (game.waits) {
    tell(fmt::format("A game {} waits for you: {}.", game.opponent(), game.remark()));
  } else {
    const bool is_on = game.entry->status == proto::Status::playing;
    tell(is_on ? fmt::format("Your game {} has begun.", game.opponent())
               : fmt::format("Your game in room {} was declined or called off.", game.seat.room));
  }
  if (bell_ && game.waits) view_.ring();
}

void Client::room_closed(const std::string& room) {
  games_.erase(room);
  if (this->room() != nullptr && this->room()->joined.room == room) go({session_.server()});
  tell("The host has deleted room " + room + " and its games.");
}

void Client::check_server(const std::function<void()>& done) {
  api_.get_as<proto::ServerInfo>(session_.server(), "/api/server", [this, done](const auto& info) {
    server_info_ = info ? std::optional(*info) : std::nullopt;
    if (done) done();
  });
}

void Client::show_invite(const Note& link, const std::string& code) {
  check_server([this, link, code] { noted({link.kind, link.text, link.label, ssh_remarks(ssh(), code)}); });
}

void Client::set_bell(bool on) {
  bell_ = on;
  profile_.update([&](SavedData& saved) { saved.bell = on; });
}

void Client::set_warnings(bool on) {
  warnings_ = on;
  profile_.update([&](SavedData& saved) { saved.warnings = on; });
}

bool Client::busy() const {
  const bool pass_follows = session_.phase() == Session::Phase::online && room() != nullptr && room()->awaits_pass();
  return session_.phase() == Session::Phase::connecting || !session_.pending().empty() ||
         !session_.pending_as_player().empty() || api_.busy() || pass_follows;
}

std::string Client::exit_message() const {
  std::string text;
  for (const std::string& report :
       {session_.pending().leaving_report(), session_.pending_as_player().leaving_report()}) {
    if (!report.empty()) text.append(report).append("\n");
  }
  if (room() == nullptr || !room()->side() || room()->is_over()) return text;
  const std::string invite = session_.server().url() + "/r/" + percent_encoded(room()->joined.room);
  if (is_guest() && !options_.guest->key.empty() && options_.guest->ssh) {
    return text + "Your seat is kept. To return: " + ssh_command(*options_.guest->ssh, room()->joined.room) + "\n";
  }
  if (is_guest()) {
    return text + "Without an ssh key, only this link leads back to your seat. Open it, or type join and paste it:\n" +
           invite + "#token=" + percent_encoded(room()->joined.token.value_or("")) + "\n";
  }
  if (profile_.is_saving()) return text + "Your seat is kept. To return: kono " + invite + "\n";
  return text + "Your seat could not be saved. To return: kono '" + invite +
         "#token=" + percent_encoded(room()->joined.token.value_or("")) + "'\n";
}

void Client::connected() {
  servers_to_try_.clear();
  if (const auto action = std::exchange(on_connected_, nullptr)) {
    if (session_.me()) refresh();
    return action();
  }
  refresh([this] {
    started_ = true;
    view_.connected();
  });
}

void Client::entered() {
  started_ = true;
  view_.entered();
  if (room()->is_inviting()) {
    check_server([this] {
      for (const std::string& remark : ssh_remarks(ssh(), room()->joined.room)) tell(remark);
    });
  }
  if (session_.me()) refresh();
  if (room()->side() || room()->is_over()) return;
  const auto seat = profile_.seat_for({session_.server(), room()->joined.room}, std::nullopt);
  if (wants_seat_) tell("Both seats are taken, so you are watching.");
  if (seat && !seat->finished && seat->missing_since == 0 && !options_.watch) {
    tell("This machine holds " + seat->name + "'s seat here. Type resume to take it.");
  }
}

void Client::board_changed() {
  if (question_ && question_->topic.empty() && (question_->move || room()->is_over())) question_.reset();
  study_.close();
  view_.board_changed();
}

void Client::password_needed(const std::string& error) {
  servers_to_try_.clear();
  view_.password_needed(error);
}

void Client::failed(const std::string& reason) {
  question_.reset();
  if (session_.phase() == Session::Phase::idle) clubs_.forget();
  if (servers_to_try_.empty()) return view_.failed(reason);
  servers_to_try_.erase(servers_to_try_.begin());
  search_report_ += reason + "\n";
  if (!servers_to_try_.empty()) return connect_to(servers_to_try_.front());
  if (!options_.record.empty()) return std::exchange(on_connected_, nullptr)();
  started_ = true;
  view_.found_no_server(search_report_ + kHowToStart);
}

void Client::updated() {
  if (auto warning = profile_.take_warning()) tell(std::move(*warning));
  view_.updated();
}

void Client::greeted() {
  if (is_guest() && !std::exchange(has_greeted_, true) && options_.guest->key.empty()) {
    tell("You came without an ssh key, so you are a player for this visit only. ssh-keygen makes one.");
  }
  identity_.greeted();
  clubs_.greeted();
}

void Client::reconnected() {
  if (session_.me()) refresh();
}

void Client::heard(const proto::Message& message) {
  if (const auto* me = std::get_if<proto::Me>(&message)) identity_.heard(*me);
  if (const auto* link = std::get_if<proto::Link>(&message)) identity_.heard(*link);
  if (const auto* update = std::get_if<proto::GameUpdate>(&message)) games_.update(update->game);
  if (const auto* closed = std::get_if<proto::RoomClosed>(&message)) room_closed(closed->room);
  clubs_.heard(message);
}

void Client::signed_out() {
  // A guest's first keys may have been signed out on earlier visits.
  if (is_guest() && !has_greeted_) return;
  question_.reset();
  games_.clear();
  clubs_.forget();
  identity_.signed_out();
}

}  // namespace kono::console
