#include "client/console/session/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace kono::console {
namespace {

using proto::Code;

/// An entry request that got no answer may have won a seat, so it is repeated with the same key.
constexpr int kMaxEntries = 6;
constexpr Millis kPauseWhenLimited{500};
/// At least as many as the server keeps.
constexpr std::size_t kChatRemembered = 100;

}  // namespace

Session::Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view)
    : api_(api),
      profile_(profile),
      view_(view),
      socket_(loop, transport,
              {.target = [this] { return target(); },
               .opened = [this] { send_entry(); },
               .received =
                   [this](const proto::Message& message, const proto::RequestId& id) {
                     std::visit([&](const auto& each) { receive(each, id); }, message);
                     view_.updated();
                   },
               .lost =
                   [this](const std::string& reason) {
                     lost(reason);
                     view_.updated();
                   }}),
      pause_(loop) {}

void Session::enter(Server server, proto::Request entry) {
  close();
  if (auto* create = std::get_if<proto::Create>(&entry)) create->key = random_key();
  if (auto* join = std::get_if<proto::Join>(&entry); join != nullptr && !join->token) join->key = random_key();
  server_ = std::move(server);
  entry_ = std::move(entry);
  phase_ = Phase::connecting;
  socket_.reset_back_off();
  socket_.connect();
}

void Session::close() {
  socket_.close();
  pause_.cancel();
  api_.cancel();
  profile_.mark_in_use("");
  phase_ = Phase::idle;
  entries_sent_ = 0;
  told_to_wait_ = following_lobby_ = false;
  requests_.clear();
  arriving_.reset();
  room_.reset();
  chat_.clear();
  seat_.reset();
}

void Session::request(proto::Request request) {
  if (phase_ == Phase::idle) enter(server_, proto::Ping{});
  requests_.push_back({std::move(request)});
  send_next();
}

void Session::follow_lobby(bool follow) {
  request(proto::List{follow});
  following_lobby_ = follow;
}

std::optional<Move> Session::move_under_way() const {
  for (const Pending& pending : requests_) {
    const auto* play = std::get_if<proto::Play>(&pending.request);
    if (play != nullptr && room_ && play->rev == room_->state.rev) return play->move;
  }
  return std::nullopt;
}

Target Session::target() const {
  const auto* join = std::get_if<proto::Join>(&entry_);
  return api_.target(server_, join != nullptr ? "/ws?room=" + percent_encoded(join->room) : "/ws");
}

void Session::send_entry() {
  ++entries_sent_;
  arriving_.reset();
  pause_.cancel();
  if (!requests_.empty()) {
    Pending& first = requests_.front();
    first = {first.request, {}, {}, first.maybe_delivered || !first.id.empty()};
  }
  entry_id_ = socket_.send(entry_);
}

void Session::entry_accepted() {
  if (phase_ == Phase::reconnecting) view_.noted({Note::Kind::detail, "Reconnected."});
  phase_ = Phase::online;
  entry_id_.clear();
  socket_.reset_back_off();
  profile_.update([&](SavedData& saved) { saved.last_server = server_; });
  if (following_lobby_) socket_.send(proto::List{true});
}

void Session::refused(const proto::Error& error) {
  if (error.code == Code::password_required) {
    socket_.close();
    return api_.unlock(server_, [this] { socket_.connect(); });
  }
  if (error.code == Code::solving) {
    if (!std::exchange(told_to_wait_, true)) view_.noted({Note::Kind::news, error.message});
    return pause_.start(kPauseWhenLimited, [this] { send_entry(); });
  }
  const auto* join = std::get_if<proto::Join>(&entry_);
  if (join == nullptr || (error.code != Code::no_such_room && error.code != Code::bad_token)) {
    return phase_ == Phase::reconnecting ? socket_.reconnect_later() : fail(error.message);
  }
  // The token is kept while the room is missing, as the host may have started on the wrong data folder.
  profile_.update([&](SavedData& saved) {
    const auto is_ours = [&](const SavedSeat& seat) {
      return seat.token == join->token && seat.is_at({server_, join->room});
    };
    if (error.code == Code::bad_token) std::erase_if(saved.seats, is_ours);
    for (SavedSeat& seat : saved.seats) seat.finished = seat.finished || is_ours(seat);
  });
  fail(error.code == Code::bad_token
           ? error.message
           : fmt::format("Room {} does not exist on {}. Check the code, or ask for a new invite.", join->room,
                         server_.url()));
}

void Session::lost(const std::string& reason) {
  pause_.cancel();
  if (phase_ == Phase::connecting) {
    const bool took_a_seat = entries_sent_ > 0 && !std::holds_alternative<proto::Ping>(entry_);
    if (!took_a_seat || ++entries_sent_ > kMaxEntries) return fail(unreachable(server_, reason));
  } else if (std::exchange(phase_, Phase::reconnecting) == Phase::online) {
    view_.noted({Note::Kind::detail, fmt::format("Lost the server: {}. Reconnecting...", reason)});
  }
  socket_.reconnect_later();
}

