#include "server/chat/chat.hpp"

#include <map>

namespace kono::chat {
namespace {

using proto::Code;
using proto::refuse;

constexpr std::size_t kMostLinesMoved = 5000;
constexpr std::size_t kLinesDeletedInStep = 200;
/// An older line than these shows its new name the next time that its chat is opened.
constexpr std::size_t kMostLinesRenamed = 1000;

}  // namespace

Chat::Chat(core::Core& core, players::Players& players) : core_{core} {
  core.add(*this);
  players::Events& events = players.events();
  events.on<players::Renamed>([this](const auto& event) { tell_renamed(event.player); });
  events.on<players::MergeProposed>([this](const auto& event) {
    if (lines_of(core_.database(), event.from, kMostLinesMoved + 1).size() <= kMostLinesMoved) return;
    event.verdict = players::history_too_long(kMostLinesMoved, "lines of chat");
  });
  events.on<players::Merged>([this](const auto& event) { move_lines(core_.database(), event.from, event.into); });
  events.on<players::Removing>([this](const auto& event) {
    const std::vector<LineId> lines = lines_of(core_.database(), event.player, kLinesDeletedInStep);
    for (const LineId& line : lines) (void)delete_line(line);
    event.unfinished |= lines.size() == kLinesDeletedInStep;
  });
}

Answer<> Chat::allow(const core::Session& session, const Channel& channel, std::string_view text,
                     guard::AddressBuckets& readers) {
  if (is_muted(core_.database(), channel.group)) {
    return refuse(Code::not_allowed, Cause::chat_off, "An organiser has turned this club's chat off.");
  }
  const guard::Rates& rates = core_.limiter().rates();
  const core::SteadyTime now = core_.instant().steady;
  if (!rates_[session.id].take(rates.chat, now)) {
    return refuse(Code::rate_limited, Cause::fast_chat, "You are chatting too fast. Wait a moment.");
  }
  if (!readers.take(session.address, rates.room_bytes, now, bytes_of(text))) {
    return refuse(Code::rate_limited, "Your address is sending too much to this chat. Wait a moment.");
  }
  return core_.take_storage(session.address, bytes_of(text));
}

std::optional<Line> Chat::add(const Channel& channel, Line line) {
  if (line.key && has_line_with_key(core_.database(), channel.id, *line.key)) return {};
  line.channel = channel.id;
  line.at = core_.date();
  add_line(core_.database(), line);
  return line;
}

std::string Chat::author_of(const Line& line, const Channel& channel) {
  return players::or_guest(line.player ? players::read_name(core_.database(), *line.player, channel.group)
                                       : line.guest);
}

Answer<> Chat::delete_line(const LineId& line) {
  if (!blank_line(core_.database(), line))
    return refuse(Code::not_found, Cause::no_line, "That chat has no such line.");
  events_.raise(LineDeleted{line});
  return {};
}

void Chat::tell_renamed(PlayerId player) {
  std::map<std::string, std::vector<std::int64_t>> by_channel;
  for (const LineId& line : lines_of(core_.database(), player, kMostLinesRenamed))
    by_channel[line.channel].push_back(line.number);
  for (const auto& [channel, numbers] : by_channel) events_.raise(LinesRenamed{channel, player, numbers});
}

}  // namespace kono::chat
