// The server's one database: its commits, its secret and its uptime. A failure to write is logged once, however long
// it lasts.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "server/db/database_file.hpp"

namespace kono::db {

class Store {
 public:
  /// Throws std::runtime_error, with advice for the host. A database that is refused is left as it was.
  Store(const Settings& settings, secrets::Entropy& entropy);

  [[nodiscard]] DatabaseFile& file() { return file_; }
  [[nodiscard]] Database& database() { return file_.database(); }
  /// Random, and made once for each database.
  [[nodiscard]] const std::string& secret() const { return secret_; }

  /// Stores all that has been written since the last call and all that `finish` writes, or none of it.
  [[nodiscard]] bool commit(const std::function<void()>& finish);

  /// As it was when the database was opened.
  [[nodiscard]] std::chrono::milliseconds first_uptime() const { return first_uptime_; }
  /// This is a commit of its own. It always reaches the disk, and so also shows whether writing works.
  [[nodiscard]] bool save_uptime(std::chrono::milliseconds uptime);

  /// Whether the files are in place, after writing them back if need be. Every transaction does this too, so it is for
  /// an idle server. It takes a few microseconds.
  [[nodiscard]] bool check();
  /// False if the next start would not find every commit.
  [[nodiscard]] bool close();

 private:
  bool succeeds(const std::function<void()>& work);

  DatabaseFile file_;
  std::string secret_;
  std::chrono::milliseconds first_uptime_{};
  std::string failure_;  ///< As last logged.
};

}  // namespace kono::db
