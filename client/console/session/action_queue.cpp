#include "client/console/session/action_queue.hpp"

#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

constexpr Millis kPauseWhenLimited{500};
/// Whoever waits for an answer is told of a limit that does not pass in this many pauses.
constexpr int kMaxPauses = 4;

}  // namespace

void ActionQueue::push(Action action) {
  actions_.push_back(std::move(action));
  send_first();
}

void ActionQueue::start() {
  online_ = true;
  send_first();
}

void ActionQueue::stop() {
  online_ = false;
  id_.clear();
  retry_.cancel();
}

void ActionQueue::abandon() {
  const std::string report = leaving_report();
  stop();
  actions_.clear();
  first_was_sent_ = false;
  times_limited_ = 0;
  if (!report.empty()) view_.noted({Note::Kind::unsent, report});
}

void ActionQueue::answered(const proto::RequestId& id, const proto::Message& message) {
  if (!id.empty() && id == id_) answer_first(message);
}

void ActionQueue::refused(const proto::RequestId& id, const proto::Error& error) {
  if (id != id_) return;
  const Action& action = actions_.front();
  if (error.code == proto::Code::rate_limited && (!action.answered || times_limited_++ < kMaxPauses)) {
    id_.clear();
    return retry_.start(kPauseWhenLimited, [this] { send_first(); });
  }
  // A chat line leaves no other trace, so it is quoted.
  if (std::holds_alternative<proto::Say>(action.request) || std::holds_alternative<proto::ClubSay>(action.request)) {
    view_.noted({Note::Kind::unsent, fmt::format("Not sent: {}. {}", describe({action}), error.message)});
  } else if (!action.answered) {
    view_.refuse(error.message);
  }
  answer_first(Unexpected<proto::Error>(error));
}

void ActionQueue::compare_with(const Room& room) {
  std::deque<Action> missed;
  const auto is_over = [&](const Action& action) {
    const Fate fate = fate_of(action, room);
    if (fate == Fate::not_sent) missed.push_back(action);
    return fate != Fate::send;
  };
  while (!actions_.empty() && is_over(actions_.front())) finish_first();
  std::erase_if(actions_, is_over);
  if (!missed.empty()) view_.noted({Note::Kind::unsent, "Not sent: " + describe(missed) + ". The game has moved on."});
  send_first();
}

std::string ActionQueue::leaving_report() const {
  const std::string list = describe(actions_);
  if (list.empty()) return "";
  return first_was_sent_ ? "Not confirmed by the server, and perhaps not sent: " + list + "."
                         : "Not sent: " + list + ".";
}

void ActionQueue::send_first() {
  if (!online_ || retry_.running() || actions_.empty() || !id_.empty()) return;
  id_ = socket_.send(actions_.front().request);
  first_was_sent_ = true;
}

void ActionQueue::finish_first() {
  actions_.pop_front();
  id_.clear();
  first_was_sent_ = false;
  times_limited_ = 0;
}

void ActionQueue::answer_first(const Answer& answer) {
  const auto answered = std::move(actions_.front().answered);
  finish_first();
  send_first();
  if (answered) answered(answer);
}

}  // namespace kono::console
