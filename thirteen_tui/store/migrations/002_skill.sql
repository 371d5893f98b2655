CREATE TABLE hinted_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
);

-- Slow to work out, but it follows from the events, so any row may be deleted.
CREATE TABLE reviews (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    chance_lost REAL NOT NULL  -- by the first person at the table
);

CREATE TABLE endgames (
    owner TEXT PRIMARY KEY,  -- as in settings
    answered INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
) WITHOUT ROWID;
