-- What is known of each webhook's receiver, which all gates on the store go by.
ALTER TABLE webhooks ADD COLUMN failures BIGINT NOT NULL DEFAULT 0; -- rounds in a row in which it accepted nothing
ALTER TABLE webhooks ADD COLUMN retry_at BIGINT NOT NULL DEFAULT 0; -- no message is sent a second time before this
ALTER TABLE webhooks ADD COLUMN quiet_until BIGINT NOT NULL DEFAULT 0; -- from `Retry-After`
ALTER TABLE webhooks ADD COLUMN is_gone BIGINT NOT NULL DEFAULT 0; -- it answered 410
