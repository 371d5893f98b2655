CREATE TABLE bans (
    name TEXT NOT NULL,  -- what the person was called when they were banned
    key TEXT,  -- null for a guest with no key
    address TEXT,  -- null if the key is enough; an IPv6 address is a /64
    since REAL NOT NULL  -- seconds since 1970
);

-- Filled only in a backup, so that one file holds all that a server needs.
CREATE TABLE host_key (private_key BLOB NOT NULL);
