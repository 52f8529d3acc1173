// The rooms feature: it handles the requests about rooms, and knows which room each session is in.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/rooms/cache.hpp"

namespace kono::rooms {

/// About what a game takes to store, with its moves and its room.
inline constexpr std::size_t kGameBytes = 2048;

/// Makes a new room part of a group, and keeps its free seat for one player.
struct Reservation {
  GroupId group;
  PlayerId invited;
};

class Rooms final : private core::Feature {
 public:
  Rooms(core::Core& core, players::Players& players, chat::Chat& chat, Bots& bots);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Create& request,
                                const std::optional<Reservation>& reservation = {});
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Join& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Leave& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Say& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Reseat& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Adopt& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::DeclineChallenge& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const SeatRequest& request);
  void hear_bot(const BotAnswer& answer);

  [[nodiscard]] Events& events() { return context_.events; }
  [[nodiscard]] RoomCache& cache() { return cache_; }
  [[nodiscard]] Journal& journal() { return context_.journal; }

  /// A copy of the room as it stands. It loads nothing into memory, and so sets nothing off.
  [[nodiscard]] std::optional<Match> peek(RoomCode code);
  [[nodiscard]] GameRecord whole_game(std::int64_t number);
  /// These two take what a client gave.
  [[nodiscard]] Answer<proto::RoomSummary> find_room(std::string_view code);
  [[nodiscard]] Answer<GameRecord> find_game(std::string_view id);
  [[nodiscard]] const Room* room_of(core::SessionId session) const;
  /// Refuses a session that has no seat.
  [[nodiscard]] Answer<Visitor*> seated_visitor(const core::Session& session);

  /// Deletes a room with its games and chat, and tells whoever is affected. The cost grows with its games.
  void remove(Room& room);

 private:
  void session_closed(const core::Session& session) override;
  void listen_to_players();
  void listen_to_chat();

  [[nodiscard]] Visitor& visitor_of(const core::Session& session);
  [[nodiscard]] Answer<Visitor*> visitor_in_room(const core::Session& session);
  [[nodiscard]] Answer<RoomSpec> spec_for(const proto::Create& request);
  [[nodiscard]] Answer<Room*> create_for(const core::Session& session, const proto::Create& request, RoomSpec spec,
                                         std::string_view key);
  [[nodiscard]] Answer<> in_room(const core::Session& session, std::string_view code, bool has_token,
                                 std::invocable<Room&> auto act);
  [[nodiscard]] Answer<> take_bytes(Room& room, const core::Session& from, std::size_t bytes);
  [[nodiscard]] Answer<> join(core::Call& call, Room& room, const proto::Join& request);
  void move_to(Visitor& visitor, Room* room, Identity identity, bool tells_others = true);

  Context context_;
  core::Core& core_ = context_.core;
  RoomCache cache_{context_};
  boost::unordered_flat_map<core::SessionId, std::unique_ptr<Visitor>> visitors_;
};

[[nodiscard]] Unexpected<proto::Error> no_such_room();

}  // namespace kono::rooms
