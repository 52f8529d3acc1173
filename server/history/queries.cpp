#include "server/history/queries.hpp"

#include <algorithm>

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

struct Tally {
  rooms::Occupant opponent;
  proto::Score score;

  [[nodiscard]] auto key() const { return std::tie(opponent.player, opponent.bot, opponent.guest); }
  [[nodiscard]] int games() const { return score.wins + score.draws + score.losses; }
};

}  // namespace

std::vector<Cursor> games_of(db::Database& database, PlayerId player, Filter filter, Cursor before, std::size_t limit) {
  std::vector<Cursor> places;
  for (db::Query row = database.query(select_games(filter), player, before.time, before.number, limit); row.next();) {
    places.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
  }
  return places;
}

/// The two indexes hold all that this needs in the order of the opponents, so nothing is sorted and no game is read.
std::vector<proto::Score> scores_of(db::Database& database, PlayerId player, std::size_t limit) {
  std::vector<Tally> tallies;
  for (db::Query row = database.query(R"sql(
           SELECT white_player, white_bot, white_guest, winner = 'black', count(*) FROM games INDEXED BY games_scored_black
           WHERE black_player = ?1 AND reason != 'aborted' GROUP BY white_player, white_bot, white_guest, winner UNION ALL
           SELECT black_player, black_bot, black_guest, winner = 'white', count(*) FROM games INDEXED BY games_scored_white
           WHERE white_player = ?1 AND reason != 'aborted' GROUP BY black_player, black_bot, black_guest, winner
           ORDER BY 1, 2, 3)sql", player);
       row.next();) {
    Tally next{{.player = row.get<std::optional<PlayerId>>(), .bot = row.get<std::optional<BotLevel>>(), .guest = row.get<std::optional<std::string>>()}};
    if (next.opponent.player == player) continue;
    if (tallies.empty() || tallies.back().key() != next.key()) tallies.push_back(std::move(next));
    proto::Score& score = tallies.back().score;
    const auto won = row.get<std::optional<bool>>();
    int& count = !won ? score.draws : *won ? score.wins : score.losses;
    count += row.get<int>();
  }
  const auto most_played = tallies.begin() + static_cast<std::ptrdiff_t>(std::min(limit, tallies.size()));
  std::ranges::partial_sort(tallies, most_played, std::greater{}, &Tally::games);
  std::vector<proto::Score> scores;
  for (auto& [opponent, score] : std::span{tallies.begin(), most_played}) {
    if (opponent.player) opponent.player_name = players::read_name(database, *opponent.player);
    score.opponent = db::value_or_damage(rooms::person_of(opponent));
    scores.push_back(score);
  }
  return scores;
}

}  // namespace kono::history
