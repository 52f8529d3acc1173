// Copies of the database: those that the host asks for, the automatic ones, and putting one back.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/descriptor.hpp"
#include "common/expected.hpp"
#include "server/db/data_folder.hpp"

namespace kono::db {

/// Writes a checked copy of the folder's database, whether or not a server is running on it. `target` is a new file,
/// or a folder in which to make one. Gives the file.
[[nodiscard]] Expected<std::filesystem::path> back_up(const std::filesystem::path& folder,
                                                      std::filesystem::path target);

/// Puts a backup in the place of the folder's database. Gives the name under which that is kept, if there was one.
[[nodiscard]] Expected<std::optional<std::filesystem::path>> restore(const std::filesystem::path& folder,
                                                                     const std::filesystem::path& backup);

struct AutomaticBackup {
  std::filesystem::path file;
  std::chrono::sys_seconds taken;
};

/// Latest first.
[[nodiscard]] std::vector<AutomaticBackup> automatic_backups(const Settings& settings);
/// Deletes those that have outlived their days, but never the latest.
void drop_old_backups(const Settings& settings);

// These read through a connection of their own, so any thread may call them.

/// Refuses if the copy would leave its disk too full.
[[nodiscard]] Expected<void> take_automatic_backup(const Settings& settings);
/// A copy to send to the host: an open file with no name, or its bytes if the disk has no room for one.
using Download = std::variant<Descriptor, std::string>;
[[nodiscard]] Expected<Download> copy_for_download(const Settings& settings);

}  // namespace kono::db
