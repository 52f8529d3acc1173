// A list whose rows are commands. Line mode prints it, and the full screen makes a menu of it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kono::console {

struct Listing {
  /// What must follow a row's command. The full screen asks for it.
  enum class Needs : std::uint8_t { nothing, name, code, game_terms, event_terms };

  struct Row {
    /// What choosing the row does, as it would be typed. Empty for a row that only informs.
    std::string command;
    std::string label;
    std::string value;
    /// Shown on the full screen while the row is chosen.
    std::string about;
    /// Another command for the same thing.
    std::string alternative;
    Needs needs = Needs::nothing;
    /// What line mode says in place of the label and the value, if it differs.
    std::string sentence;
  };

  /// On the full screen, a list replaces the one on show if they have the same title.
  std::string title;
  std::string intro;
  std::vector<Row> rows;
  /// Stands over the values on the full screen.
  std::string heading;
};

/// The full screen calls it for each drawing, so that the list stays up to date.
using ListingSource = std::function<Listing()>;

}  // namespace kono::console
