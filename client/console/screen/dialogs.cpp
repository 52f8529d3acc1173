#include "client/console/screen/dialogs.hpp"

#include <algorithm>
#include <array>

#include "client/console/commands/command.hpp"
#include "client/console/screen/board_view.hpp"
#include "client/console/text/words.hpp"

namespace kono::console {
namespace {

constexpr int kAboutRows = 3;
constexpr int kPageRows = 10;

constexpr auto kKeys = std::to_array<HelpLine>({
    {"Arrows, Enter or Space", "pick a stone, then its target; or click, or drag"},
    {"Tab", "switch between commands and chat"},
    {"Ctrl-P, Ctrl-N", "recall earlier lines; while typing, Up and Down too"},
    {"Ctrl-W, Ctrl-U", "erase a word, or the line"},
    {"PgUp, PgDn", "scroll the chat"},
    {"< and >", "step back and forward through the game"},
    {"j and k", "move down and up in a menu"},
    {"Esc", "put the stone down, or go back"},
    {"Ctrl-L, Ctrl-Z, Ctrl-C", "redraw, suspend, quit"},
});

/// How far a key scrolls a list.
int rows_for(const Key& key) {
  if (key.is('j') || key.is('k')) return key.is('j') ? 1 : -1;
  switch (key.kind) {
    case Key::Kind::up: return -1;
    case Key::Kind::down: return 1;
    case Key::Kind::page_up: return -kPageRows;
    case Key::Kind::page_down: return kPageRows;
    default: return 0;
  }
}

const char* up_down(const Canvas& canvas) { return canvas.glyph("↑↓", "Up/Down"); }

void use(const Menu::Item& item) {
  if (item.change) item.change(1);
  if (item.activate) item.activate();
}

}  // namespace

Menu MenuPage::current() {
  Menu menu = build_();
  const auto same = std::ranges::find(menu.items, chosen_id_, &Menu::Item::id);
  // Two items may have one ID, so the choice moves only if its own item has changed.
  const bool stays = chosen_ < std::ssize(menu.items) && menu.items[chosen_].id == chosen_id_;
  choose(menu, !stays && !chosen_id_.empty() && same != menu.items.end() ? static_cast<int>(same - menu.items.begin())
                                                                         : chosen_);
  return menu;
}

void MenuPage::choose(const Menu& menu, int index) {
  chosen_ = std::max(0, std::min(index, static_cast<int>(menu.items.size()) - 1));
  chosen_id_ = menu.items.empty() ? "" : menu.items[chosen_].id;
}

void MenuPage::draw(Canvas& canvas) {
  const Menu menu = current();
  const Box column = text_column(canvas, menu.width);
  int x = column.x;
  if (menu.is_home) {
    x = draw_small_stone(canvas, draw_small_stone(canvas, x, column.y, Side::black), column.y, Side::white) + 1;
  }
  canvas.write(x, column.y, menu.title, kBold);
  int y = canvas.paragraph({column.x, column.y + (menu.is_home ? 2 : 1), column.width, 3}, menu.intro, kFaint) + 1;

  canvas.write(column.x + menu.label_width + 3, y - 1, menu.heading, kFaint, column.width - menu.label_width - 4);

  const int top = y;
  y = draw_items(canvas, menu, {column.x, top, column.width, column.bottom() - kAboutRows - top});
  const int count = static_cast<int>(menu.items.size());
  if (count > 0) {
    const bool is_cut = count + std::ranges::count(menu.items, true, &Menu::Item::gap_before) > y - top;
    draw_rule(canvas, column.x, y, column.width,
              is_cut ? std::to_string(chosen_ + 1) + " of " + std::to_string(count) : "");
    canvas.paragraph({column.x, y + 1, column.width, kAboutRows - 1}, menu.items[chosen_].about, kFaint);
  }

  std::vector<KeyHint> hints;
  if (count > 0) hints = {{up_down(canvas), "choose"}, {"Enter", "select"}};
  if (count > 0 && menu.items[chosen_].change) hints.back() = {canvas.glyph("←→", "Left/Right"), "change"};
  if (count > 0 && menu.items[chosen_].alternative.action) {
    hints.push_back(menu.items[chosen_].alternative);
    hints.back().key = canvas.glyph("→", "Right");
  }
  hints.push_back(menu.is_home ? KeyHint{"q", "quit"} : KeyHint{"Esc", "back"});
  hints.push_back({"?", "help"});
  draw_hints(canvas, column.x, hints);
}

int MenuPage::draw_items(Canvas& canvas, const Menu& menu, Box box) {
  const auto gaps = static_cast<int>(std::ranges::count(menu.items, true, &Menu::Item::gap_before));
  const int count = static_cast<int>(menu.items.size());
  const int rows = std::max(1, box.height - gaps);
  first_shown_ = std::clamp(std::min(first_shown_, count - rows), std::max(0, chosen_ - rows + 1), chosen_);
  int y = box.y;
  for (int index = first_shown_; index < std::min(count, first_shown_ + rows); ++index) {
    if (menu.items[index].gap_before) ++y;
    draw_item(canvas, menu, index, {box.x, y++, box.width, 1});
  }
  return y;
}

void MenuPage::draw_item(Canvas& canvas, const Menu& menu, int index, Box row) {
  const Menu::Item& item = menu.items[index];
  const bool chosen = index == chosen_;
  const Style bar{.foreground = Colour::accent, .reverse = true};
  if (chosen) canvas.fill(row, bar);
  canvas.write(row.x, row.y, chosen ? canvas.glyph("►", ">") : " ", chosen ? bar : Style{});
  canvas.write(row.x + 2, row.y, item.label, chosen ? bar : Style{},
               item.value.empty() ? row.width - 3 : menu.label_width - 1);
  const std::string value = item.change && chosen ? "< " + item.value + " >" : "  " + item.value;
  const int indent = 1 + menu.label_width;
  if (!item.value.empty())
    canvas.write(row.x + indent, row.y, value, chosen ? bar : item.change ? Style{} : kFaint, row.width - indent - 1);
  canvas.on_click(row, [this, index, item] {
    chosen_ = index;
    chosen_id_ = item.id;
    use(item);
  });
}

bool MenuPage::handle(const Key& key) {
  const Menu menu = current();
  if (menu.items.empty()) return false;
  const Menu::Item& item = menu.items[chosen_];
  const int count = static_cast<int>(menu.items.size());
  if (const int step = key.kind == Key::Kind::tab ? 1 : rows_for(key); step == 1 || step == -1) {
    choose(menu, (chosen_ + count + step) % count);
  } else if (rows_for(key) != 0) {
    choose(menu, chosen_ + rows_for(key));
  } else if (key.kind == Key::Kind::home || key.kind == Key::Kind::end) {
    choose(menu, key.kind == Key::Kind::home ? 0 : count);
  } else if (key.kind == Key::Kind::enter || key.is(' ')) {
    use(item);
  } else if (item.change && (key.kind == Key::Kind::left || key.kind == Key::Kind::right)) {
    item.change(key.kind == Key::Kind::left ? -1 : 1);
  } else if (item.alternative.action && key.kind == Key::Kind::right) {
    item.alternative.action();
  } else {
    return false;
  }
  return true;
}

PromptPage::PromptPage(Prompt prompt) : prompt_(std::move(prompt)) {
  field_.replace(prompt_.initial_text);
  if (prompt_.is_secret) field_.conceal();
}

void PromptPage::draw(Canvas& canvas) {
  const Box column = text_column(canvas, kColumnWidth);
  canvas.write(column.x, column.y, prompt_.title, kBold);
  int y = column.y + 2;
  for (const auto part : split(prompt_.explanation, "\n")) {
    y = canvas.paragraph({column.x, y, column.width, column.bottom() - 3 - y}, part) + 1;
  }
  y = std::min(y, column.bottom() - 2);
  field_.draw(canvas, {column.x, y, column.width, 1}, "> ", prompt_.placeholder);
  draw_rule(canvas, column.x, y + 1, column.width);
  canvas.paragraph({column.x, y + 2, column.width, 4}, prompt_.error, kBad);
  draw_hints(canvas, column.x, {{"Enter", "confirm"}, {"Esc", "back"}});
}

bool PromptPage::handle(const Key& key) {
  if (key.kind != Key::Kind::enter) return field_.handle(key);
  const auto accepted = prompt_.submit(field_.text());
  prompt_.error = accepted ? "" : accepted.error().message;
  return true;
}

void LinkPage::draw(Canvas& canvas) {
  // A link that is wider than the usual column may have the whole width, to stay in one piece.
  const int width = std::min(std::max(kColumnWidth, width_of(link_.text)), canvas.width());
  const Box column = text_column(canvas, width);
  canvas.write(column.x, column.y, link_.label, kBold);
  int y = canvas.paragraph({(canvas.width() - width) / 2, column.y + 2, width, column.height}, link_.text, kAccent) + 1;
  for (const std::string& remark : link_.remarks) y = canvas.paragraph({column.x, y, column.width, 3}, remark);
  canvas.paragraph({column.x, link_.remarks.empty() ? y : y + 1, column.width, 2}, "Select with the mouse to copy.",
                   kFaint);
  draw_hints(canvas, column.x, {{"Esc", "back"}});
}

void HelpPage::draw(Canvas& canvas) {
  constexpr int kUsageWidth = 27;
  // A line with no meaning is a heading.
  std::vector<HelpLine> lines;
  const auto add_section = [&](std::string_view heading, std::span<const HelpLine> section) {
    if (!lines.empty()) lines.emplace_back();
    lines.push_back({heading, ""});
    lines.insert(lines.end(), section.begin(), section.end());
  };
  add_section("The game", rules_help());
  add_section("Keys", kKeys);
  add_section("Commands", command_help());
  const Box column = text_column(canvas, canvas.width() > 80 ? 80 : 78);
  std::vector<std::pair<std::string_view, std::string>> rows;
  for (const auto& [usage, meaning] : lines) {
    rows.emplace_back(usage, "");
    for (std::string& part : wrapped(meaning, column.width - kUsageWidth)) {
      if (!rows.back().second.empty()) rows.emplace_back();
      rows.back().second = std::move(part);
    }
  }
  const int count = static_cast<int>(rows.size());
  first_shown_ = std::max(0, std::min(first_shown_, count - column.height));
  for (int row = 0; row < std::min(count, column.height); ++row) {
    const auto& [usage, meaning] = rows[first_shown_ + row];
    canvas.write(column.x, column.y + row, usage, meaning.empty() ? kAccent : kBold);
    canvas.write(column.x + kUsageWidth, column.y + row, meaning);
  }
  const bool more = first_shown_ + column.height < count;
  draw_hints(canvas, column.x, {{up_down(canvas), more ? "scroll for more" : "scroll"}, {"Esc", "back"}});
}

bool HelpPage::handle(const Key& key) {
  first_shown_ += rows_for(key);
  return rows_for(key) != 0 || key.kind == Key::Kind::help || key.is('?');
}

}  // namespace kono::console
