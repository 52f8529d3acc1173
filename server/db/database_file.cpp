#include "server/db/database_file.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "common/replace_file.hpp"
#include "server/db/backups.hpp"
#include "server/db/schema.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace fs = std::filesystem;
namespace {

/// SQLite cuts a log that has grown beyond this back to it, and never further.
constexpr off_t kWalSizeLimit = 16 << 20;
constexpr std::int64_t kBytesErasedInStep = 2 << 20;

Database open_database(const DatabasePaths& paths, const Settings& settings) {
  check_wal_belongs(paths);
  Database database{paths.main, Database::Access::write};
  if (const int format = check_schema(database); format > 0 && format < present_format() && settings.backup_days > 0) {
    if (const auto taken = take_automatic_backup(settings); !taken) {
      log::warn("The database is being upgraded without a backup, because {}.", taken.error().message);
    }
  }
  // The log is moved into the database before it has grown to half of the disk's reserve.
  const std::int64_t wal_pages = std::clamp<std::int64_t>(
      reserve_on(fs::space(settings.folder)) / 2 / database.integer("PRAGMA page_size"), 1, 1000);
  // On macOS, only `fullfsync` makes a sync reach the disk itself.
  database.script(fmt::format(R"sql(
      PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = {}; PRAGMA wal_autocheckpoint = {}; PRAGMA synchronous = {};
      PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON)sql",
                              kWalSizeLimit, wal_pages, settings.full_sync ? "FULL" : "NORMAL"));
  migrate(database);
  // Transactions are small from here on, and spilling a page to the log early has it written twice.
  database.script("PRAGMA cache_spill = OFF");
  return database;
}

/// The space between a b-tree page's pointers and its cells: https://sqlite.org/fileformat.html#b_tree_pages
/// Any other kind of page starts with a page number, whose first byte is 0 or 1 in a database of under 128 GiB.
std::span<unsigned char> unused_space_in(std::span<unsigned char> page) {
  const bool is_interior = page[0] == 2 || page[0] == 5;
  if (!is_interior && page[0] != 10 && page[0] != 13) return {};
  const std::size_t begin = (is_interior ? 12U : 8U) + 2U * boost::endian::load_big_u16(&page[3]);
  const std::size_t end = boost::endian::load_big_u16(&page[5]);
  return begin < end && end <= page.size() ? page.subspan(begin, end - begin) : std::span<unsigned char>{};
}

/// Nothing if there is no such file.
std::optional<struct stat> status_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) == 0) return status;
  if (errno == ENOENT || errno == ENOTDIR) return {};
  const std::error_code error{errno, std::generic_category()};
  check_permissions(file.parent_path(), R_OK | W_OK);
  advise("Cannot find {}: {}.", file.string(), error.message());
}

bool is_same_file(const std::optional<struct stat>& found, const struct stat& known) {
  return found && found->st_dev == known.st_dev && found->st_ino == known.st_ino;
}

}  // namespace

DatabaseFile::DatabaseFile(Settings settings)
    : settings_{std::move(settings)},
      lock_{settings_.folder},
      paths_{database_in(settings_.folder)},
      database_{open_database(paths_, settings_)} {
  make_private(settings_.folder);
  // A backup that was killed may have left these.
  for (const fs::path& folder : {settings_.folder, settings_.backup_folder()}) remove_abandoned_draft(folder);
  fs::remove(download_in(settings_.folder));
  remember_files();
  database_.check_before_writing([this] { ensure_in_place(); });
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

/// A disk that cannot be measured is left for the write itself to judge.
bool DatabaseFile::has_room() {
  std::error_code error;
  const fs::space_info disk = fs::space(paths_.main.parent_path(), error);
  const std::int64_t free = static_cast<std::int64_t>(disk.available) + wal_.st_size;
  if (error || free >= reserve_on(disk)) return true;
  const std::int64_t reusable = database_.integer("PRAGMA freelist_count") * database_.integer("PRAGMA page_size");
  return free >= reserve_on(disk) / 2 && free + reusable >= reserve_on(disk);
}

/// `secure_delete` zeroes a deleted row, but not the copies that were left in unused space when it was earlier moved
/// between pages. VACUUM would remove those, but stops play and needs room for a second database. SQLite gives no
/// meaning to that space, so it is zeroed in place, where a crash or a reader can come to no harm.
DatabaseFile::Erasing DatabaseFile::erase_deleted(std::int64_t& page) {
  ensure_in_place();
  const bool emptied = database_.empty_wal();
  remember_files();
  if (!emptied) return Erasing::blocked_by_reader;
  const std::int64_t page_size = database_.integer("PRAGMA page_size");
  const std::int64_t pages = database_.integer("PRAGMA page_count");
  std::vector<unsigned char> bytes(static_cast<std::size_t>(page_size));
  for (const std::int64_t end = std::min(pages, page + kBytesErasedInStep / page_size); page < end; ++page) {
    database_.read_file(page * page_size, bytes);
    const std::span unused = unused_space_in(bytes);
    if (std::ranges::count(unused, 0) == std::ssize(unused)) continue;
    std::ranges::fill(unused, 0);
    database_.write_file(page * page_size + (unused.data() - bytes.data()), unused);
  }
  return page < pages ? Erasing::more : Erasing::done;
}

FileHeader DatabaseFile::read_header() {
  FileHeader header;
  database_.read_file(0, header.bytes);
  return header;
}

void DatabaseFile::remember_files() {
  main_ = status_of(paths_.main).value_or(Status{});
  wal_ = status_of(paths_.wal).value_or(Status{});
  header_ = read_header();
}

/// Copying over a file keeps its inode, so this goes by what it holds. SQLite never lowers the change counter, and
/// raises it when it shrinks the file.
void DatabaseFile::check_not_overwritten(bool has_shrunk) {
  const FileHeader header = read_header();
  if (!header.uses_wal() || header.change_counter() < header_.change_counter() + (has_shrunk ? 1 : 0)) {
    overwritten_ = true;
  }
  header_ = header;
  if (!overwritten_) return;
  advise("{} was overwritten while in use. Stop the server, and use `kono-server restore` with a backup.",
         paths_.main.string());
}

void DatabaseFile::write_back() {
  try {
    lock_.renew();
    check_permissions(settings_.folder, R_OK | W_OK);
    replace_files_with_copy();
    database_.take_over(open_database(paths_, settings_));
  } catch (const std::runtime_error& error) {
    advise(
        "{} or its -wal file was deleted, moved or replaced, and cannot be written back ({}). The games may exist only "
        "in this process, so mend that without stopping it.",
        paths_.main.string(), error.what());
  }
  remember_files();
  log::error(
      "{} or its -wal file was deleted, moved or replaced while in use. It has been written back, and no game is lost. "
      "Stop the server before changing its data folder.",
      paths_.main.string());
}

void DatabaseFile::replace_files_with_copy() {
  // This is tried again on every write, so a copy that cannot fit must fail before it begins.
  if (std::cmp_less(fs::space(paths_.main.parent_path()).available, database_.size())) advise("the disk is full");
  // A crash after the rename is safe: the copy is page for page, so our old log changes nothing in it.
  const auto written = replace_file(paths_.main, [&](const fs::path& draft) {
    database_.copy_to(draft);
    set_aside_other_files();
  });
  if (!written) advise("{}", written.error().message);
  main_ = status_of(paths_.main).value_or(Status{});
  fs::remove(paths_.wal);
  fs::remove(paths_.shm);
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
