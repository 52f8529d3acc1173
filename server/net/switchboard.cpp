#include "server/net/switchboard.hpp"

#include "proto/codec.hpp"
#include "server/log/log.hpp"

namespace kono::net {
namespace {

using guard::Action;
using proto::Code;

/// Pulses that are due this close together share a waking, but no waking checks more than so many.
constexpr std::chrono::milliseconds kPulseSlack{20};
constexpr int kPulsesPerTurn = 200;
/// Enough to share out the cost of a commit, and few enough that their sockets are still in the cache when answered.
constexpr std::size_t kMovesPerTurn = 64;

rooms::Instant instant_at(Clock::time_point now) {
  return {std::chrono::floor<rooms::Millis>(now.time_since_epoch()),
          std::chrono::floor<rooms::Millis>(std::chrono::system_clock::now())};
}

}  // namespace

Switchboard::Switchboard(const Executor& executor, rooms::Storage& storage, rooms::Bots& bots,
                         secrets::Entropy& entropy, guard::Limiter& limiter, http::Metrics& metrics)
    : executor_{executor},
      limiter_{limiter},
      metrics_{metrics},
      hall_{storage, *this, bots, entropy, instant_at(Clock::now())},
      timer_{executor} {
  set_timer();
}

Switchboard::Caller Switchboard::connect(Line& line, http::Admission admission) {
  const rooms::ClientId id{++last_client_};
  log::debug("A client connected from {}.", admission.client.host());
  hall_.connect(id, std::move(admission.links));
  pulses_.emplace_back(Clock::now() + kPulseInterval, id);
  set_timer();
  if (after_last_line_) line.close_for_restart();
  lines_.emplace(id, &line);
  return {id, std::move(admission.slot), admission.client};
}

void Switchboard::receive(Caller& caller, std::string_view text) {
  if (after_last_line_) return;
  const auto now = Clock::now();
  begin_turn(now);
  const auto [id, request] = proto::decode_request(text);
  if (!caller.messages.take(limiter_.message_rate(), now)) {
    hall_.send_error(caller.id, id, {Code::rate_limited, "Too many messages. Slow down a little."});
  } else if (!request) {
    hall_.send_error(caller.id, id, request.error());
  } else if (const auto answer = pass_on(caller, id, *request, now); !answer) {
    hall_.send_error(caller.id, id, answer.error());
  } else if (std::holds_alternative<proto::Play>(*request)) {
    moves_read_at_.push_back(now);
    if (moves_read_at_.size() == kMovesPerTurn) end_turn();
  }
}

void Switchboard::receive_binary(const Caller& caller) {
  if (after_last_line_) return;
  begin_turn(Clock::now());
  hall_.send_error(caller.id, {},
                   {Code::bad_message, "Send JSON in text messages, not binary ones.", Cause::binary_message});
}

void Switchboard::disconnect(Caller caller) {
  lines_.erase(caller.id);
  if (!after_last_line_) {
    begin_turn(Clock::now());
    hall_.disconnect(caller.id);
  } else if (lines_.empty()) {
    after_last_line_();
  }
}

void Switchboard::receive_from_bot(rooms::RoomCode room, const proto::Request& request) {
  if (after_last_line_) return;
  begin_turn(Clock::now());
  hall_.handle_bot(room, request);
}

rooms::Hall& Switchboard::settled_hall() {
  end_turn();
  return hall_;
}

void Switchboard::shut_down(std::function<void()> then) {
  begin_turn(Clock::now());
  end_turn();
  hall_.close();
  after_last_line_ = std::move(then);
  for (const auto& [id, line] : lines_) line->close_for_restart();
  if (lines_.empty()) after_last_line_();
}

void Switchboard::send(rooms::ClientId client, std::string_view text) {
  if (const auto found = lines_.find(client); found != lines_.end()) found->second->send(text);
}

void Switchboard::hang_up(rooms::ClientId client) {
  if (const auto found = lines_.find(client); found != lines_.end()) found->second->drop();
}

/// Applies the limits that depend on what is asked.
rooms::Answer<> Switchboard::pass_on(Caller& caller, const proto::RequestId& id, const proto::Request& request,
                                     Clock::time_point now) {
  const auto refusal = [](Action action) { return Unexpected<proto::Error>{too_many(action)}; };
  if (const auto* join = std::get_if<proto::Join>(&request)) {
    // A token is no guess, so its holder gets in even from an address that is being slowed.
    const bool slowed = !limiter_.allows(Action::wrong_code, caller.address, now);
    if (slowed && !join->token) return refusal(Action::wrong_code);
    auto answer = hall_.handle(caller.id, id, request);
    if (!answer && slowed) return refusal(Action::wrong_code);
    if (!answer) limiter_.count(Action::wrong_code, caller.address, now);
    return answer;
  }
  if (std::holds_alternative<proto::Create>(request)) {
    if (!limiter_.allows(Action::new_room, caller.address, now)) return refusal(Action::new_room);
    return hall_.handle(caller.id, id, request).map([&] { limiter_.count(Action::new_room, caller.address, now); });
  }
  if (std::holds_alternative<proto::Say>(request) && !caller.chat.take(limiter_.chat_rate(), now)) {
    return proto::refuse(Code::rate_limited, "You are chatting too fast. Wait a moment.");
  }
  return hall_.handle(caller.id, id, request);
}

/// The turn ends after every handler that is ready now, so the busier the server, the more each commit holds.
void Switchboard::begin_turn(Clock::time_point now) {
  hall_.advance(instant_at(now));
  if (!std::exchange(in_turn_, true)) asio::post(executor_, [this] { end_turn(); });
}

void Switchboard::end_turn() {
  if (!std::exchange(in_turn_, false)) return;
  hall_.flush();
  if (hall_.can_write()) {
    const auto now = Clock::now();
    for (const Clock::time_point read_at : moves_read_at_) metrics_.count_move(now - read_at);
  }
  moves_read_at_.clear();
  set_timer();
}

void Switchboard::check_pulses(Clock::time_point now) {
  for (int checked = 0; checked < kPulsesPerTurn && !pulses_.empty() && pulses_.front().first <= now; ++checked) {
    const auto found = lines_.find(pulses_.front().second);
    pulses_.pop_front();
    if (found == lines_.end()) continue;
    found->second->check_pulse();
    pulses_.emplace_back(now + kPulseInterval, found->first);
  }
}

/// Setting a timer is a system call, so one that is set too early is left to go off.
void Switchboard::set_timer() {
  Clock::time_point deadline{hall_.deadline()};
  if (!pulses_.empty()) deadline = std::min(deadline, pulses_.front().first + kPulseSlack);
  if (timer_is_set_ && timer_.expiry() <= deadline) return;
  timer_is_set_ = true;
  timer_.expires_at(deadline);
  timer_.async_wait([this](ErrorCode cancelled) {
    if (cancelled || after_last_line_) return;
    timer_is_set_ = false;
    const auto now = Clock::now();
    begin_turn(now);
    check_pulses(now);
  });
}

}  // namespace kono::net
