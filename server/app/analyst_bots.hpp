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
    const rooms::RoomCode room = question.room;
    const auto move = [=, deliver = deliver_](solver::Analyst::BotMove chosen) {
      deliver({room, chosen.played, proto::Play{chosen.move, rev}, chosen.offers_draw});
    };
    const auto answer = [=, deliver = deliver_](bool agreed, BotLevel level) {
      deliver({room, level,
               agreed ? rooms::SeatRequest{proto::Propose{proto::OfferKind::draw, rev, true}} : proto::Decline{rev}});
    };
    if (question.draw_offered) {
      analyst_.consider_draw(requester, question.level, std::move(question.game), question.side, answer);
    } else {
      analyst_.choose_move(requester, question.level, std::move(question.game), move);
    }
  }

 private:
  solver::Analyst& analyst_;
  Deliver deliver_;
};

}  // namespace kono::app
