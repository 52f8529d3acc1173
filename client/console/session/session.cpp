#include "client/console/session/session.hpp"

#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

using proto::Code;

/// How often a destination is tried whose server was there a moment ago.
constexpr int kMaxAttempts = 6;
constexpr Millis kPauseWhileSolving{500};

}  // namespace

Session::Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view, Listener& listener)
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

void Session::enter(Destination destination, Outcomes outcomes) {
  const bool same_player = me_ && destination.server == server() && !destination.anonymous;
  const bool keeps_connection = same_player && step_ == Step::open;
  Visit visit{std::move(outcomes), visit_.arrived ? destination_ : visit_.previous};
  if (keeps_connection && destination_.follows_lobby) socket_.send(proto::List{false});
  same_player ? leave_room() : close();

  // An entry that gets no answer may have won a seat, so it is repeated with the same key.
  auto* join = std::get_if<proto::Join>(&destination.entry);
  if (join != nullptr && !join->token) join->key = random_key();
  if (auto* create = std::get_if<proto::Create>(&destination.entry)) create->key = random_key();
  if (join == nullptr || !join->token) visit.owner = destination.anonymous ? Owner::other : Owner::player;
  visit_ = std::move(visit);
  destination_ = std::move(destination);
  api_.use(destination_.server);
  socket_.reset_back_off();
  if (keeps_connection) return take_step(Step::leaving, proto::Leave{});
  disconnect();
  socket_.connect();
}

void Session::close() {
  leave_room();
  disconnect();
  step_ = Step::closed;
  pending_as_player_.abandon();
  me_.reset();
  listener_.left_server();
}

void Session::request(proto::Request request) {
  if (step_ == Step::closed) enter({server()});
  if (auto* say = std::get_if<proto::Say>(&request)) say->key = random_key();
  const auto& room = visit_.room;
  pending_.push(room ? Action{std::move(request), room->state, room->side().value_or(Side::black)}
                     : Action{std::move(request)});
}

void Session::request_as_player(proto::Request request, std::function<void(const Answer&)> answered) {
  pending_as_player_.push({.request = std::move(request), .answered = std::move(answered)});
}

void Session::request_then(proto::Request request, std::function<void(const proto::Message&)> done) {
  request_as_player(std::move(request), [this, done = std::move(done)](const Answer& answer) {
    answer ? done(*answer) : view_.refuse(answer.error().message);
  });
}

void Session::play_both_seats() {
  destination_.both = visit_.room->both = true;
  if (step_ == Step::open && room()->awaits_other_seat()) change_seat();
}

void Session::follow_lobby(bool follow) {
  request(proto::List{follow});
  destination_.follows_lobby = follow;
}

Session::Phase Session::phase() const {
  if (step_ == Step::closed) return Phase::idle;
  if (step_ == Step::open || step_ == Step::changing_seat) return Phase::online;
  return visit_.arrived ? Phase::reconnecting : Phase::connecting;
}

bool Session::busy() const {
  const bool pass_follows = step_ == Step::open && visit_.room && visit_.room->awaits_pass();
  return phase() == Phase::connecting || step_ == Step::changing_seat || !pending_.empty() ||
         !pending_as_player_.empty() || api_.busy() || pass_follows;
}

bool Session::is_seated_in(const std::string& room) const {
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  return step_ != Step::closed && join != nullptr && join->room == room && !join->watch;
}

void Session::report_seen() {
  if (step_ != Step::open || !visit_.room || !room()->side() || !api_.sends_notices()) return;
  if (std::exchange(visit_.seen, room()->state.rev) != room()->state.rev) socket_.send(proto::Seen{room()->state.rev});
}

std::optional<Move> Session::pending_move() const {
  for (const Action& action : pending_.actions()) {
    const auto* play = std::get_if<proto::Play>(&action.request);
    if (play != nullptr && play->rev == room()->state.rev) return play->move;
  }
  return std::nullopt;
}

Target Session::target() const {
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  return api_.target(join != nullptr ? "/ws?room=" + percent_encoded(join->room) : "/ws");
}

void Session::take_step(Step step, const proto::Request& request) {
  step_ = step;
  awaited_ = socket_.send(request);
}

void Session::say_hello() {
  take_step(Step::greeting,
            proto::Hello{profile_.ensure_key(server()), listener_.name_for_hello(), "kono in a terminal"});
}

void Session::send_entry() {
  visit_.joined.reset();
  take_step(Step::entering, destination_.entry);
}

