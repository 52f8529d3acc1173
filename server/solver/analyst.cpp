#include "server/solver/analyst.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "engine/play/bot.hpp"
#include "engine/play/played_puzzle.hpp"
#include "server/solver/answers.hpp"
#include "server/solver/table_loader.hpp"
#include "server/solver/worker.hpp"

namespace kono::solver {

using engine::Table;
using proto::Code;
using proto::refuse;
using Answer = Expected<std::string, proto::Error>;

/// Reviews some games, of which there is at least one, in turn. Each call does one ply.
class TrendWork {
 public:
  explicit TrendWork(std::vector<Analyst::PlayedGame> games) : games_{std::move(games)}, reviewer_{current().game} {}

  /// The variant whose table the next call needs.
  [[nodiscard]] Variant variant() const { return current().game.variant(); }

  std::optional<Answer> operator()(Table& table) {
    if (!reviewer_.step(table)) return std::nullopt;
    done_.push_back({current().id, reviewer_.result().accuracy[current().side]});
    if (done_.size() == games_.size()) return trend_json(done_);
    reviewer_ = engine::Reviewer{current().game};
    return std::nullopt;
  }

 private:
  [[nodiscard]] const Analyst::PlayedGame& current() const { return games_[done_.size()]; }

  std::vector<Analyst::PlayedGame> games_;
  std::vector<GameAccuracy> done_;
  engine::Reviewer reviewer_;
};

class Analyst::Impl {
 public:
  /// Each call does one short step, and the last one returns the answer.
  using Query = std::function<std::optional<Answer>(Table&)>;
  using BotTask = std::function<void(const engine::Bot&, engine::Random&)>;

  explicit Impl(Settings settings) : loader_{std::move(settings)} {}
  /// The worker and the loader call each other, so both must be stopped before either is destroyed.
  ~Impl() {
    loader_.close();
    worker_.stop();
  }

  std::optional<proto::Error> readiness(Variant variant) {
    const auto file = loader_.get(variant);
    return file ? std::nullopt : std::optional{file.error()};
  }

  void post_query(Requester requester, Variant variant, Query query, const Reply& reply) {
    if (const auto refusal = readiness(variant)) return reply(Unexpected<proto::Error>{*refusal});
    post_steps(requester, 1, [this, variant, query = std::move(query)] { return step(variant, query); }, reply);
  }

  void post_trend(Requester requester, std::vector<PlayedGame> games, const Reply& reply) {
    for (const PlayedGame& played : games) {
      if (const auto refusal = readiness(played.game.variant())) return reply(Unexpected<proto::Error>{*refusal});
    }
    if (games.empty()) return reply(trend_json({}));
    const std::size_t weight = games.size();
    auto next = [this, work = TrendWork{std::move(games)}]() mutable { return step(work.variant(), std::ref(work)); };
    post_steps(requester, weight, std::move(next), reply);
  }

  void post_urgent(Requester requester, Worker::Job job) { worker_.post_urgent(requester, std::move(job)); }

  void post_bot_task(Requester requester, BotLevel level, Variant variant, BotTask task) {
    worker_.post_urgent(requester, [this, requester, level, variant, task = std::move(task)] {
      if (level == BotLevel::perfect) {
        run_perfect(requester, variant, task);
      } else {
        task(engine::Bot{level}, random_);
      }
      return true;
    });
  }

 private:
  void post_steps(Requester requester, std::size_t weight, std::function<std::optional<Answer>()> next,
                  const Reply& reply) {
    auto job = [next = std::move(next), reply] {
      std::optional<Answer> answer = next();
      if (!answer) return false;
      reply(std::move(*answer));
      return true;
    };
    const auto admission = worker_.post(requester, std::move(job), weight);
    if (admission == Worker::Admission::requester_full) {
      reply(refuse(Code::rate_limited, "Too much analysis from your address is waiting. Try again in a moment."));
    } else if (admission == Worker::Admission::unavailable) {
      reply(refuse(Code::unavailable, "The server is busy analysing. Try again in a moment."));
    }
  }

  // Only the worker's thread calls these three.

  std::optional<Answer> step(Variant variant, const Query& query) {
    std::optional<Answer> answer;
    const auto refusal = with_table(variant, [&](Table& table) { answer = query(table); });
    if (refusal) answer = Unexpected<proto::Error>{*refusal};
    return answer;
  }

  void run_perfect(Requester requester, Variant variant, const BotTask& task) {
    const auto refusal =
        with_table(variant, [&](Table& table) { task(engine::Bot{BotLevel::perfect, &table}, random_); });
    if (!refusal) return;
    if (refusal->code != Code::solving) return task(engine::Bot{BotLevel::hard}, random_);
    loader_.after_solving(variant, [=, this] { post_bot_task(requester, BotLevel::perfect, variant, task); });
  }

