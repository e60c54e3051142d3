-- `accepted` is a tool's definition when first seen or last accepted, and `seen` is what its server offers now.
-- Null in the first means added; in the second, removed.
CREATE TABLE pins (
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    accepted TEXT,
    seen TEXT,
    holds_name BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server, tool)
);

-- Tools that a server refused to one person, under one version of the policy.
CREATE TABLE refusals (
    person TEXT NOT NULL,
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    policy TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (person, server, tool)
);

-- `document` is the policy without connection settings, as JSON. `loosens` is what it allows beyond the one before.
CREATE TABLE versions (
    number BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    author TEXT NOT NULL,
    digest TEXT NOT NULL,
    loosens TEXT NOT NULL,
    document TEXT NOT NULL
);
