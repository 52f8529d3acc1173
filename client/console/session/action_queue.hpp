// Actions on their way to the server. They go one at a time and in order, and each takes effect once or is reported.
#pragma once

#include <deque>
#include <string>

#include "client/console/model/action.hpp"
#include "client/console/net/reconnecting_socket.hpp"
#include "client/console/session/view.hpp"

namespace kono::console {

class ActionQueue {
 public:
  ActionQueue(Loop& loop, ReconnectingSocket& socket, View& view) : socket_(socket), view_(view), retry_(loop) {}

  void push(Action action);
  /// Sends from now on, beginning again with an action whose answer was lost.
  void start();
  /// The connection is lost.
  void stop();
  /// Forgets every action, and reports them.
  void abandon();

  /// Any message with this `id` but an error.
  void answered(const proto::RequestId& id, const proto::Message& message);
  void refused(const proto::RequestId& id, const proto::Error& error);
  /// Drops the actions that `room` shows to be done, and reports those that it has made meaningless.
  void compare_with(const Room& room);

  [[nodiscard]] bool empty() const { return actions_.empty(); }
  [[nodiscard]] const std::deque<Action>& actions() const { return actions_; }
  /// What to tell a player who leaves now, or empty.
  [[nodiscard]] std::string leaving_report() const;

 private:
  void send_first();
  void finish_first();
  void answer_first(const Answer& answer);

  ReconnectingSocket& socket_;
  View& view_;
  Timer retry_;
  std::deque<Action> actions_;
  /// Of the first action, once it is sent on the present connection.
  proto::RequestId id_;
  /// Whether the first action was sent on any connection.
  bool first_was_sent_ = false;
  /// How often a limit has refused the first action.
  int times_limited_ = 0;
  bool online_ = false;
};

}  // namespace kono::console
