// Where the programs keep their files. The defaults follow the XDG base directory specification.
#pragma once

#include <filesystem>

namespace kono {

/// For the database and the solved tables: `~/.local/share/kono` unless XDG_DATA_HOME says otherwise.
[[nodiscard]] std::filesystem::path default_data_dir();

/// For the console's saved seats: `~/.local/state/kono` unless XDG_STATE_HOME says otherwise.
[[nodiscard]] std::filesystem::path default_state_dir();

/// The running program's file.
[[nodiscard]] std::filesystem::path own_executable();

/// Where `cmake --install` puts the solved tables, whatever the prefix: `../share/kono` from the running program.
[[nodiscard]] std::filesystem::path installed_tables_dir();

}  // namespace kono
