-- The calls that a webhook or a Slack channel follows. `receiver` is a key of `webhooks`.
CREATE TABLE routed_calls (
    receiver TEXT NOT NULL,
    call_id TEXT NOT NULL,
    asked_at BIGINT NOT NULL, -- what `after` and `remind` count from
    told_at BIGINT, -- when the receiver last heard that the call waits; null until it has
    due_at BIGINT, -- when it is to hear next
    kept_until BIGINT NOT NULL,
    message TEXT, -- JSON: where its Slack message is, and a digest of what that shows
    PRIMARY KEY (call_id, receiver)
);
CREATE INDEX routed_calls_by_due ON routed_calls (receiver, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX routed_calls_by_age ON routed_calls (kept_until);

-- Whom a Slack user answers as.
CREATE TABLE slack_users (
    slack_user TEXT PRIMARY KEY, -- the workspace's id, `/` and the user's
    person_id TEXT NOT NULL UNIQUE
);

-- When a gate that has this receiver last worked for it. No gate can tell otherwise that all have dropped it.
ALTER TABLE webhooks ADD COLUMN tended_at BIGINT NOT NULL DEFAULT 0;
