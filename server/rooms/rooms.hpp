// The rooms feature: it handles the requests about rooms, and knows which room each session is in.
#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/guard/limiter.hpp"
#include "server/rooms/cache.hpp"
#include "server/rooms/ownership.hpp"

namespace kono::rooms {

/// Makes a new room a club's, and keeps its free seat for one member.
struct Challenge {
  ClubId club;
  PlayerId invited;
};

class Rooms final : private core::Feature {
 public:
  Rooms(core::Core& core, Repository& repository, players::Players& players, Bots& bots, guard::Limiter& limiter);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Create& request,
                                const std::optional<Challenge>& challenge = {});
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Join& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Leave& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Say& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Reseat& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Adopt& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::DeclineChallenge& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const SeatRequest& request);
  void hear_bot(const BotAnswer& answer);

  // For other features.
  [[nodiscard]] Answer<RoomCode> create(RoomSpec spec);
  /// Refuses if there is no such room. It is valid until the end of the tick.
  [[nodiscard]] Answer<Room*> open(RoomCode code);
  /// A copy of the room as it stands. Unlike `open`, it loads nothing into memory and so sets nothing off.
  [[nodiscard]] Answer<RoomRecord> peek(RoomCode code);
  /// Gives one player's seat in a room's present game, or a challenge to them, to another.
  [[nodiscard]] Answer<> transfer(RoomCode code, PlayerId from, PlayerId to);
  [[nodiscard]] std::optional<RoomCode> room_of(core::SessionId session) const;
  void listen(Listener listener) { context_.listeners.push_back(std::move(listener)); }

  // For the host, in a tick of their own. Those affected are told.
  [[nodiscard]] Answer<> remove(RoomCode code);
  [[nodiscard]] Answer<> delete_line(RoomCode code, std::int64_t line);

  // These answer from what is committed, so they belong between ticks.
  [[nodiscard]] Answer<proto::RoomSummary> find_room(std::string_view code);
  [[nodiscard]] Answer<GameRecord> find_game(std::string_view id);
  [[nodiscard]] std::size_t in_memory() const { return cache_.size(); }

 private:
  /// Where someone was before a request of this tick moved them. Unlike a room, that cannot be read from the database.
  struct PreviousRoom {
    core::SessionId session{};
    Room* room = nullptr;
    Identity identity;
  };

  void reload() override;
  void tick_ended() override { moved_from_.clear(); }
  void session_closed(const core::Session& session) override;

  [[nodiscard]] Visitor& visitor_of(const core::Session& session);
  [[nodiscard]] Answer<Visitor*> visitor_in_room(const core::Session& session);
  [[nodiscard]] Answer<Visitor*> seated_visitor(const core::Session& session);
  [[nodiscard]] Answer<RoomSpec> spec_for(const proto::Create& request);
  [[nodiscard]] Answer<Room*> create_for(const core::Session& session, RoomSpec spec, const proto::Create& request,
                                         const std::string& key);
  [[nodiscard]] Answer<> in_room(const core::Session& session, std::string_view code, bool has_token,
                                 std::invocable<Room&> auto act);
  [[nodiscard]] Answer<> take_bytes(Room& room, const core::Session& from, std::size_t bytes);
  [[nodiscard]] Answer<> join(core::Call& call, Room& room, const proto::Join& request);
  void move_to(Visitor& visitor, Room* room, Identity identity);

  Context context_;
  guard::Limiter& limiter_;
  RoomCache cache_{context_};
  Ownership ownership_{context_, cache_};
  boost::unordered_flat_map<core::SessionId, std::unique_ptr<Visitor>> visitors_;
  std::vector<PreviousRoom> moved_from_;
};

}  // namespace kono::rooms
