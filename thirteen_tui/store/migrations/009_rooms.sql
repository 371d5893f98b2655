-- Those who have asked a table's owner for a seat, and have had no answer yet.
CREATE TABLE requests (
    game INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,  -- the one now at the table
    identity TEXT NOT NULL,
    name TEXT NOT NULL,  -- by which a guest is known again
    PRIMARY KEY (game, identity)
) WITHOUT ROWID;
