// Rooms, their games and their chat in the database.
#pragma once

#include <optional>
#include <string>

#include "server/db/invite_sweep.hpp"
#include "server/db/journal.hpp"
#include "server/db/tick_transaction.hpp"
#include "server/rooms/repository.hpp"

namespace kono::db {

class RoomRepository final : public rooms::Repository {
 public:
  explicit RoomRepository(TickTransaction& tick) : tick_{tick} {}

  [[nodiscard]] const Journal& journal() const { return journal_; }
  /// Empties the journal, so that the next start has nothing to read and a deleted room leaves no plies.
  void fold_journal(rooms::WallTime now);

  void write(const rooms::Changes& changes, rooms::WallTime now) override;
  void committed(const rooms::Changes& changes, rooms::WallTime now) override;
  bool delete_unused(rooms::WallTime since) override;

  Expected<std::optional<rooms::RoomRecord>> load_room(rooms::RoomCode code) override;
  Expected<std::optional<rooms::GameRecord>> load_game(rooms::GameId id) override;
  Expected<std::vector<proto::ChatLine>> load_chat(rooms::RoomCode code) override;
  Expected<rooms::ChatStatus> chat_status(rooms::RoomCode code, const std::optional<secrets::Digest>& key) override;
  Expected<std::optional<rooms::RoomCode>> find_creator(const secrets::Digest& creator) override;
  Expected<std::vector<rooms::RoomCode>> public_games(rooms::WallTime since, std::size_t limit) override;
  Expected<std::vector<std::pair<rooms::RoomCode, rooms::Uptime>>> next_flags(std::size_t limit) override;

  void write_game(rooms::RoomCode room, const rooms::GameRecord& game) override;
  bool delete_line(rooms::RoomCode room, std::int64_t line) override;
  void write_token(rooms::RoomCode room, const secrets::Digest& token, players::DeviceId device) override;
  std::optional<players::DeviceId> holder_of_token(rooms::RoomCode room, const secrets::Digest& token) override;
  void adopt_earlier_games(const rooms::RoomRecord& room, Side side, players::PlayerId player) override;
  void reassign(players::PlayerId from, std::optional<players::PlayerId> to) override;
  std::size_t count_games(players::PlayerId player, std::size_t most) override;
  bool share_unfinished_game(players::PlayerId one, players::PlayerId other) override;

 private:
  std::optional<rooms::RoomRecord> read_whole_room(rooms::RoomCode code);
  void write_parked_clocks(const rooms::Changes& changes);
  void log_failure_of(std::invocable auto work);

  TickTransaction& tick_;
  Database& database_ = tick_.read();
  Journal journal_{database_};
  InviteSweep invites_{database_};
  /// Until this run parks a clock, `parked_clocks` holds only those of an earlier run, which do not count.
  bool has_parked_ = false;
  std::string housekeeping_failure_;  ///< So that a lasting failure is logged once, not on every try.
};

}  // namespace kono::db
