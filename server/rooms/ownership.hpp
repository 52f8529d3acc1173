// Keeps seats in step with their players, who may be renamed, signed out, merged or removed.
#pragma once

#include <optional>

#include "server/rooms/cache.hpp"

namespace kono::rooms {

/// Gives a player's seat, or a challenge to them, to another or to nobody. Nobody is given both seats.
void replace_player(Room& room, PlayerId from, std::optional<PlayerId> to);

class Ownership final : private players::Observer {
 public:
  Ownership(Context& context, RoomCache& cache) : context_{context}, cache_{cache} { context.players.listen(*this); }

 private:
  void renamed(PlayerId player) override;
  void signed_out(players::DeviceId device) override;
  [[nodiscard]] Answer<> can_merge(PlayerId from, PlayerId into) override;
  void merged(PlayerId from, PlayerId into) override { reassign(from, into); }
  void removed(PlayerId player) override { reassign(player, std::nullopt); }

  void reassign(PlayerId from, std::optional<PlayerId> to);

  Context& context_;
  RoomCache& cache_;
};

}  // namespace kono::rooms
