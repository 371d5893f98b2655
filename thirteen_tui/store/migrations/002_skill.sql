CREATE TABLE hinted_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
);

-- Worked out from the events of a finished game when first wanted, so any row may be deleted.
CREATE TABLE results (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    place INTEGER,  -- of the first person at the table; null if there is none, as are the rest
    seats INTEGER,
    rivals TEXT,  -- JSON: for each character, how many finished behind the person, and how many sat
    chance_lost REAL  -- null until the game has been reviewed
);

CREATE TABLE endgames (
    owner TEXT PRIMARY KEY,  -- as in settings
    answered INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
) WITHOUT ROWID;
