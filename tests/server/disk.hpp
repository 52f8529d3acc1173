// Makes SQLite's own writes fail, as on a full disk, so that the store's real error paths run.
#pragma once

namespace kono::testing {

/// There is one disk, so only one of these may exist at a time.
class Disk {
 public:
  Disk();
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk();

  /// Lets so many more writes through, which may stop in the middle of a commit, and fails the rest.
  void fill_after(int writes);
  void make_room();
  [[nodiscard]] bool is_filling() const;
  [[nodiscard]] long failures() const;
};

}  // namespace kono::testing
