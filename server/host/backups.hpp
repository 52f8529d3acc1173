// Takes the automatic backups, and those that the host asks for on the page. One is written at a time, on a thread and
// a connection of its own, so that games go on.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "proto/host.hpp"
#include "server/core/core.hpp"
#include "server/db/backups.hpp"

namespace kono::host {

class Backups {
 public:
  explicit Backups(core::Core& core);
  Backups(const Backups&) = delete;
  Backups& operator=(const Backups&) = delete;
  /// Waits for a backup that is being written.
  ~Backups();

  [[nodiscard]] proto::HostBackups status();

  // These refuse while a backup is being written. `done` is called on the other thread.

  [[nodiscard]] core::Answer<> download(const std::function<void(Expected<db::Download>)>& done);
  /// Deletes every automatic backup, since they hold what has since been deleted, and takes a new one.
  [[nodiscard]] core::Answer<> replace_all(const std::function<void(const Expected<void>&)>& done);

 private:
  void check();
  [[nodiscard]] Expected<void> take();
  /// `work` gives what is left to do once another backup may be started.
  [[nodiscard]] core::Answer<> start(const std::function<std::function<void()>()>& work);

  core::Core& core_;
  const db::Settings settings_ = core_.store().file().settings();
  core::Timer timer_{core_.timers(), [this] { check(); }};
  std::mutex mutex_;
  std::optional<proto::HostFailure> failure_;
  std::atomic<bool> busy_ = false;
  std::thread thread_;
};

}  // namespace kono::host
