-- One row: the format, the ends of the log's chain, and the number of the newest event.
CREATE TABLE head (
    format BIGINT NOT NULL,
    log_seq BIGINT NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq BIGINT NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq BIGINT NOT NULL
);
INSERT INTO head VALUES (0, 0, '', 0, '', 0);

-- `hash` covers `body` and the hash before it. The other columns repeat fields of `body`, for filters.
CREATE TABLE log (
    seq BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    event TEXT NOT NULL,
    decision TEXT,
    agent TEXT,
    person TEXT,
    tool TEXT,
    call_id TEXT,
    hash TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX log_by_call ON log (call_id, seq) WHERE call_id IS NOT NULL;

-- What changed, in commit order. It wakes waiters, feeds event streams, and is the webhooks' outbox.
CREATE TABLE events (
    seq BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
