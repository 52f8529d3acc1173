// The steps from each released format of the database to the next, which are the files in migrations/.
#pragma once

#include "server/db/sqlite.hpp"

namespace kono::db {

/// Gives the format, which is 0 for an empty database. Throws, without writing, unless this version can open it.
int check_schema(Database& database);
/// Reads every page, and throws if one is damaged.
void check_pages(Database& database);
[[nodiscard]] int present_format();
/// Brings a checked database up to the present format.
void migrate(Database& database);

}  // namespace kono::db
