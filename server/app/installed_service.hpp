// The systemd service, whose data the host's commands find by themselves.
#pragma once

#include <filesystem>

namespace kono::app {

/// The folder that a command such as `backup` means when none is given. Where the service is installed, that is the
/// service's for root. Anyone else cannot open it, so for those with no games of their own it throws
/// std::runtime_error, advising sudo.
[[nodiscard]] std::filesystem::path find_data_dir();

/// Whether a server has ever run in this folder. One that may not be looked into counts, so that opening it says why.
[[nodiscard]] bool has_served(const std::filesystem::path& data_dir);

}  // namespace kono::app
