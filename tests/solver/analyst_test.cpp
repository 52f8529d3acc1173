// The server's solver. A shell script stands in for the solving child, so that a test decides when and how it ends;
// tests/engine/child.test.mjs runs the real one.

#include "server/solver/analyst.hpp"

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <future>

#include <gmock/gmock.h>

#include "server/solver/worker.hpp"
#include "tests/engine/fixtures.hpp"

namespace kono::solver {
namespace {

using engine::testing::game;
using engine::testing::overwrite;
using engine::testing::position;
using engine::testing::solved;
using proto::Code;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Answer = Expected<std::string, proto::Error>;

/// A callback whose argument can be waited for.
template <class T>
class Awaited {
 public:
  [[nodiscard]] std::function<void(T)> callback() const {
    return [promise = promise_](T value) { promise->set_value(std::move(value)); };
  }
  [[nodiscard]] bool is_ready() const { return future_.wait_for(std::chrono::seconds{0}) == std::future_status::ready; }
  T get() {
    if (future_.wait_for(std::chrono::minutes{3}) != std::future_status::ready) throw std::runtime_error{"no answer"};
    return future_.get();
  }

 private:
  std::shared_ptr<std::promise<T>> promise_ = std::make_shared<std::promise<T>>();
  std::future<T> future_ = promise_->get_future();
};

class Analysis : public ::testing::Test {
 protected:
  void start_with_tables() {
    settings.tables_dir = solved(Variant::standard)->path.parent_path();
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
    analyst->analyse(asked, Variant::standard, answer.callback());
    return answer.get();
  }

  Awaited<Move> ask_bot(BotLevel level, const Game& played = Game{}) {
    Awaited<Move> move;
    analyst->choose_move(level, played, move.callback());
    return move;
  }

  /// `perfect` answers only when solving has ended, one way or the other.
  void wait_for_solving() { EXPECT_TRUE(steps({}).contains(ask_bot(BotLevel::perfect).get())); }

  const engine::testing::ScratchFolder folder;
  const std::filesystem::path gate = folder.path() / "gate";
  const std::filesystem::path table = folder.path() / "standard.table";
  Analyst::Settings settings{.data_dir = folder.path(), .program = folder.path() / "missing"};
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
  analyst->review(game("b1c2 a4b3 a2b1 b3a2"), answer.callback());
  EXPECT_THAT(answer.get().value(),
              HasSubstr(R"({"value":"loss","plies":0}],"mistakes":[{"ply":3,"side":"black","move":"a2b1",)"
                        R"("before":{"value":"draw","plies":null},"after":{"value":"loss","plies":2},"best":[")"));
}

TEST_F(Analysis, GivesAPuzzleOrSaysThatThereIsNone) {
  start_with_tables();
  Awaited<Answer> some;
  Awaited<Answer> none;
  analyst->puzzle(Variant::standard, kMaxPuzzleMoves, 1, some.callback());
  analyst->puzzle(Variant::standard, 40, 1, none.callback());
  EXPECT_THAT(some.get().value(), HasSubstr(R"(","variant":"standard","moves":12,"solution":")"));
  EXPECT_EQ(none.get().error().code, Code::not_found);
}

TEST_F(Analysis, WithTheSolverOffRefusesButEveryBotStillPlays) {
  settings.enabled = false;
  start_with_tables();
  EXPECT_EQ(analyse().error().code, Code::no_solver);
  for (const BotLevel level : {BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect}) {
    EXPECT_TRUE(steps({}).contains(ask_bot(level).get()));
  }
}

TEST_F(Analysis, ABotAnswersADrawOfferFromTheTable) {
  start_with_tables();
  const Game black_wins_in_51{Variant::standard, position(".w.w./w..bb/...bb/wbb../w.wbw b")};
  for (const Side side : kSides) {
    Awaited<bool> accepted;
    analyst->consider_draw(BotLevel::perfect, black_wins_in_51, side, accepted.callback());
    EXPECT_EQ(accepted.get(), side == Side::white);
  }
}

TEST_F(Analysis, SolvesOnceOnFirstNeedWhileOnlyPerfectWaits) {
  start_with_gated_child();
  EXPECT_EQ(readiness(), Code::solving);
  EXPECT_EQ(analyse().error().code, Code::solving);
  Awaited<Move> perfect = ask_bot(BotLevel::perfect);
  EXPECT_TRUE(steps({}).contains(ask_bot(BotLevel::easy).get()));
  EXPECT_FALSE(perfect.is_ready());

  open_gate();
  EXPECT_TRUE(steps({}).contains(perfect.get()));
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
  wait_for_solving();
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
  const Awaited<Move> perfect = ask_bot(BotLevel::perfect);
  pid_t child = 0;
  std::ifstream{gate} >> child;
  ASSERT_GT(child, 0);
  analyst.reset();
  EXPECT_EQ(::kill(child, 0), -1);
  EXPECT_FALSE(perfect.is_ready());
}

TEST_F(Analysis, PutsBotsFirstAndRefusesAnalysisBeyondItsQueue) {
  start_with_tables();
  Awaited<bool> busy;
  Awaited<bool> release;
  analyst->choose_move(BotLevel::easy, Game{}, [&, announce = busy.callback()](Move) {
    announce(true);
    release.get();
  });
  busy.get();

  std::vector<Awaited<Answer>> answers(Worker::kMaxWaiting);
  for (const auto& answer : answers) analyst->analyse({}, Variant::standard, answer.callback());
  EXPECT_EQ(analyse().error().code, Code::unavailable);
  Awaited<bool> overtaken;
  analyst->choose_move(BotLevel::easy, Game{},
                       [&, tell = overtaken.callback()](Move) { tell(!answers.front().is_ready()); });

  release.callback()(true);
  EXPECT_TRUE(overtaken.get());
  for (auto& answer : answers) EXPECT_TRUE(answer.get());
  analyst.reset();
}

}  // namespace
}  // namespace kono::solver
