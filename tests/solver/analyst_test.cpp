// The server's solver. A shell script stands in for the solving child, so that a test decides when and how it ends;
// the tests in tests/wire run the real one.

#include "server/solver/analyst.hpp"

#include <sys/stat.h>

#include <csignal>
#include <fstream>

#include <gmock/gmock.h>

#include "awaited.hpp"
#include "server/solver/worker.hpp"
#include "tests/engine/fixtures.hpp"

namespace kono::solver {
namespace {

using engine::testing::game;
using engine::testing::overwrite;
using engine::testing::position;
using engine::testing::solved;
using proto::Code;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Answer = Expected<std::string, proto::Error>;
using BotMove = Analyst::BotMove;

constexpr Requester kAlice{1};
constexpr Requester kBob{2};

class Analysis : public ::testing::Test {
 protected:
  void start_with_tables() {
    settings.tables_dir = solved(Variant::standard)->path.parent_path();
    ASSERT_EQ(solved(Variant::classic)->path.parent_path(), settings.tables_dir);
    analyst.emplace(settings);
  }

  /// The child runs `script` in the data folder. `gate` there is a named pipe, and $table the solved table.
  void start_with_child(const std::string& script) {
    ASSERT_EQ(::mkfifo(gate.c_str(), 0600), 0);
    settings.program = folder.path() / "child";
    std::ofstream{settings.program} << "#!/bin/sh\ntable='" << absolute(solved(Variant::standard)->path).string()
                                    << "'\ncd \"$5\" && echo \"$*\" >> runs\n"
                                    << script << '\n';
    permissions(settings.program, std::filesystem::perms::owner_all);
    analyst.emplace(settings);
  }

  /// A child that solves once the gate is opened.
  void start_with_gated_child() { start_with_child(R"(read -r _ < gate; cp "$table" new; mv new standard.table)"); }
  void open_gate() const { std::ofstream{gate} << '\n'; }

  std::vector<std::string> runs() const {
    std::ifstream file{folder.path() / "runs"};
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
  }

  std::optional<Code> readiness() {
    const auto error = analyst->readiness(Variant::standard);
    return error ? std::optional{error->code} : std::nullopt;
  }

  Answer analyse(const Position& asked = {}) {
    Awaited<Answer> answer;
    analyst->analyse(kAlice, asked, Variant::standard, answer.callback());
    return answer.get();
  }

  Answer trend(std::vector<Analyst::PlayedGame> games) {
    Awaited<Answer> answer;
    analyst->trend(kAlice, std::move(games), answer.callback());
    return answer.get();
  }

  Awaited<BotMove> ask_bot(BotLevel level, const Game& played = Game{}) {
    Awaited<BotMove> move;
    analyst->choose_move(kAlice, level, played, move.callback());
    return move;
  }

  /// Keeps the worker's thread busy until `release` is called, so that requests pile up.
  void hold_worker() {
    Awaited<bool> busy;
    analyst->choose_move(Requester{}, BotLevel::easy, Game{}, [this, announce = busy.callback()](BotMove) {
      announce(true);
      released.get();
    });
    busy.get();
  }
  void release() const { released.callback()(true); }

  /// `perfect` answers only when solving has ended, one way or the other.
  void wait_for_solving() { EXPECT_TRUE(steps({}).contains(ask_bot(BotLevel::perfect).get().move)); }

