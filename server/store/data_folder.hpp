// The folder that a server keeps its database in.
#pragma once

#include <filesystem>

#include "common/expected.hpp"

namespace kono::store {

[[nodiscard]] inline std::filesystem::path database_in(const std::filesystem::path& folder) {
  return folder / "kono.db";
}

/// Keeps other servers out of a folder for as long as it lives, and no longer than the process does.
class FolderLock {
 public:
  /// Makes the folder if need be. Throws std::runtime_error, with advice for the host, if it cannot be had.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

/// Writes a consistent copy of the folder's database to a new file, whether or not a server is running on it.
[[nodiscard]] Expected<void> back_up(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace kono::store
