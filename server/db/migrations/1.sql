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
