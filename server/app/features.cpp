#include "server/app/features.hpp"

#include <variant>

namespace kono::app {
namespace {

using core::Answer;

template <class Request, class Feature>
concept HandledBy =
    requires(Feature& feature, core::Call& call, const Request& request) { feature.handle(call, request); };

/// A request that no feature handles fails to compile.
struct Dispatch {
  Features& features;
  core::Call& call;

  Answer<> operator()(const proto::Ping& /*request*/) const {
    call.reply(proto::Pong{});
    return {};
  }
  Answer<> operator()(const proto::List& request) const { return features.lobby.handle(call, request); }
  Answer<> operator()(const proto::Play& request) const {
    return features.rooms.handle(call, request).map([&] { features.metrics.note_move(); });
  }
  Answer<> operator()(const proto::Create& request) const {
    return request.club ? features.clubs.challenge(call, request) : features.rooms.handle(call, request);
  }
  Answer<> operator()(const HandledBy<players::Players> auto& request) const {
    return features.players.handle(call, request);
  }
  Answer<> operator()(const HandledBy<players::Links> auto& request) const {
    return features.links.handle(call, request);
  }
  Answer<> operator()(const HandledBy<notify::Notifier> auto& request) const {
    return features.notifier.handle(call, request);
  }
  Answer<> operator()(const HandledBy<clubs::Clubs> auto& request) const {
    return features.clubs.handle(call, request);
  }
  Answer<> operator()(const HandledBy<rooms::Rooms> auto& request) const {
    return features.rooms.handle(call, request);
  }
};

}  // namespace

Features::Features(core::Core& core, rooms::Bots& bots, notify::Sender* sender, const http::Links& site_links)
    : players{core},
      links{core, players},
      chat{core, players},
      rooms{core, players, chat, bots},
      lobby{core, players, rooms},
      history{core, players, rooms},
      clubs{core, players, chat, rooms},
      notifier{core, players, rooms, clubs, sender, site_links},
      host{core, players, links, chat, rooms, clubs},
      metrics{core} {
  core.set_handler(
      [this](core::Call& call, const proto::Request& request) { return std::visit(Dispatch{*this, call}, request); });
}

}  // namespace kono::app
