// A thin owner of SQLite's handles. Failures are thrown, for the store or the core to catch.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "server/core/feature.hpp"
#include "server/core/id.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace kono::db {

class DatabaseError : public core::StorageError {
 public:
  /// Damage is in the file itself. Other failures, such as a full disk, may pass.
  enum class Kind : std::uint8_t { damage, other };

  DatabaseError(Kind kind, const std::string& message) : StorageError{message}, kind_{kind} {}
  [[nodiscard]] bool is_damage() const { return kind_ == Kind::damage; }

 private:
  Kind kind_;
};

/// Unwraps what was read or parsed from a column, and throws if there is nothing, since that means damage.
[[nodiscard]] auto value_or_damage(auto parsed) {
  if (!parsed) throw DatabaseError{DatabaseError::Kind::damage, "a row holds a value that Kono never writes"};
  return *std::move(parsed);
}

/// The start of a database file: https://sqlite.org/fileformat.html#the_database_header
struct FileHeader {
  std::array<char, 28> bytes{};

  /// False for a backup, and for what is not a database at all.
  [[nodiscard]] bool uses_wal() const;
  [[nodiscard]] std::uint32_t change_counter() const;
};

/// One use of a prepared statement. Columns are read from left to right.
class Query {
 public:
  /// Each sets the next parameter.
  void bind(std::nullopt_t);
  void bind(std::int64_t number);
  void bind(std::string_view text);
  void bind(std::span<const unsigned char> blob);
  template <class Kind>
  void bind(const core::Id<Kind>& id) {
    bind(id.text());
  }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  /// Moves to the next row, if there is one.
  [[nodiscard]] bool next();

  /// Whether the next column is NULL. It remains the next.
  [[nodiscard]] bool is_null() const;
  void skip() { ++column_; }
  [[nodiscard]] std::optional<std::int64_t> maybe_integer();
  /// Text or a blob, valid until the next row.
  [[nodiscard]] std::optional<std::string_view> maybe_bytes();
  [[nodiscard]] std::int64_t integer() { return maybe_integer().value_or(0); }
  [[nodiscard]] std::string_view bytes() { return maybe_bytes().value_or(""); }
  template <class Id>
  [[nodiscard]] std::optional<Id> maybe_id() {
    const auto text = maybe_bytes();
    return text ? std::optional{value_or_damage(Id::parse(*text))} : std::nullopt;
  }
  template <class Id>
  [[nodiscard]] Id id() {
    return value_or_damage(maybe_id<Id>());
  }

 private:
  friend class Database;
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  explicit Query(sqlite3_stmt* statement) : statement_{statement} {}

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int parameter_ = 0;
  int column_ = 0;
};

class Database {
 public:
  enum class Access : std::uint8_t { read, write };

  /// Closing leaves the files as they are until `checkpoint_on_close` is called.
  Database(const std::filesystem::path& file, Access access);
  void checkpoint_on_close();

  /// As it is on the disk now, whatever the log and the cache hold.
  [[nodiscard]] FileHeader file_header();
  /// In bytes, with the log's changes.
  [[nodiscard]] std::int64_t size() { return integer("PRAGMA page_count") * integer("PRAGMA page_size"); }
  /// Writes every page to a new file, and waits for the disk.
  void copy_to(const std::filesystem::path& file);
  /// Moves the log into the database, and cuts it to nothing. False, at once, if another connection is reading.
  [[nodiscard]] bool empty_wal();

  /// Runs statements that are used once.
  void script(const std::string& sql);

  /// `sql` must be a constant: its address is the key to the prepared statement.
  template <class... Values>
  [[nodiscard]] Query query(const char* sql, const Values&... values) {
    Query query{prepare(sql)};
    (query.bind(values), ...);
    return query;
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    (void)query(sql, values...).next();
  }

  /// The first column of the first row, or 0 if there is none.
  template <class... Values>
  [[nodiscard]] std::int64_t integer(const char* sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() ? row.integer() : 0;
  }

  [[nodiscard]] bool in_transaction() const;
  void roll_back() noexcept;

  /// Does all of `work` or none of it.
  void transaction(const std::invocable auto& work) {
    run("BEGIN IMMEDIATE");
    try {
      work();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(const char* sql);

  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace kono::db
