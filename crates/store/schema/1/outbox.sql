-- How far each webhook has come through `events`. `webhook` is a digest, since a URL may be a secret.
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq BIGINT NOT NULL
);

-- Messages that their receiver has not yet accepted. A sender claims one by moving `due_at` on.
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX deliveries_by_due ON deliveries (webhook, due_at);
