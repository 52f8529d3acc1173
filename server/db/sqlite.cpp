#include "server/db/sqlite.hpp"

#include <cerrno>
#include <system_error>

#include <sqlite3.h>

namespace kono::db {
namespace {

constexpr int kBusyMillis = 250;

/// SQLite's own words are the same for most failures of the system, such as "disk I/O error" for a full disk.
std::string cause_of(int code, sqlite3* handle) {
  if (code == SQLITE_BUSY) return "another program has locked it";
  const bool from_system =
      code == SQLITE_CANTOPEN || (code == SQLITE_IOERR && sqlite3_extended_errcode(handle) != SQLITE_IOERR_SHORT_READ);
  const int system_error = from_system ? sqlite3_system_errno(handle) : 0;
  if (code == SQLITE_FULL || system_error == ENOSPC) return "the disk is full";
  return system_error != 0 ? std::generic_category().message(system_error) : sqlite3_errmsg(handle);
}

void check(int code, sqlite3* handle) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  const bool damage = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
  throw DatabaseError{damage ? DatabaseError::Kind::damage : DatabaseError::Kind::other, cause_of(code, handle)};
}

void check(int code, sqlite3_stmt* statement) { check(code, sqlite3_db_handle(statement)); }

}  // namespace

bool FileHeader::uses_wal() const {
  constexpr std::size_t kWriteVersion = 18;
  return bytes[kWriteVersion] == 2;
}

std::uint32_t FileHeader::change_counter() const {
  std::uint32_t counter = 0;
  for (const char byte : std::span{bytes}.last<4>()) counter = counter << 8U | static_cast<unsigned char>(byte);
  return counter;
}

bool Query::next() {
  const int code = sqlite3_step(statement_.get());
  check(code, statement_.get());
  column_ = 0;
  return code == SQLITE_ROW;
}

bool Query::is_null() const { return sqlite3_column_type(statement_.get(), column_) == SQLITE_NULL; }

std::optional<std::int64_t> Query::maybe_integer() {
  const int column = column_++;
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return {};
  return sqlite3_column_int64(statement_.get(), column);
}

std::optional<std::string_view> Query::maybe_bytes() {
  const int column = column_++;
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return {};
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return std::string_view{data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

void Query::bind(std::nullopt_t) { check(sqlite3_bind_null(statement_.get(), ++parameter_), statement_.get()); }

void Query::bind(std::int64_t number) {
  check(sqlite3_bind_int64(statement_.get(), ++parameter_, number), statement_.get());
}

void Query::bind(std::string_view text) {
  const char* data = text.empty() ? "" : text.data();  // A null pointer would bind NULL.
  check(sqlite3_bind_text64(statement_.get(), ++parameter_, data, text.size(), SQLITE_TRANSIENT, SQLITE_UTF8),
        statement_.get());
}

void Query::bind(std::span<const unsigned char> blob) {
  check(sqlite3_bind_blob64(statement_.get(), ++parameter_, blob.data(), blob.size(), SQLITE_TRANSIENT),
        statement_.get());
}

Database::Database(const std::filesystem::path& file, Access access) {
  // Counting its memory would make SQLite take a lock for each allocation.
  [[maybe_unused]] static const int kConfigured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  const int flags = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(file.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  check(code, handle);
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr), handle);
  check(sqlite3_busy_timeout(handle, kBusyMillis), handle);
}

void Database::checkpoint_on_close() {
  check(sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr), handle_.get());
}

FileHeader Database::file_header() {
  // Through SQLite's descriptor, because closing one of our own would release SQLite's locks on the file.
  sqlite3_file* file = nullptr;
  check(sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)),
        handle_.get());
  FileHeader header;
  const int code = file->pMethods->xRead(file, header.bytes.data(), static_cast<int>(header.bytes.size()), 0);
  if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) {
    throw DatabaseError{DatabaseError::Kind::other, sqlite3_errstr(code)};
  }
  return header;
}

void Database::copy_to(const std::filesystem::path& file) {
  Database copy{file, Access::write};
  copy.script("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL");
  sqlite3* const target = copy.handle_.get();
  sqlite3_backup* const backup = sqlite3_backup_init(target, "main", handle_.get(), "main");
  if (backup == nullptr) check(sqlite3_errcode(target), target);
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  check(code & 0xFF, target);  // This call alone gives extended codes, whose low byte is the plain one.
}

bool Database::empty_wal() {
  sqlite3_busy_timeout(handle_.get(), 0);
  const int code = sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  sqlite3_busy_timeout(handle_.get(), kBusyMillis);
  if (code == SQLITE_BUSY) return false;
  check(code, handle_.get());
  return true;
}

void Database::script(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr), handle_.get());
}

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }

void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

sqlite3_stmt* Database::prepare(const char* sql) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr), handle_.get());
    kept.reset(statement);
  }
  return kept.get();
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }

void Database::roll_back() noexcept {
  // After some failures SQLite has rolled back by itself.
  if (in_transaction()) sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace kono::db
