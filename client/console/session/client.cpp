#include "client/console/session/client.hpp"

#include <cstdlib>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "client/console/text/words.hpp"

namespace kono::console {
namespace {

constexpr int kMaxGamesChecked = 20;

constexpr const char* kHowToStart =
    "To host games, run kono-server (from a checkout: scripts/run). To join a friend, run kono with their invite link.";

std::string suggested_name(const SavedData& saved) {
  const char* user = std::getenv("USER");
  return parse_name(saved.name).value_or(parse_name(capitalised(user != nullptr ? user : "")).value_or("Guest"));
}

}  // namespace

Client::Client(Loop& loop, Transport& transport, Profile& profile, const Options& options, ClientView& view)
    : profile_(profile),
      options_(options),
      view_(view),
      api_(loop, transport, profile, *this),
      session_(loop, transport, api_, profile, *this),
      name_(options.name.value_or(suggested_name(profile.saved()))),
      bell_(options.bell.value_or(profile.saved().bell)),
      warnings_(options.warnings.value_or(profile.saved().warnings)) {
  api_.set_password(options.password);
}

void Client::start() {
  if (options_.name) profile_.update([&](SavedData& saved) { saved.name = name_; });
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
  session_.enter({servers_to_try_.front()});
}

void Client::go(const Address& address, bool watch) {
  if (address.room.empty()) {
    enter({address.server});
    if (address.game.empty()) return;
    on_connected_ = [this, game = address.game] {
      review(game, [this](const std::string& reason) { started_ ? refuse(reason) : failed(reason); });
    };
    return;
  }
  const auto own = profile_.seat_for(address, options_.name ? std::optional(name_) : std::nullopt);
  if (watch || !own || profile_.holds(address)) return join(address, watch);
  if (!address.token.empty()) return confirm_second_seat(address, *own);

  if (own->opponent.empty()) tell("Returning to your own seat. To take the other, give another --name.");
  join({address.server, address.room, own->token}, false, [this, address] {
    tell("The server no longer knows your saved seat here, so you enter without it.");
    join(address, false);
  });
}

void Client::create(proto::Create game) {
  game.name = name_;
  enter({session_.server(), std::move(game)});
}

void Client::resume(const SavedSeat& seat) { join({seat.server, seat.room, seat.token}, false); }

void Client::enter(Destination destination, std::function<void()> on_bad_token) {
  servers_to_try_.clear();
  on_connected_ = nullptr;
  question_.reset();
  const auto previous = session_.destination();
  const auto refused = [this, previous, on_bad_token = std::move(on_bad_token)](const proto::Error& error) {
    if (error.code == proto::Code::bad_token && on_bad_token) return on_bad_token();
    if (!started_) return failed(error.message);
    refuse(error.message);
    if (!previous) return;
    wants_seat_ = false;
    on_connected_ = [] {};
    session_.enter(*previous);
  };
  session_.enter(std::move(destination), refused);
}

void Client::join(const Address& address, bool watch, std::function<void()> on_bad_token) {
  proto::Join request{.room = address.room, .name = name_, .watch = watch};
  if (!watch && !address.token.empty()) request.token = address.token;
  wants_seat_ = !watch;
  enter({address.server, std::move(request)}, std::move(on_bad_token));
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
    connected();
    ask(question);
  };
}

void Client::review(const std::string& game, const std::function<void(const std::string&)>& refused) {
  const std::string path = "/api/games/" + percent_encoded(game);
  api_.get_as<proto::GameInfo>(session_.server(), path, [this, path, refused](const auto& info) {
    if (!info) return refused(info.error().message);
    api_.get_as<proto::Review>(session_.server(), path + "/review", [this, info, refused](const auto& values) {
      if (!values) return refused(values.error().message);
      auto whole = make_review(*info, *values);
      if (!whole) return refused(unreadable(session_.server(), whole.error().message));
      started_ = true;
      view_.reviewed(std::move(*whole));
    });
  });
}

void Client::ask(Question question) {
  question_ = std::move(question);
  noted({Note::Kind::detail, question_->text + " (yes/no)"});
}

