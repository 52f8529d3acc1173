// The rules of an event, with no server: pairing, colours, standings and the CSV.
#include "server/clubs/round_robin.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "server/clubs/csv.hpp"
#include "server/clubs/standings.hpp"

namespace kono::clubs {
namespace {

constexpr Result kBlackWins{Side::black, Reason::goal};
constexpr Result kDraw{std::nullopt, Reason::agreement};
constexpr Result kVoided{std::nullopt, Reason::aborted};

RoundRobin table_of(std::size_t entrants) {
  RoundRobin table;
  for (std::size_t id = 0; id < entrants; ++id) table.entrants.push_back({id, PlayerId::from_number(id)});
  return table;
}

void add_game(RoundRobin& table, EntrantIndex black, EntrantIndex white, std::optional<Result> result) {
  table.meetings.push_back({.entrants = {black, white}, .result = result});
}

void play(RoundRobin& table, EntrantIndex first, EntrantIndex second, Result result) {
  const GameId game = GameId::from_number(table.meetings.size());
  table.begin_meeting(table.next_pairing(std::array{first, second}).value(), game, {});
  table.end_meeting(game, result);
}

int worst_imbalance(const RoundRobin& table) {
  std::vector<int> blacks_over_whites(table.entrants.size());
  for (const Meeting& meeting : table.meetings) {
    ++blacks_over_whites[meeting.entrants.black];
    --blacks_over_whites[meeting.entrants.white];
  }
  const auto [least, most] = std::ranges::minmax(blacks_over_whites);
  return std::max(most, -least);
}

/// Players come at any time, get ready and pause in any order, and now and then a game is aborted.
class Evening {
 public:
  Evening(std::size_t players, std::uint64_t seed) : random_{seed}, table_{table_of(players)} {
    for (EntrantIndex player = 0; player < players; ++player) idle_.push_back(player);
  }

  const RoundRobin& play_out() {
    const std::size_t players = table_.entrants.size();
    while (met_.size() < players * (players - 1) / 2 || !under_way_.empty()) {
      const auto action = random_() % 8;
      if (action == 0 && !waiting_.empty()) idle_.push_back(take_any(waiting_));
      if (action >= 1 && action <= 2 && !under_way_.empty()) end_game();
      if (action >= 3 && !idle_.empty()) get_ready();
      if (::testing::Test::HasFailure()) break;
    }
    return table_;
  }

 private:
  template <class T>
  T take_any(std::vector<T>& from) {
    const auto chosen = from.begin() + static_cast<std::ptrdiff_t>(random_() % from.size());
    const T taken = *chosen;
    from.erase(chosen);
    return taken;
  }

  void get_ready() {
    const EntrantIndex player = take_any(idle_);
    const bool has_partner =
        std::ranges::any_of(waiting_, [&](EntrantIndex other) { return !met_.contains(std::minmax(player, other)); });
    waiting_.push_back(player);
    const auto pairing = table_.next_pairing(waiting_);
    ASSERT_EQ(pairing.has_value(), has_partner) << "Players are paired at once, unless they have met.";
    if (!pairing) return;
    ASSERT_TRUE(met_.insert(std::minmax(pairing->entrants.black, pairing->entrants.white)).second);
    under_way_.push_back(table_.begin_meeting(*pairing, GameId::from_number(++games_), {}).game);
    for (const Side side : kSides) std::erase(waiting_, pairing->entrants[side]);
  }

  void end_game() {
    const Result result = random_() % 6 == 0 ? kVoided : kDraw;
    const auto [black, white] = table_.end_meeting(take_any(under_way_), result).entrants;
    if (result == kVoided) met_.erase(std::minmax(black, white));
    idle_.insert(idle_.end(), {black, white});
  }

