#include "server/history/queries.hpp"

#include <functional>
#include <map>
#include <utility>

#include "server/rooms/views.hpp"

namespace kono::history {
namespace {

const char* select_games(Filter filter) {
  if (filter == Filter::all) {
    return R"sql(
        SELECT started_at, number FROM games WHERE black_player = ?1 AND (started_at, number) < (?2, ?3) UNION
        SELECT started_at, number FROM games WHERE white_player = ?1 AND (started_at, number) < (?2, ?3)
        ORDER BY 1 DESC, 2 DESC LIMIT ?4)sql";
  }
  if (filter == Filter::ended) {
    return R"sql(
        SELECT active_at, number FROM games WHERE black_player = ?1 AND status = 'over' AND (active_at, number) < (?2, ?3) UNION
        SELECT active_at, number FROM games WHERE white_player = ?1 AND status = 'over' AND (active_at, number) < (?2, ?3)
        ORDER BY 1 DESC, 2 DESC LIMIT ?4)sql";
  }
  return R"sql(
      SELECT started_at, number FROM games INDEXED BY games_open_black
      WHERE black_player = ?1 AND (status != 'over' OR offer IS NOT NULL) AND (started_at, number) < (?2, ?3) UNION
      SELECT started_at, number FROM games INDEXED BY games_open_white
      WHERE white_player = ?1 AND (status != 'over' OR offer IS NOT NULL) AND (started_at, number) < (?2, ?3) UNION
      SELECT started_at, number FROM games WHERE invited = ?1 AND status = 'waiting' AND (started_at, number) < (?2, ?3)
      ORDER BY 1 DESC, 2 DESC LIMIT ?4)sql";
}

/// A player's ID stays text here, because only the few who are listed need parsing.
struct Opponent {
  std::optional<std::string> player;
  std::optional<BotLevel> bot;
  std::optional<std::string> guest;

  friend bool operator==(const Opponent&, const Opponent&) = default;
};

struct Tally {
  Opponent opponent;
  int wins = 0;
  int draws = 0;
  int losses = 0;
};

proto::Score score_of(db::Database& database, const Tally& tally) {
  rooms::Occupant opponent{.bot = tally.opponent.bot, .guest = tally.opponent.guest};
  if (tally.opponent.player) {
    opponent.player = db::value_or_damage(PlayerId::parse(*tally.opponent.player));
    opponent.player_name = players::read_name(database, *opponent.player);
  }
  return {db::value_or_damage(rooms::person_of(opponent)), tally.wins, tally.draws, tally.losses};
}

}  // namespace

std::vector<Cursor> games_of(db::Database& database, PlayerId player, Filter filter, Cursor before, std::size_t limit) {
  std::vector<Cursor> places;
  for (db::Query row = database.query(select_games(filter), player, before.time, before.number, limit); row.next();) {
    places.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
  }
  return places;
}

/// The two indexes hold all that this needs in the order of the opponents, so nothing is sorted and no game is read.
/// The counting is done here, because with GROUP BY SQLite sorts each half again, which takes five times as long.
std::vector<proto::Score> scores_of(db::Database& database, PlayerId player, std::size_t limit) {
  std::multimap<int, Tally, std::greater<>> most_played;
  const auto rank = [&](const Tally& tally) {
    const int games = tally.wins + tally.draws + tally.losses;
    if (games > 0) most_played.emplace(games, tally);
    if (most_played.size() > limit) most_played.erase(std::prev(most_played.end()));
  };
  db::Query row = database.query(R"sql(
      SELECT white_player, white_bot, white_guest, winner = 'black' FROM games INDEXED BY games_scored_black
      WHERE black_player = ?1 AND reason != 'aborted' AND white_player IS NOT ?1 UNION ALL
      SELECT black_player, black_bot, black_guest, winner = 'white' FROM games INDEXED BY games_scored_white
      WHERE white_player = ?1 AND reason != 'aborted' AND black_player IS NOT ?1 ORDER BY 1, 2, 3)sql",
                                 player);
  Tally tally;
  while (row.next()) {
    Opponent opponent{row.get<std::optional<std::string>>(), row.get<std::optional<BotLevel>>(),
                      row.get<std::optional<std::string>>()};
    if (opponent != tally.opponent) rank(std::exchange(tally, {std::move(opponent)}));
    const auto won = row.get<std::optional<bool>>();
    ++(!won ? tally.draws : *won ? tally.wins : tally.losses);
  }
  rank(tally);

  std::vector<proto::Score> scores;
  scores.reserve(most_played.size());
  for (const auto& [games, each] : most_played) scores.push_back(score_of(database, each));
  return scores;
}

}  // namespace kono::history
