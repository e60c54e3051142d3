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
    kind BIGINT NOT NULL,
    hash TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX log_by_call ON log (call_id, seq) WHERE call_id IS NOT NULL;
CREATE INDEX log_by_kind ON log (kind, seq);

-- Each combination of these columns that the log holds, under its digest. So one index serves every filter.
CREATE TABLE log_kinds (
    kind BIGINT PRIMARY KEY,
    event TEXT NOT NULL,
    decision TEXT,
    agent TEXT,
    person TEXT,
    tool TEXT
);

-- Running totals for each hour of the log. `wait_N` counts answers by how long they took.
CREATE TABLE log_hours (
    start BIGINT PRIMARY KEY,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    allowed BIGINT NOT NULL,
    asked BIGINT NOT NULL,
    denied BIGINT NOT NULL,
    wait_0 BIGINT NOT NULL,
    wait_1 BIGINT NOT NULL,
    wait_2 BIGINT NOT NULL,
    wait_3 BIGINT NOT NULL,
    wait_4 BIGINT NOT NULL,
    wait_5 BIGINT NOT NULL,
    wait_6 BIGINT NOT NULL
);

-- Running totals for each day and each tool that asked.
CREATE TABLE log_asks (
    start BIGINT NOT NULL,
    agent TEXT NOT NULL, -- empty for no agent
    tool TEXT NOT NULL,
    asked BIGINT NOT NULL,
    approved BIGINT NOT NULL,
    rejected BIGINT NOT NULL,
    edited BIGINT NOT NULL,
    PRIMARY KEY (start, agent, tool)
);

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
