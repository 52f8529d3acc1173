// The one chat, for rooms and clubs alike. They send its lines to whoever is there. It is read from the database
// whenever it is needed, so none of it is kept in memory.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/chat/queries.hpp"
#include "server/guard/address_buckets.hpp"
#include "server/players/players.hpp"

namespace kono::chat {

using core::Answer;

struct LineDeleted {
  const LineId& line;
};
/// These lines of a channel are a player's whose name has changed.
struct LinesRenamed {
  const std::string& channel;
  PlayerId player;
  const std::vector<std::int64_t>& numbers;
};

/// About how much a line takes to store or to send.
[[nodiscard]] inline std::size_t bytes_of(std::string_view text) { return text.size() + 128; }

class Chat final : private core::Feature {
 public:
  Chat(core::Core& core, players::Players& players);

  [[nodiscard]] core::Events<LineDeleted, LinesRenamed>& events() { return events_; }

  /// Refuses a line that a session may not say. `readers` counts what each address has lately made the channel read.
  [[nodiscard]] Answer<> allow(const core::Session& session, const Channel& channel, std::string_view text,
                               guard::AddressBuckets& readers);
  /// Gives the line its number and time, and stores it. Nothing if a line with its key has been said already.
  [[nodiscard]] std::optional<Line> add(const Channel& channel, Line line);
  [[nodiscard]] std::vector<Line> lines(const Channel& channel) { return read_lines(core_.database(), channel.id); }
  /// Who said a line, by the name that they have now.
  [[nodiscard]] std::string author_of(const Line& line, const Channel& channel);

  [[nodiscard]] Answer<> delete_line(const LineId& line);

 private:
  void session_closed(const core::Session& session) override { rates_.erase(session.id); }
  void tell_renamed(PlayerId player);

  core::Core& core_;
  core::Events<LineDeleted, LinesRenamed> events_;
  std::unordered_map<core::SessionId, guard::TokenBucket> rates_;
};

}  // namespace kono::chat
