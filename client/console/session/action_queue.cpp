#include "client/console/session/action_queue.hpp"

#include <utility>

#include <fmt/format.h>

namespace kono::console {
namespace {

constexpr Millis kPauseWhenLimited{500};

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
  if (!report.empty()) view_.noted({Note::Kind::unsent, report});
}

void ActionQueue::answered(const proto::RequestId& id) {
  if (id.empty() || id != id_) return;
  finish_first();
  send_first();
}

void ActionQueue::refused(const proto::RequestId& id, const proto::Error& error) {
  if (id != id_) return;
  if (error.code == proto::Code::rate_limited) {
    id_.clear();
    return retry_.start(kPauseWhenLimited, [this] { send_first(); });
  }
  // A chat line leaves no other trace, so it is quoted.
  const Action& action = actions_.front();
  view_.noted(std::holds_alternative<proto::Say>(action.request)
                  ? Note{Note::Kind::unsent, fmt::format("Not sent: {}. {}", describe({action}), error.message)}
                  : Note{Note::Kind::refusal, error.message});
  answered(id);
}

void ActionQueue::compare_with(const Room& room) {
  std::deque<Action> missed;
  const auto is_over = [&](const Action& action) {
    const Progress progress = progress_of(action, room);
    if (progress == Progress::missed) missed.push_back(action);
    return progress != Progress::open;
  };
  while (!actions_.empty() && is_over(actions_.front())) finish_first();
  std::erase_if(actions_, is_over);
  if (!missed.empty()) view_.noted({Note::Kind::unsent, "Not sent: " + describe(missed) + ". The game has moved on."});
  send_first();
}

void ActionQueue::echoed(const proto::ChatLine& line) {
  const auto* say = first_was_sent_ ? std::get_if<proto::Say>(&actions_.front().request) : nullptr;
  if (say == nullptr || say->text != line.text) return;
  finish_first();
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
}

}  // namespace kono::console
