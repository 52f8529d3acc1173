#include "client/console/screen/club_page.hpp"

#include <algorithm>
#include <utility>

#include "client/console/model/club_listings.hpp"
#include "client/console/screen/board_view.hpp"

namespace kono::console {
namespace {

constexpr int kClubWidth = 110;
constexpr int kClubMenuWidth = 30;
/// A board, with White's name above it and Black's below.
constexpr int kStripRows = kBoardSize + 2;
constexpr int kStripPitch = 13;
/// The boards give way in a window that has less room than this below them.
constexpr int kLeastMenuRows = 6;

}  // namespace

ClubPage::ClubPage(Client& client, Menus& menus, const RunLine& run)
    : client_(client),
      run_(run),
      menu_([this, &menus] {
        Menu menu = menus.menu_of(club_listing(club(), client_.games.challenges_sent(club().info.club_id)));
        menu.label_width = kClubMenuWidth / 3;
        return menu;
      }),
      line_(run, "club say") {}

void ClubPage::draw(Canvas& canvas) {
  const Box status = banner_row(canvas);
  const int x = status.x;
  const int after_name = canvas.write(x, 1, club().info.name, kBold, status.width) + 2;
  canvas.write(after_name, 1, presence_of(club()), kFaint, status.right() - after_name);

  int y = 3;
  if (!club().boards.empty() && status.y - y > kStripRows + kLeastMenuRows) {
    draw_boards(canvas, {x, y - 1, status.width, kStripRows});
    y += kStripRows;
  }
  const Menu menu = menu_.current();
  menu_.draw_items(canvas, menu, {x, y, kClubMenuWidth, status.y - y - 1});
  draw_chat(canvas, {x + kClubMenuWidth + 2, y, status.width - kClubMenuWidth - 2, status.y - y - 1});

  if (const auto ssh = client_.api.ssh()) {
    canvas.write(x, status.y - 1, "Friends can come by " + ssh_command(*ssh, club().info.club), kFaint, status.width);
  }
  const bool ready = club().awaits_pairing();
  const Style style{.foreground = ready ? Colour::good : Colour::plain, .bold = !ready, .reverse = ready};
  canvas.fill(status, style);
  canvas.write(x, status.y, (ready ? " Ready: your game will open by itself. " : "") + event_status_of(club()), style,
               status.width);
  line_.draw(canvas, {x, status.y + 1, status.width, 1}, "Type a command, or choose with the arrows");
  draw_hints(canvas, x, {line_.chat_hint(), {"Enter", "select"}, {"?", "help"}, {"Esc", "back"}});
}

bool ClubPage::handle(const Key& key) {
  // Here j and k may begin a command.
  const bool is_for_line = !line_.is_idle() || key.kind == Key::Kind::tab || key.is('j') || key.is('k');
  return log_.scroll(key) || (!is_for_line && menu_.handle(key)) || line_.handle(key);
}

Box ClubPage::banner_row(const Canvas& canvas) const {
  const Box column = text_column(canvas, kClubWidth);
  return {column.x, canvas.height() - 3, column.width, 1};
}

void ClubPage::draw_boards(Canvas& canvas, Box box) {
  const Listing list = boards_listing(club());
  for (int index = 0; index < std::min(static_cast<int>(list.rows.size()), (box.width + 2) / kStripPitch); ++index) {
    const proto::ClubBoard& board = club().boards[index];
    const Box each{box.x + (index * kStripPitch), box.y, kStripPitch - 2, box.height};
    const auto style_for = [&](Side side) { return board.position.turn() == side ? kBold : kFaint; };
    canvas.write(each.x, each.y, board.players.white.name, style_for(Side::white), each.width);
    draw_small_board(canvas, each.x, each.y + 1, board.position, board.last.value_or(Move::pass()).change());
    canvas.write(each.x, each.bottom() - 1, board.players.black.name, style_for(Side::black), each.width);
    canvas.on_click(each, [this, command = list.rows[index].command] { run_(command); });
  }
}

void ClubPage::draw_chat(Canvas& canvas, Box box) {
  std::deque<Note> notes;
  for (const proto::ClubLine& line : club().chat) notes.push_back(chat_note(line, club()));
  for (const Action& action : client_.session.pending_as_player().actions()) {
    if (const auto* say = std::get_if<proto::ClubSay>(&action.request))
      notes.push_back({Note::Kind::news, say->text, "Sending"});
  }
  log_.replace(std::move(notes));
  draw_rule(canvas, box.x, box.y, box.width, club().info.chat_off ? "Chat, turned off" : "Chat");
  log_.draw(canvas, {box.x, box.y + 1, box.width, box.height - 1});
}

}  // namespace kono::console
