#include "server/app/features.hpp"

#include <variant>

namespace kono::app {
namespace {

using core::Answer;

/// A request that no overload takes, and that `Rooms::handle` does not take either, fails to compile.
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
  Answer<> operator()(const auto& request) const {
    if constexpr (requires { features.rooms.handle(call, request); }) return features.rooms.handle(call, request);
    return proto::refuse(proto::Code::bad_message, "This server does not take that request yet.");
  }
};

}  // namespace

Features::Features(core::Core& core, rooms::Repository& repository, rooms::Bots& bots, guard::Limiter& limiter)
    : rooms{core, repository, bots, limiter}, lobby{core, rooms, repository}, metrics{core} {
  core.set_handler(
      [this](core::Call& call, const proto::Request& request) { return std::visit(Dispatch{*this, call}, request); });
}

}  // namespace kono::app
