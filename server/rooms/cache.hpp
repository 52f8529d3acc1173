// The rooms that are in memory: those with someone in them, or with something about to happen.
#pragma once

#include <chrono>
#include <concepts>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "server/rooms/room.hpp"

namespace kono::rooms {

inline constexpr std::chrono::days kInviteLifetime{7};

/// A seat that is filled from the start.
struct Reservation {
  Entrant entrant;
  std::optional<std::string> key;  ///< Whoever joins with this key gets the seat. A bot needs none.
  std::optional<PlayerId> player;  ///< In place of `key`, the seat is this player's.
};

/// All that a new room is made from. It needs no visitor.
struct RoomSpec {
  Game game;
  std::optional<proto::TimeControl> time_control;
  bool is_public = false;
  BySide<std::optional<Reservation>> seats;
  std::optional<Digest> creator;  ///< Lets `open_by_creator` find the room again.
  std::optional<Millis> per_move;
  bool sharp = false;  ///< A start is drawn in place of that of `game`.
  std::optional<ClubId> club;
  bool in_event = false;
  std::optional<PlayerId> invited;
};

/// A room that it gives out stays valid until the end of the tick.
class RoomCache final : public core::Feature {
 public:
  explicit RoomCache(Context& context);

  [[nodiscard]] std::size_t size() const { return rooms_.size(); }
  /// Null if the room is not in memory.
  [[nodiscard]] Room* find(RoomCode code);
  /// Null if there is no such room.
  [[nodiscard]] Answer<Room*> open(RoomCode code);
  [[nodiscard]] Answer<Room*> open_by_creator(const Digest& creator);
  [[nodiscard]] Answer<Room*> create(RoomSpec spec);
  /// Deletes it with the present tick. Nobody may be in it.
  void remove(Room& room);
  /// Visits the rooms in memory.
  void for_each(std::invocable<Room&> auto visit) {
    for (auto& [code, room] : rooms_) visit(room);
  }

 private:
  void write() override;
  void committed() override;
  void reload() override;
  void tick_ended() override;
  [[nodiscard]] bool needs_sleep_detection() const override { return context_.counting_down > 0 || flag_timer_.due(); }
  [[nodiscard]] std::optional<Uptime> stored_deadline() const override { return flag_timer_.due(); }
  void uptime_resumed() override;

  [[nodiscard]] Answer<RoomCode> unused_code();
  Room& load(RoomRecord&& record);
  void unload(Room& room);
  void check_stored_flags();
  void run_hourly();
  void sweep_invites();

  Context& context_;
  std::unordered_map<RoomCode, Room> rooms_;
  std::unordered_set<RoomCode> unreadable_;  ///< Rooms past their deadline, to be tried again at the next hour.
  core::Timer flag_timer_;                   ///< For the first flag among the parked clocks and the deadlines.
  core::Timer hourly_timer_;
  core::Timer sweep_timer_;
};

}  // namespace kono::rooms
