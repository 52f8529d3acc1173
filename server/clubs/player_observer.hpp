// Keeps clubs in step with their members' players: who is online, their names, merging and deletion.
#pragma once

#include <vector>

#include "server/clubs/cache.hpp"

namespace kono::clubs {

class PlayerObserver final : public players::Observer {
 public:
  explicit PlayerObserver(ClubCache& cache) : cache_{cache} {}

 private:
  void presence_changed(PlayerId player) override;
  void renamed(PlayerId player) override;
  [[nodiscard]] Answer<> can_merge(PlayerId from, PlayerId into) override;
  void merged(PlayerId from, PlayerId into) override;
  void removed(PlayerId player) override;

  [[nodiscard]] std::vector<Club*> in_memory(PlayerId member);

  ClubCache& cache_;
  Context& context_ = cache_.context();
};

}  // namespace kono::clubs
