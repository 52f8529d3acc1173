#include "server/db/backups.hpp"

#include <algorithm>
#include <ctime>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/replace_file.hpp"
#include "server/db/schema.hpp"

namespace kono::db {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAutomaticPrefix = "auto-";
constexpr std::int64_t kLargestInMemory = std::int64_t{256} << 20;

/// Such as `kono-2026-01-31-093000.db`, in UTC.
fs::path new_name_in(const fs::path& folder, std::string_view prefix) {
  const std::string stem = fmt::format("{}{:%F-%H%M%S}", prefix, fmt::gmtime(std::time(nullptr)));
  fs::path file = folder / (stem + ".db");
  for (int number = 2; fs::exists(file); ++number) file = folder / fmt::format("{}-{}.db", stem, number);
  return file;
}

/// The copy holds only rows, and so nothing that was deleted.
Expected<void> write_checked_copy(Database& database, const fs::path& file) {
  return replace_file(file, [&](const fs::path& draft) {
    (void)database.query("VACUUM INTO ?", draft.string()).next();
    Database copy{draft, Database::Access::read};
    check_pages(copy);
  });
}

bool has_room_for_copy(Database& database, const fs::path& folder) {
  const fs::space_info space = fs::space(folder);
  const std::int64_t unused = database.integer("PRAGMA freelist_count") * database.integer("PRAGMA page_size");
  return std::cmp_greater(space.available, database.size() - unused + reserve_on(space));
}

Database open_to_back_up(const fs::path& folder) {
  const fs::path file = database_in(folder);
  check_permissions(folder, R_OK);
  check_wal_belongs(DatabasePaths{file});
  if (!fs::exists(file)) advise("There is no database at {}. Give the server's --data-dir.", file.string());
  try {
    Database database{file, Database::Access::read};
    check_schema(database);
    return database;
  } catch (const Error& error) {
    // Even to read, SQLite must make its files beside the database.
    if (!fs::exists(DatabasePaths{file}.shm)) check_permissions(folder, R_OK | W_OK);
    advise("Cannot back up {}: {}.", file.string(), error.what());
  }
}

}  // namespace

Expected<fs::path> back_up(const fs::path& folder, fs::path target) try {
  Database database = open_to_back_up(folder);
  if (fs::is_directory(target)) target = new_name_in(target, "kono-");
  if (fs::exists(target))
    advise("{} already exists, and a backup replaces nothing. Choose a new name.", target.string());
  if (const auto written = write_checked_copy(database, target); !written) {
    advise("Cannot back up {} to {}: {}.", database_in(folder).string(), target.string(), written.error().message);
  }
  return target;
} catch (const std::runtime_error& error) {
  return fault(error.what());
}

Expected<std::optional<fs::path>> restore(const fs::path& folder, const fs::path& backup) try {
  if (!fs::is_regular_file(backup)) advise("there is no such file");
  Database database{fs::absolute(backup), Database::Access::read};
  if (check_schema(database) == 0) advise("it is not a Kono database");
  check_pages(database);

  const FolderLock lock{folder};
  const DatabasePaths paths{database_in(folder)};
  const fs::path draft = paths.main.string() + ".restored";
  if (const auto written = write_checked_copy(database, draft); !written) advise("{}", written.error().message);
  // The old files are kept as they are, since they may be too damaged to copy.
  std::optional<fs::path> kept;
  for (const std::string end : {"", "-wal"}) {
    if (!fs::exists(paths.main.string() + end)) continue;
    if (!kept) kept = new_name_in(paths.main.parent_path(), "kono.replaced-");
    fs::rename(paths.main.string() + end, kept->string() + end);
  }
  fs::remove(paths.shm);
  fs::rename(draft, paths.main);
  return kept;
} catch (const Error& error) {
  std::string_view cause = error.what();
  if (cause.ends_with('.')) cause.remove_suffix(1);
  return fault(fmt::format("Cannot restore {}, so nothing has changed: {}{}.", backup.string(),
                           error.is_damage() ? "it is damaged, as " : "", cause));
}

std::vector<AutomaticBackup> automatic_backups(const Settings& settings) {
  std::vector<AutomaticBackup> found;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator{settings.backup_folder(), missing}) {
    struct stat status{};
    if (!file.filename().string().starts_with(kAutomaticPrefix) || file.extension() != ".db") continue;
    if (::stat(file.c_str(), &status) == 0)
      found.push_back({file, std::chrono::sys_seconds{std::chrono::seconds{status.st_mtime}}});
  }
  std::ranges::sort(found, std::greater{}, &AutomaticBackup::taken);
  return found;
}

void drop_old_backups(const Settings& settings) {
  const auto oldest_kept = std::chrono::system_clock::now() - std::chrono::days{settings.backup_days};
  const std::vector<AutomaticBackup> backups = automatic_backups(settings);
  for (std::size_t index = 1; index < backups.size(); ++index) {
    if (backups[index].taken <= oldest_kept) ::unlink(backups[index].file.c_str());
  }
}

Expected<void> take_automatic_backup(const Settings& settings) try {
  const fs::path folder = settings.backup_folder();
  fs::create_directories(folder);
  Database database{database_in(settings.folder), Database::Access::read};
  if (!has_room_for_copy(database, folder)) return fault("the disk has no room for a copy");
  return write_checked_copy(database, new_name_in(folder, kAutomaticPrefix));
} catch (const std::runtime_error& error) {
  return fault(error.what());
}

Expected<Download> copy_for_download(const Settings& settings) try {
  Database database{database_in(settings.folder), Database::Access::read};
  if (!has_room_for_copy(database, settings.folder)) {
    if (database.size() <= kLargestInMemory) return database.compacted();
    return fault("the disk has no room for a copy. Run `kono-server backup` with a folder on another disk");
  }
  const fs::path file = download_in(settings.folder);
  return write_checked_copy(database, file).map([&] {
    Download opened{Descriptor{::open(file.c_str(), O_RDONLY | O_CLOEXEC)}};
    fs::remove(file);
    return opened;
  });
} catch (const std::runtime_error& error) {
  return fault(error.what());
}

}  // namespace kono::db
