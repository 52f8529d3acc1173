// The connection to one server and at most one room, which is restored after a drop or a restart.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "client/console/session/action_queue.hpp"
#include "client/console/session/api.hpp"

namespace kono::console {

struct Destination {
  Server server;
  /// The first request on each connection: a `Create`, a `Join`, or a `Ping` for no room.
  proto::Request entry = proto::Ping{};
  bool follows_lobby = false;
};

class Session {
 public:
  enum class Phase : std::uint8_t { idle, connecting, online, reconnecting };
  using Refused = std::function<void(const proto::Error&)>;

  Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view);

  /// Leaves the present room, and connects. If the server refuses the entry, `refused` is called in place of
  /// `View::failed`.
  void enter(Destination destination, Refused refused = nullptr);
  void close();

  void request(proto::Request request);
  /// Keeps the list of public rooms coming, or stops it.
  void follow_lobby(bool follow);

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] const Server& server() const { return destination_.server; }
  /// What `enter` needs to come back here, once the server has accepted the entry.
  [[nodiscard]] std::optional<Destination> destination() const;
  /// Null outside a room.
  [[nodiscard]] const Room* room() const { return room_ ? &*room_ : nullptr; }
  [[nodiscard]] const ActionQueue& pending() const { return pending_; }
  /// A move that the server has not yet confirmed.
  [[nodiscard]] std::optional<Move> pending_move() const;

 private:
  [[nodiscard]] Target target() const;
  void send_entry();
  void entry_accepted();
  void entry_refused(proto::Error error);
  void lost(const std::string& reason);
  void reconnect();
  void fail(const std::string& reason);

  void dispatch(const proto::Message& message, const proto::RequestId& id);
  void receive(const proto::Joined& joined);
  void receive(const proto::State& state);
  void receive(const proto::ChatLine& line);
  void receive(const proto::Rooms& rooms);
  void receive(const proto::SeatLink& seat);
  void receive(const proto::Pong& pong);
  void receive_error(const proto::Error& error, const proto::RequestId& id);

  void show_missed_chat();
  void remember_seat();

  Api& api_;
  Profile& profile_;
  View& view_;
  ReconnectingSocket socket_;
  ActionQueue pending_;
  Timer retry_;
  Phase phase_ = Phase::idle;
  Destination destination_;
  Refused refused_;
  /// Empty once the entry is accepted.
  proto::RequestId entry_id_;
  int entries_sent_ = 0;
  bool told_to_wait_ = false;
  /// A `joined` whose state is still to come.
  std::optional<proto::Joined> joined_;
  std::optional<Room> room_;
  /// The number of the last chat line that was shown.
  std::int64_t last_line_ = 0;
  std::optional<SavedSeat> seat_;
};

}  // namespace kono::console
