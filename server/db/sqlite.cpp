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
  throw Error{damage ? Error::Kind::damage : Error::Kind::other, cause_of(code, handle)};
}

void check(int code, sqlite3_stmt* statement) { check(code, sqlite3_db_handle(statement)); }

/// This is SQLite's own descriptor. Closing another one for the same file would release SQLite's locks on it.
sqlite3_file& file_of(sqlite3* handle) {
  sqlite3_file* file = nullptr;
  check(sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)), handle);
  return *file;
}

void check_file(int code) {
  if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) throw Error{Error::Kind::other, sqlite3_errstr(code)};
}

}  // namespace

bool Query::next() {
  const int code = sqlite3_step(statement_.get());
  check(code, statement_.get());
  column_ = 0;
  return code == SQLITE_ROW;
}

bool Query::is_null() const { return sqlite3_column_type(statement_.get(), column_) == SQLITE_NULL; }

std::int64_t Query::integer() { return sqlite3_column_int64(statement_.get(), column_++); }

std::string_view Query::bytes() {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column_));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column_++))};
}

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

void Query::bind_null() { check(sqlite3_bind_null(statement_.get(), ++parameter_), statement_.get()); }

void Query::bind_integer(std::int64_t number) {
  check(sqlite3_bind_int64(statement_.get(), ++parameter_, number), statement_.get());
}

void Query::bind_text(std::string_view text) {
  const char* data = text.empty() ? "" : text.data();  // A null pointer would bind NULL.
  check(sqlite3_bind_text64(statement_.get(), ++parameter_, data, text.size(), SQLITE_TRANSIENT, SQLITE_UTF8),
        statement_.get());
}

void Query::bind_blob(std::span<const unsigned char> blob) {
  check(sqlite3_bind_blob64(statement_.get(), ++parameter_, blob.data(), blob.size(), SQLITE_TRANSIENT),
        statement_.get());
}

Database::Database(const std::filesystem::path& file, Access access) {
  // Counting its memory would make SQLite take a lock for each allocation.
  [[maybe_unused]] static const int kConfigured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  const int flags = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(file.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
  handle_.reset(handle);
  check(code, handle);
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr), handle);
  check(sqlite3_busy_timeout(handle, kBusyMillis), handle);
}

void Database::begin() {
  ++writes_;
  if (!begun_) {
    if (check_) check_();
    (void)query("BEGIN IMMEDIATE").next();
    begun_ = true;
    rows_before_transaction_ = sqlite3_total_changes64(handle_.get());
  }
  // After some failures SQLite rolls back by itself, and would then commit each statement alone.
  if (sqlite3_get_autocommit(handle_.get()) != 0) throw Error{Error::Kind::other, "a read or a write failed"};
}

bool Database::has_written_enough() const {
  constexpr std::int64_t kRowsInStep = 200;
  return begun_ && sqlite3_total_changes64(handle_.get()) - rows_before_transaction_ >= kRowsInStep;
}

void Database::commit() {
  if (begun_) (void)query("COMMIT").next();
  begun_ = false;
}

void Database::roll_back() noexcept {
  if (sqlite3_get_autocommit(handle_.get()) == 0) sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  begun_ = false;
}

std::size_t Database::changed_rows() const { return static_cast<std::size_t>(sqlite3_changes(handle_.get())); }

void Database::script(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr), handle_.get());
}

void Database::read_file(std::int64_t offset, std::span<unsigned char> bytes) {
  sqlite3_file& file = file_of(handle_.get());
  check_file(file.pMethods->xRead(&file, bytes.data(), static_cast<int>(bytes.size()), offset));
}

void Database::write_file(std::int64_t offset, std::span<const unsigned char> bytes) {
  sqlite3_file& file = file_of(handle_.get());
  check_file(file.pMethods->xWrite(&file, bytes.data(), static_cast<int>(bytes.size()), offset));
  // Otherwise a page in the cache could bring the old bytes back.
  sqlite3_db_release_memory(handle_.get());
}

void Database::copy_to(const std::filesystem::path& file) {
  Database copy{file, Access::write};
  copy.script("PRAGMA journal_mode = OFF");
  sqlite3* const target = copy.handle_.get();
  sqlite3_backup* const backup = sqlite3_backup_init(target, "main", handle_.get(), "main");
  if (backup == nullptr) check(sqlite3_errcode(target), target);
  const int code = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  check(code & 0xFF, target);  // This call alone gives extended codes, whose low byte is the plain one.
}

std::string Database::compacted() {
  constexpr const char* kInMemory = "file:/compacted?vfs=memdb";
  const Database copy{kInMemory, Access::write};
  (void)query("VACUUM INTO ?", kInMemory).next();
  sqlite3_int64 size = 0;
  const std::unique_ptr<void, void (*)(void*)> bytes{sqlite3_serialize(copy.handle_.get(), "main", &size, 0),
                                                     sqlite3_free};
  if (!bytes) throw Error{Error::Kind::other, "there is not enough memory"};
  return {static_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)};
}

bool Database::empty_wal() {
  sqlite3_busy_timeout(handle_.get(), 0);
  const int code = sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  sqlite3_busy_timeout(handle_.get(), kBusyMillis);
  if (code == SQLITE_BUSY) return false;
  check(code, handle_.get());
  return true;
}

void Database::checkpoint_on_close() {
  check(sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr), handle_.get());
}

void Database::take_over(Database other) {
  statements_ = std::move(other.statements_);
  handle_ = std::move(other.handle_);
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

}  // namespace kono::db
