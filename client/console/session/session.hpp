// A stay on one server and in at most one room, which outlasts dropped links and restarts.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/console/net/reconnecting_socket.hpp"
#include "client/console/session/api.hpp"

namespace kono::console {

class Session {
 public:
  enum class Phase : std::uint8_t { idle, connecting, online, reconnecting };

  Session(Loop& loop, Transport& transport, Api& api, Profile& profile, View& view);

  /// Leaves the present room, connects, and sends `entry`: a `Create`, a `Join`, or a `Ping` for no room.
  void enter(Server server, proto::Request entry);
  void close();

  /// Requests go one at a time and in order, and one that a lost link swallowed is sent again.
  void request(proto::Request request);
  /// Keeps the list of public rooms coming, or stops it.
  void follow_lobby(bool follow);

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] const Server& server() const { return server_; }
  /// Null outside a room.
  [[nodiscard]] const Room* room() const { return room_ ? &*room_ : nullptr; }
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  /// A move for the present position that the server has not yet answered.
  [[nodiscard]] std::optional<Move> move_under_way() const;

 private:
  struct Pending {
    proto::Request request;
    /// Empty until it is sent on the present link.
    proto::RequestId id;
    /// Of the ping behind it. Most requests have no answer of their own, but answers come in order.
    proto::RequestId barrier;
    bool maybe_delivered = false;
  };

  [[nodiscard]] Target target() const;
  void send_entry();
  void entry_accepted();
  void refused(const proto::Error& error);
  void lost(const std::string& reason);
  void fail(const std::string& reason);
  void send_next();

  void receive(const proto::Joined& joined, const proto::RequestId& id);
  void receive(const proto::State& state, const proto::RequestId& id);
  void receive(const proto::ChatLine& line, const proto::RequestId& id);
  void receive(const proto::Rooms& rooms, const proto::RequestId& id);
  void receive(const proto::SeatLink& seat, const proto::RequestId& id);
  void receive(const proto::Left& left, const proto::RequestId& id);
  void receive(const proto::Pong& pong, const proto::RequestId& id);
  void receive(const proto::Ok& /*ok*/, const proto::RequestId& /*id*/) {}
  void receive(const proto::Error& error, const proto::RequestId& id);

  void catch_up(const std::vector<proto::ChatLine>& history);
  void remember_seat();

  Api& api_;
  Profile& profile_;
  View& view_;
  ReconnectingSocket socket_;
  Timer pause_;
  Phase phase_ = Phase::idle;
  Server server_;
  proto::Request entry_;
  /// Empty once it is answered.
  proto::RequestId entry_id_;
  int entries_sent_ = 0;
  bool told_to_wait_ = false;
  bool following_lobby_ = false;
  std::deque<Pending> requests_;
  /// A `joined` whose state is still to come.
  std::optional<proto::Joined> arriving_;
  std::optional<Room> room_;
  std::vector<proto::ChatLine> chat_;
  std::optional<SavedSeat> seat_;
};

}  // namespace kono::console
