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
  /// What each connection asks for once it has said hello: a `Create`, a `Join`, or a `Ping` for no room.
  proto::Request entry = proto::Ping{};
  bool follows_lobby = false;
  /// Says no hello, as a second person at this machine must not be taken for its player.
  bool anonymous = false;
};

/// Hears what concerns the player, in whichever room they are.
class PlayerListener {
 public:
  virtual ~PlayerListener() = default;

  /// What a new player is called.
  [[nodiscard]] virtual std::string name_for_hello() const = 0;
  /// The server has said who the player is, on a new connection.
  virtual void greeted() = 0;
  /// A lost connection is back, and messages may have been missed.
  virtual void reconnected() = 0;
  /// Every message but an error.
  virtual void heard(const proto::Message& message) = 0;
  /// The server has refused the key for good, and it is forgotten.
  virtual void signed_out() = 0;
};

class Session {
 public:
  enum class Phase : std::uint8_t { idle, connecting, online, reconnecting };
  using Refused = std::function<void(const proto::Error&)>;

  Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view, PlayerListener& listener);

  /// Leaves the present room, and connects. If the server refuses the entry, `refused` is called in place of
  /// `View::failed`.
  void enter(Destination destination, Refused refused = nullptr);
  void close();

  /// Something to do in the room, which is dropped on leaving it.
  void request(proto::Request request);
  /// Something to do as the player, in any room or none. Only once there is a `me`.
  void request_as_player(proto::Request request, std::function<void(const Answer&)> answered = nullptr);
  /// Keeps the list of public rooms coming, or stops it.
  void follow_lobby(bool follow);

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] const Server& server() const { return destination_.server; }
  /// Nothing until the server has answered hello, on a server that knows no players, or for an anonymous visit.
  [[nodiscard]] const std::optional<proto::Me>& me() const { return me_; }
  [[nodiscard]] bool is_anonymous() const { return destination_.anonymous; }
  /// Whether the player is at a seat in this room, or on the way to one.
  [[nodiscard]] bool is_seated_in(const std::string& room) const;
  /// What `enter` needs to come back here, once the server has accepted the entry.
  [[nodiscard]] std::optional<Destination> destination() const;
  /// Null outside a room.
  [[nodiscard]] const Room* room() const { return room_ ? &*room_ : nullptr; }
  [[nodiscard]] const ActionQueue& pending() const { return pending_; }
  [[nodiscard]] const ActionQueue& pending_as_player() const { return pending_as_player_; }
  /// A move that the server has not yet confirmed.
  [[nodiscard]] std::optional<Move> pending_move() const;

 private:
  [[nodiscard]] Target target() const;
  void leave_room();
  void disconnect();
  void say_hello();
  void hello_refused(const proto::Error& error);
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
  void receive(const proto::Me& me) { me_ = me; }
  void receive(const proto::ChatDeleted& deleted) { view_.chat_deleted(deleted.line); }
  void receive(const proto::Pong& pong);
  void receive_error(const proto::Error& error, const proto::RequestId& id);

  void show_missed_chat();
  void remember_seat();

  Api& api_;
  Profile& profile_;
  View& view_;
  PlayerListener& listener_;
  ReconnectingSocket socket_;
  ActionQueue pending_;
  ActionQueue pending_as_player_;
  Timer retry_;
  Phase phase_ = Phase::idle;
  Destination destination_;
  Refused refused_;
  std::optional<proto::Me> me_;
  /// Whether the present connection is known to be the player's.
  bool greeted_ = false;
  /// Whether the entry goes on a connection that was already open.
  bool reusing_ = false;
  /// The entry waits for the answer to a `Hello`, or on a connection that was already open, to a `Leave`.
  proto::RequestId hello_id_;
  proto::RequestId leave_id_;
  /// Empty once the entry is accepted.
  proto::RequestId entry_id_;
  int entries_sent_ = 0;
  /// A token opens a seat whoever owns it; a seat that is taken without one is the taker's.
  bool came_with_token_ = false;
  bool told_to_wait_ = false;
  /// A `joined` whose state is still to come.
  std::optional<proto::Joined> joined_;
  std::optional<Room> room_;
  /// The number of the last chat line that was shown.
  std::int64_t last_line_ = 0;
  std::optional<SavedSeat> seat_;
};

}  // namespace kono::console
