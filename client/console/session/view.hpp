// What the session tells whoever shows it: line mode or the full screen.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/console/model/narration.hpp"

namespace kono::console {

class View {
 public:
  virtual ~View() = default;

  virtual void noted(const Note& note) = 0;
  /// The server has answered, and no room was asked for.
  virtual void connected() = 0;
  /// A room is entered. What is known of it follows.
  virtual void entered() = 0;
  /// The board or the result has changed, and the notes about it have been given.
  virtual void board_changed() = 0;
  virtual void rooms_listed(const std::vector<proto::RoomSummary>& rooms) = 0;
  /// The host has deleted a line of the room's chat.
  virtual void chat_deleted(std::int64_t /*line*/) {}
  /// To be answered with `Api::log_in`. The `error` says why the last try failed, if there was one.
  virtual void password_needed(const std::string& error) = 0;
  /// The server or the room cannot be had, and the session has stopped trying.
  virtual void failed(const std::string& reason) = 0;
  /// Comes last after anything that happened.
  virtual void updated() = 0;
};

}  // namespace kono::console
