#include "server/db/history_repository.hpp"

#include <map>

#include "server/db/row_layout.hpp"
#include "server/db/rows.hpp"

namespace kono::db {
namespace {

using history::Cursor;
using history::Overview;
using players::PlayerId;

constexpr auto kPersonColumns = [](auto& column, auto& person) {
  column("name", person.name);
  column("player", person.player);
  column("bot", person.bot);
};

constexpr auto kOverviewColumns = [](auto& column, auto& game) {
  column("id", game.id);
  column("room", game.room);
  column("variant", game.variant);
  column.by_side(game.players,
                 [&](auto& seat) { column.optional(seat, [&](auto& person) { kPersonColumns(column, person); }); });
  column("turn", game.turn);
  column.optional(game.result, [&](auto& result) {
    column("reason", result.reason);
    column("winner", result.winner);
  });
};

constexpr auto kTermsColumns = [](auto& column, auto& game, auto& invited) {
  column.optional(game.offer, [&](auto& offer) {
    column("offer", offer.kind);
    column("offer_by", offer.by);
  });
  column.optional(game.time_control, [&](auto& control) {
    column("initial_ms", control.initial);
    column("increment_ms", control.increment);
  });
  column("per_move_ms", game.per_move);
  column("due_at", game.due);
  column("sharp", game.sharp);
  column("invited", invited);
};

constexpr auto kScoreColumns = [](auto& column, auto& score) {
  kPersonColumns(column, score.opponent);
  column("wins", score.wins);
  column("draws", score.draws);
  column("losses", score.losses);
};

// The start ends with the letter of the side to move, and a ply takes four characters.
const RowLayout<kOverviewColumns, Overview> kOverviews{R"sql(
    (SELECT rowid AS row, *, iif((substr(start, -1) = 'b') = (length(moves) % 8 = 0), 'black', 'white') AS turn
     FROM games))sql",
                                                       "WHERE row = ?"};
const RowLayout<kTermsColumns, Overview, std::optional<std::string>> kTerms{"rooms", "WHERE code = ? AND game = ?"};
const RowLayout<kScoreColumns, proto::Score> kScores{"scores",
                                                     "WHERE owner = ? ORDER BY wins + draws + losses DESC LIMIT ?"};

}  // namespace

std::optional<Overview> HistoryRepository::find(rooms::GameId id) {
  auto games = read_all(database_.query("SELECT started_at, rowid, rowid, TRUE FROM games WHERE id = ?", id));
  return games.empty() ? std::nullopt : std::optional{std::move(games.front())};
}

std::vector<Overview> HistoryRepository::games_of(PlayerId player, Cursor before, std::size_t limit) {
  return read_all(database_.query(R"sql(
      SELECT started_at, rowid, rowid, EXISTS (SELECT 1 FROM rooms WHERE black_open_for = ?1 AND open_since = started_at)
      FROM games WHERE black_player = ?1 AND (started_at, rowid) < (?2, ?3) UNION ALL
      SELECT started_at, rowid, rowid, EXISTS (SELECT 1 FROM rooms WHERE white_open_for = ?1 AND open_since = started_at)
      FROM games WHERE white_player = ?1 AND (started_at, rowid) < (?2, ?3)
      ORDER BY 1 DESC, 2 DESC LIMIT ?4)sql",
                                  player, before.started, before.row, static_cast<std::int64_t>(limit)));
}

std::vector<Overview> HistoryRepository::open_games_of(PlayerId player, Cursor before, std::size_t limit) {
  return read_all(database_.query(R"sql(
      SELECT open_since, rowid, (SELECT rowid FROM games WHERE id = game), TRUE FROM rooms
      WHERE black_open_for = ?1 AND (open_since, rowid) < (?2, ?3) UNION ALL
      SELECT open_since, rowid, (SELECT rowid FROM games WHERE id = game), TRUE FROM rooms
      WHERE white_open_for = ?1 AND (open_since, rowid) < (?2, ?3)
      ORDER BY 1 DESC, 2 DESC LIMIT ?4)sql",
                                  player, before.started, before.row, static_cast<std::int64_t>(limit)));
}

std::vector<proto::Score> HistoryRepository::scores_of(PlayerId player, std::size_t limit) {
  std::vector<proto::Score> scores;
  Query rows = kScores.find(database_, player, static_cast<std::int64_t>(limit));
  for (proto::Score score; kScores.read(rows, score);) {
    if (score.opponent.player) read_name(database_, *score.opponent.player, score.opponent.name);
    scores.push_back(score);
  }
  return scores;
}

/// Each row holds a cursor, the game's rowid, and whether its room may have anything to add. Most have not, and the
/// small indexes of open rooms say so without a page being read for each.
std::vector<Overview> HistoryRepository::read_all(Query places) {
  std::vector<Overview> games;
  std::map<std::string, std::string> names;
  while (places.next()) {
    const Cursor place{places.integer(), places.integer()};
    Overview& game = games.emplace_back(read(place, places.integer()));
    if (places.integer() != 0) add_room(game);
    for (auto* const seat : {&game.players.black, &game.players.white, &game.invited}) {
      if (!*seat || !(*seat)->player) continue;
      const auto [known, is_new] = names.try_emplace(*(*seat)->player, (*seat)->name);
      if (is_new) read_name(database_, known->first, known->second);
      (*seat)->name = known->second;
    }
  }
  return games;
}

Overview HistoryRepository::read(Cursor place, std::int64_t game_row) {
  Overview game{.place = place};
  if (Query row = kOverviews.find(database_, game_row); !kOverviews.read(row, game)) {
    throw DatabaseError{DatabaseError::Kind::damage, "a room has no game"};
  }
  return game;
}

void HistoryRepository::add_room(Overview& game) {
  std::optional<std::string> invited;
  if (Query row = kTerms.find(database_, game.room, game.id); !kTerms.read(row, game, invited)) return;
  if (invited) game.invited = {"Guest", invited};
  const std::size_t plies = journal_.unfolded_plies(game.room);
  if (plies > 0) game.offer.reset();
  if (plies % 2 == 1) game.turn = opponent(game.turn);
}

}  // namespace kono::db
