-- The clock as the last commit saw it, by which the next one knows whether it has been set back.
ALTER TABLE head ADD COLUMN clock_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE head ADD COLUMN boot_id TEXT; -- of the machine that committed; null where it has none
ALTER TABLE head ADD COLUMN booted_at BIGINT NOT NULL DEFAULT 0; -- `clock_at` less that machine's uptime
ALTER TABLE head ADD COLUMN set_back BIGINT; -- by how much it last was; 0 once corrected, and null if it never was

CREATE INDEX grants_by_expiry ON grants (expires_at);
CREATE INDEX credentials_by_expiry ON credentials (expires_at) WHERE expires_at IS NOT NULL;
