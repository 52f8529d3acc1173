#include "server/db/database_file.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "server/db/schema.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace fs = std::filesystem;
namespace {

/// SQLite cuts a log that has grown beyond this back to it, and never further.
constexpr off_t kWalSizeLimit = 16 << 20;
/// Games wait while the database is rebuilt, and that takes as much memory again.
constexpr std::int64_t kLargestRebuilt = std::int64_t{32} << 20;

Database open_database(const DatabasePaths& paths, Sync sync) {
  check_wal_belongs(paths);
  Database database{paths.main, Database::Access::write};
  check_schema(database);
  database.script(fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = {}; PRAGMA temp_store = MEMORY; PRAGMA synchronous = {}",
      kWalSizeLimit, sync == Sync::full ? "FULL" : "NORMAL"));
  // On macOS, only `fullfsync` makes a sync reach the disk itself.
  database.script("PRAGMA secure_delete = ON; PRAGMA fullfsync = ON");
  migrate(database);
  return database;
}

/// Nothing if there is no such file.
std::optional<struct stat> status_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) == 0) return status;
  if (errno == ENOENT || errno == ENOTDIR) return {};
  const std::error_code error{errno, std::generic_category()};
  check_permissions(file.parent_path(), R_OK | W_OK);
  throw std::runtime_error{fmt::format("Cannot find {}: {}.", file.string(), error.message())};
}

bool is_same_file(const std::optional<struct stat>& found, const struct stat& known) {
  return found && found->st_dev == known.st_dev && found->st_ino == known.st_ino;
}

/// Makes the folder's latest renames survive a power cut.
void sync_folder(const fs::path& folder) {
  const Descriptor descriptor{::open(folder.c_str(), O_RDONLY | O_CLOEXEC)};
  if (descriptor) ::fsync(descriptor.get());
}

}  // namespace

DatabaseFile::DatabaseFile(const fs::path& folder, Sync sync)
    : folder_{folder}, sync_{sync}, lock_{folder}, paths_{database_in(folder)}, database_{open_database(paths_, sync)} {
  make_private(folder);
  remember_files();
}

void DatabaseFile::ensure_in_place() {
  const auto main = status_of(paths_.main);
  const auto wal = status_of(paths_.wal);
  check_not_overwritten(is_same_file(main, main_) && main->st_size < main_.st_size);
  if (is_same_file(main, main_) && is_same_file(wal, wal_) && wal->st_size >= std::min(wal_.st_size, kWalSizeLimit)) {
    main_ = *main;
    wal_ = *wal;
  } else {
    write_back();
  }
}

/// `secure_delete` zeroes a deleted row, but not the copies left in unused space when it was earlier moved between
/// pages. Only rebuilding removes those.
bool DatabaseFile::erase_deleted() {
  const auto empty_wal = [&] {
    const bool emptied = database_.empty_wal();
    remember_files();
    return emptied;
  };
  if (!empty_wal()) return false;
  if (database_.size() > kLargestRebuilt) return true;
  database_.script("VACUUM");
  return empty_wal();
}

void DatabaseFile::close() {
  ensure_in_place();
  database_.checkpoint_on_close();
}

void DatabaseFile::remember_files() {
  main_ = status_of(paths_.main).value_or(Status{});
  wal_ = status_of(paths_.wal).value_or(Status{});
  header_ = database_.file_header();
}

/// Copying over a file keeps its inode, so this goes by what it holds. SQLite never lowers the change counter, and
/// raises it when it shrinks the file.
void DatabaseFile::check_not_overwritten(bool has_shrunk) {
  const FileHeader header = database_.file_header();
  if (!header.uses_wal() || header.change_counter() < header_.change_counter() + (has_shrunk ? 1 : 0)) {
    overwritten_ = true;
  }
  header_ = header;
  if (!overwritten_) return;
  throw std::runtime_error{fmt::format(
      "{} was overwritten while in use. Stop the server, delete {}, put a backup in place, and start it again.",
      paths_.main.string(), paths_.wal.string())};
}

void DatabaseFile::write_back() {
  const auto failure = [&](const std::string& cause) {
    return std::runtime_error{fmt::format(
        "{} or its -wal file was deleted, moved or replaced, and cannot be written back. {} The games may exist only "
        "in this process, so mend that without stopping it.",
        paths_.main.string(), cause)};
  };
  // The copy must hold only what is committed. This commit fails, and the next try to write makes the copy.
  if (database_.in_transaction()) throw DatabaseError{DatabaseError::Kind::other, "its files are not in place"};
  try {
    lock_.renew();
    check_permissions(folder_, R_OK | W_OK);
    replace_files_with_copy();
    database_ = open_database(paths_, sync_);
  } catch (const DatabaseError& error) {
    throw failure(fmt::format("The cause: {}.", error.what()));
  } catch (const std::runtime_error& error) {
    throw failure(error.what());
  }
  remember_files();
  log::error(
      "{} or its -wal file was deleted, moved or replaced while in use. It has been written back, and no game is lost. "
      "Stop the server before changing its data folder.",
      paths_.main.string());
}

void DatabaseFile::replace_files_with_copy() {
  const fs::path partial = paths_.main.string() + ".partial";
  fs::remove(partial);
  // This is tried again on every write, so a copy that cannot fit must fail before it begins.
  if (std::cmp_less(fs::space(paths_.main.parent_path()).available, database_.size())) {
    throw DatabaseError{DatabaseError::Kind::other, "the disk is full"};
  }
  database_.copy_to(partial);
  fs::permissions(partial, static_cast<fs::perms>(main_.st_mode) & fs::perms::all);
  set_aside_other_files();
  // A crash after the rename is safe: the copy is page for page, so our old log changes nothing in it.
  fs::rename(partial, paths_.main);
  main_ = status_of(paths_.main).value_or(Status{});
  fs::remove(paths_.wal);
  fs::remove(paths_.shm);
  sync_folder(paths_.main.parent_path());
}

/// Keeps what someone has put in the place of our files, under a name by which SQLite can still open it.
void DatabaseFile::set_aside_other_files() const {
  std::string name;
  for (int number = 1; name.empty() || fs::exists(name) || fs::exists(name + "-wal"); ++number) {
    name = fmt::format("{}.found-{}", paths_.main.string(), number);
  }
  const auto set_aside = [](const fs::path& file, const Status& ours, const std::string& new_name) {
    const auto found = status_of(file);
    if (!found || found->st_size == 0 || is_same_file(found, ours)) return;
    fs::rename(file, new_name);
    log::error("Another file had been put at {}. It is now {}.", file.string(), new_name);
  };
  set_aside(paths_.main, main_, name);
  set_aside(paths_.wal, wal_, name + "-wal");
}

}  // namespace kono::db
