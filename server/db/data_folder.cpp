#include "server/db/data_folder.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/replace_file.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

fs::path lock_in(const fs::path& folder) { return folder / "kono.lock"; }

std::string user_name(uid_t user) {
  const passwd* entry = ::getpwuid(user);
  return entry != nullptr ? entry->pw_name : std::to_string(user);
}

/// Throws if `path` exists and `mode` is denied. The advice covers all of `folder`, since SQLite gives the files that
/// it makes the database's owner and permissions.
void check_permission(const fs::path& path, int mode, const fs::path& folder) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == EACCES && path.has_parent_path()) check_permission(path.parent_path(), X_OK, {});
    return;
  }
  if (S_ISDIR(status.st_mode)) mode = (mode & W_OK) | X_OK;
  if (::access(path.c_str(), mode) == 0) return;
  if (errno != EACCES) advise("Cannot write to {}: {}.", path.string(), last_error().message());

  const bool readable = ::access(path.c_str(), mode & ~W_OK) == 0;
  const std::string problem = fmt::format("{} {}", path.string(), readable ? "is read-only" : "cannot be read");
  const std::string user = user_name(::getuid());
  if (folder.empty()) advise("{} by user {}, and the data folder is inside it.", problem, user);
  if (status.st_uid == ::getuid()) advise("{}. To mend that: chmod -R u+rwX {}", problem, folder.string());
  advise(
      "{} for user {}, because it belongs to user {}. Run kono-server as that user, or choose another --data-dir, "
      "or if the folder is for Kono alone: chown -R {} {}",
      problem, user, user_name(status.st_uid), user, folder.string());
}

bool is_open_as(const fs::path& path, const Descriptor& descriptor) {
  struct stat named{};
  struct stat held{};
  return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor.get(), &held) == 0 && named.st_dev == held.st_dev &&
         named.st_ino == held.st_ino;
}

}  // namespace

DatabasePaths::DatabasePaths(const fs::path& file)
    : main{fs::is_symlink(file) ? fs::weakly_canonical(file) : file},
      wal{main.string() + "-wal"},
      shm{main.string() + "-shm"} {}

FolderLock::FolderLock(fs::path folder) : folder_{std::move(folder)} { renew(); }

void FolderLock::renew() {
  if (locked_ && is_open_as(lock_in(folder_), *locked_)) return;
  check_permissions(folder_, R_OK | W_OK);
  std::error_code error;
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  if (!error) {
    // A lock of our own, because SQLite's exclusive mode would shut out a backup too.
    Descriptor file{::open(lock_in(folder_).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (file && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
      // Root may be here only to restore a backup, and the folder's owner must be able to take the lock afterwards.
      give_to_owner_of(folder_, file);
      locked_.emplace(std::move(file));
      return;
    }
    error = last_error();
  }
  if (error == std::errc::operation_would_block) {
    advise("The data folder {} is in use by another kono-server. Stop that one, or give this one its own --data-dir.",
           folder_.string());
  }
  advise("Cannot write in the data folder {}: {}. Choose another with --data-dir.", folder_.string(), error.message());
}

void check_permissions(const fs::path& folder, int mode) {
  check_permission(folder, mode, folder);
  if ((mode & W_OK) != 0) check_permission(lock_in(folder), mode, folder);
  check_permission(database_in(folder), mode, folder);
  const DatabasePaths paths{database_in(folder)};
  check_permission(paths.wal, mode, folder);
  check_permission(paths.shm, mode, folder);
}

void make_private(const fs::path& folder) {
  const DatabasePaths paths{database_in(folder)};
  std::vector<fs::path> files{paths.main, paths.wal, paths.shm};
  for (const fs::path& file : fs::directory_iterator{folder}) {
    const std::string name = file.filename().string();
    if (name.starts_with("kono.") || name == "address" || name == "host.key" || name.ends_with(".table"))
      files.push_back(file);
  }
  for (const fs::path& file : files) {
    std::error_code error;
    fs::permissions(file, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
    if (error && fs::exists(file)) log::warn("Cannot make {} private: {}.", file.string(), error.message());
  }
}

void check_wal_belongs(const DatabasePaths& paths) {
  if (!fs::exists(paths.wal) || fs::file_size(paths.wal) == 0) return;
  FileHeader header;
  std::ifstream{paths.main, std::ios::binary}.read(reinterpret_cast<char*>(header.bytes.data()),
                                                   std::ssize(header.bytes));
  if (header.uses_wal()) return;
  const char* state = "is not the database that wrote it";
  if (!fs::exists(paths.main)) {
    state = "is missing";
  } else if (fs::is_empty(paths.main)) {
    state = "is empty";
  }
  advise(
      "{0} holds the latest changes to your games, but {1} {2}. Both have been left as they are. Put the original "
      "database back; or, to use a backup or start afresh, move {0} away.",
      paths.wal.string(), paths.main.string(), state);
}

}  // namespace kono::db
