#include "server/rooms/bot_player.hpp"

#include <random>

#include <fmt/format.h>

namespace kono::rooms {
namespace {

constexpr Millis kShortestPause{300};
constexpr Millis kLongestPause{550};

bool is_to_move(const Match& match) {
  return match.status() == proto::Status::playing && match.bot(match.game().position().turn());
}

bool has_offer_to_answer(const Match& match) {
  const std::optional<proto::Offer>& offer = match.record().current.offer;
  return offer && !match.bot(offer->by);
}

}  // namespace

void BotPlayer::schedule(const Match& match, core::Core& core) {
  if (!match.bot_side() || thinking_) return;
  if (!is_to_move(match) && !has_offer_to_answer(match)) {
    acts_at_.reset();
  } else if (must_move(match)) {
    acts_at_ = core.now();
  } else if (!acts_at_) {
    std::uniform_int_distribution<Millis::rep> pause{kShortestPause.count(), kLongestPause.count()};
    acts_at_ = core.now() + Millis{pause(core.entropy())};
  }
}

/// A bot grants every takeback and rematch.
std::optional<SeatRequest> BotPlayer::act(const Match& match, Bots& bots, const guard::Address& opponent) {
  acts_at_.reset();
  const RoomRecord& room = match.record();
  const auto offer = has_offer_to_answer(match) ? room.current.offer : std::nullopt;
  if (offer && offer->kind != proto::OfferKind::draw) return proto::Propose{offer->kind, room.rev, true};

  const bool weighs_draw = offer && !must_move(match);
  if (weighs_draw) weighed_draw_at_ = room.rev;
  thinking_ = true;
  const Side side = *match.bot_side();
  bots.ask({room.code, room.rev, opponent, *match.bot(side), side, weighs_draw, match.game()});
  return {};
}

bool BotPlayer::must_move(const Match& match) const {
  return is_to_move(match) && weighed_draw_at_ == match.record().rev;
}

}  // namespace kono::rooms
