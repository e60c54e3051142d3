CREATE TABLE public.calls (
    id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    collector text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    due_at bigint,
    waiting_until bigint NOT NULL,
    join_key text COLLATE pg_catalog."C",
    same_key text NOT NULL COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    details text NOT NULL COLLATE pg_catalog."C",
    arguments text NOT NULL COLLATE pg_catalog."C",
    snapshot text COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    person_id text COLLATE pg_catalog."C",
    edited_key text COLLATE pg_catalog."C",
    settled_at bigint
);
CREATE TABLE public.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    label text COLLATE pg_catalog."C",
    parent text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint,
    used_at bigint
);
CREATE TABLE public.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    webhook text NOT NULL COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    due_at bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.events (
    seq bigint NOT NULL,
    at bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.grants (
    id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.head (
    format bigint NOT NULL,
    log_seq bigint NOT NULL,
    log_hash text NOT NULL COLLATE pg_catalog."C",
    anchor_seq bigint NOT NULL,
    anchor_hash text NOT NULL COLLATE pg_catalog."C",
    event_seq bigint NOT NULL
);
CREATE TABLE public.log (
    seq bigint NOT NULL,
    at bigint NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C",
    decision text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    person text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    kind bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.log_asks (
    start bigint NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    asked bigint NOT NULL,
    approved bigint NOT NULL,
    rejected bigint NOT NULL,
    edited bigint NOT NULL
);
CREATE TABLE public.log_hours (
    start bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    allowed bigint NOT NULL,
    asked bigint NOT NULL,
    denied bigint NOT NULL,
    wait_0 bigint NOT NULL,
    wait_1 bigint NOT NULL,
    wait_2 bigint NOT NULL,
    wait_3 bigint NOT NULL,
    wait_4 bigint NOT NULL,
    wait_5 bigint NOT NULL,
    wait_6 bigint NOT NULL
);
CREATE TABLE public.log_kinds (
    kind bigint NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C",
    decision text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    person text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C"
);
CREATE TABLE public.machine_logs (
    machine text NOT NULL COLLATE pg_catalog."C",
    log text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);
CREATE TABLE public.machines (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    person_id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    key_id text NOT NULL COLLATE pg_catalog."C",
    policy text COLLATE pg_catalog."C",
    version bigint,
    joined_at bigint NOT NULL,
    heard_at bigint NOT NULL,
    left_at bigint
);
CREATE TABLE public.memories (
    id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    note text NOT NULL COLLATE pg_catalog."C",
    person_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.pending_counts (
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL
);
CREATE TABLE public.people (
    name text NOT NULL COLLATE pg_catalog."C",
    access text NOT NULL COLLATE pg_catalog."C",
    roles text NOT NULL COLLATE pg_catalog."C",
    issuer text COLLATE pg_catalog."C",
    vouched_at bigint DEFAULT 0 NOT NULL,
    id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.pins (
    server text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    accepted text COLLATE pg_catalog."C",
    seen text COLLATE pg_catalog."C",
    holds_name bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.refusals (
    person text NOT NULL COLLATE pg_catalog."C",
    server text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    policy text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL
);
CREATE TABLE public.rule_uses (
    rule text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    group_key text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    amount bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.session_call_ids (
    session text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    turn bigint NOT NULL,
    thread text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.session_events (
    session text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.session_messages (
    session text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    due_at bigint,
    state text NOT NULL COLLATE pg_catalog."C",
    person_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tallies (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);
CREATE TABLE public.versions (
    number bigint NOT NULL,
    at bigint NOT NULL,
    author text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    loosens text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.webhooks (
    webhook text NOT NULL COLLATE pg_catalog."C",
    event_seq bigint NOT NULL,
    failures bigint DEFAULT 0 NOT NULL,
    retry_at bigint DEFAULT 0 NOT NULL,
    quiet_until bigint DEFAULT 0 NOT NULL,
    is_gone bigint DEFAULT 0 NOT NULL
);
INSERT INTO public.calls VALUES ('call_663c005c040ebdd0b442431', 'expired', 1, 'claimant', 'support', 'clerk', 'refund', 1798526241621, 1798526242621, NULL, 0, NULL, '791adfe046fad09178d03ef0f844f51b6f6eaadd23d774ab9be1c0009bcbcd8f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798526242627,"reason":null,"protocol_error":false,"lease":null}', '{"cents":10}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, 1798526242627);
INSERT INTO public.calls VALUES ('call_663c005d691ae9c651e2759', 'succeeded', 1, 'gate', 'support', 'clerk', 'look', 1798526243087, 1798526243087, NULL, 0, NULL, '3b987b95dbd2efe1587a7dc01b3fce4446d85bca557f5042e90752520f6c4e11', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"7290fe5874a4c400aa4cd76601c5afa1683213c16cfaeae1e99a77e5fd3a8c4e","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"22ca35c8e21e06dab27c124719b269e1b4b229ea426c379adb1abee797719fa6","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526243087,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, '{"content": [{"type": "text", "text": "{}"}]}', 'person_663c005bf0fcc8d53207037', NULL, 1798526243087);
INSERT INTO public.calls VALUES ('call_663c005d6bf3c8bc9f50d9f', 'failed', 1, 'gate', 'support', 'clerk', 'payroll', 1798526243101, 1798526243101, NULL, 0, NULL, '01787d6558abdaa8474ed6df74670df89097b58b8c2b3e0bb81f59dadc80e7a9', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"48e3100a66395327ed13902b01e1722d9fc76fe17465bec2e7814802f3e5e018","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"7d6813221b41ff7b226d9d312fe22a0a121e2f35a0de5f7cf434e956309a5a8e","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526243101,"reason":"no","protocol_error":true,"lease":null}', '{}', NULL, '{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}', 'person_663c005bf0fcc8d53207037', NULL, 1798526243101);
INSERT INTO public.calls VALUES ('call_663c005d637a73d9b03552d', 'unknown', 1, 'claimant', 'support', 'clerk', 'note', 1798526243060, 4952126243060, NULL, 0, NULL, 'd7759f526e25c760a0a563926cc7e3332937c52f84b211f3c0f34a39a4fc5ccb', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526258149,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"b5036c102a408a636461b231baea7115073d482ed7eba2788824a42b2be53020"}', '{}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, 1798526258149);
INSERT INTO public.calls VALUES ('call_663c005d6f1e9a970ce0476', 'denied', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243108, 4952126243108, NULL, 0, NULL, '8d05e053da95f95cc4b3025d76d1d15dca44f55e9a333fe107675bda49c63506', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}', '{"cents":1000000}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, 1798526243108);
INSERT INTO public.calls VALUES ('call_663c005d715938c90af1ebd', 'rejected', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243119, 4952126243119, NULL, 0, NULL, '6faeee68216ba99b39a69275fc448a76b66612f23de76c1228d05018d43b5e79', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798526243127,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}', '{"cents":20}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, 1798526243127);
INSERT INTO public.calls VALUES ('call_663c005d7669075fb79ca1e', 'withdrawn', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243138, 4952126243138, NULL, 0, NULL, '77d845265521a88e45c0b248f85a36ec7c4a269c4ff18c1ae8ed36073bc7babd', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798526243147,"reason":null,"protocol_error":false,"lease":null}', '{"cents":30}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, 1798526243147);
INSERT INTO public.calls VALUES ('call_663c005d7aa6ff2a3eab997', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243155, 4952126243155, 4952126243155, 0, NULL, '2ad70e60106ce4e1f512495fbb5a0b56f753e748d190ea103ee61f6c75423276', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c005bd9a5fef93f09243","roles":["manager"],"via":"server","at":1798526243163}],"decider":"person:manager","decided_at":1798526243163,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":40}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663c005d7f217f2f5adf724', 'approved', 2, 'claimant', 'support', 'clerk', 'refund', 1798526243174, 4952126243174, 4952126243174, 0, NULL, '19df051fd86ba54c75f3335654ebea17f05315035c566ae18f65a8332580a9c8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c005bd9a5fef93f09243","roles":["manager"],"via":"server","at":1798526243195}],"decider":"person:manager","decided_at":1798526243195,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":50}', NULL, NULL, 'person_663c005bf0fcc8d53207037', 'c1b2154e5a69cee511eed6b4a5acc25b96f1501375317c3fbb3c3aa07e1dca3d', NULL);
INSERT INTO public.calls VALUES ('call_663c005d87be4073bc06bf8', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243209, 4952126243209, 4952126243209, 0, NULL, 'ff93b409c6249064445f1ce7593163375398277b94663c12cd81ecb1d3ca5c7a', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":1}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663c005d8a6daa815231f65', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243220, 4952126243220, 4952126243220, 0, NULL, '8ea15c460677ff00be508a192f087b8efc2544e8297f26f950cc2bcb431780dd', 'a910861a787778f244592a8361a7e765643fac253cbb638344685ef00a125953', '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":"ebe02cef34cac375e5a3c67c9a31954a9bc2b8075795e9ea912d9873ff835708","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c005bd9a5fef93f09243","roles":["manager"],"via":"server","at":1798526243229}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}', '[1]', NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663c005dbcc5039e0e176ea', 'pending', 1, 'caller', 'support', 'clerk', 'erase', 1798526243426, 4952126243426, 4952126243426, 0, 'bbeccdee43ae6fceb46cc0aceeebbfc17b44a0eaf6e15acaa955a82d502e1899', '5624e22eeba326bceb94bed3759e5b5da54bb1dcc810101ec69901738565c415', NULL, '{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"3734df48b11ae565e95c47db1ae746c21a2fbb37d66fbde0631da60c698d37b2","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"95e887df572300d030c8af5e816b3b0c1bcdc0cfbf942bbe90c54ee8c7eea10b","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663c005d954ca0ef10435d6', 'released', 1, 'host', '', 'owner', 'shell', 1798526243265, 4952126243265, NULL, 0, NULL, 'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7', NULL, '{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"host":"codex","folder":"/","facts":{"start_folder":"/"},"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798526243355}],"decider":"person:owner","decided_at":1798526243355,"finished_at":1798526243411,"reason":null,"protocol_error":false,"lease":null}', '{"command":"rm -r old"}', NULL, NULL, NULL, NULL, 1798526243411);
INSERT INTO public.calls VALUES ('call_663c005dd6fad3842c8dc08', 'succeeded', 1, 'claimant', 'support', 'clerk', 'remember', 1798526243533, 4952126243533, NULL, 0, NULL, '5221378bd04e682b0bff0de9038379f4fa7aa6205bb45572813c93d53fab2142', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":null,"original_arguments":null,"context":null,"job":null,"session":"sesn_663c005dc8701e0bdcde494","conversation":"sesn_663c005dc8701e0bdcde494","definition":"6ebc5790b12c66bad39918f726885400058ec85a8f6994802bb9978a592bf24f","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526243548,"reason":null,"protocol_error":false,"lease":"12548460b94e7efcf5807ee4e83d6ea62ea2ee6e739ec1bcae26d0d76723f8dd"}', '{"text": "Prefers mail."}', NULL, '"Saved."', 'person_663c005bf0fcc8d53207037', NULL, 1798526243548);
INSERT INTO public.calls VALUES ('call_663c005de7723ca359c7851', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798526243601, 4952126243601, 4952126243601, 0, NULL, '672beb1cd5434c066d851b548f05bedaa57b556ecd67b4d9bdbf407bc054e89a', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663c005dc8701e0bdcde494","conversation":"sesn_663c005dc8701e0bdcde494","definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents": 70}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663c006bc9e6016351dd08c', 'running', 1, 'claimant', 'support', 'clerk', 'note', 1798526258160, 4952126258160, 1798526273173, 0, NULL, 'd7759f526e25c760a0a563926cc7e3332937c52f84b211f3c0f34a39a4fc5ccb', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"b3b9f1ae51ed29785d9c30d0dd5a0b5e7a8f2f52e13414f510b634a05f412199"}', '{}', NULL, NULL, 'person_663c005bf0fcc8d53207037', NULL, NULL);
INSERT INTO public.credentials VALUES ('link_663c005bcd5cd81e23dd652', 'a64db504e1a92084e3bd6987b20dcd51ecf7fd2fcfb085fa8b511e964a4c34ab', 'link', 'owner', NULL, NULL, NULL, 'owner', 1798526241395, 1798612641395, NULL);
INSERT INTO public.credentials VALUES ('key_663c005bf86784513a81ba3', 'cb26e4271c3cc076afcb6bb7a000097d3e549b79b132c0ec15dfecae3ae756fc', 'key', 'clerk', 'support', NULL, NULL, 'owner', 1798526241572, NULL, 1798526241619);
INSERT INTO public.credentials VALUES ('key_663c005be1a03ef14e1ded6', '3bd50509694d6c8603da170114b873031ff771c2804b00f4ee1f3696dcfe4c38', 'key', 'manager', NULL, NULL, NULL, 'owner', 1798526241478, NULL, 1798526243126);
INSERT INTO public.credentials VALUES ('key_663c006bd488476d3e130ed', '89573f8dd7aa9cf697dc41dc8c138eab0942c6ff4ebbe1529babe2cca21d3bbd', 'key', 'owner', NULL, NULL, NULL, 'owner', 1798526258201, NULL, 1798526258247);
INSERT INTO public.deliveries VALUES ('msg_663c005d0195f358856c0ab', 'ec658e7480af7b23', 5, 1798526258852, '{"type":"call.expired","timestamp":"2026-12-29T06:37:22.627Z","data":{"id":"call_663c005c040ebdd0b442431","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null,"url":"http://127.0.0.1:33127/calls/call_663c005c040ebdd0b442431","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-29T06:37:22.621Z"}}');
INSERT INTO public.events VALUES (1, 1798526241382, 'policy.changed', 'policy', '{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO public.events VALUES (2, 1798526241395, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.events VALUES (3, 1798526241445, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (4, 1798526241478, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (5, 1798526241541, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (6, 1798526241572, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (7, 1798526241621, 'call.pending', 'call_663c005c040ebdd0b442431', '{"id":"call_663c005c040ebdd0b442431","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (8, 1798526242627, 'call.expired', 'call_663c005c040ebdd0b442431', '{"id":"call_663c005c040ebdd0b442431","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (9, 1798526242984, 'policy.changed', 'policy', '{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO public.events VALUES (10, 1798526243060, 'call.updated', 'call_663c005d637a73d9b03552d', '{"id":"call_663c005d637a73d9b03552d","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (11, 1798526243075, 'call.updated', 'call_663c005d637a73d9b03552d', '{"id":"call_663c005d637a73d9b03552d","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (12, 1798526243108, 'call.updated', 'call_663c005d6f1e9a970ce0476', '{"id":"call_663c005d6f1e9a970ce0476","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (13, 1798526243119, 'call.pending', 'call_663c005d715938c90af1ebd', '{"id":"call_663c005d715938c90af1ebd","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (14, 1798526243127, 'call.decided', 'call_663c005d715938c90af1ebd', '{"id":"call_663c005d715938c90af1ebd","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (15, 1798526243138, 'call.pending', 'call_663c005d7669075fb79ca1e', '{"id":"call_663c005d7669075fb79ca1e","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (16, 1798526243147, 'call.updated', 'call_663c005d7669075fb79ca1e', '{"id":"call_663c005d7669075fb79ca1e","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (17, 1798526243155, 'call.pending', 'call_663c005d7aa6ff2a3eab997', '{"id":"call_663c005d7aa6ff2a3eab997","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (18, 1798526243163, 'call.decided', 'call_663c005d7aa6ff2a3eab997', '{"id":"call_663c005d7aa6ff2a3eab997","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (19, 1798526243163, 'grants.changed', 'grant_663c005d7d12816f851d45f', '{"id":"grant_663c005d7d12816f851d45f","agent":"support","person":"clerk"}');
INSERT INTO public.events VALUES (20, 1798526243174, 'call.pending', 'call_663c005d7f217f2f5adf724', '{"id":"call_663c005d7f217f2f5adf724","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (21, 1798526243195, 'call.updated', 'call_663c005d7f217f2f5adf724', '{"id":"call_663c005d7f217f2f5adf724","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (22, 1798526243195, 'call.decided', 'call_663c005d7f217f2f5adf724', '{"id":"call_663c005d7f217f2f5adf724","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (23, 1798526243209, 'call.updated', 'call_663c005d87be4073bc06bf8', '{"id":"call_663c005d87be4073bc06bf8","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (24, 1798526243220, 'call.pending', 'call_663c005d8a6daa815231f65', '{"id":"call_663c005d8a6daa815231f65","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (25, 1798526243229, 'call.updated', 'call_663c005d8a6daa815231f65', '{"id":"call_663c005d8a6daa815231f65","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null,"step":"voted","voter":"person:manager"}');
INSERT INTO public.events VALUES (26, 1798526243265, 'call.pending', 'call_663c005d954ca0ef10435d6', '{"id":"call_663c005d954ca0ef10435d6","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO public.events VALUES (27, 1798526243355, 'call.decided', 'call_663c005d954ca0ef10435d6', '{"id":"call_663c005d954ca0ef10435d6","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO public.events VALUES (28, 1798526243411, 'call.updated', 'call_663c005d954ca0ef10435d6', '{"id":"call_663c005d954ca0ef10435d6","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (29, 1798526243426, 'call.pending', 'call_663c005dbcc5039e0e176ea', '{"id":"call_663c005dbcc5039e0e176ea","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (30, 1798526243480, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (31, 1798526243533, 'call.updated', 'call_663c005dd6fad3842c8dc08', '{"id":"call_663c005dd6fad3842c8dc08","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":"sesn_663c005dc8701e0bdcde494"}');
INSERT INTO public.events VALUES (32, 1798526243533, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (33, 1798526243543, 'call.updated', 'call_663c005dd6fad3842c8dc08', '{"id":"call_663c005dd6fad3842c8dc08","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":"sesn_663c005dc8701e0bdcde494"}');
INSERT INTO public.events VALUES (34, 1798526243548, 'call.updated', 'call_663c005dd6fad3842c8dc08', '{"id":"call_663c005dd6fad3842c8dc08","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":"sesn_663c005dc8701e0bdcde494","step":"finished"}');
INSERT INTO public.events VALUES (35, 1798526243548, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (36, 1798526243561, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (37, 1798526243578, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (38, 1798526243601, 'call.pending', 'call_663c005de7723ca359c7851', '{"id":"call_663c005de7723ca359c7851","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":"sesn_663c005dc8701e0bdcde494"}');
INSERT INTO public.events VALUES (39, 1798526243601, 'session.requires_action', 'sesn_663c005dc8701e0bdcde494', '{"id":"sesn_663c005dc8701e0bdcde494","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","calls":["call_663c005de7723ca359c7851"]}');
INSERT INTO public.events VALUES (40, 1798526243601, 'session.updated', 'sesn_663c005dc8701e0bdcde494', '{}');
INSERT INTO public.events VALUES (41, 1798526258149, 'call.updated', 'call_663c005d637a73d9b03552d', '{"id":"call_663c005d637a73d9b03552d","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (42, 1798526258160, 'call.updated', 'call_663c006bc9e6016351dd08c', '{"id":"call_663c006bc9e6016351dd08c","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (43, 1798526258173, 'call.updated', 'call_663c006bc9e6016351dd08c', '{"id":"call_663c006bc9e6016351dd08c","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c005bf0fcc8d53207037","session":null}');
INSERT INTO public.events VALUES (44, 1798526258201, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.grants VALUES ('grant_663c005d7d12816f851d45f', 'support', 'clerk', 'refund', 1806302243163, '{"id":"grant_663c005d7d12816f851d45f","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"approvers":[],"preview":null,"server":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","maker":{"name":"manager","person_id":"person_663c005bd9a5fef93f09243","roles":["manager"],"via":"server","at":1798526243163},"call_id":"call_663c005d7aa6ff2a3eab997","expires_at":1806302243163}');
INSERT INTO public.head VALUES (2, 42, 'f4cc7320d859bda72f67255527dfec45654f773aa278d717da02b4700b67e6df', 0, '', 44);
INSERT INTO public.log VALUES (1, 1798526241395, 'link_created', NULL, NULL, 'owner', NULL, NULL, 3258650343143938935, 'd875317600a93118786d492612c8fb99a1ab228ad977cf9e01866a8dd83fe89f', '{"seq":1,"at":"2026-12-29T06:37:21.395Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663c005bcd5cd81e23dd652"}');
INSERT INTO public.log VALUES (2, 1798526241445, 'person_added', NULL, NULL, 'manager', NULL, NULL, -4075362218654489351, '7dbbb238ba5322d055729cde38ebae863dadf9ae9333bc83750d81292cb3a27f', '{"seq":2,"at":"2026-12-29T06:37:21.445Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO public.log VALUES (3, 1798526241478, 'key_created', NULL, NULL, 'manager', NULL, NULL, -1303218614441654677, '8615f5a0b8b1188ec6c34dbbb6d4a0d137eaf471e8d5b237286bf1a54366cd66', '{"seq":3,"at":"2026-12-29T06:37:21.478Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663c005be1a03ef14e1ded6"}');
INSERT INTO public.log VALUES (4, 1798526241541, 'person_added', NULL, NULL, 'clerk', NULL, NULL, -8676791582270588100, 'f3df55a628473e6a46705d248281eee0dbbc215441ce4d9e1a75bc4fe5bc7003', '{"seq":4,"at":"2026-12-29T06:37:21.541Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO public.log VALUES (5, 1798526241572, 'key_created', NULL, NULL, 'clerk', NULL, NULL, 1956122255968074455, 'f9733d3ff7d0c6c84a39a4da51d80a99228ae58997cbfe7589bcb7310aca8ad4', '{"seq":5,"at":"2026-12-29T06:37:21.572Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663c005bf86784513a81ba3, for the agent support"}');
INSERT INTO public.log VALUES (6, 1798526241621, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005c040ebdd0b442431', -7658916833241113417, 'b602e7b9fefbc6b727160bd7dfd3ab09eacd1ce70ee080b13dc8ee1675375e4a', '{"seq":6,"at":"2026-12-29T06:37:21.621Z","event":"decided","call_id":"call_663c005c040ebdd0b442431","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO public.log VALUES (7, 1798526242627, 'expired', 'ask', 'support', 'clerk', 'refund', 'call_663c005c040ebdd0b442431', 3225057012153410515, 'b3ad5677d2c050a23138a54c1c63c7fa67235ad3affcaed44e21ed06bcf52014', '{"seq":7,"at":"2026-12-29T06:37:22.627Z","event":"expired","call_id":"call_663c005c040ebdd0b442431","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO public.log VALUES (8, 1798526242984, 'policy_changed', NULL, NULL, NULL, NULL, NULL, -7276095203288928605, 'e344abe82be9dce39826994b106e066418a739cde7e9065ac197e865c6e3f8ed', '{"seq":8,"at":"2026-12-29T06:37:22.984Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO public.log VALUES (9, 1798526243060, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663c005d637a73d9b03552d', 2000479283821136653, '498d8c367ad38ea871852f696cf41d46b6fd29afdba3957ff8d7f89e6a0070eb', '{"seq":9,"at":"2026-12-29T06:37:23.060Z","event":"decided","call_id":"call_663c005d637a73d9b03552d","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (10, 1798526243075, 'running', 'allow', 'support', 'clerk', 'note', 'call_663c005d637a73d9b03552d', 3196838706090202759, 'a1f492078f0ef404189c122bc06f28be8a23cd7187f08e5f6c01c5befe803d11', '{"seq":10,"at":"2026-12-29T06:37:23.075Z","event":"running","call_id":"call_663c005d637a73d9b03552d","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (11, 1798526243082, 'decided', 'allow', 'support', 'clerk', 'look', 'call_663c005d691ae9c651e2759', 7830145077684686051, '89e11ac080e71f912dd94a0bf48bdf53befb7c1900e969f08cf23a0377cb0db8', '{"seq":11,"at":"2026-12-29T06:37:23.082Z","event":"decided","call_id":"call_663c005d691ae9c651e2759","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (12, 1798526243087, 'succeeded', 'allow', 'support', 'clerk', 'look', 'call_663c005d691ae9c651e2759', 7026079443240084196, '86cb462544a4fb77cd7488aafbc65489f57a3a57ec9e973496991aeb58a367a7', '{"seq":12,"at":"2026-12-29T06:37:23.087Z","event":"succeeded","call_id":"call_663c005d691ae9c651e2759","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (13, 1798526243094, 'decided', 'allow', 'support', 'clerk', 'payroll', 'call_663c005d6bf3c8bc9f50d9f', -7083342178387747675, '78c9aa6bd9c5ae2b8ae2ec53b3407f91bdffa3314817af00b041529e44dee380', '{"seq":13,"at":"2026-12-29T06:37:23.094Z","event":"decided","call_id":"call_663c005d6bf3c8bc9f50d9f","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (14, 1798526243101, 'failed', 'allow', 'support', 'clerk', 'payroll', 'call_663c005d6bf3c8bc9f50d9f', 6735459188014155841, '64a0a1470b6f7fc2cb14a5175048835ea78ce7d65f0e6899ec8294cc5540e9cc', '{"seq":14,"at":"2026-12-29T06:37:23.101Z","event":"failed","call_id":"call_663c005d6bf3c8bc9f50d9f","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO public.log VALUES (15, 1798526243108, 'decided', 'deny', 'support', 'clerk', 'refund', 'call_663c005d6f1e9a970ce0476', 1000704662312008515, '07050cfa2906510dd189ccbf1ae921c7c061e63bfe5df1200e304db63a5e6e8b', '{"seq":15,"at":"2026-12-29T06:37:23.108Z","event":"decided","call_id":"call_663c005d6f1e9a970ce0476","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO public.log VALUES (16, 1798526243119, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005d715938c90af1ebd', -7658916833241113417, '1b0e6c58a30d4f39ef69e9d3730a036794c49fac86f769f687cba53bac2485e4', '{"seq":16,"at":"2026-12-29T06:37:23.119Z","event":"decided","call_id":"call_663c005d715938c90af1ebd","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (17, 1798526243127, 'rejected', 'ask', 'support', 'clerk', 'refund', 'call_663c005d715938c90af1ebd', -61444762767328448, 'f921cf65104f22beabe197b71af374a7f557445af91ec8c818ee47d7d7465452', '{"seq":17,"at":"2026-12-29T06:37:23.127Z","event":"rejected","call_id":"call_663c005d715938c90af1ebd","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":8}');
INSERT INTO public.log VALUES (18, 1798526243138, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7669075fb79ca1e', -7658916833241113417, '07ebf3efbab0127fe995a446fc6a5ad9a1933c4c3c39ed78dbde2c78e82fe00f', '{"seq":18,"at":"2026-12-29T06:37:23.138Z","event":"decided","call_id":"call_663c005d7669075fb79ca1e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (19, 1798526243147, 'withdrawn', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7669075fb79ca1e', 342380115791996148, '3694704ec2a1db6b5fa52c71a82c3e3e7d9b26b701a8a0401abc8e3aa63532aa', '{"seq":19,"at":"2026-12-29T06:37:23.147Z","event":"withdrawn","call_id":"call_663c005d7669075fb79ca1e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO public.log VALUES (20, 1798526243155, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7aa6ff2a3eab997', -7658916833241113417, '9f50dc75d0d65e6a2dda9a490b68e0aa24904cbe3b12a0068eeccabf10ff982c', '{"seq":20,"at":"2026-12-29T06:37:23.155Z","event":"decided","call_id":"call_663c005d7aa6ff2a3eab997","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (21, 1798526243163, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7aa6ff2a3eab997', -4304506019185092702, 'f46ede342301c4c30d6be15da750fe076b085394de904126f2a2fce77c293380', '{"seq":21,"at":"2026-12-29T06:37:23.163Z","event":"approved","call_id":"call_663c005d7aa6ff2a3eab997","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":8}');
INSERT INTO public.log VALUES (22, 1798526243163, 'granted', NULL, 'support', 'clerk', 'refund', 'call_663c005d7aa6ff2a3eab997', -8218487005275037459, '88d0344ab9572accc27c2406bcabdef23cbc98fd5278338c0370dcdbc9e9474e', '{"seq":22,"at":"2026-12-29T06:37:23.163Z","event":"granted","call_id":"call_663c005d7aa6ff2a3eab997","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663c005d7d12816f851d45f, until 2027-03-29T06:37:23.163Z"}');
INSERT INTO public.log VALUES (23, 1798526243174, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7f217f2f5adf724', -7658916833241113417, '5bfc7e4f7299f04d8c009f17df917084fa919a800904638c800dda8db6f977c7', '{"seq":23,"at":"2026-12-29T06:37:23.174Z","event":"decided","call_id":"call_663c005d7f217f2f5adf724","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (24, 1798526243195, 'edited', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7f217f2f5adf724', 8041449790906463343, '67b9ed6c1de3385ac530498f43c77201b3a7c800e4cb28dd264b06e6ff6855e3', '{"seq":24,"at":"2026-12-29T06:37:23.195Z","event":"edited","call_id":"call_663c005d7f217f2f5adf724","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (25, 1798526243195, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663c005d7f217f2f5adf724', -4304506019185092702, '124730a27c1034cc0fe9c3c3d74eff2c31685c285cbb80db1929e40c8d31161b', '{"seq":25,"at":"2026-12-29T06:37:23.195Z","event":"approved","call_id":"call_663c005d7f217f2f5adf724","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":21}');
INSERT INTO public.log VALUES (26, 1798526243209, 'decided', 'allow', 'support', 'clerk', 'refund', 'call_663c005d87be4073bc06bf8', 5481415666672024582, '4759f649139eb0a96f6ffab20ff73c86661a3b2ac617dab4d18b25e1e4940497', '{"seq":26,"at":"2026-12-29T06:37:23.209Z","event":"decided","call_id":"call_663c005d87be4073bc06bf8","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO public.log VALUES (27, 1798526243220, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005d8a6daa815231f65', -7658916833241113417, '86db754cdcb796279256aa47827311b332e05742197af94473b11a54a1d5147d', '{"seq":27,"at":"2026-12-29T06:37:23.220Z","event":"decided","call_id":"call_663c005d8a6daa815231f65","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (28, 1798526243229, 'voted', 'ask', 'support', 'clerk', 'refund', 'call_663c005d8a6daa815231f65', 1766573634352475384, '38882bfd38f28c812b3454b0c957a1c2da8f7ed306211f9632c181d6396dc1a0', '{"seq":28,"at":"2026-12-29T06:37:23.229Z","event":"voted","call_id":"call_663c005d8a6daa815231f65","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (29, 1798526243265, 'decided', 'ask', NULL, 'owner', 'shell', 'call_663c005d954ca0ef10435d6', -4795898956616229594, 'fe4fbd26daeec89a4b0d41dd64955e3c7550f4463c3ed3a60733578357c40169', '{"seq":29,"at":"2026-12-29T06:37:23.265Z","event":"decided","call_id":"call_663c005d954ca0ef10435d6","door":"hook","host":"codex","folder":"/","facts":{"start_folder":"/"},"person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (30, 1798526243355, 'approved', 'ask', NULL, 'owner', 'shell', 'call_663c005d954ca0ef10435d6', 397868498623054474, '3a15cda4edc690dc5d8614c7464809e6591d094d8a0533b7371206a18baaecfa', '{"seq":30,"at":"2026-12-29T06:37:23.355Z","event":"approved","call_id":"call_663c005d954ca0ef10435d6","door":"hook","host":"codex","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":90}');
INSERT INTO public.log VALUES (31, 1798526243411, 'released', 'ask', NULL, 'owner', 'shell', 'call_663c005d954ca0ef10435d6', -8975969843363839418, '03daa218ec1fca48f2610300dd09da994c2bc79adee85ae52b8b7cd46e29c07b', '{"seq":31,"at":"2026-12-29T06:37:23.411Z","event":"released","call_id":"call_663c005d954ca0ef10435d6","door":"hook","host":"codex","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO public.log VALUES (32, 1798526243426, 'decided', 'ask', 'support', 'clerk', 'erase', 'call_663c005dbcc5039e0e176ea', -4720131847005559768, 'eed0232ab8271b9afacd14b84cf293a25a5dacba419a880f0a4569f3e3ab4b86', '{"seq":32,"at":"2026-12-29T06:37:23.426Z","event":"decided","call_id":"call_663c005dbcc5039e0e176ea","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (33, 1798526243533, 'decided', 'allow', 'support', 'clerk', 'remember', 'call_663c005dd6fad3842c8dc08', 2894900802246683932, '06667ec936f51fb774204ca6d632023776e8d49965e61d664ba7e04e3d22e679', '{"seq":33,"at":"2026-12-29T06:37:23.533Z","event":"decided","call_id":"call_663c005dd6fad3842c8dc08","door":"session","conversation":"sesn_663c005dc8701e0bdcde494","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (34, 1798526243543, 'running', 'allow', 'support', 'clerk', 'remember', 'call_663c005dd6fad3842c8dc08', 1841243255767203138, '542bb14ab318945102d18c3d5f19bf8c73dec94690cceaa682e23bcf4e712d0c', '{"seq":34,"at":"2026-12-29T06:37:23.543Z","event":"running","call_id":"call_663c005dd6fad3842c8dc08","door":"session","conversation":"sesn_663c005dc8701e0bdcde494","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (35, 1798526243548, 'succeeded', 'allow', 'support', 'clerk', 'remember', 'call_663c005dd6fad3842c8dc08', -4563070503691725416, 'a740555080423e2fa452a489a176266d7fb21dfa9b5878d33dd6f8df43b1597c', '{"seq":35,"at":"2026-12-29T06:37:23.548Z","event":"succeeded","call_id":"call_663c005dd6fad3842c8dc08","door":"session","conversation":"sesn_663c005dc8701e0bdcde494","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (36, 1798526243601, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663c005de7723ca359c7851', -7658916833241113417, '3fb574cb6afa31636ed23f093496c6de68ec078f141cfc489f9aa364a96bf76b', '{"seq":36,"at":"2026-12-29T06:37:23.601Z","event":"decided","call_id":"call_663c005de7723ca359c7851","door":"session","conversation":"sesn_663c005dc8701e0bdcde494","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (37, 1798526243661, 'machine_joined', NULL, 'support', 'clerk', NULL, NULL, 1970685339798437486, '7a0cbde5523bf94642e723f0348ec3537e29c7da9ea0f2e5e3fea13830c44b58', '{"seq":37,"at":"2026-12-29T06:37:23.661Z","event":"machine_joined","machine":"vm (0afad6)","agent":"support","person":"clerk"}');
INSERT INTO public.log VALUES (38, 1798526243779, 'decided', 'ask', 'support', 'clerk', 'shell', 'call_663c005e0676385ed1d3596', -7700325755437260037, '40ab84d1813885eb03772975591d89fdb4c2db3c6688e21b4ec8c6c2f95c976d', '{"seq":38,"at":"2026-12-29T06:37:23.779Z","event":"decided","call_id":"call_663c005e0676385ed1d3596","door":"hook","host":"claude","folder":"/tmp/tmpzw7zi8r0/laptop/project","machine":"vm (0afad6)","facts":{"start_folder":"/tmp/tmpzw7zi8r0/laptop/project"},"agent":"support","person":"clerk","server":"host","tool":"shell","arguments":{"command":"ls"},"flags":["tainted"],"decision":"ask","category":"read_only","because":[{"at":"built-in","text":"it is judged by its `command` argument, which reads"},{"at":"built-in","text":"nothing asks about it or denies it"},{"at":"team policy 2:1","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"host_prompt","made_at":"2026-12-29T06:37:23.727Z"}');
INSERT INTO public.log VALUES (39, 1798526258149, 'unknown', 'allow', 'support', 'clerk', 'note', 'call_663c005d637a73d9b03552d', 1205366598372489274, 'f97f09e03b97468f00252ba3ac829829ffaa2a7343f9d7f1b457df1471596c3f', '{"seq":39,"at":"2026-12-29T06:37:38.149Z","event":"unknown","call_id":"call_663c005d637a73d9b03552d","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO public.log VALUES (40, 1798526258160, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663c006bc9e6016351dd08c', 2000479283821136653, '9c7137ca20287e4c6d0b9f4df4e6d3a50f4716110427ce84ada3e538ca7dc39d', '{"seq":40,"at":"2026-12-29T06:37:38.160Z","event":"decided","call_id":"call_663c006bc9e6016351dd08c","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (41, 1798526258173, 'running', 'allow', 'support', 'clerk', 'note', 'call_663c006bc9e6016351dd08c', 3196838706090202759, 'd508a2b61faaddc7a6e880be694f74645fc983a9bcf52d9846f805f1b77af863', '{"seq":41,"at":"2026-12-29T06:37:38.173Z","event":"running","call_id":"call_663c006bc9e6016351dd08c","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (42, 1798526258201, 'key_created', NULL, NULL, 'owner', NULL, NULL, 8539099580445100523, 'f4cc7320d859bda72f67255527dfec45654f773aa278d717da02b4700b67e6df', '{"seq":42,"at":"2026-12-29T06:37:38.201Z","event":"key_created","person":"owner","decider":"person:owner","reason":"key_663c006bd488476d3e130ed"}');
INSERT INTO public.log_asks VALUES (1798502400000, '', 'shell', 1, 1, 0, 0);
INSERT INTO public.log_asks VALUES (1798502400000, 'support', 'erase', 1, 0, 0, 0);
INSERT INTO public.log_asks VALUES (1798502400000, 'support', 'refund', 7, 2, 1, 1);
INSERT INTO public.log_asks VALUES (1798502400000, 'support', 'shell', 1, 0, 0, 0);
INSERT INTO public.log_hours VALUES (1798524000000, 1, 42, 6, 10, 1, 4, 0, 0, 0, 0, 0, 0);
INSERT INTO public.log_kinds VALUES (3258650343143938935, 'link_created', NULL, NULL, 'owner', NULL);
INSERT INTO public.log_kinds VALUES (-4075362218654489351, 'person_added', NULL, NULL, 'manager', NULL);
INSERT INTO public.log_kinds VALUES (-1303218614441654677, 'key_created', NULL, NULL, 'manager', NULL);
INSERT INTO public.log_kinds VALUES (-8676791582270588100, 'person_added', NULL, NULL, 'clerk', NULL);
INSERT INTO public.log_kinds VALUES (1956122255968074455, 'key_created', NULL, NULL, 'clerk', NULL);
INSERT INTO public.log_kinds VALUES (-7658916833241113417, 'decided', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (3225057012153410515, 'expired', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-7276095203288928605, 'policy_changed', NULL, NULL, NULL, NULL);
INSERT INTO public.log_kinds VALUES (2000479283821136653, 'decided', 'allow', 'support', 'clerk', 'note');
INSERT INTO public.log_kinds VALUES (3196838706090202759, 'running', 'allow', 'support', 'clerk', 'note');
INSERT INTO public.log_kinds VALUES (7830145077684686051, 'decided', 'allow', 'support', 'clerk', 'look');
INSERT INTO public.log_kinds VALUES (7026079443240084196, 'succeeded', 'allow', 'support', 'clerk', 'look');
INSERT INTO public.log_kinds VALUES (-7083342178387747675, 'decided', 'allow', 'support', 'clerk', 'payroll');
INSERT INTO public.log_kinds VALUES (6735459188014155841, 'failed', 'allow', 'support', 'clerk', 'payroll');
INSERT INTO public.log_kinds VALUES (1000704662312008515, 'decided', 'deny', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-61444762767328448, 'rejected', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (342380115791996148, 'withdrawn', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-4304506019185092702, 'approved', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-8218487005275037459, 'granted', NULL, 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (8041449790906463343, 'edited', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (5481415666672024582, 'decided', 'allow', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (1766573634352475384, 'voted', 'ask', 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-4795898956616229594, 'decided', 'ask', NULL, 'owner', 'shell');
INSERT INTO public.log_kinds VALUES (397868498623054474, 'approved', 'ask', NULL, 'owner', 'shell');
INSERT INTO public.log_kinds VALUES (-8975969843363839418, 'released', 'ask', NULL, 'owner', 'shell');
INSERT INTO public.log_kinds VALUES (-4720131847005559768, 'decided', 'ask', 'support', 'clerk', 'erase');
INSERT INTO public.log_kinds VALUES (2894900802246683932, 'decided', 'allow', 'support', 'clerk', 'remember');
INSERT INTO public.log_kinds VALUES (1841243255767203138, 'running', 'allow', 'support', 'clerk', 'remember');
INSERT INTO public.log_kinds VALUES (-4563070503691725416, 'succeeded', 'allow', 'support', 'clerk', 'remember');
INSERT INTO public.log_kinds VALUES (1970685339798437486, 'machine_joined', NULL, 'support', 'clerk', NULL);
INSERT INTO public.log_kinds VALUES (-7700325755437260037, 'decided', 'ask', 'support', 'clerk', 'shell');
INSERT INTO public.log_kinds VALUES (1205366598372489274, 'unknown', 'allow', 'support', 'clerk', 'note');
INSERT INTO public.log_kinds VALUES (8539099580445100523, 'key_created', NULL, NULL, 'owner', NULL);
INSERT INTO public.machine_logs VALUES ('machine_663c005dede85a3750afad6', '2ac6550aee0f559fae433bf7895139708d5c0d36b6258c337706291ed4c9526a', 1);
INSERT INTO public.machines VALUES ('machine_663c005dede85a3750afad6', 'vm', 'clerk', 'person_663c005bf0fcc8d53207037', 'support', 'key_663c005bf86784513a81ba3', 'cc12f4c230c73363', 2, 1798526243661, 1798526243777, NULL);
INSERT INTO public.memories VALUES ('mem_663c005ddaf8ce50543609b', 'support', 'clerk', 1798526243548, 'Prefers mail.', 'person_663c005bf0fcc8d53207037');
INSERT INTO public.pending_counts VALUES ('', 'owner', 0);
INSERT INTO public.pending_counts VALUES ('support', 'clerk', 3);
INSERT INTO public.people VALUES ('owner', 'owner', '[]', NULL, 0, 'owner');
INSERT INTO public.people VALUES ('manager', 'approver', '["manager"]', NULL, 0, 'person_663c005bd9a5fef93f09243');
INSERT INTO public.people VALUES ('clerk', 'member', '[]', NULL, 0, 'person_663c005bf0fcc8d53207037');
INSERT INTO public.pins VALUES ('shop', '', NULL, NULL, 0);
INSERT INTO public.pins VALUES ('shop', 'look', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', 1);
INSERT INTO public.pins VALUES ('shop', 'payroll', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', 1);
INSERT INTO public.pins VALUES ('shop', 'erase', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', 1);
INSERT INTO public.refusals VALUES ('clerk', 'shop', 'payroll', 'cc12f4c230c73363', 1798612643097);
INSERT INTO public.rule_uses VALUES ('workspace:rule:small', 1798526243209, '', 0);
INSERT INTO public.session_call_ids VALUES ('sesn_663c005dc8701e0bdcde494', 'call_1', 0, '');
INSERT INTO public.session_call_ids VALUES ('sesn_663c005dc8701e0bdcde494', 'call_2', 7, '');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 1, 'user.message', '{"id":"1","type":"user.message","at":"2026-12-29T06:37:23.480Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 2, 'session.status', '{"id":"2","type":"session.status","at":"2026-12-29T06:37:23.480Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 3, 'tool.call', '{"id":"3","type":"tool.call","at":"2026-12-29T06:37:23.533Z","tool_call_id":"call_1","call_id":"call_663c005dd6fad3842c8dc08","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 4, 'tool.result', '{"id":"4","type":"tool.result","at":"2026-12-29T06:37:23.548Z","tool_call_id":"call_1","call_id":"call_663c005dd6fad3842c8dc08","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 5, 'agent.message', '{"id":"5","type":"agent.message","at":"2026-12-29T06:37:23.561Z","message_id":"msg_663c005ddd35272c09ca0ef","content":"Noted."}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 6, 'session.status', '{"id":"6","type":"session.status","at":"2026-12-29T06:37:23.561Z","status":"idle"}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 7, 'turn.ended', '{"id":"7","type":"turn.ended","at":"2026-12-29T06:37:23.561Z","outcome":"completed","error":null,"usage":{"input_tokens":180,"output_tokens":14,"cache_read_tokens":80,"cache_write_tokens":100}}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 8, 'user.message', '{"id":"8","type":"user.message","at":"2026-12-29T06:37:23.578Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 9, 'session.status', '{"id":"9","type":"session.status","at":"2026-12-29T06:37:23.578Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 10, 'approval.required', '{"id":"10","type":"approval.required","at":"2026-12-29T06:37:23.601Z","tool_call_id":"call_2","call_id":"call_663c005de7723ca359c7851","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-05T06:37:23.601Z"}');
INSERT INTO public.session_events VALUES ('sesn_663c005dc8701e0bdcde494', 11, 'session.status', '{"id":"11","type":"session.status","at":"2026-12-29T06:37:23.601Z","status":"requires_action"}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 1, '{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 2, '{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"trace":{"origin":"9ff6ae9536f1f160c2bd28c9f1b1bf96de0c407f4735df298761bcdfebcc370b","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 3, '{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 4, '{"assistant":{"text":"Noted.","calls":[],"trace":{"origin":"9ff6ae9536f1f160c2bd28c9f1b1bf96de0c407f4735df298761bcdfebcc370b","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 5, '{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663c005dc8701e0bdcde494', '', 6, '{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"trace":{"origin":"9ff6ae9536f1f160c2bd28c9f1b1bf96de0c407f4735df298761bcdfebcc370b","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.sessions VALUES ('sesn_663c005dc8701e0bdcde494', 'support', 'clerk', 'requires_action', 1798526243473, 1798526243601, NULL, '{"roles":[],"roles_are_given":false,"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663c005de7723ca359c7851","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599977,"running_since":null,"lease":null,"usage":{"input_tokens":120,"output_tokens":7,"cache_read_tokens":100,"cache_write_tokens":20}}}', 'person_663c005bf0fcc8d53207037');
INSERT INTO public.settings VALUES ('policy_keeper', 'server');
INSERT INTO public.settings VALUES ('server_url', 'http://127.0.0.1:33127');
INSERT INTO public.settings VALUES ('pins_epoch', 'pins_663c005d6cf5fd6a4805036');
INSERT INTO public.settings VALUES ('seal_key', '807f746c979fca43973e6de2d9190232d74aa121894d1ac9487057ff4623ced2');
INSERT INTO public.tallies VALUES ('expired', 1);
INSERT INTO public.tallies VALUES ('rejected', 1);
INSERT INTO public.tallies VALUES ('withdrawn', 1);
INSERT INTO public.tallies VALUES ('answers', 4);
INSERT INTO public.tallies VALUES ('waited_ms', 127);
INSERT INTO public.tallies VALUES ('released', 1);
INSERT INTO public.tallies VALUES ('succeeded', 1);
INSERT INTO public.tallies VALUES ('unknown', 1);
INSERT INTO public.versions VALUES (1, 1798526241382, 'file:askfirst.yaml', '1c726ff3c28b856f', '[]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO public.versions VALUES (2, 1798526242984, 'file:askfirst.yaml', 'cc12f4c230c73363', '[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
INSERT INTO public.webhooks VALUES ('ec658e7480af7b23', 44, 5, 1798526258854, 0, 0);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.log_asks
    ADD CONSTRAINT log_asks_pkey PRIMARY KEY (start, agent, tool);
ALTER TABLE ONLY public.log_hours
    ADD CONSTRAINT log_hours_pkey PRIMARY KEY (start);
ALTER TABLE ONLY public.log_kinds
    ADD CONSTRAINT log_kinds_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.machine_logs
    ADD CONSTRAINT machine_logs_pkey PRIMARY KEY (machine, log);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pending_counts
    ADD CONSTRAINT pending_counts_pkey PRIMARY KEY (agent, person);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (server, tool);
ALTER TABLE ONLY public.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (person, server, tool);
ALTER TABLE ONLY public.session_call_ids
    ADD CONSTRAINT session_call_ids_pkey PRIMARY KEY (session, id);
ALTER TABLE ONLY public.session_events
    ADD CONSTRAINT session_events_pkey PRIMARY KEY (session, seq);
ALTER TABLE ONLY public.session_messages
    ADD CONSTRAINT session_messages_pkey PRIMARY KEY (session, thread, seq);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (webhook);
CREATE INDEX calls_by_due ON public.calls USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX calls_by_edited_key ON public.calls USING btree (edited_key, id) WHERE (edited_key IS NOT NULL);
CREATE UNIQUE INDEX calls_by_idempotency_key ON public.calls USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE UNIQUE INDEX calls_by_join_key ON public.calls USING btree (join_key) WHERE (join_key IS NOT NULL);
CREATE INDEX calls_by_person ON public.calls USING btree (person, id);
CREATE INDEX calls_by_same_key ON public.calls USING btree (same_key, id);
CREATE INDEX calls_by_settled ON public.calls USING btree (settled_at) WHERE (settled_at IS NOT NULL);
CREATE INDEX calls_by_status ON public.calls USING btree (status, id);
CREATE INDEX deliveries_by_due ON public.deliveries USING btree (webhook, due_at);
CREATE INDEX grants_by_caller ON public.grants USING btree (person, agent, tool);
CREATE INDEX log_by_call ON public.log USING btree (call_id, seq) WHERE (call_id IS NOT NULL);
CREATE INDEX log_by_kind ON public.log USING btree (kind, seq);
CREATE INDEX memories_by_person ON public.memories USING btree (person, agent, id);
CREATE INDEX pending_by_person ON public.calls USING btree (person, status, id) WHERE (status = 'pending'::text);
CREATE UNIQUE INDEX people_by_folded_name ON public.people USING btree (lower(name));
CREATE UNIQUE INDEX people_by_id ON public.people USING btree (id);
CREATE INDEX rule_uses_by_group ON public.rule_uses USING btree (rule, group_key);
CREATE INDEX rule_uses_by_rule ON public.rule_uses USING btree (rule, at);
CREATE INDEX sessions_by_due ON public.sessions USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX sessions_by_person ON public.sessions USING btree (person, id);
