// One list of an SQL table's columns, from which come its statements, its writing and its reading.
//
// The list is a function of `column` and of the records that make up a row. It calls:
//
//   column("name", field)           a column; a std::optional field may be NULL
//   column.key("name", field)       the primary key: writing a row with the same key updates it
//   column.fixed("name", field)     a column that an update leaves alone, which spares its index
//   column.optional(field, list)    columns for the members of an optional struct, the first never NULL if it is there
//   column.by_side(field, list)     the same columns for each side, named black_... and white_...
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "common/board.hpp"
#include "common/names.hpp"
#include "server/db/sqlite.hpp"

namespace kono::db {
namespace detail {

template <class T>
concept Duration = requires(T value) {
  typename T::period;
  value.count();
};
template <class T>
concept TimePoint = requires(T value) { value.time_since_epoch(); };
/// Such as a room's code.
template <class T>
concept Identifier = requires(T value) { T::parse(value.text()); };

/// Binds each field to the next parameter.
class ColumnWriter {
 public:
  explicit ColumnWriter(Query& query) : query_{query} {}

  template <class T>
  void operator()(std::string_view /*name*/, const T& field) {
    // A flag is never NULL, so that its column can be added with a default.
    if (absent_ && !std::same_as<T, bool>) return query_.bind(std::nullopt);
    bind(field);
  }
  void key(std::string_view name, const auto& field) { (*this)(name, field); }
  void fixed(std::string_view name, const auto& field) { (*this)(name, field); }

  template <class T>
  void optional(const std::optional<T>& field, auto list) {
    if (field) return list(*field);
    const bool was_absent = std::exchange(absent_, true);
    const T blank{};
    list(blank);
    absent_ = was_absent;
  }

  void by_side(const auto& field, auto list) {
    for (const Side side : kSides) list(field[side]);
  }

 private:
  void bind(std::integral auto number) { query_.bind(static_cast<std::int64_t>(number)); }
  void bind(Duration auto span) { bind(span.count()); }
  void bind(TimePoint auto time) { bind(time.time_since_epoch()); }
  void bind(Named auto word) { query_.bind(name_of(word)); }
  void bind(const Identifier auto& id) { query_.bind(id.text()); }
  void bind(const std::string& text) { query_.bind(std::string_view{text}); }
  void bind(std::span<const unsigned char> blob) { query_.bind(blob); }
  /// Blobs of one size are stored end to end, and none as NULL.
  template <std::size_t Size>
  void bind(const std::vector<std::array<unsigned char, Size>>& blobs) {
    std::vector<unsigned char> joined;
    for (const auto& blob : blobs) joined.insert(joined.end(), blob.begin(), blob.end());
    joined.empty() ? query_.bind(std::nullopt) : bind(std::span<const unsigned char>{joined});
  }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : query_.bind(std::nullopt);
  }

  Query& query_;
  bool absent_ = false;  ///< Inside an optional struct that is not there.
};

/// Sets each field from the next column.
class ColumnReader {
 public:
  explicit ColumnReader(Query& row) : row_{row} {}

  void operator()(std::string_view /*name*/, auto& field) { absent_ ? row_.skip() : read(field); }
  void key(std::string_view name, auto& field) { (*this)(name, field); }
  void fixed(std::string_view name, auto& field) { (*this)(name, field); }

  void optional(auto& field, auto list) {
    const bool was_absent = std::exchange(absent_, row_.is_null());
    list(field.emplace());
    if (std::exchange(absent_, was_absent)) field.reset();
  }

  void by_side(auto& field, auto list) {
    for (const Side side : kSides) list(field[side]);
  }

