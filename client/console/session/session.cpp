#include "client/console/session/session.hpp"

#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

using proto::Code;

/// An entry that got no answer may have won a seat, so it is repeated with the same key.
constexpr int kMaxEntries = 6;
constexpr Millis kPauseWhileSolving{500};

}  // namespace

Session::Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view, PlayerListener& listener)
    : api_(api),
      profile_(profile),
      view_(view),
      listener_(listener),
      socket_(loop, transport,
              {.target = [this] { return target(); },
               .opened = [this] { destination_.anonymous ? send_entry() : say_hello(); },
               .received =
                   [this](const proto::Message& message, const proto::RequestId& id) {
                     dispatch(message, id);
                     view_.updated();
                   },
               .unreadable =
                   [this](const std::string& cause) {
                     fail(unreadable(server(), cause));
                     view_.updated();
                   },
               .lost =
                   [this](const std::string& reason) {
                     lost(reason);
                     view_.updated();
                   }}),
      pending_(loop, socket_, view),
      pending_as_player_(loop, socket_, view),
      retry_(loop) {}

void Session::enter(Destination destination, Refused refused) {
  // The player stays online between rooms, as their friends see it and as an event needs.
  const bool same_player = me_ && destination.server == server() && !destination.anonymous;
  const bool reuse = same_player && greeted_ && leave_id_.empty() && entry_id_.empty();
  if (reuse && destination_.follows_lobby) socket_.send(proto::List{false});
  same_player ? leave_room() : close();

  auto* join = std::get_if<proto::Join>(&destination.entry);
  came_with_token_ = join != nullptr && join->token;
  if (join != nullptr && !join->token) join->key = random_key();
  if (auto* create = std::get_if<proto::Create>(&destination.entry)) create->key = random_key();
  destination_ = std::move(destination);
  refused_ = std::move(refused);
  phase_ = Phase::connecting;
  socket_.reset_back_off();
  if (reuse) {
    reusing_ = true;
    leave_id_ = socket_.send(proto::Leave{});
  } else {
    disconnect();
    socket_.connect();
  }
}

void Session::close() {
  leave_room();
  disconnect();
  pending_as_player_.abandon();
  me_.reset();
}

void Session::request(proto::Request request) {
  if (phase_ == Phase::idle) enter({server()});
  if (auto* say = std::get_if<proto::Say>(&request)) say->key = random_key();
  pending_.push(room_ ? Action{std::move(request), room_->state, room_->side().value_or(Side::black)}
                      : Action{std::move(request)});
}

void Session::request_as_player(proto::Request request, std::function<void(const Answer&)> answered) {
  pending_as_player_.push({.request = std::move(request), .answered = std::move(answered)});
}

void Session::follow_lobby(bool follow) {
  request(proto::List{follow});
  destination_.follows_lobby = follow;
}

bool Session::is_seated_in(const std::string& room) const {
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  return phase_ != Phase::idle && join != nullptr && join->room == room && !join->watch;
}

std::optional<Destination> Session::destination() const {
  return phase_ == Phase::online || phase_ == Phase::reconnecting ? std::optional(destination_) : std::nullopt;
}

std::optional<Move> Session::pending_move() const {
  for (const Action& action : pending_.actions()) {
    const auto* play = std::get_if<proto::Play>(&action.request);
    if (play != nullptr && play->rev == room_->state.rev) return play->move;
  }
  return std::nullopt;
}

Target Session::target() const {
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  return api_.target(server(), join != nullptr ? "/ws?room=" + percent_encoded(join->room) : "/ws");
}

void Session::leave_room() {
  pending_.abandon();
  retry_.cancel();
  api_.cancel();
  profile_.mark_in_use("");
  phase_ = Phase::idle;
  entries_sent_ = 0;
  told_to_wait_ = false;
  room_.reset();
  joined_.reset();
  last_line_ = 0;
  seat_.reset();
}

void Session::disconnect() {
  socket_.close();
  pending_.stop();
  pending_as_player_.stop();
  greeted_ = reusing_ = false;
  hello_id_.clear();
  leave_id_.clear();
  entry_id_.clear();
}