std::vector<UnfinishedGame> Client::unfinished_games() const {
  std::vector<UnfinishedGame> games;
  for (const SavedSeat& seat : profile_.saved().seats) {
    const auto turn = turns_.find(seat.token);
    if (!seat.finished) games.push_back({seat, turn == turns_.end() ? std::nullopt : turn->second});
  }
  return games;
}

void Client::check_games(const std::function<void()>& done) {
  profile_.update([](SavedData&) {});
  turns_.clear();
  const auto awaited = std::make_shared<int>(0);
  for (const UnfinishedGame& game : unfinished_games()) {
    const Address link{session_.server(), game.seat.room, game.seat.token};
    if (!game.seat.is_at(link) || *awaited == kMaxGamesChecked) continue;
    ++*awaited;
    api_.get_as<proto::RoomSummary>(session_.server(), "/api/rooms/" + percent_encoded(game.seat.room),
                                    [this, done, awaited, link](const auto& summary) {
                                      game_checked(link, summary);
                                      if (--*awaited == 0) done();
                                    });
  }
  if (*awaited == 0) done();
}

void Client::game_checked(const Address& link, const Expected<proto::RoomSummary, proto::Error>& summary) {
  if (summary) turns_[link.token] = summary->turn;
  profile_.update([&](SavedData& saved) {
    SavedSeat* seat = saved.find(link);
    if (seat == nullptr) return;
    if (!summary && summary.error().code == proto::Code::no_such_room)
      seat->mark_missing(std::chrono::system_clock::now());
    if (!summary) return;
    seat->missing_since = 0;
    seat->finished = summary->status == proto::Status::over;
    if (const auto& other = summary->players[opponent(seat->side)]) seat->opponent = other->name;
  });
}

void Client::check_solver() {
  api_.get_as<proto::ServerInfo>(session_.server(), "/api/server", [this](const auto& info) {
    server_without_solver_ = info && !info->solver ? std::optional(session_.server()) : std::nullopt;
  });
}

Expected<void> Client::rename(std::string_view name) {
  return parse_name(name).map([&](const std::string& parsed) {
    name_ = parsed;
    profile_.update([&](SavedData& saved) { saved.name = name_; });
  });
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
  return session_.phase() == Session::Phase::connecting || !session_.pending().empty() || api_.busy() || pass_follows;
}

std::string Client::exit_message() const {
  std::string text = session_.pending().leaving_report();
  if (!text.empty()) text += "\n";
  if (room() == nullptr || !room()->side() || room()->is_over()) return text;
  const std::string invite = session_.server().url() + "/r/" + percent_encoded(room()->joined.room);
  if (profile_.is_saving()) return text + "Your seat is kept. To return: kono " + invite + "\n";
  return text + "Your seat could not be saved. To return: kono '" + invite +
         "#token=" + percent_encoded(room()->joined.token.value_or("")) + "'\n";
}

void Client::connected() {
  servers_to_try_.clear();
  if (const auto action = std::exchange(on_connected_, nullptr)) return action();
  started_ = true;
  view_.connected();
}

void Client::entered() {
  started_ = true;
  view_.entered();
  if (room()->side() || room()->is_over()) return;
  const auto seat = profile_.seat_for({session_.server(), room()->joined.room}, std::nullopt);
  if (wants_seat_) tell("Both seats are taken, so you are watching.");
  if (seat && !seat->finished && seat->missing_since == 0 && !options_.watch) {
    tell("This machine holds " + seat->name + "'s seat here. Type resume to take it.");
  }
}

void Client::board_changed() {
  if (question_ && (question_->move || room()->is_over())) question_.reset();
  view_.board_changed();
}

void Client::password_needed(const std::string& error) {
  servers_to_try_.clear();
  view_.password_needed(error);
}

void Client::failed(const std::string& reason) {
  question_.reset();
  if (servers_to_try_.empty()) return view_.failed(reason);
  servers_to_try_.erase(servers_to_try_.begin());
  search_report_ += reason + "\n";
  if (!servers_to_try_.empty()) return session_.enter({servers_to_try_.front()});
  started_ = true;
  view_.found_no_server(search_report_ + kHowToStart);
}

void Client::updated() {
  if (auto warning = profile_.take_warning()) tell(std::move(*warning));
  view_.updated();
}

}  // namespace kono::console
