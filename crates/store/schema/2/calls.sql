-- Null where whoever runs the gate named the person and the roles: on a command line, or in a program.
ALTER TABLE calls ADD COLUMN person_id TEXT;
-- As `same_key`, for the arguments that an approver put in.
ALTER TABLE calls ADD COLUMN edited_key TEXT;
ALTER TABLE calls ADD COLUMN settled_at BIGINT;

UPDATE calls SET
    person_id = CASE
        WHEN person = 'owner' AND collector IN ('caller', 'host') THEN NULL
        WHEN due_at IS NOT NULL AND person NOT IN (SELECT name FROM people) THEN NULL
        ELSE person
    END,
    -- The log knows when it ended, unless it needed no commit to run.
    settled_at = CASE
        WHEN due_at IS NULL THEN coalesce((SELECT max(at) FROM log WHERE call_id = calls.id), created_at)
    END;

CREATE INDEX calls_by_edited_key ON calls (edited_key, id) WHERE edited_key IS NOT NULL;
CREATE INDEX calls_by_settled ON calls (settled_at) WHERE settled_at IS NOT NULL;
