// The database's tables, and the steps from each released version of them to the next.
#pragma once

#include "server/db/sqlite.hpp"

namespace kono::db {

/// Throws, without writing, unless the database is empty or is one of ours that this version can open.
void check_schema(Database& database);

/// Brings a checked database up to the present version.
void migrate(Database& database);

}  // namespace kono::db