void Session::say_hello() {
  hello_id_ =
      socket_.send(proto::Hello{profile_.ensure_key(server()), listener_.name_for_hello(), "kono in a terminal"});
}

void Session::hello_refused(const proto::Error& error) {
  hello_id_.clear();
  if (error.code == Code::bad_message) {
    // The server is older than players, and seats work as they always did.
    me_.reset();
    pending_as_player_.abandon();
    return send_entry();
  }
  if (error.code != Code::signed_out) return entry_refused(error);

  const std::string refused_key = profile_.key(server());
  profile_.forget_player(server());
  if (profile_.key(server()) == refused_key) return fail(error.message);
  me_.reset();
  pending_as_player_.abandon();
  listener_.signed_out();
  phase_ == Phase::connecting ? socket_.connect() : enter({server()});
}

void Session::send_entry() {
  ++entries_sent_;
  joined_.reset();
  entry_id_ = socket_.send(destination_.entry);
}

void Session::entry_accepted() {
  if (std::exchange(phase_, Phase::online) == Phase::reconnecting) {
    view_.noted({Note::Kind::detail, "Reconnected."});
    listener_.reconnected();
  }
  reusing_ = false;
  entry_id_.clear();
  refused_ = nullptr;
  socket_.reset_back_off();
  profile_.update([&](SavedData& saved) { saved.last_server = server(); });
  if (destination_.follows_lobby) socket_.send(proto::List{true});
}

void Session::entry_refused(proto::Error error) {
  if (error.code == Code::password_required) {
    disconnect();
    return api_.unlock(server(), [this] { socket_.connect(); });
  }
  if (error.code == Code::solving) {
    if (!std::exchange(told_to_wait_, true)) view_.noted({Note::Kind::news, error.message});
    return retry_.start(kPauseWhileSolving, [this] { send_entry(); });
  }
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  if (join != nullptr && (error.code == Code::no_such_room || error.code == Code::bad_token)) {
    profile_.update([&](SavedData& saved) {
      SavedSeat* seat = saved.find({server(), join->room, join->token.value_or("")});
      if (seat != nullptr) seat->mark_missing(std::chrono::system_clock::now());
      if (error.code != Code::no_such_room) return;
      error.message = fmt::format(
          "Room {} does not exist on {}. {}", join->room, server().url(),
          seat != nullptr ? "Your seat is kept, in case it comes back." : "Check the code, or ask for a new invite.");
    });
  } else if (phase_ == Phase::reconnecting) {
    return reconnect();
  }
  const Refused refused = std::exchange(refused_, nullptr);
  if (!refused) return fail(error.message);
  // The connection is kept for wherever `refused` goes next.
  leave_room();
  hello_id_.clear();
  entry_id_.clear();
  refused(error);
  if (phase_ == Phase::idle) close();
}

void Session::lost(const std::string& reason) {
  if (phase_ == Phase::connecting && !reusing_) {
    const bool took_a_seat = entries_sent_ > 0 && !std::holds_alternative<proto::Ping>(destination_.entry);
    if (!took_a_seat || ++entries_sent_ > kMaxEntries) return fail(unreachable(server(), reason));
  } else if (phase_ == Phase::online) {
    view_.noted({Note::Kind::detail, fmt::format("Lost the server: {}. Reconnecting...", reason)});
  }
  reconnect();
}

void Session::reconnect() {
  if (phase_ == Phase::online) phase_ = Phase::reconnecting;
  if (room_) room_->stop_clocks(now());
  retry_.cancel();
  disconnect();
  socket_.reconnect_later();
}

void Session::fail(const std::string& reason) {
  close();
  view_.failed(reason);
}

void Session::dispatch(const proto::Message& message, const proto::RequestId& id) {
  if (!id.empty() && id == leave_id_) {
    leave_id_.clear();
    return send_entry();
  }
  if (const auto* error = std::get_if<proto::Error>(&message)) return receive_error(*error, id);
  pending_.answered(id, message);
  const auto receive_if_of_interest = [this](const auto& each) {
    if constexpr (requires { this->receive(each); }) receive(each);
  };
  std::visit(receive_if_of_interest, message);
  if (!id.empty() && id == hello_id_) {
    hello_id_.clear();
    greeted_ = me_.has_value();
    pending_as_player_.start();
    if (greeted_) listener_.greeted();
    send_entry();
  }
  listener_.heard(message);
  pending_as_player_.answered(id, message);
}

