-- Machines that have joined this server. `policy` and `version` are what each last said that it holds.
CREATE TABLE machines (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    person TEXT NOT NULL,
    person_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    key_id TEXT NOT NULL,
    policy TEXT,
    version BIGINT,
    joined_at BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    left_at BIGINT
);

-- How much of each of a machine's own logs is in this one.
CREATE TABLE machine_logs (
    machine TEXT NOT NULL,
    log TEXT NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (machine, log)
);
