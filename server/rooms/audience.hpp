// Who is connected to a room, players and spectators alike.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/guard/address_buckets.hpp"
#include "server/rooms/match.hpp"

namespace kono::rooms {

class Room;

/// Someone's hold on a seat.
struct Hold {
  Side first_side = Side::black;            ///< The side that the seat had in the room's first game.
  std::string token;                        ///< Held in the clear while they are connected, and never stored.
  std::optional<players::DeviceId> device;  ///< Whose the token is, if it is a device's.
};

/// What someone enters a room as.
struct Identity {
  std::string name;  ///< For their lines of chat while they only watch, if they are no player or have no name.
  std::optional<Hold> hold;
};

/// A session, as rooms see it.
struct Visitor {
  const core::Session& session;

  // Kept by the room that the visitor is in.
  Room* room = nullptr;
  std::size_t index = 0;
  Identity identity;
  std::optional<Side> side;
};

class Audience {
 public:
  /// Both sides count as having left at `now`.
  explicit Audience(Uptime now) : left_at_{now, now} {}

  [[nodiscard]] std::span<Visitor* const> visitors() const { return visitors_; }
  [[nodiscard]] BySide<bool> connected() const { return {connections_.black > 0, connections_.white > 0}; }
  [[nodiscard]] int spectators() const;
  /// When a side's last connection went.
  [[nodiscard]] Uptime left_at(Side side) const { return left_at_[side]; }
  /// Whose share of the server the room uses: that of a player who is connected, if there is one.
  [[nodiscard]] guard::Address player_address() const;

  void add(Visitor& visitor, const Match& match);
  void remove(Visitor& visitor, Uptime now);
  /// Works out everyone's side again, after the seats have changed.
  void find_sides(const Match& match);

  void send(core::Outbox& outbox, core::Outbox::Payload payload) const;
  /// What each address has lately made everyone here read.
  [[nodiscard]] guard::AddressBuckets& bytes_sent() { return bytes_sent_; }

 private:
  void find_side(Visitor& visitor, const Match& match);

  std::vector<Visitor*> visitors_;
  std::vector<core::SessionId> sessions_;  ///< In the same order, so that a broadcast reads no visitor.
  BySide<int> connections_;
  BySide<Uptime> left_at_;
  guard::AddressBuckets bytes_sent_;
};

}  // namespace kono::rooms
