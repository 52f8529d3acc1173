#include "client/console/session/client.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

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
  session_.enter(servers_to_try_.front(), proto::Ping{});
}

void Client::go(const Address& address, bool watch) {
  servers_to_try_.clear();
  on_connected_ = nullptr;
  if (address.room.empty()) {
    if (!address.game.empty()) {
      on_connected_ = [this, game = address.game] { review(game, [this](const auto& reason) { failed(reason); }); };
    }
    return session_.enter(address.server, proto::Ping{});
  }
  proto::Join join{.room = address.room, .name = name_, .watch = watch};
  if (!watch && !address.token.empty()) {
    join.token = address.token;
  } else if (const auto seat = profile_.seat_for(address, options_.name ? std::optional(name_) : std::nullopt)) {
    if (!watch) join.token = seat->token;
    if (!watch && seat->opponent.empty()) tell("Returning to your own seat. To take the other, give another --name.");
  }
  session_.enter(address.server, std::move(join));
}

void Client::create(proto::Create game) {
  servers_to_try_.clear();
  on_connected_ = nullptr;
  game.name = name_;
  session_.enter(session_.server(), std::move(game));
}

void Client::resume(const SavedSeat& seat) { go({seat.server, seat.room, seat.token}); }

void Client::review(const std::string& game, const std::function<void(const std::string&)>& refused) {
  const std::string path = "/api/games/" + percent_encoded(game);
  api_.get(session_.server(), path, [this, path, refused](const Api::Body& played) {
    if (!played) return refused(played.error().message);
    const auto info = proto::decode_body<proto::GameInfo>(*played);
    if (!info) return refused(info.error().message);
    api_.get(session_.server(), path + "/review", [this, info = *info, refused](const Api::Body& body) {
      if (!body) return refused(body.error().message);
      auto read = read_review(*body, info);
      if (!read) return refused(read.error().message);
      view_.reviewed(std::move(*read));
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
    if (!game.seat.is_at({session_.server(), game.seat.room}) || *awaited == kMaxGamesChecked) continue;
    ++*awaited;
    api_.get(session_.server(), "/api/rooms/" + percent_encoded(game.seat.room),
             [this, done, awaited, token = game.seat.token](const Api::Body& body) {
               game_checked(token, body);
               if (--*awaited == 0) done();
             });
  }
  if (*awaited == 0) done();
}

void Client::game_checked(const std::string& token, const Api::Body& body) {
  const auto summary = proto::decode_body<proto::RoomSummary>(body.value_or(""));
  if (summary) turns_[token] = summary->turn;
  profile_.update([&](SavedData& saved) {
    const auto seat = std::ranges::find(saved.seats, token, &SavedSeat::token);
    if (seat == saved.seats.end()) return;
    seat->finished =
        summary ? summary->status == proto::Status::over : !body && body.error().code == proto::Code::no_such_room;
    if (summary && summary->players[opponent(seat->side)])
      seat->opponent = summary->players[opponent(seat->side)]->name;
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
  return session_.phase() == Session::Phase::connecting || session_.has_requests() || api_.busy();
}

std::string Client::exit_message() const {
  if (room() == nullptr || !room()->side() || room()->is_over()) return "";
  const std::string invite = session_.server().url() + "/r/" + percent_encoded(room()->joined.room);
  if (profile_.is_saving()) return "Your seat is kept. To return: kono " + invite + "\n";
  return "Your seat could not be saved. To return: kono '" + invite +
         "#token=" + percent_encoded(room()->joined.token.value_or("")) + "'\n";
}

void Client::connected() {
  servers_to_try_.clear();
  if (const auto action = std::exchange(on_connected_, nullptr)) return action();
  view_.connected();
}

void Client::entered() {
  view_.entered();
  if (room()->side() || options_.watch) return;
  const auto seat = profile_.seat_for({session_.server(), room()->joined.room}, std::nullopt);
  if (seat && !seat->finished) tell("This machine holds " + seat->name + "'s seat here. Type resume to take it.");
}

void Client::board_changed() {
  question_.reset();
  view_.board_changed();
}

void Client::password_needed(const std::string& error) {
  servers_to_try_.clear();
  view_.password_needed(error);
}

void Client::failed(const std::string& reason) {
  if (servers_to_try_.empty()) return view_.failed(reason);
  servers_to_try_.erase(servers_to_try_.begin());
  search_report_ += reason + "\n";
  if (!servers_to_try_.empty()) return session_.enter(servers_to_try_.front(), proto::Ping{});
  view_.found_no_server(search_report_ + kHowToStart);
}

void Client::updated() {
  if (auto warning = profile_.take_warning()) tell(std::move(*warning));
  view_.updated();
}

}  // namespace kono::console
