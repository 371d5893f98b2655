-- The reviews were worked out from wrong chances, so each is worked out again when it is wanted.
DELETE FROM reviews;
ALTER TABLE reviews ADD COLUMN slips TEXT NOT NULL DEFAULT '[]';  -- JSON: each mistake's kind

-- Null for an answer that was given before amounts were kept. What it lost stands.
ALTER TABLE daily_answers ADD COLUMN amount INTEGER;

-- Running totals of someone's own finished games, which outlast the games themselves.
CREATE TABLE careers (
    owner TEXT PRIMARY KEY,  -- as in settings
    games INTEGER NOT NULL,
    firsts INTEGER NOT NULL,  -- of the first person at the table
    by_luck REAL NOT NULL  -- the first places that an even share would have brought
) WITHOUT ROWID;

CREATE TEMP TABLE finished AS
    SELECT owner,
        (SELECT CAST(line AS TEXT) FROM events WHERE game = id AND number = 0) AS opening,
        (SELECT CAST(line AS TEXT) FROM events WHERE game = id ORDER BY number DESC LIMIT 1) AS ending
    FROM games
    WHERE owner IS NOT NULL AND winners IS NOT NULL AND id NOT IN (SELECT game FROM rooms);
DELETE FROM finished WHERE NOT coalesce(json_valid(opening) AND json_valid(ending), 0);

INSERT INTO careers
    SELECT owner, count(*), sum(chips = most), sum(1.0 / seats) FROM (
        SELECT owner,
            (SELECT count(*) FROM json_each(ending, '$.purses')) AS seats,
            (SELECT max(value) FROM json_each(ending, '$.purses')) AS most,
            (SELECT purse.value FROM json_each(opening, '$.players') AS player
                JOIN json_each(ending, '$.purses') AS purse ON purse.key = player.value
                WHERE player.value NOT IN (SELECT key FROM json_each(opening, '$.bots'))
                ORDER BY player.key LIMIT 1) AS chips
        FROM finished)
    WHERE chips IS NOT NULL GROUP BY owner;
DROP TABLE finished;
