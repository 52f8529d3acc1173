#include "client/console/model/action.hpp"

#include <variant>

#include <fmt/format.h>

#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using proto::ClaimKind;
using proto::OfferKind;

bool ended_as(const Action& action, const Room& room, std::optional<Side> winner, Reason reason) {
  return room.state.game == action.before.game && room.state.result == Result{winner, reason};
}

bool is_done(const proto::Play& play, const Action& action, const Room& room) {
  const int index = action.before.ply;
  return room.state.game == action.before.game && index < room.state.ply && room.joined.moves[index] == play.move;
}

bool is_done(const proto::Propose& offer, const Action& action, const Room& room) {
  if (room.i_offer(offer.kind)) return true;
  switch (offer.kind) {
    case OfferKind::draw: return ended_as(action, room, std::nullopt, Reason::agreement);
    case OfferKind::takeback: return was_taken_back(action.before, room.state);
    case OfferKind::rematch: break;
  }
  return room.state.game != action.before.game;
}

bool is_done(const proto::Decline& /*decline*/, const Action& action, const Room& room) {
  return room.state.offer != action.before.offer;
}

bool is_done(const proto::Resign& /*resign*/, const Action& action, const Room& room) {
  return ended_as(action, room, opponent(action.side), Reason::resignation);
}

bool is_done(const proto::Claim& claim, const Action& action, const Room& room) {
  switch (claim.result) {
    case ClaimKind::win: return ended_as(action, room, action.side, Reason::abandonment);
    case ClaimKind::abort: return ended_as(action, room, std::nullopt, Reason::aborted);
    case ClaimKind::draw: break;
  }
  return ended_as(action, room, std::nullopt, Reason::repetition) ||
         ended_as(action, room, std::nullopt, Reason::no_progress) ||
         ended_as(action, room, std::nullopt, Reason::abandonment);
}

std::string name_for(const proto::Play& play) { return "your move " + to_string(play.move); }
std::string name_for(const proto::Say& say) { return "your message " + quote(say.text); }
std::string name_for(const proto::ClubSay& say) { return "your message " + quote(say.text); }
std::string name_for(const proto::Decline& /*decline*/) { return "your answer to the offer"; }
std::string name_for(const proto::Resign& /*resign*/) { return "your resignation"; }
std::string name_for(const proto::Reseat& /*reseat*/) { return "your request for a seat link"; }

std::string name_for(const proto::Propose& offer) {
  return offer.accept == true ? "your answer to the offer" : fmt::format("your {} offer", name_of(offer.kind));
}

std::string name_for(const proto::Claim& claim) {
  return claim.result == ClaimKind::abort ? "your abort" : fmt::format("your claim of a {}", name_of(claim.result));
}

}  // namespace

Fate fate_of(const Action& action, const Room& room) {
  const auto fate = [&]<class Request>(const Request& request) {
    // A request with no `rev` field, such as a chat line, suits any state, and only its answer ends it.
    if constexpr (requires { request.rev.has_value(); }) {
      if (is_done(request, action, room)) return Fate::done;
      const bool still_open =
          request.rev ? request.rev == room.state.rev : room.state.game == action.before.game && room.is_playing();
      if (!still_open) return Fate::not_sent;
    }
    return Fate::send;
  };
  return std::visit(fate, action.request);
}

std::string describe(const std::deque<Action>& actions) {
  const auto name = [](const auto& request) -> std::string {
    if constexpr (requires { name_for(request); }) return name_for(request);
    return "";
  };
  std::string list;
  for (const Action& action : actions) {
    const std::string each = std::visit(name, action.request);
    if (!each.empty()) list.append(list.empty() ? "" : ", ").append(each);
  }
  return list;
}

}  // namespace kono::console
