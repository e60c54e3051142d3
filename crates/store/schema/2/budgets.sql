-- `group_key` is a digest of the rule's `by`, or empty. `amount` is in millionths.
ALTER TABLE rule_uses ADD COLUMN group_key TEXT NOT NULL DEFAULT '';
ALTER TABLE rule_uses ADD COLUMN amount BIGINT NOT NULL DEFAULT 0;
CREATE INDEX rule_uses_by_group ON rule_uses (rule, group_key);
