// The rooms feature: it handles the requests about rooms, and knows which room each session is in.
#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/guard/limiter.hpp"
#include "server/rooms/cache.hpp"

namespace kono::rooms {

class Rooms final : private core::Feature {
 public:
  Rooms(core::Core& core, Repository& repository, Bots& bots, guard::Limiter& limiter);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Create& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Join& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Leave& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Say& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Reseat& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const SeatRequest& request);
  void hear_bot(const BotAnswer& answer);

  // For other features.
  [[nodiscard]] Answer<RoomCode> create(RoomSpec spec);
  void listen(Listener listener) { context_.listeners.push_back(std::move(listener)); }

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
  [[nodiscard]] Answer<RoomSpec> spec_for(const proto::Create& request, const std::string& key);
  [[nodiscard]] Answer<> take_bytes(Room& room, const core::Session& from, std::size_t bytes);
  [[nodiscard]] Answer<> join(core::Call& call, Room& room, const proto::Join& request);
  void move_to(Visitor& visitor, Room* room, Identity identity);

  Context context_;
  guard::Limiter& limiter_;
  RoomCache cache_{context_};
  boost::unordered_flat_map<core::SessionId, std::unique_ptr<Visitor>> visitors_;
  std::vector<PreviousRoom> moved_from_;
};

}  // namespace kono::rooms
