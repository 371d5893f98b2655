CREATE TABLE settings (
    owner TEXT NOT NULL,  -- '' for local play, or a member's key
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (owner, name)
) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- a deleted game's number is never reused
    started REAL NOT NULL,  -- seconds since 1970, as is opened
    opened REAL NOT NULL,
    players TEXT NOT NULL,  -- the first few names, for the history
    seed TEXT,
    sealed TEXT,  -- the reveal line of the deck in play
    winners TEXT,  -- null until the game ends
    chips INTEGER
);

CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- 0 is the table
    line TEXT NOT NULL,  -- as in the record
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

CREATE TABLE bookmarks (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    length INTEGER NOT NULL,  -- how many events it stands for
    state TEXT NOT NULL,
    PRIMARY KEY (game, length)
);

CREATE TABLE members (
    key TEXT PRIMARY KEY,  -- the SHA-256 fingerprint of a public key
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    runs INTEGER NOT NULL DEFAULT 0,
    net INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE rooms (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    code TEXT UNIQUE,  -- null if the table is public
    pace TEXT NOT NULL,
    fill INTEGER NOT NULL,  -- bots fill the table to this many seats
    walk_in INTEGER NOT NULL,  -- whether Play now leads here
    closed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    key TEXT NOT NULL REFERENCES members,
    given_up INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;
