CREATE INDEX sessions_by_use ON sessions (person, updated_at, id);
