// A club: who is here, small live boards, its menu, its chat, and a line for commands and chat.
#pragma once

#include "client/console/screen/command_line.hpp"
#include "client/console/screen/menus.hpp"
#include "client/console/screen/panel.hpp"

namespace kono::console {

/// Exists only while the client has a club open.
class ClubPage final : public Page {
 public:
  ClubPage(Client& client, Menus& menus, const RunLine& run);

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;
  [[nodiscard]] bool takes_text() const override { return true; }
  [[nodiscard]] Box banner_row(const Canvas& canvas) const override;

 private:
  [[nodiscard]] const Club& club() const { return *client_.club(); }
  void draw_boards(Canvas& canvas, Box box);
  void draw_chat(Canvas& canvas, Box box);

  Client& client_;
  RunLine run_;
  MenuPage menu_;
  CommandLine line_;
  ChatLog log_;
};

}  // namespace kono::console