 private:
  template <std::integral T>
  void read(T& number) {
    number = static_cast<T>(value_or_damage(row_.maybe_integer()));
  }
  template <Duration T>
  void read(T& span) {
    span = T{value_or_damage(row_.maybe_integer())};
  }
  template <TimePoint T>
  void read(T& time) {
    time = T{typename T::duration{value_or_damage(row_.maybe_integer())}};
  }
  template <Named T>
  void read(T& word) {
    word = value_or_damage(from_name<T>(row_.bytes()));
  }
  template <Identifier T>
  void read(T& id) {
    id = value_or_damage(T::parse(row_.bytes()));
  }
  void read(std::string& text) { text = value_or_damage(row_.maybe_bytes()); }
  template <std::size_t Size>
  void read(std::array<unsigned char, Size>& blob) {
    const auto bytes = row_.maybe_bytes();
    std::ranges::copy(value_or_damage(bytes && bytes->size() == Size ? bytes : std::nullopt), blob.begin());
  }
  template <std::size_t Size>
  void read(std::vector<std::array<unsigned char, Size>>& blobs) {
    for (std::string_view bytes = row_.bytes(); bytes.size() >= Size; bytes.remove_prefix(Size)) {
      std::ranges::copy(bytes.substr(0, Size), blobs.emplace_back().begin());
    }
  }
  template <class T>
  void read(std::optional<T>& value) {
    optional(value, [&](T& present) { (*this)({}, present); });
  }

  Query& row_;
  bool absent_ = false;  ///< Inside an optional field that is NULL.
};

/// Builds the parts of the statements.
class ColumnNames {
 public:
  void operator()(std::string_view name, const auto& field) {
    fixed(name, field);
    append(updates_, fmt::format("{0}{1} = excluded.{0}{1}", prefix_, name));
  }
  void key(std::string_view name, const auto& field) {
    fixed(name, field);
    append(keys_, fmt::format("{}{}", prefix_, name));
  }
  void fixed(std::string_view name, const auto& /*field*/) {
    append(names_, fmt::format("{}{}", prefix_, name));
    append(parameters_, "?");
  }

  void optional(auto& field, auto list) { list(field.emplace()); }

  void by_side(auto& field, auto list) {
    for (const Side side : kSides) {
      prefix_ = side == Side::black ? "black_" : "white_";
      list(field[side]);
    }
    prefix_ = {};
  }

  [[nodiscard]] std::string select_from(std::string_view table) const {
    return fmt::format("SELECT {} FROM {}", names_, table);
  }
  [[nodiscard]] std::string insert_into(std::string_view table) const {
    const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES ({})", table, names_, parameters_);
    return keys_.empty() ? insert : fmt::format("{} ON CONFLICT ({}) DO UPDATE SET {}", insert, keys_, updates_);
  }

 private:
  static void append(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

  std::string_view prefix_;
  std::string names_;
  std::string parameters_;
  std::string keys_;
  std::string updates_;
};

}  // namespace detail

/// Make each one a constant, since a prepared statement is known by the address of its text.
template <auto kList, class... Records>
class RowLayout {
 public:
  /// `lookup` follows the SELECT in `find`.
  RowLayout(std::string_view table, std::string_view lookup) {
    detail::ColumnNames names;
    std::tuple<Records...> blanks;
    std::apply([&](Records&... records) { kList(names, records...); }, blanks);
    insert_ = names.insert_into(table);
    select_ = fmt::format("{} {}", names.select_from(table), lookup);
  }

  void write(Database& database, const Records&... records) const {
    Query query = database.query(insert_.c_str());
    detail::ColumnWriter writer{query};
    kList(writer, records...);
    (void)query.next();
  }

  [[nodiscard]] Query find(Database& database, const auto&... values) const {
    return database.query(select_.c_str(), values...);
  }

  /// Reads the next row that `find` found, if there is one.
  [[nodiscard]] bool read(Query& rows, Records&... records) const {
    if (!rows.next()) return false;
    detail::ColumnReader reader{rows};
    kList(reader, records...);
    return true;
  }

 private:
  std::string insert_;
  std::string select_;
};

}  // namespace kono::db