void Session::arrive() {
  step_ = Step::open;
  awaited_.clear();
  socket_.reset_back_off();
  // A game alone must not make the console forget where the player's friends are.
  if (!server().is_private()) profile_.update([&](SavedData& saved) { saved.last_server = server(); });
  if (destination_.follows_lobby) socket_.send(proto::List{true});
  if (std::exchange(visit_.arrived, true)) {
    view_.noted({Note::Kind::detail, "Reconnected."});
    return listener_.reconnected();
  }
  if (visit_.room) listener_.entered();
  if (const auto arrived = std::exchange(visit_.outcomes, {}).arrived) arrived();
}

/// A console that returns to the game cannot tell which seat it has, so it may have to ask twice.
void Session::change_seat() {
  pending_.stop();
  visit_.asked_for_second = !visit_.asked_for_second;
  take_step(Step::changing_seat, proto::Join{.room = room()->joined.room, .both = visit_.asked_for_second});
}

/// The hello or the entry was refused.
void Session::refused(proto::Error error) {
  if (error.code == Code::signed_out && step_ == Step::greeting) return start_anew(error);
  if (error.code == Code::password_required) {
    disconnect();
    return api_.unlock([this] { socket_.connect(); });
  }
  if (error.code == Code::solving) {
    if (visit_.attempts++ == 0) view_.tell(error.message);
    return retry_.start(kPauseWhileSolving, [this] { send_entry(); });
  }
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  if (join != nullptr && (error.code == Code::no_such_room || error.code == Code::bad_token)) {
    profile_.update([&](SavedData& saved) {
      SavedSeat* seat = saved.find({server(), join->room, join->token.value_or("")});
      if (seat != nullptr) seat->mark_missing(std::chrono::system_clock::now());
      if (error.code != Code::no_such_room) return;
      error.message = fmt::format(
          "Room {} does not exist on {}. {}", join->room, server().name(),
          seat != nullptr ? "Your seat is kept, in case it comes back." : "Check the code, or ask for a new invite.");
    });
  } else if (visit_.arrived) {
    return reconnect();
  }
  visit_.arrived ? fail(error.message) : turn_back(error);
}

/// Goes on as a new player.
void Session::start_anew(const proto::Error& signed_out) {
  const std::string refused_key = profile_.key(server());
  profile_.forget_player(server());
  if (profile_.key(server()) == refused_key) return fail(signed_out.message);
  me_.reset();
  pending_as_player_.abandon();
  listener_.signed_out();
  if (visit_.arrived) return enter({server()});
  disconnect();
  socket_.connect();
}

void Session::turn_back(const proto::Error& refusal) {
  // A connection whose hello was accepted is kept for wherever the player goes next.
  const Step at_rest = step_ == Step::entering ? Step::open : Step::closed;
  step_ = at_rest;
  if (const auto handler = visit_.outcomes.refused) handler(refusal);
  if (step_ != at_rest) return;
  if (!view_.has_begun()) return fail(refusal.message);
  const auto previous = std::exchange(visit_.previous, std::nullopt);
  previous ? enter(*previous) : close();
  view_.refuse(refusal.message);
}

void Session::lost(const std::string& reason) {
  if (step_ == Step::open)
    view_.noted({Note::Kind::detail, fmt::format("Lost the server: {}. Reconnecting...", reason)});
  const bool was_reached = me_ || step_ == Step::entering || visit_.attempts > 0;
  if (visit_.arrived || (was_reached && ++visit_.attempts < kMaxAttempts)) return reconnect();
  fail(unreachable(server(), reason));
}

void Session::reconnect() {
  disconnect();
  socket_.reconnect_later();
}

void Session::fail(const std::string& reason) {
  const auto failed = visit_.outcomes.failed;
  close();
  failed ? failed(reason) : view_.failed(reason);
}

void Session::leave_room() {
  pending_.abandon();
  retry_.cancel();
  api_.cancel();
  profile_.mark_in_use("");
  visit_ = {};
  listener_.left_room();
}

void Session::disconnect() {
  socket_.close();
  retry_.cancel();
  pending_.stop();
  pending_as_player_.stop();
  step_ = Step::opening;
  awaited_.clear();
}

