CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    due_at BIGINT, -- when a server must next look at it; null while it is idle or paused
    state TEXT NOT NULL -- where its turn stands; the conversation itself is in the tables below
);
CREATE INDEX sessions_by_person ON sessions (person, id);
CREATE INDEX sessions_by_due ON sessions (due_at) WHERE due_at IS NOT NULL;

-- What clients read.
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq BIGINT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);

-- What models read.
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);

-- The tool call ids that a session has used, so that an answer never reaches a later call than it was meant for.
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn BIGINT NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);

CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    note TEXT NOT NULL
);
CREATE INDEX memories_by_person ON memories (person, agent, id);
