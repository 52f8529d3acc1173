// Backups for the host to download. They are written on a thread and a connection of their own, so games go on.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

#include "common/descriptor.hpp"
#include "common/expected.hpp"

namespace kono::db {

class Downloads {
 public:
  /// Gets an open file that no longer has a name. It is called on the other thread.
  using Done = std::function<void(Expected<Descriptor>)>;

  explicit Downloads(const std::filesystem::path& folder);
  /// Waits for a backup that is being written.
  ~Downloads() { join(); }

  /// False if one is being written already.
  [[nodiscard]] bool start(const Done& done);

 private:
  [[nodiscard]] Expected<Descriptor> write() const;
  void remove_copy() const;
  void join();

  std::filesystem::path database_;
  std::filesystem::path copy_;
  std::atomic<bool> busy_ = false;
  std::thread thread_;
};

}  // namespace kono::db
