-- Slow to work out, but it follows from the events, so any row may be deleted.
-- All of it is about the first person at the table.
DROP TABLE reviews;
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    mattered INTEGER NOT NULL,  -- decisions
    earned INTEGER NOT NULL,  -- those of them that were right, with no hint
    mistake INTEGER,  -- how many events came before the costliest; null once it is put right
    cost REAL NOT NULL,  -- the chance that it lost
    misses INTEGER NOT NULL DEFAULT 0  -- how often it has been missed again, as an endgame
);

ALTER TABLE endgames ADD COLUMN form INTEGER NOT NULL DEFAULT 0;  -- sets the difficulty

-- Kept from the moment that anyone opens a day, so that no upgrade can change it.
CREATE TABLE daily_positions (
    day TEXT PRIMARY KEY,  -- as 2026-12-31
    positions TEXT NOT NULL  -- JSON
) WITHOUT ROWID;

CREATE TABLE daily_answers (
    owner TEXT NOT NULL,  -- as in settings
    day TEXT NOT NULL,
    number INTEGER NOT NULL,  -- of the position, from 0
    lost INTEGER NOT NULL,  -- whole points of chance
    on_time INTEGER NOT NULL,  -- it was that day for the player
    PRIMARY KEY (owner, day, number)
) WITHOUT ROWID;
CREATE INDEX daily_answers_by_day ON daily_answers (day);
