-- A shared table may play a match, as games at home do.
ALTER TABLE rooms ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;  -- to take it; 0 if it plays none

-- What each player has won or lost so far. It is null until they have played a run.
ALTER TABLE seats ADD COLUMN net INTEGER;
UPDATE seats SET net = (SELECT net FROM places WHERE game = seats.game AND name = seats.name);

CREATE TABLE votes (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,  -- the one that is over
    identity TEXT NOT NULL,
    PRIMARY KEY (game, identity)
) WITHOUT ROWID;

CREATE TABLE mutes (
    evening INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    listener TEXT NOT NULL,  -- an identity, as is the speaker
    speaker TEXT NOT NULL,
    PRIMARY KEY (evening, listener, speaker)
) WITHOUT ROWID;

-- A rating no longer depends on whom its member has met, or where they first played from.
DROP TABLE meetings;
ALTER TABLE ratings RENAME TO ratings_by_place;
CREATE TABLE ratings (
    key TEXT PRIMARY KEY REFERENCES members,
    mu REAL NOT NULL,  -- the estimate of skill, and its uncertainty
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,  -- finished against other members
    counted INTEGER NOT NULL  -- those of them that moved the rating
) WITHOUT ROWID;
INSERT INTO ratings SELECT key, mu, sigma, games, counted FROM ratings_by_place;
DROP TABLE ratings_by_place;

-- More letters now count as look-alikes, so these are worked out again at start-up.
UPDATE members SET likeness = NULL;
