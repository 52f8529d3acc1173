// One list of an SQL table's columns, from which come its statements, its writing and its reading.
//
// The list is a function of `column` and of the record that makes up a row. It calls:
//
//   column("name", field)           a column; a std::optional field may be NULL
//   column.key("name", field)       the primary key: writing a row with the same key updates it
//   column.fixed("name", field)     a column that an update leaves alone, which spares its index
//   column.optional(field, list)    columns for the members of an optional struct, the first never NULL if it is there
//   column.by_side(field, list)     the same columns for each side, named black_... and white_...
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "common/board.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {
namespace detail {

/// What writing and reading have in common.
struct ColumnVisitor {
  void by_side(auto& field, auto list) {
    for (const Side side : kSides) list(field[side]);
  }

  Query& query;
  bool absent = false;  ///< Inside an optional struct that is not there.
};

struct ColumnWriter : ColumnVisitor {
  void key(std::string_view name, const auto& field) { (*this)(name, field); }
  void fixed(std::string_view name, const auto& field) { (*this)(name, field); }
  void operator()(std::string_view /*name*/, const auto& field) { absent ? query.bind_null() : query.bind(field); }

  template <class T>
  void optional(const std::optional<T>& field, auto list) {
    const bool was_absent = std::exchange(absent, !field);
    const T value = field.value_or(T{});
    list(value);
    absent = was_absent;
  }
};

struct ColumnReader : ColumnVisitor {
  void key(std::string_view name, auto& field) { (*this)(name, field); }
  void fixed(std::string_view name, auto& field) { (*this)(name, field); }
  template <class T>
  void operator()(std::string_view /*name*/, T& field) {
    absent ? query.skip() : void(field = query.get<T>());
  }

  void optional(auto& field, auto list) {
    const bool was_absent = std::exchange(absent, query.is_null());
    list(field.emplace());
    if (std::exchange(absent, was_absent)) field.reset();
  }
};

/// Builds the parts of the statements.
struct ColumnNames {
  void operator()(std::string_view name, const auto& field) {
    fixed(name, field);
    append(updates, fmt::format("{0}{1} = excluded.{0}{1}", prefix, name));
  }

  void key(std::string_view name, const auto& field) {
    fixed(name, field);
    append(keys, name);
  }

  void fixed(std::string_view name, const auto& /*field*/) {
    append(names, fmt::format("{}{}", prefix, name));
    append(parameters, "?");
  }

  void optional(auto& field, auto list) { list(field.emplace()); }

  void by_side(auto& field, auto list) {
    for (const Side side : kSides) {
      prefix = side == Side::black ? "black_" : "white_";
      list(field[side]);
    }
    prefix = {};
  }

  static void append(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

  std::string_view prefix;
  std::string names;
  std::string parameters;
  std::string keys;
  std::string updates;
};

}  // namespace detail

/// Make each one a constant, since a prepared statement is known by the address of its text.
template <class Record, auto kList>
class RowLayout {
 public:
  explicit RowLayout(std::string_view table) {
    detail::ColumnNames columns;
    Record blank{};
    kList(columns, blank);
    select_ = fmt::format("SELECT {} FROM {} ", columns.names, table);
    insert_ = fmt::format("INSERT INTO {} ({}) VALUES ({})", table, columns.names, columns.parameters);
    if (!columns.keys.empty())
      insert_ += fmt::format(" ON CONFLICT ({}) DO UPDATE SET {}", columns.keys, columns.updates);
  }

  void write(Database& database, const Record& record) const {
    Query query = database.begin_write(insert_.c_str());
    detail::ColumnWriter writer{{query}};
    kList(writer, record);
    (void)query.next();
  }

  /// `lookup` is a constant that follows the FROM clause.
  [[nodiscard]] std::vector<Record> all(Database& database, const char* lookup, const auto&... values) const {
    std::string& sql = selects_[lookup];
    if (sql.empty()) sql = select_ + lookup;
    std::vector<Record> records;
    for (Query row = database.query(sql.c_str(), values...); row.next();) {
      detail::ColumnReader reader{{row}};
      kList(reader, records.emplace_back());
    }
    return records;
  }

  /// For a lookup that finds one row at most.
  [[nodiscard]] std::optional<Record> find(Database& database, const char* lookup, const auto&... values) const {
    std::vector<Record> found = all(database, lookup, values...);
    return found.empty() ? std::nullopt : std::optional{std::move(found.front())};
  }

 private:
  std::string insert_;
  std::string select_;
  mutable std::unordered_map<const char*, std::string> selects_;
};

}  // namespace kono::db