  /// Runs `use` to its end, or says why there is no table.
  std::optional<proto::Error> with_table(Variant variant, const std::function<void(Table&)>& use) {
    const auto file = loader_.get(variant);
    if (!file) return file.error();
    std::optional<Table>& table = tables_[static_cast<std::size_t>(variant)];
    if (!table || table->file() != *file) table.emplace(*file);
    try {
      use(*table);
      return {};
    } catch (const engine::TableDamaged& damage) {
      return loader_.discard(variant, damage.what());
    }
  }

  TableLoader loader_;
  Worker worker_;
  std::array<std::optional<Table>, kNames<Variant>.size()> tables_;
  engine::Random random_{std::random_device{}()};
};

Analyst::Analyst(Settings settings) : impl_{std::make_unique<Impl>(std::move(settings))} {}

Analyst::~Analyst() = default;

std::optional<proto::Error> Analyst::readiness(Variant variant) { return impl_->readiness(variant); }

void Analyst::analyse(Requester requester, const Position& position, Variant variant, const Reply& reply) {
  const auto query = [position](Table& table) -> Answer {
    return analysis_json(table.value(position), engine::rank_moves(table, position));
  };
  impl_->post_query(requester, variant, query, reply);
}

void Analyst::review(Requester requester, Game game, const Reply& reply) {
  const Variant variant = game.variant();
  auto query = [reviewer = engine::Reviewer{std::move(game)}](Table& table) mutable -> std::optional<Answer> {
    if (!reviewer.step(table)) return std::nullopt;
    return review_json(reviewer.result());
  };
  impl_->post_query(requester, variant, std::move(query), reply);
}

void Analyst::trend(Requester requester, std::vector<PlayedGame> games, const Reply& reply) {
  impl_->post_trend(requester, std::move(games), reply);
}

void Analyst::hint(Requester requester, Game game, const Reply& reply) {
  const Variant variant = game.variant();
  auto query = [game = std::move(game)](Table& table) -> Answer { return hint_json(engine::hint(table, game)); };
  impl_->post_query(requester, variant, std::move(query), reply);
}

void Analyst::puzzle(Requester requester, Variant variant, int moves, std::uint64_t seed, const Reply& reply) {
  auto query = [search = engine::PuzzleSearch{moves, seed}, variant,
                moves](Table& table) mutable -> std::optional<Answer> {
    if (!search.step(table)) return std::nullopt;
    if (const auto& found = search.result()) return puzzle_json(*found, variant, moves);
    return refuse(Code::not_found, fmt::format("The {} variant has no puzzle of {} moves.", name_of(variant), moves));
  };
  impl_->post_query(requester, variant, std::move(query), reply);
}

void Analyst::played_puzzle(Requester requester, Variant variant, PuzzleKind kind, int moves, std::uint64_t seed,
                            const Reply& reply) {
  if (kind == PuzzleKind::hold) moves = std::min(moves, kMaxHoldMoves);
  auto query = [search = engine::PlayedPuzzleSearch{kind, moves, seed}, variant, kind,
                moves](Table& table) mutable -> std::optional<Answer> {
    if (!search.step(table)) return std::nullopt;
    if (const auto& found = search.result()) {
      return puzzle_json(*found, variant, moves, kind, engine::theme_of(table, *found));
    }
    return refuse(Code::not_found, fmt::format("This seed gives no puzzle of {} moves. Try another.", moves));
  };
  impl_->post_query(requester, variant, std::move(query), reply);
}

void Analyst::run(Requester requester, std::function<Answer()> work, const Reply& reply) {
  impl_->post_urgent(requester, [work = std::move(work), reply] {
    reply(work());
    return true;
  });
}

void Analyst::choose_move(Requester requester, BotLevel level, Game game, std::function<void(BotMove)> reply) {
  const Variant variant = game.variant();
  auto task = [game = std::move(game), reply = std::move(reply)](const engine::Bot& bot, engine::Random& random) {
    const Move move = bot.choose_move(game, random);
    Game after = game;
    reply({move, after.play(move) && bot.offers_draw(after), bot.level()});
  };
  impl_->post_bot_task(requester, level, variant, std::move(task));
}

void Analyst::consider_draw(Requester requester, BotLevel level, Game game, Side side,
                            std::function<void(bool, BotLevel)> reply) {
  const Variant variant = game.variant();
  auto task = [game = std::move(game), side, reply = std::move(reply)](const engine::Bot& bot, engine::Random&) {
    reply(bot.accepts_draw(game, side), bot.level());
  };
  impl_->post_bot_task(requester, level, variant, std::move(task));
}

}  // namespace kono::solver
