#include "server/db/schema.hpp"

#include <array>

#include <fmt/format.h>

namespace kono::db {
namespace {

constexpr std::int64_t kApplicationId = 0x4B4F4E4F;  // "KONO"
/// Reading every page would make start-up grow with history, so a larger file is checked only where it is read.
constexpr std::int64_t kLargestFullyChecked = std::int64_t{1} << 20;

/// Entry N turns format N into N + 1.
constexpr std::array kMigrations{
#include "migrations.inc"
};

}  // namespace

int present_format() { return static_cast<int>(kMigrations.size()); }

int check_schema(Database& database) {
  const auto format = static_cast<int>(database.integer("PRAGMA user_version"));
  if (format == 0 && !database.exists("SELECT 1 FROM sqlite_schema")) return 0;
  if (format > present_format()) {
    throw Error{
        Error::Kind::other,
        fmt::format("a newer version of Kono wrote it (format {}, and this one reads up to {}), so upgrade kono-server",
                    format, present_format())};
  }
  if (format < 1 || database.integer("PRAGMA application_id") != kApplicationId) {
    throw Error{Error::Kind::other, "it is not a Kono database"};
  }
  if (database.size() <= kLargestFullyChecked) check_pages(database);
  return format;
}

void check_pages(Database& database) {
  if (database.first<std::string>("PRAGMA quick_check(1)") != "ok") {
    throw Error{Error::Kind::damage, "its pages do not pass SQLite's check"};
  }
}

/// All the steps are one transaction. A step may rebuild tables, so foreign keys are enforced only afterwards.
void migrate(Database& database) {
  const auto format = static_cast<std::size_t>(database.integer("PRAGMA user_version"));
  if (format < kMigrations.size()) {
    database.script("BEGIN IMMEDIATE");
    for (const char* step : std::span{kMigrations}.subspan(format)) database.script(step);
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT", kApplicationId, present_format()));
    (void)database.empty_wal();
  }
  database.script("PRAGMA foreign_keys = ON");
}

}  // namespace kono::db
