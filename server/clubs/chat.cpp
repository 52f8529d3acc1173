#include "server/clubs/chat.hpp"

#include <utility>

#include "server/rooms/chat.hpp"

namespace kono::clubs {
namespace {

using proto::Code;
using proto::refuse;

void add_line(Club& club, const Member& member, proto::ClubLine line, const std::optional<secrets::Digest>& key) {
  core::Core& core = club.context().core;
  line.club = club.code();
  line.player = member.player.text();
  line.name = member.name;
  line.at = core.instant().wall.time_since_epoch();
  const auto number = club.context().repository.add_line(club.id(), line, key);
  if (!number) return;
  line.line = *number;
  const auto payload = core.outbox().encode(line, {});
  for (const core::Session* follower : club.followers()) core.outbox().post(follower->id, payload);
}

}  // namespace

Answer<> Chat::say(Club& club, const Member& member, const core::Session& session, const proto::ClubSay& request) {
  if (club.record().chat_off) {
    return refuse(Code::not_allowed, Fault{"An organiser has turned this club's chat off.", Cause::chat_off});
  }
  const guard::Rates& rates = club.context().limiter.rates();
  const core::SteadyTime now = club.context().core.instant().steady;
  if (!lines_[session.id].take(rates.chat, now)) {
    return refuse(Code::rate_limited, "You are chatting too fast. Wait a moment.");
  }
  if (!club.chat_bytes().take(session.address, rates.room_bytes, now, rooms::chat_bytes(request.text))) {
    return refuse(Code::rate_limited, "Your address is sending too much to this club. Wait a moment.");
  }
  const auto key = request.key ? std::optional{secrets::digest_of(*request.key)} : std::nullopt;
  add_line(club, member, {.text = request.text}, key);
  return {};
}

void announce(Club& club, proto::News news, const Member& about, std::string text) {
  add_line(club, about, {.text = std::move(text), .news = news}, std::nullopt);
}

void delete_line(Club& club, std::int64_t line) {
  club.context().repository.delete_line(club.id(), line);
  club.note_change(Update::with_chat);
}

}  // namespace kono::clubs