  const engine::testing::ScratchFolder folder;
  const std::filesystem::path gate = folder.path() / "gate";
  const std::filesystem::path table = folder.path() / "standard.table";
  Analyst::Settings settings{.data_dir = folder.path(), .program = folder.path() / "missing"};
  Awaited<bool> released;
  std::optional<Analyst> analyst;
};

TEST_F(Analysis, AnswersAtOnceFromInstalledTablesAndWritesNothing) {
  start_with_tables();
  EXPECT_EQ(readiness(), std::nullopt);
  EXPECT_THAT(analyse().value(),
              StartsWith(R"({"value":"draw","plies":null,"moves":[{"move":"a1b2","value":"draw","plies":null},{)"));
  EXPECT_THAT(analyse(game("b1c2 a4b3 a2b1").position()).value(),
              StartsWith(R"({"value":"win","plies":1,"moves":[{"move":"b3a2","value":"win","plies":1},)"));
  EXPECT_EQ(analyse(game("b1c2 a4b3 a2b1 b3a2").position()).value(), R"({"value":"loss","plies":0,"moves":[]})");
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST_F(Analysis, ReviewsAGame) {
  start_with_tables();
  Awaited<Answer> answer;
  analyst->review(kAlice, game("b1c2 a4b3 a2b1 b3a2"), answer.callback());
  const std::string body = answer.get().value();
  EXPECT_THAT(body,
              HasSubstr(R"({"value":"loss","plies":0}],"mistakes":[{"ply":3,"side":"black","move":"a2b1",)"
                        R"("before":{"value":"draw","plies":null},"after":{"value":"loss","plies":2},"best":[")"));
  EXPECT_THAT(body, EndsWith(R"({"safe":7,"legal":8},{"safe":1,"legal":11}],"accuracy":{)"
                             R"("black":{"mattered":1,"right":0},"white":{"mattered":1,"right":1}},)"
                             R"("decided_at":3})"));
}

TEST_F(Analysis, ATrendCountsThePlayersOwnChoicesInEachGameUnderItsOwnRules) {
  start_with_tables();
  const Game blockade = game("b1c2 a4b3 a2b1 b3a2");
  const Game classic = game(R"([Variant "classic"] b1c2 a4b3 a2b1 b3a2)");
  EXPECT_EQ(trend({{"a", blockade, Side::white}, {"b", classic, Side::black}, {"c", blockade, Side::black}}).value(),
            R"({"games":[{"id":"a","mattered":1,"right":1},{"id":"b","mattered":0,"right":0},)"
            R"({"id":"c","mattered":1,"right":0}]})");
  EXPECT_EQ(trend({}).value(), R"({"games":[]})");
}

TEST_F(Analysis, EachGameOfATrendCountsAgainstTheLimitUntilItIsAnswered) {
  start_with_tables();
  const std::vector<Analyst::PlayedGame> games(Worker::kMaxJobsEach, {"a", Game{}, Side::black});
  hold_worker();
  Awaited<Answer> first;
  analyst->trend(kAlice, games, first.callback());
  EXPECT_EQ(analyse().error().code, Code::rate_limited);
  release();
  EXPECT_TRUE(first.get());
  // The worker has let go of the first by the time that it answers this.
  ask_bot(BotLevel::easy).get();
  EXPECT_TRUE(trend(games));
}

TEST_F(Analysis, ABotOffersADrawWithItsMoveInAJam) {
  start_with_tables();
  // White has been two steps forward and stands one forward, so its next move cannot be progress.
  std::string record = "a1b2 a5b4 b2a1 b4c3 a1b2 c3b4 ";
  for (int round = 0; round < 3; ++round) record += "b2a1 b4a5 a1b2 a5b4 ";
  EXPECT_FALSE(ask_bot(BotLevel::hard, game(record.substr(0, record.size() - 5))).get().offers_draw);
  EXPECT_TRUE(ask_bot(BotLevel::hard, game(record + "b2a1")).get().offers_draw);
}

TEST_F(Analysis, GivesAPuzzleOrSaysThatThereIsNone) {
  start_with_tables();
  Awaited<Answer> some;
  Awaited<Answer> none;
  analyst->puzzle(kAlice, Variant::standard, kMaxPuzzleMoves, 1, some.callback());
  analyst->puzzle(kAlice, Variant::standard, 40, 1, none.callback());
  EXPECT_THAT(some.get().value(), HasSubstr(R"(","variant":"standard","moves":12,"solution":")"));
  EXPECT_EQ(none.get().error().code, Code::not_found);
}

TEST_F(Analysis, WithTheSolverOffRefusesButEveryBotPlaysAndSaysAtWhatLevel) {
  settings.enabled = false;
  start_with_tables();
  EXPECT_EQ(analyse().error().code, Code::no_solver);
  for (const BotLevel level : {BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect}) {
    const BotLevel expected = level == BotLevel::perfect ? BotLevel::hard : level;
    const auto [move, offers_draw, played] = ask_bot(level).get();
    EXPECT_FALSE(offers_draw);
    EXPECT_TRUE(steps({}).contains(move));
    EXPECT_EQ(played, expected);
    Awaited<std::pair<bool, BotLevel>> draw;
    analyst->consider_draw(kAlice, level, Game{}, Side::white, draw.callback());
    EXPECT_EQ(draw.get(), std::pair(false, expected));
  }
}

TEST_F(Analysis, ABotAnswersADrawOfferFromTheTable) {
  start_with_tables();
  const Game black_wins_in_51{Variant::standard, position(".w.w./w..bb/...bb/wbb../w.wbw b")};
  for (const Side side : kSides) {
    Awaited<std::pair<bool, BotLevel>> accepted;
    analyst->consider_draw(kAlice, BotLevel::perfect, black_wins_in_51, side, accepted.callback());
    EXPECT_EQ(accepted.get(), std::pair(side == Side::white, BotLevel::perfect));
  }
}

TEST_F(Analysis, SolvesOnceOnFirstNeedWhileOnlyPerfectWaits) {
  start_with_gated_child();
  EXPECT_EQ(readiness(), Code::solving);
  EXPECT_EQ(analyse().error().code, Code::solving);
  Awaited<BotMove> perfect = ask_bot(BotLevel::perfect);
  EXPECT_TRUE(steps({}).contains(ask_bot(BotLevel::easy).get().move));
  EXPECT_FALSE(perfect.is_ready());

  open_gate();
  EXPECT_EQ(perfect.get().played, BotLevel::perfect);
  EXPECT_TRUE(analyse());
  EXPECT_EQ(runs(), std::vector{"solve --variant standard --data-dir " + folder.path().string()});
}

TEST_F(Analysis, SolvesAgainInsteadOfTrustingADamagedTable) {
  engine::Bytes bytes = engine::testing::solved_bytes(Variant::standard);
  bytes[bytes.size() / 2] ^= 1;
  overwrite(table, bytes);
  start_with_gated_child();
  EXPECT_EQ(readiness(), Code::solving);
  open_gate();
  wait_for_solving();
  EXPECT_TRUE(analyse());
}

TEST_F(Analysis, SolvesAgainWhenTheTableIsCutWhileInUse) {
  overwrite(table, engine::testing::solved_bytes(Variant::standard));
  start_with_gated_child();
  EXPECT_EQ(readiness(), std::nullopt);
  overwrite(table, {});
  EXPECT_EQ(analyse().error().code, Code::solving);
  open_gate();
  wait_for_solving();
  EXPECT_TRUE(analyse());
}

TEST_F(Analysis, RemembersAFailureInsteadOfSolvingForEveryRequest) {
  start_with_child("kill -KILL $$");
  EXPECT_EQ(ask_bot(BotLevel::perfect).get().played, BotLevel::hard);
  EXPECT_EQ(readiness(), Code::no_solver);
  EXPECT_THAT(analyse().error().message, HasSubstr("failed to solve"));
  EXPECT_EQ(runs().size(), 1U);
}

TEST_F(Analysis, TriesAgainSomeTimeAfterAFailure) {
  settings.retry_after = {};
  start_with_child(R"(test -e failed && exec cp "$table" standard.table; touch failed; exit 1)");
  wait_for_solving();
  EXPECT_TRUE(analyse());
  EXPECT_EQ(runs().size(), 2U);
}

TEST_F(Analysis, DoesNotTakeAChildsWordThatItHasSolved) {
  start_with_child("echo nonsense > standard.table");
  wait_for_solving();
  EXPECT_EQ(readiness(), Code::no_solver);
}

TEST_F(Analysis, LivesOnWhenTheChildCannotBeStarted) {
  analyst.emplace(settings);
  wait_for_solving();
  EXPECT_EQ(readiness(), Code::no_solver);
}

TEST_F(Analysis, KillsTheChildInsteadOfWaitingForIt) {
  start_with_child("echo $$ > gate; exec sleep 600");
  const Awaited<BotMove> perfect = ask_bot(BotLevel::perfect);
  pid_t child = 0;
  std::ifstream{gate} >> child;
  ASSERT_GT(child, 0);
  analyst.reset();
  EXPECT_EQ(::kill(child, 0), -1);
  EXPECT_FALSE(perfect.is_ready());
}

TEST_F(Analysis, AnswersAnotherRequesterInTheMiddleOfALongReviewOrPuzzle) {
  start_with_tables();
  std::string record;
  for (int ply = 0; ply < kMaxPlies; ply += 4) record += "a1b2 a5b4 b2a1 b4a5 ";
  hold_worker();
  Awaited<Answer> review;
  Awaited<Answer> puzzle;
  analyst->review(kAlice, game(record), review.callback());
  analyst->puzzle(kBob, Variant::classic, kMaxPuzzleMoves, 7, puzzle.callback());
  Awaited<bool> overtook;
  analyst->analyse(Requester{3}, {}, Variant::standard, [&, tell = overtook.callback()](const Answer& answer) {
    tell(answer && !review.is_ready() && !puzzle.is_ready());
  });

  release();
  EXPECT_TRUE(overtook.get());
  EXPECT_TRUE(review.get());
  EXPECT_TRUE(puzzle.get());
}

TEST_F(Analysis, LimitsARequesterOnlyFarBeyondAClassAndNeverItsBots) {
  constexpr std::size_t kPupils = 30;
  start_with_tables();
  hold_worker();
  std::vector<Awaited<Answer>> answers(Worker::kMaxJobsEach);
  for (std::size_t index = 0; index < answers.size(); ++index) {
    if (index < kPupils) {
      analyst->review(kAlice, game("b1c2 a4b3 a2b1 b3a2"), answers[index].callback());
    } else {
      analyst->analyse(kAlice, {}, Variant::standard, answers[index].callback());
    }
  }
  EXPECT_GE(answers.size(), 2 * kPupils);
  EXPECT_EQ(analyse().error().code, Code::rate_limited);
  Awaited<Answer> other;
  analyst->analyse(kBob, {}, Variant::standard, other.callback());
  Awaited<bool> overtook;
  analyst->choose_move(kAlice, BotLevel::easy, Game{},
                       [&, tell = overtook.callback()](BotMove) { tell(!answers.front().is_ready()); });

  release();
  EXPECT_TRUE(overtook.get());
  EXPECT_TRUE(other.get());
  for (auto& answer : answers) EXPECT_TRUE(answer.get());
  EXPECT_TRUE(analyse());
}

}  // namespace
}  // namespace kono::solver
