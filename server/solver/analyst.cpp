#include "server/solver/analyst.hpp"

#include <array>
#include <random>
#include <utility>

#include <fmt/core.h>

#include "engine/play/bot.hpp"
#include "server/solver/answers.hpp"
#include "server/solver/table_loader.hpp"
#include "server/solver/worker.hpp"

namespace kono::solver {

using engine::Table;
using Answer = Expected<std::string, proto::Error>;

class Analyst::Work {
 public:
  using Question = std::function<Answer(Table&)>;
  using BotTask = std::function<void(const engine::Bot&, engine::Random&)>;

  explicit Work(Settings settings) : loader_{std::move(settings)} {}
  /// The worker and the loader call each other, so both must be stopped before either is destroyed.
  ~Work() {
    loader_.close();
    worker_.stop();
  }

  std::optional<proto::Error> readiness(Variant variant) {
    const auto file = loader_.get(variant);
    return file ? std::nullopt : std::optional{file.error()};
  }

  void ask(Variant variant, Question question, const Reply& reply) {
    if (const auto refusal = readiness(variant)) return reply(Unexpected<proto::Error>{*refusal});
    const bool queued = worker_.try_post([this, variant, question = std::move(question), reply] {
      Answer answer;
      const auto refusal = with_table(variant, [&](Table& table) { answer = question(table); });
      reply(refusal ? Unexpected<proto::Error>{*refusal} : std::move(answer));
    });
    if (!queued) reply(proto::refuse(proto::Code::unavailable, "The server is busy analysing. Try again in a moment."));
  }

  void think(BotLevel level, Variant variant, BotTask task) {
    worker_.post_urgent([this, level, variant, task = std::move(task)] {
      if (level == BotLevel::perfect) {
        const auto refusal = with_table(variant, [&](Table& table) { task(engine::Bot{level, &table}, random_); });
        if (!refusal) return;
        if (refusal->code == proto::Code::solving) {
          return loader_.after_solving(variant, [this, level, variant, task] { think(level, variant, task); });
        }
      }
      task(engine::Bot{level}, random_);
    });
  }

 private:
  /// Runs `use` to its end, or says why there is no table. For the worker's thread alone.
  std::optional<proto::Error> with_table(Variant variant, const std::function<void(Table&)>& use) {
    std::optional<Table>& table = tables_[static_cast<std::size_t>(variant)];
    for (;;) {
      const auto file = loader_.get(variant);
      if (!file) return file.error();
      if (!table || table->file() != *file) table.emplace(*file);
      try {
        use(*table);
        return {};
      } catch (const engine::TableDamaged& damage) {
        loader_.discard(*file, damage.what());
      }
    }
  }

  TableLoader loader_;
  Worker worker_;
  std::array<std::optional<Table>, Names<Variant>::kWords.size()> tables_;
  engine::Random random_{std::random_device{}()};
};

Analyst::Analyst(Settings settings) : work_{std::make_unique<Work>(std::move(settings))} {}

Analyst::~Analyst() = default;

std::optional<proto::Error> Analyst::readiness(Variant variant) { return work_->readiness(variant); }

void Analyst::analyse(const Position& position, Variant variant, const Reply& reply) {
  const auto question = [position](Table& table) {
    return analysis_json(table.value(position), engine::rank_moves(table, position));
  };
  work_->ask(variant, question, reply);
}

void Analyst::review(Game game, const Reply& reply) {
  const Variant variant = game.variant();
  work_->ask(
      variant, [game = std::move(game)](Table& table) { return review_json(engine::review(table, game)); }, reply);
}

void Analyst::puzzle(Variant variant, int moves, std::uint64_t seed, const Reply& reply) {
  const auto question = [variant, moves, seed](Table& table) -> Answer {
    if (const auto found = engine::find_puzzle(table, moves, seed)) return puzzle_json(*found, variant, moves);
    return proto::refuse(proto::Code::not_found,
                         fmt::format("The {} variant has no puzzle of {} moves.", name_of(variant), moves));
  };
  work_->ask(variant, question, reply);
}

void Analyst::choose_move(BotLevel level, Game game, std::function<void(Move)> reply) {
  const Variant variant = game.variant();
  work_->think(level, variant,
               [game = std::move(game), reply = std::move(reply)](const engine::Bot& bot, engine::Random& random) {
                 reply(bot.choose_move(game, random));
               });
}

void Analyst::consider_draw(BotLevel level, Game game, Side bot, std::function<void(bool)> reply) {
  const Variant variant = game.variant();
  work_->think(level, variant,
               [game = std::move(game), bot, reply = std::move(reply)](const engine::Bot& player, engine::Random&) {
                 reply(player.accepts_draw(game, bot));
               });
}

}  // namespace kono::solver
