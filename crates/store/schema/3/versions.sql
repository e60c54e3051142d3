-- The earlier version that a rollback went back to.
ALTER TABLE versions ADD COLUMN restores BIGINT;
