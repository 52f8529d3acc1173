// Opens the data folder's database, and makes sure that what is open is what the next start will find.
//
// A file that is deleted or renamed can still be written through an open handle, and SQLite does so without complaint.
#pragma once

#include <cstdint>
#include <filesystem>

#include <sys/stat.h>

#include "server/db/data_folder.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {

/// Either way a commit survives the process. Only `full` makes it survive a power cut.
enum class Sync : std::uint8_t { normal, full };

class DatabaseFile {
 public:
  /// Locks the folder, then checks and migrates its database. Throws DatabaseError or, with advice for the host,
  /// std::runtime_error. A database that is refused is left as it was.
  DatabaseFile(const std::filesystem::path& folder, Sync sync);

  /// The reference stays valid, but no Query may be open across a call to `ensure_in_place`.
  [[nodiscard]] Database& database() { return database_; }

  /// If the files have been deleted, renamed or replaced, writes them back from the open database. Throws, as the
  /// constructor does, if that cannot be done. When all is well it costs three system calls.
  void ensure_in_place();
  void renew_lock() { lock_.renew(); }
  /// Takes the bytes of deleted rows out of the files, outside any transaction and after `ensure_in_place`. False
  /// while another connection is reading, which prevents that.
  [[nodiscard]] bool erase_deleted();
  /// Ensures that the files are ours, and only then lets the destructor move the log into the database and delete it.
  void close();

 private:
  using Status = struct stat;

  void remember_files();
  void check_not_overwritten(bool has_shrunk);
  void write_back();
  void replace_files_with_copy();
  void set_aside_other_files() const;

  std::filesystem::path folder_;
  Sync sync_;
  FolderLock lock_;
  DatabasePaths paths_;
  Database database_;

  // As last seen.
  Status main_{};
  Status wal_{};
  FileHeader header_;
  bool overwritten_ = false;
};

}  // namespace kono::db
