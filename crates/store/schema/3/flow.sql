-- Only a policy that follows what agents read writes to these.
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL,
    known_values BIGINT NOT NULL, -- its rows in conversation_values, of each kind
    untrusted_values BIGINT NOT NULL,
    is_partial BIGINT NOT NULL -- some untrusted values did not fit
);
CREATE INDEX conversations_by_use ON conversations (used_at);

-- The first call of each tool that brought a label.
CREATE TABLE conversation_labels (
    conversation TEXT NOT NULL,
    label TEXT NOT NULL,
    tool TEXT NOT NULL,
    call_id TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (conversation, label, tool)
);

-- Where each address or other identifier first appeared.
CREATE TABLE conversation_values (
    conversation TEXT NOT NULL,
    digest BIGINT NOT NULL,
    at BIGINT NOT NULL, -- 0 for what the person typed
    tool TEXT, -- null unless it was in an untrusted result
    call_id TEXT,
    PRIMARY KEY (conversation, digest)
);

-- The client programs on this machine that a hook's or a stdio gate's conversation has run in.
CREATE TABLE conversation_clients (
    process TEXT NOT NULL,
    conversation TEXT NOT NULL,
    is_hook BIGINT NOT NULL,
    PRIMARY KEY (process, conversation)
);
CREATE INDEX clients_by_conversation ON conversation_clients (conversation);

-- Those of the conversation that wrote the note, with spaces between.
ALTER TABLE memories ADD COLUMN labels TEXT NOT NULL DEFAULT '';
