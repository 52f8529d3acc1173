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
  /// A second person at this machine says no hello, so as not to be taken for its player.
  bool anonymous = false;
  /// Two people play at this keyboard, so the connection goes to whichever seat has to act.
  bool both = false;
};

/// What follows an attempt to reach a destination. Any of them may be empty.
struct Outcomes {
  std::function<void()> arrived;
  /// Unless this goes somewhere else, the refusal is shown and the session returns to where it was.
  std::function<void(const proto::Error&)> refused;
  /// This is called in place of `View::failed`.
  std::function<void(const std::string& reason)> failed;
};

class Session {
 public:
  enum class Phase : std::uint8_t { idle, connecting, online, reconnecting };

  class Listener {
   public:
    virtual ~Listener() = default;

    /// What a new player is called.
    [[nodiscard]] virtual std::string name_for_hello() const = 0;
    /// The server has said who the player is, on a new connection.
    virtual void greeted() = 0;
    /// The server has refused the key for good, and it is forgotten.
    virtual void signed_out() = 0;
    virtual void entered() = 0;
    /// A lost connection is back, and messages may have been missed.
    virtual void reconnected() = 0;
    virtual void board_changed() = 0;
    /// This gets every message but an error.
    virtual void heard(const proto::Message& message) = 0;
    virtual void left_room() = 0;
    virtual void left_server() = 0;
  };

  Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view, Listener& listener);

  /// Leaves the present room, and goes to `destination`.
  void enter(Destination destination, Outcomes outcomes = {});
  void close();

  /// Something to do in the room, which is dropped on leaving it.
  void request(proto::Request request);
  /// Something to do as the player, in any room or none. There must be a `me`.
  void request_as_player(proto::Request request, std::function<void(const Answer&)> answered = nullptr);
  /// The same, but a refusal comes as a note.
  void request_then(proto::Request request, std::function<void(const proto::Message&)> done);
  /// Call this when a person has shown that they are looking at the room. The server then spares them a notice.
  void report_seen();
  /// The present room has turned out to be one in which the player has both seats.
  void play_both_seats();
  /// Keeps the list of public rooms coming, or stops it.
  void follow_lobby(bool follow);

  [[nodiscard]] Phase phase() const;
  /// Whether an answer from the server is awaited.
  [[nodiscard]] bool busy() const;
  [[nodiscard]] const Server& server() const { return api_.server(); }
  /// Nothing until the server has answered hello, and nothing on an anonymous visit.
  [[nodiscard]] const std::optional<proto::Me>& me() const { return me_; }
  [[nodiscard]] bool is_anonymous() const { return destination_.anonymous; }
  /// Whether the player is at a seat in this room, or on the way to one.
  [[nodiscard]] bool is_seated_in(const std::string& room) const;
  /// Null outside a room.
  [[nodiscard]] const Room* room() const { return visit_.room ? &*visit_.room : nullptr; }
  [[nodiscard]] const ActionQueue& pending() const { return pending_; }
  [[nodiscard]] const ActionQueue& pending_as_player() const { return pending_as_player_; }
  /// A move that the server has not yet confirmed.
  [[nodiscard]] std::optional<Move> pending_move() const;

 private:
  /// A new connection goes from `opening` through `greeting` and `entering` to `open`, and starts again when it is
  /// lost. One that is open changes room by way of `leaving`, so that the player stays online as their friends see it.
  enum class Step : std::uint8_t { closed, opening, greeting, leaving, entering, open, changing_seat };

  /// All that is forgotten on leaving a destination.
  struct Visit {
    Outcomes outcomes;
    /// Where to return if the entry is refused.
    std::optional<Destination> previous;
    /// Whose the seat is. A token opens one whoever owns it, so a visit that came with one cannot tell.
    Owner owner = Owner::unknown;
    int attempts = 0;
    bool arrived = false;
    /// With `both`: which seat was last asked for.
    bool asked_for_second = false;
    /// A `joined` whose state is still to come.
    std::optional<proto::Joined> joined;
    std::optional<Room> room;
    /// The number of the last chat line that was shown.
    std::int64_t last_line = 0;
    std::optional<proto::Rev> seen;
    std::optional<SavedSeat> seat;
  };

  [[nodiscard]] Target target() const;
  void take_step(Step step, const proto::Request& request);
  void say_hello();
  void send_entry();
  void arrive();
  void change_seat();
  void refused(proto::Error error);
  void start_anew(const proto::Error& signed_out);
  void turn_back(const proto::Error& refusal);
  void lost(const std::string& reason);
  void reconnect();
  void fail(const std::string& reason);
  void leave_room();
  void disconnect();

  void dispatch(const proto::Message& message, const proto::RequestId& id);
  void receive(const proto::Joined& joined);
  void receive(const proto::State& state);
  void receive(const proto::ChatLine& line);
  void receive(const proto::Rooms& rooms) { view_.rooms_listed(rooms.rooms); }
  void receive(const proto::SeatLink& seat);
  void receive(const proto::Me& me) { me_ = me; }
  void receive(const proto::ChatDeleted& deleted) { view_.chat_deleted(deleted.line); }
  void receive(const proto::ChatRenamed& renamed) { view_.chat_renamed(renamed); }
  void receive(const proto::RoomClosed& closed);
  void remember_seat();

  Api& api_;
  Profile& profile_;
  View& view_;
  Listener& listener_;
  ReconnectingSocket socket_;
  ActionQueue pending_;
  ActionQueue pending_as_player_;
  Timer retry_;
  Step step_ = Step::closed;
  /// The request whose answer ends the present step.
  proto::RequestId awaited_;
  std::optional<proto::Me> me_;
  Destination destination_;
  Visit visit_;
};

}  // namespace kono::console
