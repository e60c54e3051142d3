-- Batches of records that were committed without the write lock, and are yet to be sealed into the chain.
CREATE TABLE log_inbox (
    id BIGINT NOT NULL, -- of the transaction that added it
    records BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX log_inbox_by_id ON log_inbox (id);
