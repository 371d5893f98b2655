-- A server's visitors play games of their own too. The owner is named as in settings.
ALTER TABLE games ADD COLUMN owner TEXT NOT NULL DEFAULT '';
CREATE INDEX games_by_owner ON games (owner);

-- A match is a row of ordinary games, each of which carries its terms.
ALTER TABLE games ADD COLUMN first_game INTEGER;  -- null in the first game itself
ALTER TABLE games ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;  -- to take it; 0 in a single game
ALTER TABLE games ADD COLUMN rung INTEGER;  -- of the ladder, counted from 0
ALTER TABLE games ADD COLUMN next_is_due INTEGER NOT NULL DEFAULT 0;  -- over, but its match is not
CREATE INDEX games_by_match ON games (first_game);

CREATE TABLE hints (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    length INTEGER NOT NULL,  -- how many events had happened when the hint was given
    PRIMARY KEY (game, length)
) WITHOUT ROWID;

-- The ladder starts with the guided game, which someone who has finished a game does not need.
INSERT OR IGNORE INTO settings
    SELECT '', 'rungs climbed', '1' FROM games
    WHERE winners IS NOT NULL AND id NOT IN (SELECT game FROM rooms) LIMIT 1;
