// Lists of a player's games, read from the rows of rooms and games, and from the journal.
#pragma once

#include "server/db/journal.hpp"
#include "server/history/repository.hpp"

namespace kono::db {

class HistoryRepository final : public history::Repository {
 public:
  HistoryRepository(Database& database, const Journal& journal) : database_{database}, journal_{journal} {}

  std::optional<history::Overview> find(rooms::GameId id) override;
  std::vector<history::Overview> games_of(players::PlayerId player, history::Cursor before, std::size_t limit) override;
  std::vector<history::Overview> open_games_of(players::PlayerId player, history::Cursor before,
                                               std::size_t limit) override;
  std::vector<proto::Score> scores_of(players::PlayerId player, std::size_t limit) override;

 private:
  std::vector<history::Overview> read_all(Query places);
  history::Overview read(history::Cursor place, std::int64_t game_row);
  void add_room(history::Overview& game);

  Database& database_;
  const Journal& journal_;
};

}  // namespace kono::db
