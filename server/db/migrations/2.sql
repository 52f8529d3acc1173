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
