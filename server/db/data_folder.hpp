// The folder that a server keeps its database in. Failures are thrown, with advice for the host.
#pragma once

#include <filesystem>
#include <optional>

#include <fmt/format.h>
#include <boost/endian/conversion.hpp>

#include "common/descriptor.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {

struct Settings {
  std::filesystem::path folder;
  bool full_sync = true;  ///< Either way a commit survives the process. Only this makes it survive a power cut.
  int backup_days = 7;
  std::filesystem::path backup_dir;  ///< Empty for the usual place.

  [[nodiscard]] std::filesystem::path backup_folder() const {
    return backup_dir.empty() ? folder / "backups" : backup_dir;
  }
};

template <class... Values>
[[noreturn]] void advise(fmt::format_string<Values...> format, Values&&... values) {
  throw Error{Error::Kind::advice, fmt::format(format, std::forward<Values>(values)...)};
}

/// The bytes of a disk that are kept free, so that games can be finished and things deleted.
[[nodiscard]] inline std::int64_t reserve_on(const std::filesystem::space_info& disk) {
  return static_cast<std::int64_t>(std::min(disk.capacity / 3, std::uintmax_t{64} << 20));
}

[[nodiscard]] inline std::filesystem::path download_in(const std::filesystem::path& folder) {
  return folder / "kono.download";
}

[[nodiscard]] inline std::filesystem::path database_in(const std::filesystem::path& folder) {
  return folder / "kono.db";
}

/// The start of a database file: https://sqlite.org/fileformat.html#the_database_header
struct FileHeader {
  std::array<unsigned char, 28> bytes{};

  /// False for a backup, and for what is not a database at all.
  [[nodiscard]] bool uses_wal() const { return bytes[18] == 2; }
  [[nodiscard]] std::uint32_t change_counter() const { return boost::endian::load_big_u32(&bytes[24]); }
};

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

}  // namespace kono::db
