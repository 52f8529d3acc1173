// A club in memory, which it is only while someone follows it: its followers, and a copy of its latest event.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "server/clubs/queries.hpp"
#include "server/core/topic.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::clubs {

/// This is more than an event can have at once, unless it is a league.
inline constexpr std::size_t kMaxBoards = 64;

/// What all clubs share.
struct Context {
  core::Core& core;
  players::Players& players;
  chat::Chat& chat;
  rooms::Rooms& rooms;
  core::Deadlines<core::Uptime>& event_ends;
  Database& database = core.database();
};

class Club {
 public:
  Club(ClubId id, Context& context);

  [[nodiscard]] ClubId id() const { return id_; }
  [[nodiscard]] Context& context() { return context_; }
  [[nodiscard]] chat::Channel channel() const { return {std::string{id_.text()}, id_}; }

  [[nodiscard]] ClubRecord record() { return db::value_or_damage(read_club(context_.database, id_)); }
  [[nodiscard]] std::string code() { return std::string{record().code.text()}; }
  [[nodiscard]] std::vector<Member> members() { return read_members(context_.database, id_); }
  /// Nothing for someone who is not in the club.
  [[nodiscard]] std::optional<Member> member(PlayerId player);
  /// The latest, or null. It is too large to read again after each game, so it is changed here and in the database.
  [[nodiscard]] Event* event();
  [[nodiscard]] Event* running_event();

  // Followers are told after each of these.
  void save(const ClubRecord& record);
  void save(const Member& member);
  /// For an entrant of the latest event.
  void save(const Entrant& entrant);
  void note_change(core::Detail detail = core::Detail::usual) { club_topic_.note_change(detail); }
  void note_board_change() { boards_topic_.note_change(); }
  void forget_event();
  void say(chat::Line line);

  [[nodiscard]] std::vector<const core::Session*> followers() const { return club_topic_.sessions(); }
  /// What each address has lately made the followers read.
  [[nodiscard]] guard::AddressBuckets& chat_bytes() { return chat_bytes_; }

 private:
  friend class ClubCache;

  ClubId id_;
  Context& context_;
  std::optional<std::optional<Event>> event_;
  core::Topic club_topic_;
  core::Topic boards_topic_;
  guard::AddressBuckets chat_bytes_;
  bool touched_ = false;
};

/// A club that it gives out stays valid until the end of the tick, and forgets its event if that tick fails.
class ClubCache final : private core::Feature {
 public:
  explicit ClubCache(Context& context) : context_{context} { context.core.add(*this); }

  [[nodiscard]] Context& context() { return context_; }
  [[nodiscard]] std::size_t size() const { return clubs_.size(); }
  /// Null if the club is not in memory.
  [[nodiscard]] Club* find(ClubId id) { return clubs_.contains(id) ? &open(id) : nullptr; }
  /// This reads nothing, so the caller must know that the club exists.
  [[nodiscard]] Club& open(ClubId id);

  /// The clubs in memory that may show a player's name, which can stay in a table or a line after they have gone.
  [[nodiscard]] std::vector<Club*> showing(PlayerId player);

  /// A session follows at most one club. Null is none.
  void follow(const core::Session& session, Club* club);

 private:
  void tick_ended() override;
  void session_closed(const core::Session& session) override { move(session, nullptr); }
  /// Gives the club that it followed.
  Club* move(const core::Session& session, Club* to);

  Context& context_;
  std::unordered_map<ClubId, Club> clubs_;
  std::unordered_map<core::SessionId, ClubId> followed_;
  std::vector<Club*> touched_;  ///< In the present tick.
};

}  // namespace kono::clubs
