// The database as a repository sees it: what it writes joins the present tick's one transaction.
#pragma once

#include <cstddef>

#include "server/db/sqlite.hpp"

namespace kono::db {

class TickTransaction {
 public:
  explicit TickTransaction(Database& database) : database_{database} {}

  /// Sees what this tick has written.
  [[nodiscard]] Database& read() { return database_; }

  /// Call it for each change. The core commits them at the end of the tick.
  [[nodiscard]] Database& write() {
    ++writes_;
    return open();
  }

  // For the store.

  [[nodiscard]] std::size_t writes() const { return writes_; }

  Database& open() {
    if (!is_open_) database_.run("BEGIN IMMEDIATE");
    is_open_ = true;
    // After some failures SQLite rolls back by itself, and would then commit each statement alone.
    if (!database_.in_transaction()) throw DatabaseError{DatabaseError::Kind::other, "a read or a write failed"};
    return database_;
  }

  void commit() {
    open().run("COMMIT");
    is_open_ = false;
  }

  void roll_back() noexcept {
    database_.roll_back();
    is_open_ = false;
  }

 private:
  Database& database_;
  std::size_t writes_ = 0;
  bool is_open_ = false;
};

}  // namespace kono::db
