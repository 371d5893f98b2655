-- A table outlives its game. Each of its games has a row in rooms, and the latest holds the code.
ALTER TABLE rooms ADD COLUMN evening INTEGER NOT NULL DEFAULT 0;  -- the table's first game
ALTER TABLE rooms ADD COLUMN private INTEGER NOT NULL DEFAULT 0;  -- public tables have codes too
ALTER TABLE rooms ADD COLUMN characters TEXT NOT NULL DEFAULT '';  -- the cast, with commas
ALTER TABLE rooms ADD COLUMN advice INTEGER NOT NULL DEFAULT 0;  -- chances and hints are allowed
ALTER TABLE rooms ADD COLUMN address TEXT NOT NULL DEFAULT '';  -- whose quota it counts against
ALTER TABLE rooms ADD COLUMN owner TEXT NOT NULL DEFAULT '';  -- an identity, as in seats
ALTER TABLE rooms ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN visited REAL NOT NULL DEFAULT 0;  -- when a player was last there
UPDATE rooms SET
    evening = game,
    private = code IS NOT NULL,
    visited = CASE WHEN closed THEN (SELECT opened FROM games WHERE id = game)
        ELSE strftime('%s', 'now') END;
CREATE INDEX rooms_by_evening ON rooms (evening);

-- Guests keep their seats too, so a seat no longer refers to a member.
ALTER TABLE seats RENAME TO members_seats;
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    identity TEXT NOT NULL,  -- a member's key, or the hash of a guest's pass
    name TEXT NOT NULL,
    address TEXT NOT NULL DEFAULT '',
    given_up INTEGER NOT NULL DEFAULT 0,
    rated INTEGER NOT NULL DEFAULT 0,  -- there at the start, and the result is still to be rated
    told INTEGER NOT NULL DEFAULT 0,  -- needs no telling how the game ended
    UNIQUE (game, identity, name)
);
INSERT INTO seats (game, identity, name, given_up, told)
    SELECT game, key, name, given_up, closed OR given_up
    FROM members_seats JOIN members USING (key) JOIN rooms USING (game);
DROP TABLE members_seats;
CREATE INDEX seats_by_identity ON seats (identity, game);

CREATE TABLE removals (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,  -- the table's latest
    identity TEXT NOT NULL,
    address TEXT NOT NULL,
    PRIMARY KEY (game, identity)
) WITHOUT ROWID;

-- The final standings of shared games.
CREATE TABLE places (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name TEXT NOT NULL,
    bot INTEGER NOT NULL,
    place INTEGER NOT NULL,
    net INTEGER NOT NULL,
    PRIMARY KEY (game, name)
) WITHOUT ROWID;

ALTER TABLE members ADD COLUMN likeness TEXT;  -- shared by names that look alike; set at start-up
ALTER TABLE members ADD COLUMN seen REAL NOT NULL DEFAULT 0;
UPDATE members SET seen = strftime('%s', 'now');
CREATE INDEX members_by_likeness ON members (likeness);

CREATE TABLE ratings (
    key TEXT PRIMARY KEY REFERENCES members,
    mu REAL NOT NULL,  -- the estimate of skill, and its uncertainty
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,  -- finished against other members
    counted INTEGER NOT NULL,  -- those of them that moved the rating
    address TEXT NOT NULL  -- where the first was played from
) WITHOUT ROWID;
CREATE INDEX ratings_by_address ON ratings (address, mu);

CREATE TABLE meetings (
    key TEXT NOT NULL REFERENCES members,
    opponent TEXT NOT NULL,
    day INTEGER NOT NULL,  -- of their latest game that counted, in days since 1970
    games INTEGER NOT NULL,  -- on that day
    PRIMARY KEY (key, opponent)
) WITHOUT ROWID;