void Session::receive(const proto::Joined& joined) {
  // A rematch may have begun in the room that is being left.
  if (!leave_id_.empty()) return;
  joined_ = joined;
  // From now on a new connection asks for the same seat again.
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  destination_.entry = proto::Join{joined.room, join != nullptr ? join->name : "", joined.token, !joined.token};
}

void Session::receive(const proto::State& state) {
  if (!joined_ && !room_) return;
  const auto joined = std::exchange(joined_, std::nullopt);
  Room next = room_.value_or(Room{});
  if (joined) next.joined = *joined;
  if (!next.advance(state, now()) || (!joined && state.game != room_->state.game)) {
    // A message was missed. Joining again brings all the moves.
    return joined ? fail(unreadable(server(), "Its moves do not lead to its state.")) : reconnect();
  }
  const std::optional<Room> before = std::exchange(room_, std::move(next));
  if (phase_ != Phase::online) entry_accepted();
  remember_seat();

  if (!before) view_.entered();
  for (const Note& note : narrate(before ? &*before : nullptr, *room_)) view_.noted(note);
  if (joined) show_missed_chat();
  if (!before || before->state.rev != state.rev) view_.board_changed();
  pending_.compare_with(*room_);
  pending_.start();
}

void Session::receive(const proto::ChatLine& line) {
  if (!room_) return;
  last_line_ = line.line != 0 ? line.line : last_line_ + 1;
  view_.noted(chat_note(line, *room_));
  if (line.line == 0 && line.side == room_->joined.side) pending_.echoed(line);
}

void Session::receive(const proto::Rooms& rooms) { view_.rooms_listed(rooms.rooms); }

void Session::receive(const proto::SeatLink& seat) {
  view_.noted(
      {Note::Kind::link, seat.link, fmt::format("Link to {}'s seat, for that player alone", title_of(seat.side))});
}

void Session::receive(const proto::Pong& /*pong*/) {
  if (entry_id_.empty() || !std::holds_alternative<proto::Ping>(destination_.entry)) return;
  const bool first = phase_ == Phase::connecting;
  entry_accepted();
  pending_.start();
  if (first) view_.connected();
}

void Session::receive_error(const proto::Error& error, const proto::RequestId& id) {
  if (!hello_id_.empty() && (id.empty() || id == hello_id_)) return hello_refused(error);
  if (!entry_id_.empty() && (id.empty() || id == entry_id_)) return entry_refused(error);
  if (id.empty()) return view_.noted({Note::Kind::refusal, error.message});
  pending_.refused(id, error);
  pending_as_player_.refused(id, error);
}

void Session::show_missed_chat() {
  const std::int64_t shown = last_line_;
  // A server that numbers no lines is followed by counting them, which is right until it drops its oldest.
  last_line_ = 0;
  for (const proto::ChatLine& line : room_->joined.chat) {
    const std::int64_t number = line.line != 0 ? line.line : last_line_ + 1;
    if (number > shown) receive(line);
    last_line_ = number;
  }
}

void Session::remember_seat() {
  const auto side = room_->side();
  if (!side || !room_->joined.token) return;
  const auto name_at = [&](Side each) { return room_->state.players[each].value_or(proto::Player{}).name; };
  SavedSeat seat{server(), room_->joined.room, *room_->joined.token,     room_->joined.invite,
                 *side,    name_at(*side),     name_at(opponent(*side)), room_->is_over()};
  if (!came_with_token_ && me_) seat.owner = Owner::player;
  if (destination_.anonymous) seat.owner = Owner::other;
  if (std::exchange(seat_, seat) == seat) return;
  profile_.mark_in_use(seat.token);
  profile_.update([&](SavedData& saved) {
    const SavedSeat* known = saved.find({seat.server, seat.room, seat.token});
    if (known != nullptr && came_with_token_) seat.owner = known->owner;
    saved.keep(seat);
  });
}

}  // namespace kono::console
