-- `accepted` is a tool's definition when first seen or last accepted, and `seen` is what its server offers now.
-- Null in the first means added; in the second, removed.
CREATE TABLE pins (
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    accepted TEXT,
    seen TEXT,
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
