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

class DatabaseFile {
 public:
  /// Locks the folder, then checks and migrates its database. A database that is refused is left as it was.
  explicit DatabaseFile(Settings settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Database& database() { return database_; }

  /// If the files have been deleted, renamed or replaced, writes them back from the open database, and throws if that
  /// cannot be done. When all is well it costs three system calls. It runs before every transaction.
  void ensure_in_place();
  void renew_lock() { lock_.renew(); }

  /// False once the disk is down to its reserve. Space that deletions have freed inside the database counts as room.
  [[nodiscard]] bool has_room();

  /// One step of taking the bytes of deleted rows out of the files, outside any transaction. `page` starts at 0.
  enum class Erasing : std::uint8_t { done, more, blocked_by_reader };
  [[nodiscard]] Erasing erase_deleted(std::int64_t& page);

 private:
  using Status = struct stat;

  [[nodiscard]] FileHeader read_header();
  void remember_files();
  void check_not_overwritten(bool has_shrunk);
  void write_back();
  void replace_files_with_copy();
  void set_aside_other_files() const;

  Settings settings_;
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