void Session::dispatch(const proto::Message& message, const proto::RequestId& id) {
  const bool is_awaited = !id.empty() && id == awaited_;
  if (is_awaited && step_ == Step::leaving) return send_entry();
  if (const auto* error = std::get_if<proto::Error>(&message)) {
    // A server that will not have the connection says so at once, and not in answer to a request.
    if ((step_ == Step::greeting || step_ == Step::entering) && (is_awaited || id.empty())) return refused(*error);
    if (is_awaited && step_ == Step::changing_seat) return reconnect();
    if (id.empty()) return view_.refuse(error->message);
    pending_.refused(id, *error);
    return pending_as_player_.refused(id, *error);
  }
  pending_.answered(id, message);
  const auto receive_if_of_interest = [this](const auto& each) {
    if constexpr (requires { this->receive(each); }) receive(each);
  };
  std::visit(receive_if_of_interest, message);
  if (is_awaited && step_ == Step::greeting && me_) {
    pending_as_player_.start();
    listener_.greeted();
    send_entry();
  } else if (is_awaited && std::holds_alternative<proto::Pong>(message)) {
    pending_.start();
    arrive();
  }
  listener_.heard(message);
  pending_as_player_.answered(id, message);
}

void Session::receive(const proto::Joined& joined) {
  // A rematch may have begun in the room that is being left.
  if (step_ == Step::leaving) return;
  visit_.joined = joined;
  // From now on a new connection asks for the same seat again.
  const auto* join = std::get_if<proto::Join>(&destination_.entry);
  destination_.entry = proto::Join{joined.room, join != nullptr ? join->name : "", joined.token, !joined.token};
}

void Session::receive(const proto::State& state) {
  if (!visit_.joined && !visit_.room) return;
  const auto joined = std::exchange(visit_.joined, std::nullopt);
  Room next = visit_.room.value_or(Room{});
  if (joined) next.joined = *joined;
  next.both = destination_.both;
  if (!next.advance(state, now()) || (!joined && state.game != room()->state.game)) {
    // A message was missed. Joining again brings all the moves.
    return joined ? fail(unreadable(server(), "Its moves do not lead to its state.")) : reconnect();
  }
  const std::optional<Room> before = std::exchange(visit_.room, std::move(next));
  remember_seat();
  if (joined && step_ == Step::changing_seat) step_ = Step::open;
  if (joined && step_ != Step::open) arrive();

  for (const Note& note : narrate(before ? &*before : nullptr, *room())) view_.noted(note);
  if (joined) {
    for (const proto::ChatLine& line : joined->chat) {
      if (line.line > visit_.last_line) receive(line);
    }
  }
  if (!before || before->state.rev != state.rev) listener_.board_changed();
  pending_.compare_with(*room());
  if (step_ == Step::open) room()->both&& room() -> awaits_other_seat() ? change_seat() : pending_.start();
}

void Session::receive(const proto::ChatLine& line) {
  if (!visit_.room) return;
  visit_.last_line = line.line;
  view_.noted(chat_note(line, *room()));
}

void Session::receive(const proto::SeatLink& seat) {
  view_.noted({Note::Kind::link,
               seat.link,
               fmt::format("Link to {}'s seat, for that player alone", title_of(seat.side)),
               {"Whoever opens it plays on under their own name. It ends if that player comes back by another way."}});
}

void Session::receive(const proto::RoomClosed& closed) {
  if (visit_.room && room()->joined.room == closed.room) enter({.server = server(), .anonymous = is_anonymous()});
  view_.tell("The host has deleted room " + closed.room + " and its games.");
}

void Session::remember_seat() {
  const Room& room = *visit_.room;
  const auto side = room.side();
  if (!side || !room.joined.token) return;
  const auto name_at = [&](Side each) { return room.state.players[each].value_or(proto::Player{}).name; };
  SavedSeat seat{.server = server(),
                 .room = room.joined.room,
                 .token = *room.joined.token,
                 .invite = room.joined.invite,
                 .side = *side,
                 .name = name_at(*side),
                 .opponent = name_at(opponent(*side)),
                 .finished = room.is_over(),
                 .owner = is_anonymous() ? Owner::other : visit_.owner};
  if (std::exchange(visit_.seat, seat) == seat) return;
  profile_.mark_in_use(seat.token);
  profile_.update([&](SavedData& saved) {
    const SavedSeat* known = saved.find({seat.server, seat.room, seat.token});
    if (known != nullptr && visit_.owner == Owner::unknown) seat.owner = known->owner;
    saved.keep(seat);
  });
}

}  // namespace kono::console
