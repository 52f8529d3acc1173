#include "server/store/schema.hpp"

#include <array>

#include <fmt/format.h>

namespace kono::store {
namespace {

constexpr std::int64_t kApplicationId = 0x4B4F4E4F;  // "KONO"

/// Reading every page would make start-up grow with history, so a larger file is checked only where it is read.
constexpr std::int64_t kLargestFullyChecked = std::int64_t{8} << 20;

/// Entry N turns version N into N + 1. A released entry never changes: add another.
constexpr std::array kMigrations{R"sql(
CREATE TABLE server (
  secret    TEXT NOT NULL,
  uptime_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE games (
  id         TEXT PRIMARY KEY,
  room       TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  variant    TEXT NOT NULL,
  start      TEXT NOT NULL,
  black_name TEXT,
  black_bot  TEXT,
  white_name TEXT,
  white_bot  TEXT,
  winner     TEXT,
  reason     TEXT,
  moves      TEXT NOT NULL -- four characters a ply
) STRICT;

CREATE TABLE rooms (
  code              TEXT PRIMARY KEY,
  public            INTEGER NOT NULL,
  initial_ms        INTEGER,
  increment_ms      INTEGER,
  salt              TEXT NOT NULL,
  creator           BLOB,
  rev               INTEGER NOT NULL,
  rematches         INTEGER NOT NULL,
  offer             TEXT,
  offer_by          TEXT,
  game              TEXT NOT NULL,
  black_token       BLOB,
  black_spare_token BLOB,
  black_half_points INTEGER NOT NULL,
  black_seen_until  INTEGER NOT NULL,
  black_ms          INTEGER NOT NULL,
  white_token       BLOB,
  white_spare_token BLOB,
  white_half_points INTEGER NOT NULL,
  white_seen_until  INTEGER NOT NULL,
  white_ms          INTEGER NOT NULL,
  listed_at         INTEGER, -- the last change, while it is public and unfinished
  unused_at         INTEGER  -- the last change, while a seat is empty
) STRICT;
CREATE INDEX rooms_by_creator ON rooms (creator) WHERE creator IS NOT NULL;
CREATE INDEX rooms_listed ON rooms (listed_at, code) WHERE listed_at IS NOT NULL;
CREATE INDEX rooms_unused ON rooms (unused_at) WHERE unused_at IS NOT NULL;

CREATE TABLE chat (
  id   INTEGER PRIMARY KEY,
  room TEXT NOT NULL,
  name TEXT NOT NULL,
  side TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX chat_by_room ON chat (room, id);

CREATE TABLE journal (
  id    INTEGER PRIMARY KEY,
  plies TEXT NOT NULL -- lines of ROOM REV MOVE BLACK_MS WHITE_MS
) STRICT;
)sql",
                                 R"sql(
ALTER TABLE rooms ADD COLUMN offer_standing INTEGER NOT NULL DEFAULT 0;

ALTER TABLE chat ADD COLUMN line    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chat ADD COLUMN said_at INTEGER; -- milliseconds since 1970
ALTER TABLE chat ADD COLUMN key     BLOB;
UPDATE chat SET line = numbered.line
FROM (SELECT id, row_number() OVER (PARTITION BY room ORDER BY id) AS line FROM chat) AS numbered
WHERE chat.id = numbered.id;

-- A room is listed only while its game is under way, and *_spare_token holds any number of hashes, end to end.
UPDATE rooms SET listed_at = NULL WHERE unused_at IS NOT NULL;

CREATE TABLE parked_clocks (
  room          TEXT PRIMARY KEY,
  rev           INTEGER NOT NULL,
  turn_began    INTEGER NOT NULL, -- these three in uptime
  mover_left_at INTEGER NOT NULL,
  flag_falls_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX parked_clocks_by_flag ON parked_clocks (flag_falls_at);
)sql"};

}  // namespace

void check_schema(Database& database) {
  const std::int64_t version = database.integer("PRAGMA user_version");
  if (version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0) return;
  if (version > std::ssize(kMigrations)) {
    throw DatabaseError{DatabaseError::Kind::other,
                        fmt::format("a newer version of Kono wrote it (format {}, and this one reads up to {}), so "
                                    "upgrade kono-server",
                                    version, kMigrations.size())};
  }
  if (version < 1 || database.integer("PRAGMA application_id") != kApplicationId) {
    throw DatabaseError{DatabaseError::Kind::other, "it is not a Kono database, so choose another --data-dir"};
  }
  if (database.size() > kLargestFullyChecked) return;
  Query verdict = database.query("PRAGMA quick_check(1)");
  if (!verdict.next() || verdict.bytes() != "ok") {
    throw DatabaseError{DatabaseError::Kind::damage, "its pages do not pass SQLite's check"};
  }
}

void migrate(Database& database) {
  for (auto version = database.integer("PRAGMA user_version"); version < std::ssize(kMigrations); ++version) {
    database.transaction([&] {
      database.script(kMigrations[version]);
      database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, version + 1));
    });
  }
}

}  // namespace kono::store
