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
    result text COLLATE pg_catalog."C"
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
    expires_at bigint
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
CREATE TABLE public.memories (
    id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    note text NOT NULL COLLATE pg_catalog."C"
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
    vouched_at bigint DEFAULT 0 NOT NULL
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
    at bigint NOT NULL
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
    state text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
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
    event_seq bigint NOT NULL
);
INSERT INTO public.calls VALUES ('call_663843023c6406752163c31', 'expired', 1, 'claimant', 'support', 'clerk', 'refund', 1798269254749, 1798269255749, NULL, 0, NULL, '77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798269255753,"reason":null,"protocol_error":false,"lease":null}', '{"cents":10}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384303ef38c7be415cb1b', 'succeeded', 1, 'gate', 'support', 'clerk', 'look', 1798269256537, 1798269256537, NULL, 0, NULL, '8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"56c88d782fd14d443c70fa0fce5d26867916870458055bfb903411267675929b","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269256537,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, '{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO public.calls VALUES ('call_66384303f48625cd302e9cf', 'failed', 1, 'gate', 'support', 'clerk', 'payroll', 1798269256594, 1798269256594, NULL, 0, NULL, '41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"136668a8d5e430c445a5abbdc7577a928b3e0143b3f21eb75d2e85492545f100","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269256594,"reason":"no","protocol_error":true,"lease":null}', '{}', NULL, '{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO public.calls VALUES ('call_6638430403c5e6db6624176', 'denied', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256614, 4951869256614, NULL, 0, NULL, 'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}', '{"cents":1000000}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_6638430406f6508c29837ed', 'rejected', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256631, 4951869256631, NULL, 0, NULL, 'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798269256645,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}', '{"cents":20}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663843040eda84700712269', 'withdrawn', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256660, 4951869256660, NULL, 0, NULL, '301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798269256675,"reason":null,"protocol_error":false,"lease":null}', '{"cents":30}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_6638430419276ed9cfb1c55', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256710, 4951869256710, 4951869256710, 0, NULL, '0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269256731}],"decider":"person:manager","decided_at":1798269256731,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":40}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663843042633f0b2fa0cee0', 'approved', 2, 'claimant', 'support', 'clerk', 'refund', 1798269256757, 4951869256757, 4951869256757, 0, NULL, '7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269256792}],"decider":"person:manager","decided_at":1798269256792,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":50}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_6638430433805909689d2f0', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256821, 4951869256821, 4951869256821, 0, NULL, '9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":1}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384304399780b21aa8d8f', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798269256838, 4951869256838, 4951869256838, 0, NULL, '8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0', '4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4', '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269256860}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}', '[1]', NULL);
INSERT INTO public.calls VALUES ('call_66384304527144cda2bd7b9', 'released', 1, 'host', '', 'owner', 'shell', 1798269256938, 4951869256938, NULL, 0, NULL, 'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7', NULL, '{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798269257087}],"decider":"person:owner","decided_at":1798269257087,"finished_at":1798269257193,"reason":null,"protocol_error":false,"lease":null}', '{"command":"rm -r old"}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_6638430498d7b0071ecb4a6', 'pending', 1, 'caller', 'support', 'clerk', 'erase', 1798269257230, 4951869257230, 4951869257230, 0, '788b942f04c1e3bc17ea41046db3c190bddc89ac88c493eb37b5d2d92ce95296', 'c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f', NULL, '{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"885db53347977e019827ed8f123394f9d49ef24ea6b5b6a8b62c54cdef78ea21","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384304db203ac8e901123', 'succeeded', 1, 'claimant', 'support', 'clerk', 'remember', 1798269257496, 4951869257496, NULL, 0, NULL, '6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_66384304b681b08b8a53781","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269257592,"reason":null,"protocol_error":false,"lease":"77fec71f323972e64818961dec25750434ba6529821fdae7e4e884971be243bd"}', '{"text": "Prefers mail."}', NULL, '"Saved."');
INSERT INTO public.calls VALUES ('call_66384305124cc98b25e4322', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798269257731, 4951869257731, 4951869257731, 0, NULL, 'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_66384304b681b08b8a53781","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents": 70}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384303e41b6a28fecc742', 'unknown', 1, 'claimant', 'support', 'clerk', 'note', 1798269256487, 4951869256487, NULL, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269271567,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"fcc524e52fd980a2906c44aa23b72729a3fc9b93190b9e8c5dd7676a696d658e"}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384312775fb9dda81db54', 'running', 1, 'claimant', 'support', 'clerk', 'note', 1798269271771, 4951869271771, 1798269286802, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"a7af3a64ad7e30b3c9df285bbf7b5890b953e8e69f567cdfa0edfcc4847b7d8f"}', '{}', NULL, NULL);
INSERT INTO public.credentials VALUES ('link_66384301aaa55105826442e', '22a2e3638dedade86a5bc27a62234cea42133a5fcacbc0998431844da54005a3', 'link', 'owner', NULL, NULL, NULL, 'owner', 1798269254143, 1798355654143);
INSERT INTO public.credentials VALUES ('key_66384301e502cd552aa193f', 'e01d0e56ce516bfa142264c6ae6912501767f8a345b47aebb288181cd91067fa', 'key', 'manager', NULL, NULL, NULL, 'owner', 1798269254385, NULL);
INSERT INTO public.credentials VALUES ('key_663843021c3063ff94653e7', 'a7580bb603ef2ff412492179468cbe90a0ee5e8ab371ea698c0390aaa31ef34b', 'key', 'clerk', 'support', NULL, NULL, 'owner', 1798269254615, NULL);
INSERT INTO public.deliveries VALUES ('msg_663843033efded629dce3ad', '618c0ffc4055852b', 5, 1798269271905, '{"type":"call.expired","timestamp":"2026-12-26T07:14:15.753Z","data":{"id":"call_663843023c6406752163c31","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:44483/calls/call_663843023c6406752163c31","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T07:14:15.749Z"}}');
INSERT INTO public.events VALUES (1, 1798269254082, 'policy.changed', 'policy', '{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO public.events VALUES (2, 1798269254143, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.events VALUES (3, 1798269254293, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (4, 1798269254385, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (5, 1798269254550, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (6, 1798269254615, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (7, 1798269254749, 'call.pending', 'call_663843023c6406752163c31', '{"id":"call_663843023c6406752163c31","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (8, 1798269255753, 'call.expired', 'call_663843023c6406752163c31', '{"id":"call_663843023c6406752163c31","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (9, 1798269256367, 'policy.changed', 'policy', '{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO public.events VALUES (10, 1798269256487, 'call.updated', 'call_66384303e41b6a28fecc742', '{"id":"call_66384303e41b6a28fecc742","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (11, 1798269256512, 'call.updated', 'call_66384303e41b6a28fecc742', '{"id":"call_66384303e41b6a28fecc742","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (12, 1798269256614, 'call.updated', 'call_6638430403c5e6db6624176', '{"id":"call_6638430403c5e6db6624176","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (13, 1798269256631, 'call.pending', 'call_6638430406f6508c29837ed', '{"id":"call_6638430406f6508c29837ed","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (14, 1798269256645, 'call.decided', 'call_6638430406f6508c29837ed', '{"id":"call_6638430406f6508c29837ed","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (15, 1798269256660, 'call.pending', 'call_663843040eda84700712269', '{"id":"call_663843040eda84700712269","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (16, 1798269256675, 'call.updated', 'call_663843040eda84700712269', '{"id":"call_663843040eda84700712269","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (17, 1798269256710, 'call.pending', 'call_6638430419276ed9cfb1c55', '{"id":"call_6638430419276ed9cfb1c55","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (18, 1798269256731, 'call.decided', 'call_6638430419276ed9cfb1c55', '{"id":"call_6638430419276ed9cfb1c55","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (19, 1798269256731, 'grants.changed', 'grant_663843042101f37cf0b94a7', '{"id":"grant_663843042101f37cf0b94a7","agent":"support","person":"clerk"}');
INSERT INTO public.events VALUES (20, 1798269256757, 'call.pending', 'call_663843042633f0b2fa0cee0', '{"id":"call_663843042633f0b2fa0cee0","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (21, 1798269256792, 'call.updated', 'call_663843042633f0b2fa0cee0', '{"id":"call_663843042633f0b2fa0cee0","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (22, 1798269256792, 'call.decided', 'call_663843042633f0b2fa0cee0', '{"id":"call_663843042633f0b2fa0cee0","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (23, 1798269256821, 'call.updated', 'call_6638430433805909689d2f0', '{"id":"call_6638430433805909689d2f0","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (24, 1798269256838, 'call.pending', 'call_66384304399780b21aa8d8f', '{"id":"call_66384304399780b21aa8d8f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (25, 1798269256860, 'call.updated', 'call_66384304399780b21aa8d8f', '{"id":"call_66384304399780b21aa8d8f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (26, 1798269256938, 'call.pending', 'call_66384304527144cda2bd7b9', '{"id":"call_66384304527144cda2bd7b9","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (27, 1798269257087, 'call.decided', 'call_66384304527144cda2bd7b9', '{"id":"call_66384304527144cda2bd7b9","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (28, 1798269257193, 'call.updated', 'call_66384304527144cda2bd7b9', '{"id":"call_66384304527144cda2bd7b9","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (29, 1798269257230, 'call.pending', 'call_6638430498d7b0071ecb4a6', '{"id":"call_6638430498d7b0071ecb4a6","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (30, 1798269257362, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (31, 1798269257496, 'call.updated', 'call_66384304db203ac8e901123', '{"id":"call_66384304db203ac8e901123","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384304b681b08b8a53781"}');
INSERT INTO public.events VALUES (32, 1798269257496, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (33, 1798269257522, 'call.updated', 'call_66384304db203ac8e901123', '{"id":"call_66384304db203ac8e901123","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384304b681b08b8a53781"}');
INSERT INTO public.events VALUES (34, 1798269257592, 'call.updated', 'call_66384304db203ac8e901123', '{"id":"call_66384304db203ac8e901123","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384304b681b08b8a53781"}');
INSERT INTO public.events VALUES (35, 1798269257592, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (36, 1798269257639, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (37, 1798269257673, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (38, 1798269257731, 'call.pending', 'call_66384305124cc98b25e4322', '{"id":"call_66384305124cc98b25e4322","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_66384304b681b08b8a53781"}');
INSERT INTO public.events VALUES (39, 1798269257731, 'session.requires_action', 'sesn_66384304b681b08b8a53781', '{"id":"sesn_66384304b681b08b8a53781","status":"requires_action","agent":"support","person":"clerk","calls":["call_66384305124cc98b25e4322"]}');
INSERT INTO public.events VALUES (40, 1798269257731, 'session.updated', 'sesn_66384304b681b08b8a53781', '{}');
INSERT INTO public.events VALUES (41, 1798269271567, 'call.updated', 'call_66384303e41b6a28fecc742', '{"id":"call_66384303e41b6a28fecc742","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (42, 1798269271771, 'call.updated', 'call_66384312775fb9dda81db54', '{"id":"call_66384312775fb9dda81db54","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (43, 1798269271802, 'call.updated', 'call_66384312775fb9dda81db54', '{"id":"call_66384312775fb9dda81db54","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.grants VALUES ('grant_663843042101f37cf0b94a7', 'support', 'clerk', 'refund', 1806045256731, '{"id":"grant_663843042101f37cf0b94a7","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798269256731},"call_id":"call_6638430419276ed9cfb1c55","expires_at":1806045256731}');
INSERT INTO public.head VALUES (1, 38, '85e01012b3185cdd239fad723325a48b76d48932bc37ff49a5faa67445c1d5b1', 0, '', 43);
INSERT INTO public.log VALUES (1, 1798269254143, 'link_created', NULL, NULL, 'owner', NULL, NULL, 3258650343143938935, 'a74e7dfa0fcd4e3fa907b4c545f01f87d269528138628874a4b26b088b7533dc', '{"seq":1,"at":"2026-12-26T07:14:14.143Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_66384301aaa55105826442e"}');
INSERT INTO public.log VALUES (2, 1798269254293, 'person_added', NULL, NULL, 'manager', NULL, NULL, -4075362218654489351, 'fc09f2e22fe3a0805a2ef47ac6f279e6417da0e43ebab7a7d690caa2fccb9e22', '{"seq":2,"at":"2026-12-26T07:14:14.293Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO public.log VALUES (3, 1798269254385, 'key_created', NULL, NULL, 'manager', NULL, NULL, -1303218614441654677, '33395f752ced9d23506e805f2ca655aaecbf211f16b7a21330a475509a2c918a', '{"seq":3,"at":"2026-12-26T07:14:14.385Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_66384301e502cd552aa193f"}');
INSERT INTO public.log VALUES (4, 1798269254550, 'person_added', NULL, NULL, 'clerk', NULL, NULL, -8676791582270588100, '7e40aa6adad8521301f76dc47501422622f1bc3f273b3c632e76e6c611d13bca', '{"seq":4,"at":"2026-12-26T07:14:14.550Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO public.log VALUES (5, 1798269254615, 'key_created', NULL, NULL, 'clerk', NULL, NULL, 1956122255968074455, '33054acc76631344465237e7a876a39929b70b8ddd7e6dad3838ed33db483041', '{"seq":5,"at":"2026-12-26T07:14:14.615Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663843021c3063ff94653e7, for the agent support"}');
INSERT INTO public.log VALUES (6, 1798269254749, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663843023c6406752163c31', -7658916833241113417, '8773bbc5961c0e6d79c3a03f7e669b4910d9930ad80d9dc6f5ed5cfce87abb60', '{"seq":6,"at":"2026-12-26T07:14:14.749Z","event":"decided","call_id":"call_663843023c6406752163c31","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO public.log VALUES (7, 1798269255753, 'expired', 'ask', 'support', 'clerk', 'refund', 'call_663843023c6406752163c31', 3225057012153410515, '3e8a2f2e9c988e5af1da968eadffd93978ba2b165eb9a73544fbecebc35c1934', '{"seq":7,"at":"2026-12-26T07:14:15.753Z","event":"expired","call_id":"call_663843023c6406752163c31","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO public.log VALUES (8, 1798269256367, 'policy_changed', NULL, NULL, NULL, NULL, NULL, -7276095203288928605, '5098071fa4cf0430b7e9015ebf0cd2cacc14f278cbaa5116d3aed00335d20624', '{"seq":8,"at":"2026-12-26T07:14:16.367Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO public.log VALUES (9, 1798269256487, 'decided', 'allow', 'support', 'clerk', 'note', 'call_66384303e41b6a28fecc742', 2000479283821136653, '3b4295e4c71095aab3b1d122f91bef20c124cf0825f8c8975811a9495b864b87', '{"seq":9,"at":"2026-12-26T07:14:16.487Z","event":"decided","call_id":"call_66384303e41b6a28fecc742","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (10, 1798269256512, 'running', 'allow', 'support', 'clerk', 'note', 'call_66384303e41b6a28fecc742', 3196838706090202759, 'd4fee9eb15af0e4a79ae1af94e58e92899589cd1f3ce0251262a5956a3346ea3', '{"seq":10,"at":"2026-12-26T07:14:16.512Z","event":"running","call_id":"call_66384303e41b6a28fecc742","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (11, 1798269256528, 'decided', 'allow', 'support', 'clerk', 'look', 'call_66384303ef38c7be415cb1b', 7830145077684686051, '729b1d8ac3a9e1f74c5834374b36f7be46e83e3598965cab3968ff819d4af413', '{"seq":11,"at":"2026-12-26T07:14:16.528Z","event":"decided","call_id":"call_66384303ef38c7be415cb1b","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (12, 1798269256550, 'decided', 'allow', 'support', 'clerk', 'payroll', 'call_66384303f48625cd302e9cf', -7083342178387747675, '2fc237bd27f4b520aaaa64e587d2767be50c4de98ef22c7d7db1857df9e682f8', '{"seq":12,"at":"2026-12-26T07:14:16.550Z","event":"decided","call_id":"call_66384303f48625cd302e9cf","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (13, 1798269256594, 'failed', 'allow', 'support', 'clerk', 'payroll', 'call_66384303f48625cd302e9cf', 6735459188014155841, '97d96f674b79440fcca3ae27de18aa2ce9c08fc0aace4f4ff4e864ee4be5115d', '{"seq":13,"at":"2026-12-26T07:14:16.594Z","event":"failed","call_id":"call_66384303f48625cd302e9cf","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO public.log VALUES (14, 1798269256614, 'decided', 'deny', 'support', 'clerk', 'refund', 'call_6638430403c5e6db6624176', 1000704662312008515, '19136fc201a20eb995edc797df8426fc6c8277fea59cea6eaf71848f8c471715', '{"seq":14,"at":"2026-12-26T07:14:16.614Z","event":"decided","call_id":"call_6638430403c5e6db6624176","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO public.log VALUES (15, 1798269256631, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_6638430406f6508c29837ed', -7658916833241113417, '2a38bd029d65326d7cf185b058e31f59736fb5a41b307cc291cd9b64162f9ca3', '{"seq":15,"at":"2026-12-26T07:14:16.631Z","event":"decided","call_id":"call_6638430406f6508c29837ed","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (16, 1798269256645, 'rejected', 'ask', 'support', 'clerk', 'refund', 'call_6638430406f6508c29837ed', -61444762767328448, 'c5ad6009955f68c7919bb731dec27b95df419ebcd10f1a8dbb5d92096582245c', '{"seq":16,"at":"2026-12-26T07:14:16.645Z","event":"rejected","call_id":"call_6638430406f6508c29837ed","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":14}');
INSERT INTO public.log VALUES (17, 1798269256660, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663843040eda84700712269', -7658916833241113417, '3d5f7acfcf3d8943a54db39f939432e9fa5a41da3855f858dc1d08cea9392aa2', '{"seq":17,"at":"2026-12-26T07:14:16.660Z","event":"decided","call_id":"call_663843040eda84700712269","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (18, 1798269256675, 'withdrawn', 'ask', 'support', 'clerk', 'refund', 'call_663843040eda84700712269', 342380115791996148, 'ce86c6b3b0859f5eadda877389cc864ef2201964b91a5712044221e559a021bc', '{"seq":18,"at":"2026-12-26T07:14:16.675Z","event":"withdrawn","call_id":"call_663843040eda84700712269","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO public.log VALUES (19, 1798269256710, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_6638430419276ed9cfb1c55', -7658916833241113417, '283b4d7b1266e0d182a037fdbc6fb19290845f5883fafaa2a67d6b7b707308de', '{"seq":19,"at":"2026-12-26T07:14:16.710Z","event":"decided","call_id":"call_6638430419276ed9cfb1c55","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (20, 1798269256731, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_6638430419276ed9cfb1c55', -4304506019185092702, '20c39c2163959a630cb6a66e1e75e6b993293a00ba3691befbf22afd1c62fddc', '{"seq":20,"at":"2026-12-26T07:14:16.731Z","event":"approved","call_id":"call_6638430419276ed9cfb1c55","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":21}');
INSERT INTO public.log VALUES (21, 1798269256731, 'granted', NULL, 'support', 'clerk', 'refund', 'call_6638430419276ed9cfb1c55', -8218487005275037459, '8dba0a214b9547f1508834f0112fba2607b695cf7b5a19a7102271dbd9ba1195', '{"seq":21,"at":"2026-12-26T07:14:16.731Z","event":"granted","call_id":"call_6638430419276ed9cfb1c55","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663843042101f37cf0b94a7, until 2027-03-26T07:14:16.731Z"}');
INSERT INTO public.log VALUES (22, 1798269256757, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663843042633f0b2fa0cee0', -7658916833241113417, '33ec21c6c6a39a2c4d45b5a55e00279b9ac5245a6092b13fa53f2d091d39c62f', '{"seq":22,"at":"2026-12-26T07:14:16.757Z","event":"decided","call_id":"call_663843042633f0b2fa0cee0","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (23, 1798269256792, 'edited', 'ask', 'support', 'clerk', 'refund', 'call_663843042633f0b2fa0cee0', 8041449790906463343, 'd47c1bf3c36462b0a5203c773f1246a5dd6f84335f9a370dd0ea302e6dc2a55e', '{"seq":23,"at":"2026-12-26T07:14:16.792Z","event":"edited","call_id":"call_663843042633f0b2fa0cee0","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (24, 1798269256792, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663843042633f0b2fa0cee0', -4304506019185092702, '0c23e21a8a2606e8048e0fcfa73b1cf7487be1123db0bc808ea44ae855a39a5f', '{"seq":24,"at":"2026-12-26T07:14:16.792Z","event":"approved","call_id":"call_663843042633f0b2fa0cee0","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":35}');
INSERT INTO public.log VALUES (25, 1798269256821, 'decided', 'allow', 'support', 'clerk', 'refund', 'call_6638430433805909689d2f0', 5481415666672024582, '2aa731b7cd52371be55270fbb07085946af7bda611e181fbe484eacbfe2f1568', '{"seq":25,"at":"2026-12-26T07:14:16.821Z","event":"decided","call_id":"call_6638430433805909689d2f0","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO public.log VALUES (26, 1798269256838, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384304399780b21aa8d8f', -7658916833241113417, 'f4bfb1f9455ed2a6dec650f8c45836ead7e518656d1e43d4cfedd6918492128a', '{"seq":26,"at":"2026-12-26T07:14:16.838Z","event":"decided","call_id":"call_66384304399780b21aa8d8f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (27, 1798269256860, 'voted', 'ask', 'support', 'clerk', 'refund', 'call_66384304399780b21aa8d8f', 1766573634352475384, '03f5ff627d1b21e72c96690e27d8b674df3b69c9173526390e015ce7038bc371', '{"seq":27,"at":"2026-12-26T07:14:16.860Z","event":"voted","call_id":"call_66384304399780b21aa8d8f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (28, 1798269256938, 'decided', 'ask', NULL, 'owner', 'shell', 'call_66384304527144cda2bd7b9', -4795898956616229594, 'ea074277ed4dd58fcdc211f7a0d3b0666e70ca363113a08016dbe7d2548a4832', '{"seq":28,"at":"2026-12-26T07:14:16.938Z","event":"decided","call_id":"call_66384304527144cda2bd7b9","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (29, 1798269257087, 'approved', 'ask', NULL, 'owner', 'shell', 'call_66384304527144cda2bd7b9', 397868498623054474, '656041724c4ce554541e808b0b8cc6e90d9607f54b079a89bf048f6d919d8890', '{"seq":29,"at":"2026-12-26T07:14:17.087Z","event":"approved","call_id":"call_66384304527144cda2bd7b9","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":149}');
INSERT INTO public.log VALUES (30, 1798269257193, 'released', 'ask', NULL, 'owner', 'shell', 'call_66384304527144cda2bd7b9', -8975969843363839418, '7ddb2d3a3b4e2fec45b00f7c94e4568e0d1bcb3a8c6ce68576a4a5a0c4cc4d5d', '{"seq":30,"at":"2026-12-26T07:14:17.193Z","event":"released","call_id":"call_66384304527144cda2bd7b9","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO public.log VALUES (31, 1798269257230, 'decided', 'ask', 'support', 'clerk', 'erase', 'call_6638430498d7b0071ecb4a6', -4720131847005559768, '63e3e600bda73dc9207857d5e77747a9e6c0f1473e0f69a2a1f01496801a68af', '{"seq":31,"at":"2026-12-26T07:14:17.230Z","event":"decided","call_id":"call_6638430498d7b0071ecb4a6","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (32, 1798269257496, 'decided', 'allow', 'support', 'clerk', 'remember', 'call_66384304db203ac8e901123', 2894900802246683932, 'f15964f5bc42738b454bcca741683f49da4f950167fcdd0bd4b28e5a27678170', '{"seq":32,"at":"2026-12-26T07:14:17.496Z","event":"decided","call_id":"call_66384304db203ac8e901123","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (33, 1798269257522, 'running', 'allow', 'support', 'clerk', 'remember', 'call_66384304db203ac8e901123', 1841243255767203138, 'cbbea4fd35e83f61a179eaf3bbe5c80d3cb6ae54ffe86c1ef79327ef0f1ff8ab', '{"seq":33,"at":"2026-12-26T07:14:17.522Z","event":"running","call_id":"call_66384304db203ac8e901123","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (34, 1798269257592, 'succeeded', 'allow', 'support', 'clerk', 'remember', 'call_66384304db203ac8e901123', -4563070503691725416, 'eee4bf5fb6e5343b50a7c2e77c3f7c878dc37c6d257bef1e3b3b9778d1561091', '{"seq":34,"at":"2026-12-26T07:14:17.592Z","event":"succeeded","call_id":"call_66384304db203ac8e901123","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (35, 1798269257731, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384305124cc98b25e4322', -7658916833241113417, '2199144a88fae78ffd970e5259b96daa60c17014970f16d0f0c785259a878a8b', '{"seq":35,"at":"2026-12-26T07:14:17.731Z","event":"decided","call_id":"call_66384305124cc98b25e4322","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (36, 1798269271567, 'unknown', 'allow', 'support', 'clerk', 'note', 'call_66384303e41b6a28fecc742', 1205366598372489274, 'cf58790e18673f9c42a1784d00c420f3f76a52e63df653042390e6588c39b3fe', '{"seq":36,"at":"2026-12-26T07:14:31.567Z","event":"unknown","call_id":"call_66384303e41b6a28fecc742","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO public.log VALUES (37, 1798269271771, 'decided', 'allow', 'support', 'clerk', 'note', 'call_66384312775fb9dda81db54', 2000479283821136653, 'f9c5b13037cbbf54f8fc8ad6dbf745e30f771fad8273a030d8b334d476a1e299', '{"seq":37,"at":"2026-12-26T07:14:31.771Z","event":"decided","call_id":"call_66384312775fb9dda81db54","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (38, 1798269271802, 'running', 'allow', 'support', 'clerk', 'note', 'call_66384312775fb9dda81db54', 3196838706090202759, '85e01012b3185cdd239fad723325a48b76d48932bc37ff49a5faa67445c1d5b1', '{"seq":38,"at":"2026-12-26T07:14:31.802Z","event":"running","call_id":"call_66384312775fb9dda81db54","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log_asks VALUES (1798243200000, '', 'shell', 1, 1, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'erase', 1, 0, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'refund', 7, 2, 1, 1);
INSERT INTO public.log_hours VALUES (1798268400000, 1, 38, 6, 9, 1, 4, 0, 0, 0, 0, 0, 0);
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
INSERT INTO public.log_kinds VALUES (1205366598372489274, 'unknown', 'allow', 'support', 'clerk', 'note');
INSERT INTO public.memories VALUES ('mem_66384304f39dc62f2eb9842', 'support', 'clerk', 1798269257592, 'Prefers mail.');
INSERT INTO public.pending_counts VALUES ('', 'owner', 0);
INSERT INTO public.pending_counts VALUES ('support', 'clerk', 3);
INSERT INTO public.people VALUES ('owner', 'owner', '[]', NULL, 0);
INSERT INTO public.people VALUES ('manager', 'approver', '["manager"]', NULL, 0);
INSERT INTO public.people VALUES ('clerk', 'member', '[]', NULL, 0);
INSERT INTO public.pins VALUES ('shop', '', NULL, NULL, 0);
INSERT INTO public.pins VALUES ('shop', 'look', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', 1);
INSERT INTO public.pins VALUES ('shop', 'payroll', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', 1);
INSERT INTO public.pins VALUES ('shop', 'erase', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', 1);
INSERT INTO public.refusals VALUES ('clerk', 'shop', 'payroll', 'cc12f4c230c73363', 1798355656563);
INSERT INTO public.rule_uses VALUES ('workspace:rule:small', 1798269256821);
INSERT INTO public.session_call_ids VALUES ('sesn_66384304b681b08b8a53781', 'call_1', 0, '');
INSERT INTO public.session_call_ids VALUES ('sesn_66384304b681b08b8a53781', 'call_2', 7, '');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 1, 'user.message', '{"id":"1","type":"user.message","at":"2026-12-26T07:14:17.362Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 2, 'session.status', '{"id":"2","type":"session.status","at":"2026-12-26T07:14:17.362Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 3, 'tool.call', '{"id":"3","type":"tool.call","at":"2026-12-26T07:14:17.496Z","tool_call_id":"call_1","call_id":"call_66384304db203ac8e901123","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 4, 'tool.result', '{"id":"4","type":"tool.result","at":"2026-12-26T07:14:17.592Z","tool_call_id":"call_1","call_id":"call_66384304db203ac8e901123","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 5, 'agent.message', '{"id":"5","type":"agent.message","at":"2026-12-26T07:14:17.639Z","message_id":"msg_66384304fd76fcdb3f6bb5c","content":"Noted."}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 6, 'session.status', '{"id":"6","type":"session.status","at":"2026-12-26T07:14:17.639Z","status":"idle"}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 7, 'turn.ended', '{"id":"7","type":"turn.ended","at":"2026-12-26T07:14:17.639Z","outcome":"completed","error":null}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 8, 'user.message', '{"id":"8","type":"user.message","at":"2026-12-26T07:14:17.673Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 9, 'session.status', '{"id":"9","type":"session.status","at":"2026-12-26T07:14:17.673Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 10, 'approval.required', '{"id":"10","type":"approval.required","at":"2026-12-26T07:14:17.731Z","tool_call_id":"call_2","call_id":"call_66384305124cc98b25e4322","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T07:14:17.731Z"}');
INSERT INTO public.session_events VALUES ('sesn_66384304b681b08b8a53781', 11, 'session.status', '{"id":"11","type":"session.status","at":"2026-12-26T07:14:17.731Z","status":"requires_action"}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 1, '{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 2, '{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 3, '{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 4, '{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 5, '{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384304b681b08b8a53781', '', 6, '{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
INSERT INTO public.sessions VALUES ('sesn_66384304b681b08b8a53781', 'support', 'clerk', 'requires_action', 1798269257345, 1798269257731, NULL, '{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_66384305124cc98b25e4322","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599942,"running_since":null,"lease":null}}');
INSERT INTO public.settings VALUES ('server_url', 'http://127.0.0.1:44483');
INSERT INTO public.settings VALUES ('pins_epoch', 'pins_66384303f7ed4a04e84a914');
INSERT INTO public.settings VALUES ('seal_key', '62874499bb7cefb371b7dbb17689d76849c6715b07592a4db6652c0d7f827781');
INSERT INTO public.versions VALUES (1, 1798269254082, 'file:askfirst.yaml', '1c726ff3c28b856f', '[]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO public.versions VALUES (2, 1798269256367, 'file:askfirst.yaml', 'cc12f4c230c73363', '[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
INSERT INTO public.webhooks VALUES ('618c0ffc4055852b', 43);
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
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (webhook);
CREATE INDEX calls_by_due ON public.calls USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX calls_by_idempotency_key ON public.calls USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE UNIQUE INDEX calls_by_join_key ON public.calls USING btree (join_key) WHERE (join_key IS NOT NULL);
CREATE INDEX calls_by_person ON public.calls USING btree (person, id);
CREATE INDEX calls_by_same_key ON public.calls USING btree (same_key, id);
CREATE INDEX calls_by_status ON public.calls USING btree (status, id);
CREATE INDEX deliveries_by_due ON public.deliveries USING btree (webhook, due_at);
CREATE INDEX grants_by_caller ON public.grants USING btree (person, agent, tool);
CREATE INDEX log_by_call ON public.log USING btree (call_id, seq) WHERE (call_id IS NOT NULL);
CREATE INDEX log_by_kind ON public.log USING btree (kind, seq);
CREATE INDEX memories_by_person ON public.memories USING btree (person, agent, id);
CREATE UNIQUE INDEX people_by_folded_name ON public.people USING btree (lower(name));
CREATE INDEX rule_uses_by_rule ON public.rule_uses USING btree (rule, at);
CREATE INDEX sessions_by_due ON public.sessions USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX sessions_by_person ON public.sessions USING btree (person, id);
