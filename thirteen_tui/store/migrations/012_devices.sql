-- A member may come by several SSH keys and browsers. From now on members.key, and every column
-- that refers to it, is only the member's identity: the keys that lead to it are here.
CREATE TABLE devices (
    key TEXT PRIMARY KEY,  -- the fingerprint of an SSH key, or the hash of a browser's token
    member TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
    seen REAL NOT NULL  -- when it last came, in seconds since 1970
) WITHOUT ROWID;
CREATE INDEX devices_by_member ON devices (member);
INSERT INTO devices SELECT key, key, seen FROM members;
