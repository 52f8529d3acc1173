// SQLite, with C++ values in place of its columns. Every failure is thrown as db::Error, for the core to catch.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/enum.hpp"
#include "server/system/secrets.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace kono::db {

class Error : public std::runtime_error {
 public:
  /// Damage is in the file itself. Other failures, such as a full disk, may pass. Advice is worded for the host.
  enum class Kind : std::uint8_t { damage, other, advice };

  Error(Kind kind, const std::string& message) : runtime_error{message}, kind_{kind} {}
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_damage() const { return kind_ == Kind::damage; }

 private:
  Kind kind_;
};

/// Unwraps what was read or parsed from a column, and throws if there is nothing, since that means damage.
[[nodiscard]] auto value_or_damage(auto parsed) {
  if (!parsed) throw Error{Error::Kind::damage, "a row holds a value that Kono never writes"};
  return *std::move(parsed);
}

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept Duration = requires(T value) {
  typename T::period;
  value.count();
};
template <class T>
concept TimePoint = requires(T value) { value.time_since_epoch(); };
/// An identifier, such as a room's code, is stored as its text.
template <class T>
concept Identifier = requires(T value) { T::parse(value.text()); };

/// One use of a prepared statement. Parameters are set, and columns are read, from left to right.
class Query {
 public:
  template <class T>
  void bind(const T& value) {
    if constexpr (Optional<T>) {
      value ? bind(*value) : bind_null();
    } else if constexpr (std::integral<T>) {
      bind_integer(static_cast<std::int64_t>(value));
    } else if constexpr (Duration<T>) {
      bind(value.count());
    } else if constexpr (TimePoint<T>) {
      bind(value.time_since_epoch());
    } else if constexpr (Named<T>) {
      bind_text(name_of(value));
    } else if constexpr (Identifier<T>) {
      bind_text(value.text());
    } else if constexpr (std::same_as<T, secrets::Digest>) {
      bind_blob(value);
    } else {
      bind_text(value);
    }
  }
  void bind_null();

  /// Moves to the next row, if there is one.
  [[nodiscard]] bool next();

  /// Whether the next column is NULL. It remains the next.
  [[nodiscard]] bool is_null() const;
  void skip() { ++column_; }

  template <class T>
  [[nodiscard]] T get() {
    if constexpr (Optional<T>) {
      return is_null() ? (skip(), T{}) : get<typename T::value_type>();
    } else if constexpr (std::integral<T>) {
      return static_cast<T>(integer());
    } else if constexpr (Duration<T>) {
      return T{integer()};
    } else if constexpr (TimePoint<T>) {
      return T{get<typename T::duration>()};
    } else if constexpr (Named<T>) {
      return value_or_damage(from_name<T>(bytes()));
    } else if constexpr (Identifier<T>) {
      return value_or_damage(T::parse(bytes()));
    } else if constexpr (std::same_as<T, secrets::Digest>) {
      T digest{};
      std::ranges::copy(bytes().substr(0, digest.size()), digest.begin());
      return digest;
    } else {
      return T{bytes()};
    }
  }

 private:
  friend class Database;
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  explicit Query(sqlite3_stmt* statement) : statement_{statement} {}

  void bind_integer(std::int64_t number);
  void bind_text(std::string_view text);
  void bind_blob(std::span<const unsigned char> blob);
  [[nodiscard]] std::int64_t integer();
  [[nodiscard]] std::string_view bytes();

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int parameter_ = 0;
  int column_ = 0;
};

/// A row of one column is its value, and a row of several is a tuple.
template <class... Columns>
using Row = std::conditional_t<sizeof...(Columns) == 1, std::tuple_element_t<0, std::tuple<Columns...>>,
                               std::tuple<Columns...>>;

/// Every `sql` below must be a constant, because its address is the key to its prepared statement.
class Database {
 public:
  enum class Access : std::uint8_t { read, write };

  /// Closing leaves the files as they are until `checkpoint_on_close` is called.
  Database(const std::filesystem::path& file, Access access);

  // Reading, which sees what has been written but not yet committed.

  [[nodiscard]] Query query(const char* sql, const auto&... values) {
    Query query{prepare(sql)};
    (query.bind(values), ...);
    return query;
  }

  [[nodiscard]] bool exists(const char* sql, const auto&... values) { return query(sql, values...).next(); }

  template <class... Columns>
  [[nodiscard]] std::optional<Row<Columns...>> first(const char* sql, const auto&... values) {
    Query row = query(sql, values...);
    if (!row.next()) return std::nullopt;
    return Row<Columns...>{row.get<Columns>()...};
  }

  template <class... Columns>
  [[nodiscard]] std::vector<Row<Columns...>> all(const char* sql, const auto&... values) {
    std::vector<Row<Columns...>> rows;
    for (Query row = query(sql, values...); row.next();) rows.push_back(Row<Columns...>{row.get<Columns>()...});
    return rows;
  }

  /// The first column of the first row, or 0 if there is none.
  [[nodiscard]] std::int64_t integer(const char* sql, const auto&... values) {
    return first<std::int64_t>(sql, values...).value_or(0);
  }

  // Writing. The first write begins a transaction, which the later ones join. No Query may be open across a write.

  /// Gives the number of rows that it changed.
  std::size_t write(const char* sql, const auto&... values) {
    (void)begin_write(sql, values...).next();
    return changed_rows();
  }

  /// For a caller that binds the parameters itself.
  [[nodiscard]] Query begin_write(const char* sql, const auto&... values) {
    begin();
    return query(sql, values...);
  }

  /// The check runs before each transaction, and may throw.
  void check_before_writing(std::function<void()> check) { check_ = std::move(check); }
  [[nodiscard]] std::size_t writes() const { return writes_; }
  /// Long work ends its step once this is true. A large transaction holds up games, and needs its size in free space.
  [[nodiscard]] bool has_written_enough() const;
  void commit();
  void roll_back() noexcept;

  // The file itself. None of these may be called inside a transaction.

  /// Runs statements that are used once.
  void script(const std::string& sql);
  /// In bytes, with the log's changes.
  [[nodiscard]] std::int64_t size() { return integer("PRAGMA page_count") * integer("PRAGMA page_size"); }
  /// These go by what is on the disk, whatever the log and the cache hold. Past the end, the file reads as zeros.
  void read_file(std::int64_t offset, std::span<unsigned char> bytes);
  void write_file(std::int64_t offset, std::span<const unsigned char> bytes);
  /// Writes every page to an empty file.
  void copy_to(const std::filesystem::path& file);
  /// A copy in memory that holds nothing but the rows.
  [[nodiscard]] std::string compacted();
  /// Moves the log into the database, and cuts it to nothing. False, at once, if another connection is reading.
  [[nodiscard]] bool empty_wal();
  void checkpoint_on_close();
  /// Closes this connection, and goes on with the other's.
  void take_over(Database other);

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(const char* sql);
  void begin();
  [[nodiscard]] std::size_t changed_rows() const;

  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
  std::function<void()> check_;
  std::size_t writes_ = 0;
  std::int64_t rows_before_transaction_ = 0;
  bool begun_ = false;
};

}  // namespace kono::db
