#include "server/rooms/audience.hpp"

#include <algorithm>

namespace kono::rooms {

int Audience::spectators() const {
  return static_cast<int>(visitors_.size()) - connections_.black - connections_.white;
}

guard::Address Audience::player_address() const {
  const auto player = std::ranges::find_if(visitors_, [](const Visitor* each) { return each->side.has_value(); });
  return player == visitors_.end() ? guard::Address{} : (*player)->session.address.limit_key();
}

void Audience::add(Visitor& visitor, const Match& match) {
  visitor.index = visitors_.size();
  visitors_.push_back(&visitor);
  sessions_.push_back(visitor.session.id);
  find_side(visitor, match);
}

void Audience::remove(Visitor& visitor, Uptime now) {
  visitors_.back()->index = visitor.index;
  visitors_[visitor.index] = visitors_.back();
  visitors_.pop_back();
  sessions_[visitor.index] = sessions_.back();
  sessions_.pop_back();
  if (visitor.side && --connections_[*visitor.side] == 0) left_at_[*visitor.side] = now;
  visitor.side.reset();
}

void Audience::find_sides(const Match& match) {
  connections_ = {};
  for (Visitor* visitor : visitors_) find_side(*visitor, match);
}

void Audience::send(core::Outbox& outbox, core::Outbox::Payload payload) const {
  for (const core::SessionId session : sessions_) outbox.post(session, payload);
}

void Audience::find_side(Visitor& visitor, const Match& match) {
  const std::optional<Hold>& hold = visitor.identity.hold;
  visitor.side = hold ? std::optional{match.across_rematches(hold->first_side)} : std::nullopt;
  if (visitor.side) ++connections_[*visitor.side];
}

}  // namespace kono::rooms
