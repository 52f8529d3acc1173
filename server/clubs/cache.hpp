// The clubs that are in memory, which are those with a follower or a ready player, and which one each session follows.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "server/clubs/club.hpp"

namespace kono::clubs {

/// A club that it gives out is touched, and stays valid until the end of the tick.
class ClubCache final : public core::Feature {
 public:
  explicit ClubCache(Context& context) : context_{context} {}

  [[nodiscard]] Context& context() { return context_; }
  [[nodiscard]] std::size_t size() const { return clubs_.size(); }
  /// Null if the club is not in memory.
  [[nodiscard]] Club* find(ClubId id);
  /// Reads nothing, so the caller must know that the club exists.
  [[nodiscard]] Club& open(ClubId id);

  /// In place of any other. Null for none.
  void follow(const core::Session& session, Club* club);

 private:
  struct Following {
    const core::Session* session = nullptr;
    Club* club = nullptr;
  };

  void reload() override;
  void tick_ended() override;
  void session_closed(const core::Session& session) override;
  /// Gives the club that it followed.
  Club* move(const core::Session& session, Club* to);

  Context& context_;
  std::unordered_map<ClubId, Club> clubs_;
  std::unordered_map<core::SessionId, Club*> followed_;
  std::vector<Following> before_tick_;  ///< What this tick's changes replaced. That cannot be read from the database.
};

}  // namespace kono::clubs
