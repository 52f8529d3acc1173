#include "server/rooms/chat.hpp"

#include <algorithm>
#include <utility>

namespace kono::rooms {

Answer<std::vector<proto::ChatLine>> chat_history(Context& context, RoomCode room) {
  return readable(context.repository.load_chat(room)).map([&](std::vector<proto::ChatLine> lines) {
    for (const ChatRecord& unsaved : context.changes.chat) {
      if (unsaved.room == room) lines.push_back(unsaved.line);
    }
    if (lines.size() > kChatLinesKept) lines.erase(lines.begin(), lines.end() - kChatLinesKept);
    return lines;
  });
}

Answer<std::optional<proto::ChatLine>> add_chat_line(Context& context, ChatRecord record) {
  const auto stored = readable(context.repository.chat_status(record.room, record.key));
  return stored.map([&](ChatStatus status) -> std::optional<proto::ChatLine> {
    for (const ChatRecord& unsaved : context.changes.chat) {
      if (unsaved.room != record.room) continue;
      status.last_line = unsaved.line.line;
      status.knows_key |= record.key && unsaved.key == record.key;
    }
    if (status.knows_key) return {};
    record.line.line = status.last_line + 1;
    record.line.at = context.core.instant().wall.time_since_epoch();
    context.core.note_write();
    return context.changes.chat.emplace_back(std::move(record)).line;
  });
}

std::size_t chat_bytes(std::string_view text) {
  constexpr std::size_t kOtherFields = 128;
  return text.size() + kOtherFields;
}

void trim_chat(std::vector<proto::ChatLine>& lines, std::size_t bytes) {
  std::size_t total = 0;
  const auto too_old = std::find_if(lines.rbegin(), lines.rend(), [&](const proto::ChatLine& line) {
    return (total += chat_bytes(line.text)) > bytes;
  });
  lines.erase(lines.begin(), too_old.base());
}

}  // namespace kono::rooms
