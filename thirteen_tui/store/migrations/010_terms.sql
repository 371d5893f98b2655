-- Each term of a table that is not in the record has a column of its own name, and the value that
-- play/terms.py gives it. Two columns of numbers now hold words, as SQLite allows: dropping them
-- would need a newer SQLite than some systems have.
ALTER TABLE rooms RENAME COLUMN private TO access;
ALTER TABLE rooms RENAME COLUMN fill TO bots;
ALTER TABLE rooms RENAME COLUMN characters TO "cast";
UPDATE rooms SET
    access = CASE WHEN access THEN 'private' ELSE 'public' END,
    advice = CASE WHEN advice THEN 'on' ELSE 'off' END,
    bots = bots - 1;
