// A club in memory: who follows it, who is ready, and what has been read of it from the database.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "server/clubs/feed.hpp"
#include "server/clubs/repository.hpp"
#include "server/guard/address_buckets.hpp"
#include "server/players/players.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::clubs {

/// More than an event can have at once.
inline constexpr std::size_t kMaxBoards = 64;

class Club;

/// What all clubs in memory share.
struct Context {
  core::Core& core;
  Repository& repository;
  players::Players& players;
  rooms::Rooms& rooms;
  guard::Limiter& limiter;
  std::vector<Club*> touched;  ///< In the present tick.
};

class Club {
 public:
  Club(ClubId id, Context& context);

  [[nodiscard]] ClubId id() const { return id_; }
  [[nodiscard]] Context& context() { return context_; }

  // Each of these is read when it is first needed, and is valid until it changes.

  [[nodiscard]] const ClubRecord& record();
  [[nodiscard]] std::string code() { return std::string{record().code.text()}; }
  [[nodiscard]] std::span<const Member> members();
  /// A copy, to change and `save`. Nothing for someone who is not in the club.
  [[nodiscard]] std::optional<Member> member(PlayerId player);
  /// The latest, or null. It is too large to read again after each game, so it is changed here and in the database.
  [[nodiscard]] Event* event();
  [[nodiscard]] Event* running_event();
  [[nodiscard]] std::vector<proto::ClubBoard> boards();

  void save(const ClubRecord& record);
  void save(const Member& member);

  // Followers are told after each of these, and after `save`.

  void note_change(Update update = Update::usual) { club_feed_.note_change(update); }
  void forget_members();
  void forget_event();
  void forget_board(RoomCode room);
  void forget_all();

  /// Those who have waited longest come first.
  [[nodiscard]] std::span<const PlayerId> ready() const { return ready_; }
  void set_ready(PlayerId player, bool ready);

  void add_follower(const core::Session& session);
  void remove_follower(const core::Session& session);
  [[nodiscard]] std::vector<const core::Session*> followers() const { return club_feed_.sessions(); }
  /// What each address has lately made the followers read.
  [[nodiscard]] guard::AddressBuckets& chat_bytes() { return chat_bytes_; }

  // For the cache.

  /// Comes before any change. It makes sure that `end_tick` is called for the present tick.
  void touch();
  /// Goes back to how the tick found it, after a commit has failed.
  void reload();
  void end_tick() { ready_before_tick_.reset(); }
  [[nodiscard]] bool is_idle() const { return club_feed_.empty() && ready_.empty(); }

 private:
  ClubId id_;
  Context& context_;

  std::optional<ClubRecord> record_;
  std::optional<std::vector<Member>> members_;
  std::optional<std::optional<Event>> event_;
  std::unordered_map<RoomCode, proto::ClubBoard> boards_;

  std::vector<PlayerId> ready_;
  std::optional<std::vector<PlayerId>> ready_before_tick_;
  Feed club_feed_;
  Feed boards_feed_;
  guard::AddressBuckets chat_bytes_;
};

}  // namespace kono::clubs
