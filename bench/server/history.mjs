// Data folders full of games. One game is played through the protocol, and SQL copies its rows.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";

import { BLOCKADE, SHUFFLE } from "../../tests/support/game.mjs";
import { temporaryFolder } from "../../tests/support/server.mjs";
import { runToEnd } from "../method.mjs";
import { withKono } from "./contestants.mjs";
import { connectPair, gatherClub, play, Player, startGame } from "./player.mjs";

const FORTY_PLIES = `${SHUFFLE} `.repeat(9) + BLOCKADE;
const RIVALS = 100;
const LETTERS = "23456789abcdefghjkmnpqrstuvwxyz";

const many = (length, make) => Array.from({ length }, (_, i) => make(i));

const taken = new Set();
function freshId(length = 12) {
  const id = many(length, () => LETTERS[randomInt(LETTERS.length)]).join("");
  if (taken.has(id)) return freshId(length);
  taken.add(id);
  return id;
}

function insert(table, rows) {
  const literal = (value) => (value ? `'${value}'` : "NULL");
  return rows.map((row) => `INSERT INTO ${table} VALUES (${row.map(literal)});`).join("\n");
}

/** Copies the rows that are in `table` once for each row of `plan`, whose columns the changes may use. */
const copy = (table, changes) => `
  CREATE TEMP TABLE copies AS SELECT plan.rowid AS n, ${table}.* FROM plan CROSS JOIN ${table};
  UPDATE copies SET ${changes} FROM plan WHERE plan.rowid = n;
  ALTER TABLE copies DROP COLUMN n;
  INSERT INTO ${table} SELECT * FROM copies;
  DROP TABLE copies;`;

/** When the stored game of this number was played. */
export const dateOfGame = (number) => Date.UTC(2025, 0) + number * 60_000;

/** Each of `games` is `[black, white, club]`. Players who are not stored yet are made. */
function storing(games) {
  const plan = games.map(([black, white, club], i) => {
    return [freshId(), freshId(6).toUpperCase(), dateOfGame(i), black, white, club];
  });
  return `
    CREATE TEMP TABLE plan (new_game, new_room, at INTEGER, black, white, club);
    ${insert("plan", plan)}
    INSERT OR IGNORE INTO players SELECT player, 'Player ' || substr(player, 1, 4), min(at), max(at)
    FROM (SELECT black AS player, at FROM plan UNION ALL SELECT white, at FROM plan) GROUP BY player ORDER BY 3;
    ${copy("rooms", "code = new_room, active_at = at, is_final = club IS NOT NULL")}
    ${copy("tokens", "room = new_room, token = randomblob(16)")}
    ${copy("deadlines", "subject = new_room")}
    ${copy(
      "games",
      `number = NULL, id = new_game, room = new_room, started_at = at, active_at = at,
       black_player = black, white_player = white, group_id = club, public = club IS NULL AND n % 2`,
    )}`;
}

const ROUND_ROBIN = `
  INSERT INTO entrants SELECT events.id, members.id, player, members.id, NULL, 0, 0 FROM events, members;
  INSERT INTO meetings SELECT NULL, black.event, games.id, room, black.id, white.id, reason, winner
  FROM games JOIN entrants AS black ON black.player = black_player JOIN entrants AS white ON white.player = white_player
  WHERE group_id IS NOT NULL;`;

/** Plays the game that will be copied, and runs the SQL that `prepare` gives. */
function folderOf(terms, moves, prepare) {
  return withKono(async (server) => {
    const pair = await connectPair(server.port);
    await pair[0].hello("Ana");
    await pair[1].hello("Ben");
    await startGame(pair, terms);
    await play(pair, moves);
    const sql = await prepare(server.port);
    await server.stop();
    const input = `PRAGMA cache_size = -200000; BEGIN; ${sql} COMMIT; PRAGMA foreign_key_check;`;
    const database = join(server.dataDir, "kono.db");
    assert.equal(await runToEnd("/usr/bin/env", ["sqlite3", "-bail", database], { input }), "");
    const folder = temporaryFolder();
    cpSync(server.dataDir, folder, { recursive: true });
    return folder;
  });
}

async function storedPlayer(port, name) {
  const player = await Player.connect(port);
  await player.hello(name);
  return (await player.request({ type: "rename", name })).player;
}

let stored;

/**
 * The sections share this folder. Of its games, Popular has played 60% against as many opponents,
 * Regular 10% against 100 rivals, and Casual 1% against Popular. A club has played a whole round robin.
 */
export function storedGames({ historyGames: count, clubMembers }) {
  stored ??= folderOf({}, FORTY_PLIES, async (port) => {
    const [popular, regular, casual] = await Promise.all(
      ["Popular", "Regular", "Casual"].map((name) => storedPlayer(port, name)),
    );
    const { club_id, members } = await gatherClub(port, clubMembers, {});
    const others = many(0.6 * count, () => freshId());
    const games = [
      ...others.map((other) => [popular, other]),
      ...many(count / 10, () => [regular, others[randomInt(RIVALS)]]),
      ...many(count / 100, () => [casual, popular]),
      ...members.flatMap((one, i) => members.slice(0, i).map(({ id }) => [one.id, id, club_id])),
    ];
    while (games.length < count) games.push(many(2, () => others[randomInt(others.length)]));
    // Games come in no order of players or colours, and so are spread over the file.
    const mixed = games
      .map(([one, other, club], i) => [
        Math.random(),
        i % 2 ? [one, other, club] : [other, one, club],
      ])
      .sort(([a], [b]) => a - b)
      .map(([, game]) => game);
    return storing(mixed) + ROUND_ROBIN;
  });
  return stored;
}

export const slowGames = (count) =>
  folderOf({ per_move_ms: 7 * 86_400_000 }, "a1b2 a5b4", () =>
    storing(many(count, () => [freshId(), freshId()])),
  );

/** A database that has its tables already, as the full ones do. */
export const noGames = () =>
  folderOf({}, BLOCKADE, () => "DELETE FROM tokens; DELETE FROM games; DELETE FROM rooms;");
