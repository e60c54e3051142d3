CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    revision BIGINT NOT NULL,
    collector TEXT NOT NULL,
    agent TEXT NOT NULL, -- empty for no agent
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    due_at BIGINT, -- the expiry or the lease's end; null once settled
    waiting_until BIGINT NOT NULL,
    join_key TEXT, -- null once the outcome has been received
    same_key TEXT NOT NULL,
    idempotency_key TEXT,
    details TEXT NOT NULL,
    arguments TEXT NOT NULL,
    snapshot TEXT,
    result TEXT
);
CREATE UNIQUE INDEX calls_by_join_key ON calls (join_key) WHERE join_key IS NOT NULL;
CREATE UNIQUE INDEX calls_by_idempotency_key ON calls (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX calls_by_same_key ON calls (same_key, id);
CREATE INDEX calls_by_status ON calls (status, id);
CREATE INDEX calls_by_person ON calls (person, id);
CREATE INDEX pending_by_person ON calls (person, status, id) WHERE status = 'pending';
CREATE INDEX calls_by_due ON calls (due_at) WHERE due_at IS NOT NULL;

-- Kept in step with `calls`, so that checking a caller's limit costs the same however many are pending.
CREATE TABLE pending_counts (
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    count BIGINT NOT NULL,
    PRIMARY KEY (agent, person)
);

CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX grants_by_caller ON grants (person, agent, tool);

-- One row for each call that a rule with `max` approved, kept until it leaves the rule's window.
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX rule_uses_by_rule ON rule_uses (rule, at);
