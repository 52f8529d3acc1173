CREATE TABLE players (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL, -- empty until they give one
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE devices (
  id       TEXT PRIMARY KEY,
  key      BLOB NOT NULL, -- its hash
  player   TEXT,          -- NULL once it is signed out
  label    TEXT NOT NULL,
  added_at INTEGER NOT NULL
) STRICT;
CREATE INDEX devices_by_player ON devices (player) WHERE player IS NOT NULL;

CREATE TABLE tokens (
  room   TEXT NOT NULL,
  token  BLOB NOT NULL, -- its hash
  device TEXT NOT NULL,
  PRIMARY KEY (room, token)
) STRICT, WITHOUT ROWID;

ALTER TABLE chat ADD COLUMN player TEXT; -- a line that the host deleted has none, and its name and text are empty
CREATE INDEX chat_by_player ON chat (player) WHERE player IS NOT NULL;

ALTER TABLE games ADD COLUMN black_player TEXT;
ALTER TABLE games ADD COLUMN white_player TEXT;
CREATE INDEX games_by_room ON games (room);
CREATE INDEX games_by_black ON games (black_player, started_at) WHERE black_player IS NOT NULL;
CREATE INDEX games_by_white ON games (white_player, started_at) WHERE white_player IS NOT NULL;

ALTER TABLE rooms ADD COLUMN per_move_ms    INTEGER;
ALTER TABLE rooms ADD COLUMN due_at         INTEGER; -- in uptime
ALTER TABLE rooms ADD COLUMN sharp          INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN club           TEXT;
ALTER TABLE rooms ADD COLUMN in_event       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN invited        TEXT;
ALTER TABLE rooms ADD COLUMN black_open_for TEXT; -- a player, while the game is unfinished or a rematch is on offer
ALTER TABLE rooms ADD COLUMN white_open_for TEXT;
ALTER TABLE rooms ADD COLUMN open_since     INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rooms_by_invited ON rooms (invited) WHERE invited IS NOT NULL;
CREATE INDEX rooms_open_for_black ON rooms (black_open_for, open_since) WHERE black_open_for IS NOT NULL;
CREATE INDEX rooms_open_for_white ON rooms (white_open_for, open_since) WHERE white_open_for IS NOT NULL;

-- Each player's totals against each opponent. The triggers keep them true however a game is ended, moved or deleted.
CREATE TABLE scores (
  owner    TEXT NOT NULL,
  opponent TEXT NOT NULL, -- a player, else a bot's level, else a name
  name     TEXT NOT NULL,
  player   TEXT,
  bot      TEXT,
  wins     INTEGER NOT NULL,
  draws    INTEGER NOT NULL,
  losses   INTEGER NOT NULL,
  PRIMARY KEY (owner, opponent)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_games ON scores (owner, wins + draws + losses);

-- Inserting a game's ID here adds it to the scores, or with a step of -1 takes it out.
CREATE VIEW scoring (game, step) AS SELECT NULL, NULL;
CREATE TRIGGER score INSTEAD OF INSERT ON scoring BEGIN
  INSERT INTO scores
  SELECT owner, coalesce('player ' || player, 'bot ' || bot, 'name ' || name), iif(player IS NULL, name, 'Guest'), player,
         bot, NEW.step * (winner IS side), NEW.step * (winner IS NULL), NEW.step * coalesce(winner != side, 0)
  FROM (SELECT 'black' AS side, black_player AS owner, white_name AS name, white_player AS player, white_bot AS bot,
               winner, reason FROM games WHERE id = NEW.game
        UNION ALL
        SELECT 'white', white_player, black_name, black_player, black_bot, winner, reason FROM games WHERE id = NEW.game)
  WHERE owner IS NOT NULL AND reason != 'aborted'
  ON CONFLICT (owner, opponent) DO UPDATE
  SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses;
  DELETE FROM scores WHERE wins + draws + losses = 0
    AND owner IN (SELECT black_player FROM games WHERE id = NEW.game UNION ALL SELECT white_player FROM games WHERE id = NEW.game);
END;
CREATE TRIGGER score_new_game AFTER INSERT ON games
WHEN NEW.reason IS NOT NULL AND coalesce(NEW.black_player, NEW.white_player) IS NOT NULL
BEGIN INSERT INTO scoring VALUES (NEW.id, 1); END;
CREATE TRIGGER unscore_changed_game BEFORE UPDATE OF reason, black_player, white_player, black_name, white_name ON games
WHEN OLD.reason IS NOT NULL AND coalesce(OLD.black_player, OLD.white_player) IS NOT NULL
BEGIN INSERT INTO scoring VALUES (OLD.id, -1); END;
CREATE TRIGGER score_changed_game AFTER UPDATE OF reason, black_player, white_player, black_name, white_name ON games
WHEN NEW.reason IS NOT NULL AND coalesce(NEW.black_player, NEW.white_player) IS NOT NULL
BEGIN INSERT INTO scoring VALUES (NEW.id, 1); END;
CREATE TRIGGER unscore_deleted_game BEFORE DELETE ON games
WHEN OLD.reason IS NOT NULL AND coalesce(OLD.black_player, OLD.white_player) IS NOT NULL
BEGIN INSERT INTO scoring VALUES (OLD.id, -1); END;

CREATE TABLE clubs (
  id         TEXT PRIMARY KEY,
  code       TEXT NOT NULL,
  name       TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  chat_off   INTEGER NOT NULL,
  last_line  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE club_codes ( -- the present one, and those that were replaced
  code TEXT PRIMARY KEY,
  club TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX club_codes_by_club ON club_codes (club);

CREATE TABLE club_members (
  id      INTEGER PRIMARY KEY,
  club    TEXT NOT NULL,
  player  TEXT NOT NULL,
  role    TEXT NOT NULL, -- member, organiser, left or removed
  alias   TEXT,
  claims  TEXT,
  playing TEXT,          -- the room of their game in an event, while it is under way
  UNIQUE (club, player)
) STRICT;
CREATE INDEX club_members_by_role ON club_members (club, role);
CREATE INDEX club_members_by_player ON club_members (player, role);
CREATE INDEX club_members_playing ON club_members (playing) WHERE playing IS NOT NULL;
CREATE VIEW named_members AS
SELECT *, coalesce(alias, (SELECT nullif(name, '') FROM players WHERE players.id = player), 'Guest') AS name
FROM club_members;

CREATE TABLE club_chat (
  club    TEXT NOT NULL,
  line    INTEGER NOT NULL,
  player  TEXT NOT NULL,
  text    TEXT NOT NULL,
  said_at INTEGER NOT NULL, -- milliseconds since 1970
  news    TEXT,
  key     BLOB,
  PRIMARY KEY (club, line)
) STRICT;

CREATE TABLE events (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  club         TEXT NOT NULL,
  started_at   INTEGER NOT NULL,
  variant      TEXT NOT NULL,
  initial_ms   INTEGER,
  increment_ms INTEGER,
  sharp        INTEGER NOT NULL,
  ended        INTEGER NOT NULL
) STRICT;
CREATE INDEX events_by_club ON events (club);

CREATE TABLE entrants (
  id     INTEGER PRIMARY KEY,
  event  TEXT NOT NULL,
  player TEXT NOT NULL, -- the ID that the table shows
  club   TEXT NOT NULL,
  owner  TEXT NOT NULL, -- whose name it shows: another only if two entrants have since become one player
  number INTEGER,       -- decides their colours
  won    INTEGER NOT NULL DEFAULT 0,
  UNIQUE (event, player)
) STRICT;
CREATE INDEX entrants_by_owner ON entrants (club, owner);

CREATE TABLE club_games (
  id       INTEGER PRIMARY KEY,
  game     TEXT NOT NULL UNIQUE,
  club     TEXT NOT NULL,
  room     TEXT NOT NULL,
  event    TEXT,
  black    INTEGER, -- these two are entrants
  white    INTEGER,
  unopened INTEGER NOT NULL DEFAULT 0, -- in an event, and not yet known to have both first moves
  reason   TEXT,
  winner   TEXT
) STRICT;
CREATE INDEX club_games_finished ON club_games (club) WHERE reason IS NOT NULL;
CREATE INDEX club_games_under_way ON club_games (club, event IS NOT NULL) WHERE reason IS NULL;
CREATE INDEX club_games_by_event ON club_games (event) WHERE event IS NOT NULL;
CREATE INDEX club_games_unopened ON club_games (room) WHERE unopened;
CREATE TRIGGER forget_club_game AFTER DELETE ON games -- a result in an event stays in its table
BEGIN DELETE FROM club_games WHERE game = OLD.id AND event IS NULL; END;
CREATE INDEX waiting_challenges ON rooms (black_open_for, white_open_for)
WHERE invited IS NOT NULL AND unused_at IS NOT NULL;

CREATE TABLE subscriptions (
  device   TEXT NOT NULL,
  channel  TEXT NOT NULL,
  endpoint TEXT NOT NULL UNIQUE,
  p256dh   TEXT NOT NULL,
  auth     TEXT NOT NULL,
  site     TEXT NOT NULL,
  language TEXT NOT NULL,
  source   INTEGER NOT NULL,
  PRIMARY KEY (device, channel)
) STRICT;

CREATE TABLE notices (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  device  TEXT NOT NULL,
  channel TEXT NOT NULL,
  room    TEXT NOT NULL, -- empty for a test
  news    TEXT NOT NULL,
  rev     INTEGER NOT NULL,
  due_at  INTEGER NOT NULL, -- in uptime
  tries   INTEGER NOT NULL DEFAULT 0,
  UNIQUE (device, channel, room, news)
) STRICT;
CREATE INDEX notices_due ON notices (due_at);
CREATE TRIGGER drop_notices AFTER DELETE ON subscriptions
BEGIN DELETE FROM notices WHERE device = OLD.device AND channel = OLD.channel; END;
