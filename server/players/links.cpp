#include "server/players/links.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

namespace kono::players {
namespace {

using guard::Action;
using proto::LinkStage;

/// Ending links together keeps the cost of looking through them small.
constexpr std::chrono::seconds kExpiryStep{1};

Unexpected<proto::Error> no_such_link() {
  return proto::refuse(proto::Code::no_such_link,
                       "There is no such link. One works once, for ten minutes; make another on your other device.");
}

}  // namespace

Links::Links(core::Core& core, Players& players) : core_{core}, players_{players} {
  Events& events = players.events();
  events.on<LoggedIn>([this](const auto& event) {
    if (const Link* link = link_of(players_.login_of(event.session.id)->device.id)) {
      core_.outbox().post(event.session.id, view(*link, event.session));
    }
  });
  events.on<SignedOut>([this](const auto& event) { end(link_of(event.device), LinkStage::ended); });
  events.on<Merged>([this](const auto& event) { end_all_of(event.from); });
  events.on<Removing>([this](const auto& event) { end_all_of(event.player); });
}

Answer<> Links::handle(core::Call& call, const proto::LinkStart& /*request*/) {
  return core_.take(Action::player_change, call.session().address)
      .and_then([&] { return players_.keep(call.session()); })
      .map([&](const Device& device) {
        Party starter = party_of(call.session());
        end(link_of(device.id), LinkStage::ended);
        tell(start(std::move(starter)), &call);
      });
}

Answer<> Links::handle(core::Call& call, const proto::LinkOpen& request) {
  const core::Session& session = call.session();
  return players_.device_of(session).and_then([&](const Device& device) {
    const auto find = [&]() -> Answer<Link*> {
      std::string typed = request.code;
      std::erase_if(typed, [](char c) { return c == ' ' || c == '-'; });
      const auto code = Code::parse(typed);
      const auto found = code ? links_.find(*code) : links_.end();
      if (found == links_.end() || found->second.expires <= core_.now()) return no_such_link();
      const std::optional<Party>& opener = found->second.opener;
      if (opener && opener->device != device.id) return no_such_link();
      return &found->second;
    };
    return core_.guess(session.address, find).and_then([&](Link* link) {
      return players_.can_merge(device.player, link->starter.player).map([&] {
        if (!link->opener) {
          Party opener = party_of(session);
          end(link_of(device.id), LinkStage::ended);
          will_change(link->code);
          link->opener = std::move(opener);
          by_device_.emplace(device.id, link->code);
        }
        tell(*link, &call);
      });
    });
  });
}

Answer<> Links::handle(core::Call& call, const proto::LinkAnswer& request) {
  return players_.device_of(call.session()).and_then([&](const Device& device) -> Answer<> {
    Link* const link = link_of(device.id);
    if (link == nullptr || link->expires <= core_.now()) return no_such_link();
    if (!request.accept) {
      end(link, LinkStage::ended, &call);
      return {};
    }
    if (!link->opener)
      return proto::refuse(proto::Code::not_allowed, Cause::link_unopened, "No other device has opened this link yet.");

    const PlayerId from = link->opener->player;
    const PlayerId into = link->starter.player;
    return players_.can_merge(from, into)
        .and_then([&] { return players_.keep(call.session()); })
        .map([&](const Device& /*kept*/) {
          will_change(link->code);
          (link->starter.device == device.id ? link->starter : *link->opener).confirmed = true;
          if (!link->starter.confirmed || !link->opener->confirmed) return tell(*link, &call);
          end(link, LinkStage::done, &call);
          players_.merge(from, into);
        });
  });
}

std::string Links::open_link(PlayerId player, const core::LinkBase& base) {
  return url_of(start({.player = player, .confirmed = true}), base);
}

void Links::end_all_of(PlayerId player) {
  for (auto next = links_.begin(); next != links_.end();) {
    const Link& link = next++->second;
    if (link.starter.player == player || (link.opener && link.opener->player == player)) end(&link, LinkStage::ended);
  }
}

std::string Links::url_of(const Link& link, const core::LinkBase& base) {
  return fmt::format("{}/link#code={}", base.url, link.code.text());
}

Links::Party Links::party_of(const core::Session& session) {
  const Login& login = *players_.login_of(session.id);
  return {login.device.player, login.device.id, login.label};
}

Links::Link* Links::link_of(DeviceId device) {
  const auto found = by_device_.find(device);
  return found == by_device_.end() ? nullptr : &links_.at(found->second);
}

proto::Link Links::view(const Link& link, const core::Session& session) const {
  proto::Link message{.expires_in = std::max(link.expires - core_.now(), core::Millis{}),
                      .started_here = link.starter.device == players_.login_of(session.id)->device.id,
                      .from_host = !link.starter.device};
  if (!link.opener) {
    message.code = link.code.text();
    message.link = url_of(link, session.links);
    return message;
  }
  const Party& own = message.started_here ? link.starter : *link.opener;
  const Party& other = message.started_here ? *link.opener : link.starter;
  message.stage = own.confirmed ? LinkStage::confirmed : LinkStage::asking;
  message.other_name = players_.name_of(other.player);
  message.other_device = other.label;
  return message;
}

Links::Link& Links::start(Party starter) {
  Code code = Code::random(core_.entropy());
  while (links_.contains(code)) code = Code::random(core_.entropy());
  will_change(code);
  return insert({code, core_.now() + kLinkLifetime, std::move(starter)});
}

Links::Link& Links::insert(const Link& link) {
  if (link.starter.device) by_device_.emplace(*link.starter.device, link.code);
  if (link.opener) by_device_.emplace(*link.opener->device, link.code);
  expiry_.set_by(link.expires);
  return links_.emplace(link.code, link).first->second;
}

void Links::erase(Code code) {
  const auto entry = links_.extract(code);
  if (!entry) return;
  const Link& link = entry.mapped();
  if (link.starter.device) by_device_.erase(*link.starter.device);
  if (link.opener) by_device_.erase(*link.opener->device);
}

void Links::will_change(Code code) {
  const auto found = links_.find(code);
  core_.on_failure([this, code, before = found != links_.end() ? std::optional{found->second} : std::nullopt] {
    erase(code);
    if (before) insert(*before);
  });
}

/// Sends the link to every connection of both devices, and to the caller as the answer.
void Links::tell(const Link& link, core::Call* caller, std::optional<LinkStage> last_stage) {
  for (const Party* party : {&link.starter, link.opener ? &*link.opener : nullptr}) {
    if (party == nullptr) continue;
    for (const core::Session* session : players_.sessions_of(party->player)) {
      if (players_.login_of(session->id)->device.id != party->device) continue;
      proto::Link message = view(link, *session);
      if (last_stage)
        message = {.stage = *last_stage,
                   .started_here = message.started_here,
                   .other_name = message.other_name,
                   .other_device = message.other_device,
                   .from_host = message.from_host};
      if (caller != nullptr && &caller->session() == session) {
        caller->reply(message);
      } else {
        core_.outbox().post(session->id, message);
      }
    }
  }
}

void Links::end(const Link* link, LinkStage stage, core::Call* caller) {
  if (link == nullptr) return;
  tell(*link, caller, stage);
  will_change(link->code);
  erase(link->code);
}

void Links::end_expired() {
  std::optional<core::Uptime> first;
  for (auto next = links_.begin(); next != links_.end();) {
    const Link& link = next++->second;
    if (link.expires <= core_.now()) {
      end(&link, LinkStage::ended);
    } else {
      first = core::earlier(first, std::max(link.expires, core_.now() + kExpiryStep));
    }
  }
  expiry_.set(first);
}

}  // namespace kono::players