  std::mt19937_64 random_;
  RoundRobin table_;
  std::vector<EntrantIndex> idle_;
  std::vector<EntrantIndex> waiting_;
  std::vector<GameId> under_way_;
  std::set<std::pair<EntrantIndex, EntrantIndex>> met_;
  std::uint64_t games_ = 0;
};

TEST(RoundRobin, InAnyOrderOfReadinessEachPairMeetsOnceAndColoursAreEven) {
  for (std::size_t players = 2; players <= 64; ++players) {
    for (std::uint64_t seed = 0; seed <= 200 / (players * players) * 10; ++seed) {
      SCOPED_TRACE(::testing::Message{} << players << " players, seed " << seed);
      Evening evening{players, seed};
      const RoundRobin& table = evening.play_out();
      ASSERT_EQ(table.meetings.size(), players * (players - 1) / 2);
      ASSERT_LE(worst_imbalance(table), 1);
    }
  }
}

TEST(RoundRobin, SomeoneWhoNeverShowsUpLeavesTheOthersColoursEven) {
  RoundRobin table = table_of(4);
  const GameId missed = GameId::from_number(99);
  table.begin_meeting(table.next_pairing(std::array<EntrantIndex, 2>{0, 1}).value(), missed, {});
  play(table, 2, 3, kDraw);
  table.end_meeting(missed, kVoided);
  play(table, 0, 2, kDraw);
  play(table, 0, 3, kDraw);
  EXPECT_EQ(worst_imbalance(table), 0);
}

TEST(RoundRobin, OfThoseWhoWaitTheNearestInPointsMeet) {
  RoundRobin table = table_of(6);
  for (const EntrantIndex winner : {0, 2, 4}) add_game(table, winner, winner + 1, kBlackWins);
  const auto [black, white] = table.next_pairing(std::array<EntrantIndex, 3>{0, 3, 4}).value().entrants;
  EXPECT_EQ(black + white, 4U);
}

/// Ana and Ben have 1.5 points, but Ana beat the stronger opponent. Eve's game is under way.
RoundRobin example() {
  RoundRobin table = table_of(6);
  add_game(table, 2, 3, kBlackWins);
  add_game(table, 1, 0, kBlackWins);
  add_game(table, 2, 1, kDraw);
  add_game(table, 0, 3, Result{Side::white, Reason::ruling});
  add_game(table, 4, 5, std::nullopt);
  return table;
}

TEST(Standings, PointsComeFirstThenSonnebornBergerAndEqualsShareARank) {
  EXPECT_EQ(results_csv(example(), std::vector<std::string>{"Dee", "Ben", "Ana", "Cy", "Eve", "Flo"}),
            "\uFEFFName,Rank,Points,Games,Sonneborn-Berger,Wins,Number,vs 1,vs 2,vs 3,vs 4,vs 5,vs 6\r\n"
            "\"Ana\",1,1.5,2,1.75,1,1,,0.5,1,,,\r\n"
            "\"Ben\",2,1.5,2,0.75,1,2,0.5,,,1,,\r\n"
            "\"Cy\",3,1,2,0,1,3,0,,,1,,\r\n"
            "\"Dee\",4,0,2,0,0,4,,0,0,,,\r\n"
            "\"Eve\",4,0,0,0,0,5,,,,,,\r\n"
            "\"Flo\",4,0,0,0,0,6,,,,,,\r\n");
}

TEST(Standings, WinsSeparateThoseWhomTheTieBreakDoesNot) {
  RoundRobin table = table_of(6);
  add_game(table, 0, 2, kDraw);
  add_game(table, 0, 3, kDraw);
  add_game(table, 1, 4, kBlackWins);
  add_game(table, 4, 5, kDraw);
  const std::vector<Standing> standings = standings_of(table);
  EXPECT_EQ(standings[0].tie_break, standings[1].tie_break);
  EXPECT_EQ(standings[0].entrant, 1U);
  EXPECT_EQ(standings[1].rank, 2);
}

TEST(Csv, ANameStaysText) {
  for (const auto& [name, cell] : {std::pair{"=1+1", R"("'=1+1")"},
                                   {"+82", R"("'+82")"},
                                   {"-2", R"("'-2")"},
                                   {"@SUM(A1)", R"x("'@SUM(A1)")x"},
                                   {"＝1+1", R"("'＝1+1")"},
                                   {"\u00A0=1", "\"'\u00A0=1\""},
                                   {R"(a",=1)", R"("a"",=1")"},
                                   {"민준", R"("민준")"}}) {
    const std::string csv = results_csv(table_of(1), std::vector<std::string>{name});
    EXPECT_EQ(csv.substr(csv.find('\n') + 1), std::string{cell} + ",1,0,0,0,0,1,\r\n");
  }
}

}  // namespace
}  // namespace kono::clubs
