// The general kinds of page: a menu, a question with a typed answer, a link to copy, and the help.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/console/model/narration.hpp"
#include "client/console/screen/page.hpp"
#include "client/console/terminal/text_field.hpp"
#include "common/expected.hpp"

namespace kono::console {

struct Menu {
  struct Item {
    std::string label;
    std::string value;
    /// Shown below the menu while the item is chosen.
    std::string about;
    Canvas::Action activate;
    /// For a setting: steps its value by 1 or -1.
    std::function<void(int)> change;
    /// Keeps the choice on this item when the list changes round it.
    std::string id;
    bool gap_before = false;
    /// Something else to do with the item, for the Right key.
    KeyHint alternative;
  };

  std::string title;
  std::string intro;
  std::vector<Item> items;
  int width = kColumnWidth;
  int label_width = 22;
  bool is_home = false;
  /// Stands over the values.
  std::string heading;
};

/// Builds its menu afresh for each use, so that it always shows the present.
class MenuPage final : public Page {
 public:
  explicit MenuPage(std::function<Menu()> build) : build_(std::move(build)) {}

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;

  [[nodiscard]] Menu current();
  /// As many as fit in `box`, round the chosen one. Returns the row after them.
  int draw_items(Canvas& canvas, const Menu& menu, Box box);

 private:
  void choose(const Menu& menu, int index);
  void draw_item(Canvas& canvas, const Menu& menu, int index, Box row);

  std::function<Menu()> build_;
  int chosen_ = 0;
  std::string chosen_id_;
  int first_shown_ = 0;
};

class PromptPage final : public Page {
 public:
  struct Prompt {
    std::string title;
    std::string explanation;
    std::string placeholder;
    /// A fault is shown, and the answer can be corrected.
    std::function<Expected<void>(const std::string&)> submit;
    std::string initial_text;
    bool is_secret = false;
    std::string error;
  };

  explicit PromptPage(Prompt prompt);

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;
  [[nodiscard]] bool takes_text() const override { return true; }

 private:
  Prompt prompt_;
  TextField field_;
};

class LinkPage final : public Page {
 public:
  explicit LinkPage(Note link) : link_(std::move(link)) {}

  void draw(Canvas& canvas) override;
  bool handle(const Key& /*key*/) override { return false; }
  [[nodiscard]] bool wants_mouse() const override { return false; }

 private:
  Note link_;
};

class HelpPage final : public Page {
 public:
  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;

 private:
  int first_shown_ = 0;
};

}  // namespace kono::console
