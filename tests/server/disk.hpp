// Makes SQLite's own reads and writes fail, so that the store's real error paths run.
#pragma once

namespace kono::testing {

/// There is one disk, so only one of these may exist at a time. It must be made before the databases that it affects.
class Disk {
 public:
  Disk();
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk();

  /// Lets so many more writes through, which may stop in the middle of a commit, and fails the rest.
  void fill_after(int writes);
  void make_room();
  /// Fails every read that reaches the disk, as an I/O error. Failing empties the page cache of each open database, so
  /// that the next read does. Writes that must read first fail too.
  void fail_reads(bool fail);
  [[nodiscard]] bool is_filling() const;
  /// Of reads and writes.
  [[nodiscard]] long failures() const;
};

}  // namespace kono::testing
