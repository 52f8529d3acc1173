#include "tests/server/disk.hpp"

#include <cerrno>
#include <optional>

#include <sqlite3.h>
#include <unistd.h>

namespace kono::testing {
namespace {

std::optional<int> writes_left;
long failed_writes = 0;

ssize_t write_unless_full(int descriptor, const void* bytes, size_t size, off_t offset) {
  if (writes_left == 0) {
    ++failed_writes;
    errno = ENOSPC;
    return -1;
  }
  if (writes_left) --*writes_left;
  return ::pwrite(descriptor, bytes, size, offset);
}

/// Null puts the system's call back.
void replace_writing(sqlite3_syscall_ptr with) {
  sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
  for (const char* name : {"pwrite", "pwrite64"}) files->xSetSystemCall(files, name, with);
}

}  // namespace

Disk::Disk() {
  failed_writes = 0;
  replace_writing(reinterpret_cast<sqlite3_syscall_ptr>(&write_unless_full));
}

Disk::~Disk() {
  make_room();
  replace_writing(nullptr);
}

void Disk::fill_after(int writes) { writes_left = writes; }
void Disk::make_room() { writes_left.reset(); }
bool Disk::is_filling() const { return writes_left.has_value(); }
long Disk::failures() const { return failed_writes; }

}  // namespace kono::testing
