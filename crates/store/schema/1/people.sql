CREATE TABLE people (
    name TEXT PRIMARY KEY,
    access TEXT NOT NULL,
    roles TEXT NOT NULL,
    issuer TEXT, -- the provider that vouches for this person; null for one who was added here
    vouched_at BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX people_by_folded_name ON people (lower(name));
INSERT INTO people (name, access, roles) VALUES ('owner', 'owner', '[]');

-- Keys, sign-in links and console sessions. `hash` is the digest of the secret, which is never stored.
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    person TEXT NOT NULL,
    agent TEXT,
    label TEXT,
    parent TEXT, -- the key that a console session was opened with
    created_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
