-- Every table is made anew, so this file shows the whole of format 4. Times are in milliseconds: since 1970, or in the
-- server's uptime where that is said. `server` (secret, uptime_ms) and `journal` (id, plies) stay as they were.
DROP VIEW scoring;
DROP VIEW named_members;
DROP TRIGGER score_new_game;
DROP TRIGGER unscore_changed_game;
DROP TRIGGER score_changed_game;
DROP TRIGGER unscore_deleted_game;
DROP TRIGGER forget_club_game;
DROP TRIGGER drop_notices;
DROP TABLE scores;
DROP TABLE parked_clocks;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE devices RENAME TO old_devices;
ALTER TABLE rooms RENAME TO old_rooms;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE tokens RENAME TO old_tokens;
ALTER TABLE chat RENAME TO old_chat;
ALTER TABLE clubs RENAME TO old_clubs;
ALTER TABLE club_codes RENAME TO old_codes;
ALTER TABLE events RENAME TO old_events;
ALTER TABLE entrants RENAME TO old_entrants;
ALTER TABLE subscriptions RENAME TO old_subscriptions;
ALTER TABLE notices RENAME TO old_notices;

-- core

CREATE TABLE deadlines (
  kind    TEXT NOT NULL,
  subject TEXT NOT NULL,
  due_at  INTEGER NOT NULL, -- in uptime for some kinds
  PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;

-- players. Neither a player's row nor a device's is ever deleted, so all that points there stays sound.

CREATE TABLE players (
  id         TEXT PRIMARY KEY,
  name       TEXT, -- empty until they give one, and NULL once they are deleted or merged
  created_at INTEGER NOT NULL,
  active_at  INTEGER NOT NULL
) STRICT;
INSERT INTO players SELECT id, name, created_at * 1000,
  1000 * max(created_at, coalesce((SELECT max(added_at) FROM old_devices WHERE player = p.id), 0))
FROM old_players AS p ORDER BY rowid;
INSERT OR IGNORE INTO players SELECT owner, NULL, 0, 0 FROM old_entrants;

CREATE TABLE devices (
  id       TEXT PRIMARY KEY,
  key      BLOB NOT NULL,          -- its hash
  player   TEXT REFERENCES players, -- NULL once it is signed out
  label    TEXT NOT NULL,
  added_at INTEGER NOT NULL
) STRICT;
INSERT INTO devices SELECT id, key, player, label, added_at * 1000 FROM old_devices ORDER BY rowid;

CREATE TABLE aliases (
  group_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
  player   TEXT NOT NULL REFERENCES players,
  name     TEXT NOT NULL,
  PRIMARY KEY (player, group_id)
) STRICT, WITHOUT ROWID;
INSERT INTO aliases SELECT club, player, alias FROM club_members WHERE alias IS NOT NULL;

-- rooms. A seat is named by the side that it had in its room's first game.

CREATE TABLE rooms (
  code              TEXT PRIMARY KEY,
  salt              TEXT NOT NULL,
  creator           BLOB, -- the hash of the key that came with `create`
  is_final          INTEGER NOT NULL,
  first_move_ms     INTEGER,
  active_at         INTEGER NOT NULL,
  rev               INTEGER NOT NULL,
  rematches         INTEGER NOT NULL,
  black_half_points INTEGER NOT NULL,
  black_seen_until  INTEGER NOT NULL, -- in uptime
  black_has_opened  INTEGER NOT NULL,
  white_half_points INTEGER NOT NULL,
  white_seen_until  INTEGER NOT NULL,
  white_has_opened  INTEGER NOT NULL,
  black_ms          INTEGER NOT NULL,
  white_ms          INTEGER NOT NULL,
  parked_in_run     INTEGER, -- with these two, in uptime, for a clock that runs in an empty room
  turn_began        INTEGER,
  mover_left_at     INTEGER
) STRICT;

-- A room's present game is its latest. A seat holds a player, a bot or a guest's name, or is empty.
CREATE TABLE games (
  number         INTEGER PRIMARY KEY,
  id             TEXT NOT NULL UNIQUE,
  room           TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  group_id       TEXT,
  public         INTEGER NOT NULL,
  started_at     INTEGER NOT NULL,
  active_at      INTEGER NOT NULL, -- the last move, or the end
  status         TEXT NOT NULL,
  variant        TEXT NOT NULL,
  initial_ms     INTEGER,
  increment_ms   INTEGER,
  per_move_ms    INTEGER,
  sharp          INTEGER NOT NULL,
  black_player   TEXT REFERENCES players,
  black_bot      TEXT,
  black_plays_as TEXT,
  black_guest    TEXT,
  white_player   TEXT REFERENCES players,
  white_bot      TEXT,
  white_plays_as TEXT,
  white_guest    TEXT,
  invited        TEXT REFERENCES players,
  offer          TEXT,
  offer_by       TEXT,
  offer_standing INTEGER,
  reason         TEXT,
  winner         TEXT,
  aborted_by     TEXT,
  no_show        INTEGER,
  start          TEXT NOT NULL,
  moves          TEXT NOT NULL -- four characters a ply
) STRICT;
-- Earlier formats did not note when a game ended. A slow one is given the latest time at which it can have.
INSERT INTO games SELECT g.rowid, id, room,
  iif(id = game AND r.unused_at IS NOT NULL, club, (SELECT club FROM club_games WHERE game = g.id)), public,
  started_at * 1000,
  1000 * max(started_at, iif(id = game, coalesce(listed_at, unused_at, 0), 0),
             min(CAST(strftime('%s') AS INTEGER), started_at + (length(moves) / 4 + 1) * coalesce(per_move_ms, 0) / 1000)),
  iif(reason IS NOT NULL, 'over', iif(black_name IS NULL OR white_name IS NULL, 'waiting', 'playing')),
  variant, initial_ms, increment_ms, per_move_ms, sharp,
  black_player, black_bot, iif(black_bot = 'perfect' AND black_name LIKE '%(hard)', 'hard', NULL),
  iif(coalesce(black_player, black_bot) IS NULL, black_name, NULL),
  white_player, white_bot, iif(white_bot = 'perfect' AND white_name LIKE '%(hard)', 'hard', NULL),
  iif(coalesce(white_player, white_bot) IS NULL, white_name, NULL),
  invited, iif(id = game, offer, NULL), iif(id = game, offer_by, NULL), iif(id = game, offer_standing, NULL),
  reason, winner, NULL, NULL, start, moves
FROM old_games AS g JOIN old_rooms AS r ON code = room;
INSERT INTO rooms SELECT code, salt, creator, in_event, iif(in_event, 60000, NULL),
  (SELECT active_at FROM games WHERE id = game), rev, rematches,
  black_half_points, black_seen_until, 0, white_half_points, white_seen_until, rematches % 2, black_ms, white_ms,
  NULL, NULL, NULL
FROM old_rooms ORDER BY rowid;
INSERT INTO deadlines SELECT 'turn', code, due_at FROM old_rooms WHERE due_at IS NOT NULL;
INSERT OR IGNORE INTO deadlines SELECT 'turn', room, 0 FROM club_games WHERE unopened;
INSERT INTO deadlines SELECT 'invite', code, (unused_at + 7 * 86400) * 1000 FROM old_rooms WHERE unused_at IS NOT NULL;

CREATE TABLE tokens (
  room     TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  token    BLOB NOT NULL, -- its hash
  seat     TEXT NOT NULL,
  device   TEXT REFERENCES devices, -- if the seat is a player's, the device that was given it
  borrowed INTEGER NOT NULL,        -- it is from a link that the opponent asked for
  rescues  TEXT REFERENCES players, -- and this player had the seat then
  PRIMARY KEY (room, token)
) STRICT, WITHOUT ROWID;
CREATE TEMP TABLE old_seats AS
SELECT code, 'black' AS side, iif(rematches % 2 = 0, 'black', 'white') AS seat, black_token AS token,
       black_spare_token AS spares, black_player AS player, black_name AS name, white_name AS other_name
FROM old_rooms JOIN old_games ON id = game UNION ALL
SELECT code, 'white', iif(rematches % 2 = 0, 'white', 'black'), white_token, white_spare_token, white_player, white_name,
       black_name
FROM old_rooms JOIN old_games ON id = game;
CREATE INDEX temp.old_seats_by_room ON old_seats (code);
INSERT INTO tokens SELECT code, token, seat, NULL, 0, NULL FROM old_seats WHERE token IS NOT NULL;
INSERT OR IGNORE INTO tokens SELECT room, t.token, seat, device, 0, NULL
FROM old_tokens AS t JOIN old_devices AS d ON d.id = device JOIN old_seats AS s ON code = room AND s.player = d.player;
WITH RECURSIVE places (at) AS (SELECT 1 UNION ALL SELECT at + 16 FROM places WHERE at < 16 * 16)
INSERT OR IGNORE INTO tokens SELECT code, substr(spares, at, 16), seat, NULL, 1, player
FROM old_seats CROSS JOIN places WHERE at < length(spares);
-- Format 3 left a deleted player's seats as guests' with no token. They are given to a deleted player, and a deadline
-- has the server abort their games.
CREATE TEMP TABLE deserted AS SELECT code, side FROM old_seats
WHERE name = 'Guest' AND player IS NULL AND token IS NULL AND coalesce(length(spares), 0) = 0;
INSERT INTO players SELECT '222222222222', NULL, 0, 0 FROM deserted LIMIT 1;
UPDATE games SET black_player = '222222222222', black_guest = NULL
WHERE status != 'over' AND (room, 'black') IN deserted;
UPDATE games SET white_player = '222222222222', white_guest = NULL
WHERE status != 'over' AND (room, 'white') IN deserted;
REPLACE INTO deadlines SELECT 'turn', room, 0 FROM games WHERE '222222222222' IN (black_player, white_player);
DROP TABLE deserted;

-- chat

CREATE TABLE chat (
  id      INTEGER PRIMARY KEY,
  channel TEXT NOT NULL, -- a room's code or a club's ID
  line    INTEGER NOT NULL,
  player  TEXT REFERENCES players,
  guest   TEXT,          -- the name of someone who is no player
  seat    TEXT,          -- the guest's, so that the line can follow it to a player
  role    TEXT NOT NULL,
  text    TEXT,          -- NULL once it is deleted
  said_at INTEGER,
  key     BLOB,
  news    TEXT,
  about   TEXT REFERENCES players,
  UNIQUE (channel, line)
) STRICT;
-- A line that was said from a seat without `hello` is known to be that seat's by its name.
INSERT INTO chat SELECT c.id, room, line, coalesce(p.id, s.player),
  iif(coalesce(p.id, s.player) IS NULL, nullif(c.name, ''), NULL), iif(coalesce(p.id, s.player) IS NULL, seat, NULL),
  c.side, nullif(text, ''), said_at, key, NULL, NULL
FROM old_chat AS c LEFT JOIN old_players AS p ON p.id = c.player
LEFT JOIN old_seats AS s ON code = room AND c.side != 'spectator' AND s.name = c.name AND s.name IS NOT other_name;
INSERT INTO chat (channel, line, player, role, text, said_at, key, news, about)
SELECT club, line, player, 'spectator', iif(news IS NULL, text, ''), said_at, key, news,
  iif(news IS NULL, NULL, (SELECT player FROM club_members AS m JOIN old_players AS p ON p.id = player
                           WHERE club = c.club AND coalesce(alias, name) = c.text ORDER BY role != 'organiser'))
FROM club_chat AS c ORDER BY club, line;
INSERT OR IGNORE INTO chat (channel, line, role) SELECT id, last_line, 'spectator' FROM old_clubs WHERE last_line > 0;

CREATE TABLE muted_groups (group_id TEXT PRIMARY KEY REFERENCES clubs ON DELETE CASCADE) STRICT, WITHOUT ROWID;
INSERT INTO muted_groups SELECT id FROM old_clubs WHERE chat_off;

-- clubs

CREATE TABLE clubs (
  id         TEXT PRIMARY KEY,
  code       TEXT NOT NULL,
  name       TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  creator    BLOB -- the hash of the key that came with `club_create`
) STRICT;
INSERT INTO clubs SELECT id, code, name, created_at * 1000, NULL FROM old_clubs ORDER BY rowid;

CREATE TABLE club_codes ( -- the present one, and those that were replaced
  code TEXT PRIMARY KEY,
  club TEXT REFERENCES clubs ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO club_codes SELECT code, club FROM old_codes;

CREATE TABLE members ( -- also those who have gone
  id     INTEGER PRIMARY KEY,
  club   TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
  player TEXT NOT NULL REFERENCES players,
  role   TEXT NOT NULL,
  claims TEXT REFERENCES players,
  UNIQUE (player, club)
) STRICT;
INSERT INTO members SELECT id, club, player, role, (SELECT id FROM players WHERE id = claims) FROM club_members;

CREATE TABLE events (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  club         TEXT REFERENCES clubs ON DELETE SET NULL, -- the events of a deleted club are then deleted one by one
  name         TEXT,
  started_at   INTEGER NOT NULL,
  active_at    INTEGER NOT NULL, -- the last result, or the end
  variant      TEXT NOT NULL,
  initial_ms   INTEGER,
  increment_ms INTEGER,
  per_move_ms  INTEGER,
  sharp        INTEGER NOT NULL,
  ended        INTEGER NOT NULL
) STRICT;
INSERT INTO events SELECT number, id, club, NULL, started_at * 1000,
  max(started_at * 1000, coalesce((SELECT max(active_at) FROM club_games JOIN games ON games.id = game WHERE event = e.id), 0)),
  variant, initial_ms, increment_ms, NULL, sharp, ended
FROM old_events AS e;

CREATE TABLE entrants (
  event       TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
  id          INTEGER NOT NULL,
  player      TEXT NOT NULL REFERENCES players, -- twice in an event only if two entrants have since become one player
  number      INTEGER,                          -- decides their colours
  ready_since INTEGER,                          -- a count, by which those who have waited longest are paired first
  paused      INTEGER NOT NULL,
  won         INTEGER NOT NULL,
  PRIMARY KEY (event, id)
) STRICT, WITHOUT ROWID;
INSERT INTO entrants SELECT event, id, owner, number, NULL, 0, won FROM old_entrants;

-- A line of an event's table. It outlasts its game, and a ruling can give it another result.
CREATE TABLE meetings (
  id     INTEGER PRIMARY KEY,
  event  TEXT NOT NULL REFERENCES events (id) ON DELETE CASCADE,
  game   TEXT NOT NULL UNIQUE,
  room   TEXT REFERENCES rooms ON DELETE SET NULL,
  black  INTEGER NOT NULL, -- these two are entrants
  white  INTEGER NOT NULL,
  reason TEXT,
  winner TEXT
) STRICT;
INSERT INTO meetings SELECT id, event, game, (SELECT code FROM rooms WHERE code = room), black, white, reason, winner
FROM club_games WHERE event IS NOT NULL;

-- notify

CREATE TABLE subscriptions (
  device   TEXT NOT NULL REFERENCES devices,
  channel  TEXT NOT NULL,
  endpoint TEXT NOT NULL UNIQUE,
  p256dh   TEXT NOT NULL,
  auth     TEXT NOT NULL,
  site     TEXT NOT NULL,
  language TEXT NOT NULL,
  source   INTEGER NOT NULL,
  PRIMARY KEY (device, channel)
) STRICT;
INSERT INTO subscriptions SELECT * FROM old_subscriptions;

CREATE TABLE notices (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  device  TEXT NOT NULL,
  channel TEXT NOT NULL,
  news    TEXT NOT NULL,
  room    TEXT REFERENCES rooms ON DELETE CASCADE,
  rev     INTEGER NOT NULL,
  event   TEXT,
  tries   INTEGER NOT NULL,
  FOREIGN KEY (device, channel) REFERENCES subscriptions ON DELETE CASCADE
) STRICT;
INSERT INTO notices SELECT id, device, channel, news, nullif(room, ''), rev, NULL, tries FROM old_notices
WHERE room = '' OR EXISTS (SELECT 1 FROM rooms WHERE code = room);
INSERT INTO deadlines SELECT 'notice', id, 0 FROM notices;

DROP TABLE old_seats;
DROP TABLE old_players;
DROP TABLE old_devices;
DROP TABLE old_rooms;
DROP TABLE old_games;
DROP TABLE old_tokens;
DROP TABLE old_chat;
DROP TABLE old_clubs;
DROP TABLE old_codes;
DROP TABLE old_events;
DROP TABLE old_entrants;
DROP TABLE old_subscriptions;
DROP TABLE old_notices;
DROP TABLE club_members;
DROP TABLE club_chat;
DROP TABLE club_games;

CREATE INDEX deadlines_due ON deadlines (kind, due_at);
CREATE INDEX devices_by_player ON devices (player) WHERE player IS NOT NULL;
CREATE INDEX aliases_by_group ON aliases (group_id);
CREATE INDEX rooms_by_creator ON rooms (creator) WHERE creator IS NOT NULL;
CREATE INDEX games_by_room ON games (room);
CREATE INDEX games_by_black ON games (black_player, started_at) WHERE black_player IS NOT NULL;
CREATE INDEX games_by_white ON games (white_player, started_at) WHERE white_player IS NOT NULL;
CREATE INDEX games_by_invited ON games (invited, status, started_at) WHERE invited IS NOT NULL;
CREATE INDEX games_open_black ON games (black_player, started_at)
WHERE black_player IS NOT NULL AND (status != 'over' OR offer IS NOT NULL);
CREATE INDEX games_open_white ON games (white_player, started_at)
WHERE white_player IS NOT NULL AND (status != 'over' OR offer IS NOT NULL);
CREATE INDEX games_ended_black ON games (black_player, active_at) WHERE black_player IS NOT NULL AND status = 'over';
CREATE INDEX games_ended_white ON games (white_player, active_at) WHERE white_player IS NOT NULL AND status = 'over';
CREATE INDEX games_scored_black ON games (black_player, white_player, white_bot, white_guest, winner, reason)
WHERE black_player IS NOT NULL AND reason != 'aborted';
CREATE INDEX games_scored_white ON games (white_player, black_player, black_bot, black_guest, winner, reason)
WHERE white_player IS NOT NULL AND reason != 'aborted';
CREATE INDEX games_listed ON games (status, active_at)
WHERE public AND (status = 'playing' OR status = 'waiting' AND per_move_ms IS NOT NULL);
CREATE INDEX games_by_group ON games (group_id, status) WHERE group_id IS NOT NULL;
CREATE INDEX tokens_rescuing ON tokens (rescues) WHERE rescues IS NOT NULL;
CREATE INDEX chat_by_player ON chat (player) WHERE player IS NOT NULL;
CREATE INDEX chat_about ON chat (about) WHERE about IS NOT NULL;
CREATE INDEX clubs_by_creator ON clubs (creator) WHERE creator IS NOT NULL;
CREATE INDEX club_codes_by_club ON club_codes (club);
CREATE INDEX members_by_club ON members (club, role);
CREATE INDEX events_by_club ON events (club);
CREATE INDEX entrants_by_player ON entrants (player);
CREATE INDEX entrants_ready ON entrants (player, ready_since) WHERE ready_since IS NOT NULL;
CREATE INDEX meetings_by_event ON meetings (event);
CREATE INDEX meetings_by_room ON meetings (room) WHERE room IS NOT NULL;
CREATE INDEX notices_by_subscription ON notices (device, channel);
CREATE INDEX notices_by_room ON notices (room) WHERE room IS NOT NULL;
