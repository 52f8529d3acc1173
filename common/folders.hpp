// Where the programs keep their files by default, following the XDG base directory specification.
#pragma once

#include <filesystem>

namespace kono {

/// For the database and the solved tables: `~/.local/share/kono` unless XDG_DATA_HOME says otherwise.
[[nodiscard]] std::filesystem::path default_data_dir();

/// For the console's saved seats: `~/.local/state/kono` unless XDG_STATE_HOME says otherwise.
[[nodiscard]] std::filesystem::path default_state_dir();

}  // namespace kono
