-- Every game now names the first game of its series, and a single game names itself.
UPDATE games SET first_game = id WHERE first_game IS NULL;
ALTER TABLE seats ADD COLUMN first_game INTEGER;  -- as in games, so that an index can hold it
UPDATE seats SET first_game = (SELECT first_game FROM games WHERE id = game);

-- With these, a line of the history or a game to continue is found without a search.
DROP INDEX games_by_owner;
CREATE INDEX games_by_owner ON games (owner, first_game);
CREATE INDEX unfinished_games ON games (owner, opened) WHERE winners IS NULL OR next_is_due;
CREATE INDEX seats_by_series ON seats (identity, first_game, game);
CREATE INDEX untold_seats ON seats (identity, game) WHERE NOT told;

-- A shared table that plays no series counts all its games here, under its first.
CREATE TABLE series (
    first_game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    games INTEGER NOT NULL DEFAULT 0,  -- finished
    winner TEXT,  -- an identity, as in scores; once it is set, the score never changes
    hinted INTEGER NOT NULL DEFAULT 0  -- a hint was given in one of its games
);

CREATE TABLE scores (
    first_game INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    identity TEXT NOT NULL,  -- as in seats; for a bot, or for anyone at home, the name
    name TEXT NOT NULL,  -- that they last won under
    won INTEGER NOT NULL,
    PRIMARY KEY (first_game, identity)
) WITHOUT ROWID;

-- The rest works out the score of each series that is already stored, from its games' last lines.
CREATE TEMP TABLE ends AS
    SELECT id AS game, games.wins, evening,
        CAST(CASE WHEN games.wins OR evening IS NULL THEN first_game ELSE evening END AS INTEGER)
            AS first_game,  -- with no type, it could not be found by its index
        (SELECT CAST(line AS TEXT) FROM events WHERE events.game = id ORDER BY number DESC LIMIT 1)
            AS line
    FROM games LEFT JOIN rooms ON game = id WHERE winners IS NOT NULL;
DELETE FROM ends WHERE NOT coalesce(json_valid(line), 0);
CREATE INDEX ends_by_series ON ends (first_game, game);

-- Each first place, with the number of wins that it brought its player to.
CREATE TEMP TABLE firsts AS
    SELECT *, row_number() OVER (PARTITION BY first_game, identity ORDER BY game) AS won FROM (
        SELECT first_game, game, wins, evening, key AS name, coalesce(
            (SELECT identity FROM seats WHERE seats.game = ends.game AND name = key
                ORDER BY given_up, rowid DESC LIMIT 1),
            key) AS identity
        FROM ends, json_each(line, '$.purses')
        WHERE value = (SELECT max(value) FROM json_each(line, '$.purses')));

-- A series was won by the first player to reach enough wins ahead of everyone else.
CREATE TEMP TABLE deciders (first_game INTEGER PRIMARY KEY, game INTEGER, winner TEXT);
INSERT INTO deciders
    SELECT first_game, min(game), identity FROM (
        SELECT *, count(*) OVER (PARTITION BY first_game, won ORDER BY game) AS so_far FROM firsts)
    WHERE wins AND won >= wins AND so_far = 1 GROUP BY first_game;
DELETE FROM ends WHERE game > (SELECT game FROM deciders WHERE first_game = ends.first_game);
DELETE FROM firsts WHERE game > (SELECT game FROM deciders WHERE first_game = firsts.first_game);
DELETE FROM firsts WHERE first_game NOT IN (SELECT first_game FROM deciders)
    AND (evening, identity) IN (SELECT evening, identity FROM removals JOIN rooms USING (game));

INSERT INTO series
    SELECT id,
        (SELECT count(*) FROM ends WHERE first_game = id),
        (SELECT winner FROM deciders WHERE first_game = id),
        id IN (SELECT first_game FROM hinted_games JOIN games ON id = game)
    FROM games WHERE first_game = id;
INSERT INTO scores
    SELECT first_game, identity, name, max(won) FROM firsts
    WHERE first_game IN (SELECT first_game FROM series) GROUP BY first_game, identity;
UPDATE games SET next_is_due = 0
    WHERE next_is_due AND first_game IN (SELECT first_game FROM deciders);

DROP TABLE ends;
DROP TABLE firsts;
DROP TABLE deciders;
