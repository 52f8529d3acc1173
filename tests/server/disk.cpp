#include "tests/server/disk.hpp"

#include <cerrno>
#include <optional>
#include <set>
#include <string>

#include <sqlite3.h>
#include <unistd.h>

namespace kono::testing {
namespace {

std::optional<int> writes_left;
bool reads_fail = false;
long failed_calls = 0;
std::set<sqlite3*> open_databases;

ssize_t write_unless_full(int descriptor, const void* bytes, size_t size, off_t offset) {
  if (writes_left == 0) {
    ++failed_calls;
    errno = ENOSPC;
    return -1;
  }
  if (writes_left) --*writes_left;
  return ::pwrite(descriptor, bytes, size, offset);
}

ssize_t read_unless_failing(int descriptor, void* bytes, size_t size, off_t offset) {
  if (!reads_fail) return ::pread(descriptor, bytes, size, offset);
  ++failed_calls;
  errno = EIO;
  return -1;
}

/// Null puts the system's call back.
void replace_call(const std::string& name, sqlite3_syscall_ptr with) {
  sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
  for (const std::string& variant : {name, name + "64"}) files->xSetSystemCall(files, variant.c_str(), with);
}

/// SQLite calls this for each database that it opens, and destroys a database's functions when it closes.
int track_database(sqlite3* database, char** /*error*/, const sqlite3_api_routines* /*api*/) {
  open_databases.insert(database);
  return sqlite3_create_function_v2(
      database, "tracked", 0, SQLITE_UTF8, database, [](sqlite3_context*, int, sqlite3_value**) {}, nullptr, nullptr,
      [](void* closed) { open_databases.erase(static_cast<sqlite3*>(closed)); });
}

}  // namespace

Disk::Disk() {
  failed_calls = 0;
  replace_call("pwrite", reinterpret_cast<sqlite3_syscall_ptr>(&write_unless_full));
  replace_call("pread", reinterpret_cast<sqlite3_syscall_ptr>(&read_unless_failing));
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(&track_database));
}

Disk::~Disk() {
  make_room();
  fail_reads(false);
  replace_call("pwrite", nullptr);
  replace_call("pread", nullptr);
  sqlite3_reset_auto_extension();
}

void Disk::fail_reads(bool fail) {
  reads_fail = fail;
  if (!fail) return;
  for (sqlite3* database : open_databases) sqlite3_db_release_memory(database);
}

void Disk::fill_after(int writes) { writes_left = writes; }
void Disk::make_room() { writes_left.reset(); }
bool Disk::is_filling() const { return writes_left.has_value(); }
long Disk::failures() const { return failed_calls; }

}  // namespace kono::testing
