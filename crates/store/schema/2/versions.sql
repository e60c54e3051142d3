-- A server, or else a gate under `managed_by: store`, obeys the newest version, so other gates may add none.
INSERT INTO settings (name, value) SELECT 'policy_keeper', 'server' FROM settings WHERE name = 'server_url';
INSERT INTO settings (name, value) SELECT 'policy_keeper', '' FROM head
    WHERE EXISTS (SELECT 1 FROM versions WHERE author LIKE 'person:%')
    ON CONFLICT DO NOTHING;
