ALTER TABLE credentials ADD COLUMN used_at BIGINT;

-- Counts that only grow, for metrics.
CREATE TABLE tallies (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
