// The folder that a server keeps its database in. Failures are thrown as std::runtime_error, with advice for the host.
#pragma once

#include <filesystem>
#include <optional>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono::db {

[[nodiscard]] inline std::filesystem::path database_in(const std::filesystem::path& folder) {
  return folder / "kono.db";
}

/// A database, and the two files that SQLite keeps beside it.
struct DatabasePaths {
  /// Follows a symbolic link, as SQLite does.
  explicit DatabasePaths(const std::filesystem::path& file);

  std::filesystem::path main;
  std::filesystem::path wal;  ///< The write-ahead log, which holds the latest commits.
  std::filesystem::path shm;  ///< An index of the log, which SQLite can make again.
};

/// Keeps other servers out of a folder for as long as it lives, and no longer than the process does.
class FolderLock {
 public:
  /// Makes the folder if need be.
  explicit FolderLock(std::filesystem::path folder);

  /// Makes the folder and takes the lock again, if the locked file is no longer there.
  void renew();

 private:
  std::filesystem::path folder_;
  std::optional<Descriptor> locked_;
};

/// Throws unless this process may use the folder and its database as `mode` says: R_OK, or R_OK | W_OK.
void check_permissions(const std::filesystem::path& folder, int mode);

/// Takes the rights of other users off the files that Kono has written. The folder may hold other programs' too.
void make_private(const std::filesystem::path& folder);
/// Throws if a log lies beside a database that did not write it. SQLite would delete the log, or mix the two.
void check_wal_belongs(const DatabasePaths& paths);

/// Writes a consistent copy of the folder's database to a new file, whether or not a server is running on it.
[[nodiscard]] Expected<void> back_up(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace kono::db