void Session::fail(const std::string& reason) {
  close();
  view_.failed(reason);
}

void Session::send_next() {
  if (phase_ != Phase::online || pause_.running() || requests_.empty() || !requests_.front().id.empty()) return;
  Pending& next = requests_.front();
  next.id = socket_.send(next.request);
  next.barrier = socket_.send(proto::Ping{});
}

void Session::receive(const proto::Joined& joined, const proto::RequestId& /*id*/) {
  arriving_ = joined;
  // From now on a new link asks for the same place again.
  const auto* join = std::get_if<proto::Join>(&entry_);
  entry_ = proto::Join{joined.room, join != nullptr ? join->name : "", joined.token, !joined.token};
}

void Session::receive(const proto::State& state, const proto::RequestId& /*id*/) {
  if (!arriving_ && !room_) return;
  const std::optional<Room> before = room_;
  const auto joined = std::exchange(arriving_, std::nullopt);
  if (joined) {
    if (!room_) room_.emplace();
    room_->joined = *joined;
    if (phase_ != Phase::online) entry_accepted();
  }
  if (!room_->advance(state, now()) && !joined) {
    room_ = before;
    phase_ = Phase::reconnecting;
    return socket_.reconnect_later();
  }
  remember_seat();

  if (!before) view_.entered();
  for (const Note& note : narrate(before ? &*before : nullptr, *room_)) view_.noted(note);
  if (joined) catch_up(joined->chat);
  if (!before || before->state.rev != state.rev) view_.board_changed();
  send_next();
}

void Session::receive(const proto::ChatLine& line, const proto::RequestId& /*id*/) {
  if (chat_.size() >= kChatRemembered) chat_.erase(chat_.begin());
  chat_.push_back(line);
  view_.noted(chat_note(line));

  // Nothing would make a second copy stale, so a line that has come back must not be sent again.
  const auto* said = requests_.empty() ? nullptr : std::get_if<proto::Say>(&requests_.front().request);
  if (said != nullptr && room_ && line.side == room_->joined.side && line.text == said->text &&
      (requests_.front().maybe_delivered || !requests_.front().id.empty())) {
    requests_.front().request = proto::Ping{};
  }
}

void Session::receive(const proto::Rooms& rooms, const proto::RequestId& /*id*/) { view_.rooms_listed(rooms.rooms); }

void Session::receive(const proto::SeatLink& seat, const proto::RequestId& /*id*/) {
  view_.noted(
      {Note::Kind::link, seat.link, fmt::format("Link to {}'s seat, for that player alone", title_of(seat.side))});
}

void Session::receive(const proto::Left& /*left*/, const proto::RequestId& /*id*/) {}

void Session::receive(const proto::Pong& /*pong*/, const proto::RequestId& id) {
  if (id.empty()) return;
  if (id == entry_id_) {
    const bool first = phase_ == Phase::connecting;
    entry_accepted();
    if (first) view_.connected();
  } else if (!requests_.empty() && id == requests_.front().barrier) {
    requests_.pop_front();
  }
  send_next();
}

void Session::receive(const proto::Error& error, const proto::RequestId& id) {
  if (!entry_id_.empty() && (id.empty() || id == entry_id_)) return refused(error);
  if (id.empty()) return view_.noted({Note::Kind::refusal, error.message});
  if (requests_.empty()) return;

  Pending& pending = requests_.front();
  if (id == pending.barrier) return receive(proto::Pong{}, id);
  if (id != pending.id) return;
  if (error.code == Code::rate_limited) {
    pending.id.clear();
    pending.barrier.clear();
    return pause_.start(kPauseWhenLimited, [this] { send_next(); });
  }
  const bool done_already = pending.maybe_delivered && (error.code == Code::stale || error.code == Code::not_playing);
  if (!done_already) view_.noted({Note::Kind::refusal, error.message});
}

void Session::catch_up(const std::vector<proto::ChatLine>& history) {
  for (const auto& line : unseen_chat(chat_, history)) receive(line, {});
}

void Session::remember_seat() {
  const auto side = room_->side();
  if (!side || !room_->joined.token) return;
  const auto name_at = [&](Side each) { return room_->state.players[each].value_or(proto::Player{}).name; };
  const SavedSeat seat{server_, room_->joined.room, *room_->joined.token,     room_->joined.invite,
                       *side,   name_at(*side),     name_at(opponent(*side)), room_->is_over()};
  if (std::exchange(seat_, seat) == seat) return;
  profile_.mark_in_use(seat.token);
  profile_.update([&](SavedData& saved) { saved.keep(seat); });
}

}  // namespace kono::console
