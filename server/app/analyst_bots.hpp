// Has the analyst think for the rooms' bots.
#pragma once

#include <functional>
#include <utility>

#include "server/rooms/bot_player.hpp"
#include "server/solver/analyst.hpp"

namespace kono::app {

class AnalystBots final : public rooms::Bots {
 public:
  /// Called on the analyst's thread.
  using Deliver = std::function<void(const rooms::BotAnswer&)>;

  AnalystBots(solver::Analyst& analyst, Deliver deliver) : analyst_{analyst}, deliver_{std::move(deliver)} {}

  std::optional<proto::Error> why_unavailable(BotLevel level, Variant variant) override {
    return level == BotLevel::perfect ? analyst_.readiness(variant) : std::nullopt;
  }

  void ask(rooms::BotQuestion question) override {
    const solver::Requester requester{question.opponent.limit_key().hash()};
    const proto::Rev rev = question.rev;
    const auto answer = [deliver = deliver_, room = question.room](BotLevel level, const rooms::SeatRequest& request) {
      deliver({room, level, request});
    };
    if (!question.draw_offered) {
      return analyst_.choose_move(
          requester, question.level, std::move(question.game),
          [=](solver::Analyst::BotMove chosen) { answer(chosen.played, proto::Play{chosen.move, rev}); });
    }
    analyst_.consider_draw(requester, question.level, std::move(question.game), question.side,
                           [=](bool agreed, BotLevel level) {
                             agreed ? answer(level, proto::Propose{proto::OfferKind::draw, rev, true})
                                    : answer(level, proto::Decline{rev});
                           });
  }

 private:
  solver::Analyst& analyst_;
  Deliver deliver_;
};

}  // namespace kono::app
