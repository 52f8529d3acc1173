// A club's chat. It is read from the database whenever it is needed, so a club in memory holds none of it.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "server/clubs/club.hpp"

namespace kono::clubs {

/// Holds each connection to the rate of chat.
class Chat final : public core::Feature {
 public:
  [[nodiscard]] Answer<> say(Club& club, const Member& member, const core::Session& session,
                             const proto::ClubSay& request);

 private:
  void session_closed(const core::Session& session) override { lines_.erase(session.id); }

  std::unordered_map<core::SessionId, guard::TokenBucket> lines_;
};

/// Says it for the server, even with chat off.
void announce(Club& club, proto::News news, const Member& about, std::string text);

void delete_line(Club& club, std::int64_t line);

}  // namespace kono::clubs
