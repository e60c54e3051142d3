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
INSERT INTO public.calls VALUES ('call_663901e41fedb07928b20f4', 'expired', 1, 'claimant', 'support', 'clerk', 'refund', 1798320494348, 1798320495348, NULL, 0, NULL, '77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798320495355,"reason":null,"protocol_error":false,"lease":null}', '{"cents":10}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e58243adc119d8c10', 'succeeded', 1, 'gate', 'support', 'clerk', 'look', 1798320495803, 1798320495803, NULL, 0, NULL, '8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"2558dc8f6126c66d5fb5ec8c3c1b91bdc5cd8d36b8ccc7181fee034a21ef4443","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320495803,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, '{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO public.calls VALUES ('call_663901e585a5548421b07de', 'failed', 1, 'gate', 'support', 'clerk', 'payroll', 1798320495821, 1798320495821, NULL, 0, NULL, '41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"0536beb07deb5aedb3b69730cd165b385d2218f0517d6e883c6acdaa21cd2bc6","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320495821,"reason":"no","protocol_error":true,"lease":null}', '{}', NULL, '{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO public.calls VALUES ('call_663901e589ea9623e6350c9', 'denied', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495830, 4951920495830, NULL, 0, NULL, 'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}', '{"cents":1000000}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e58bde8d6d1d3e8b7', 'rejected', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495837, 4951920495837, NULL, 0, NULL, 'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798320495845,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}', '{"cents":20}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e58fd83722651d20f', 'withdrawn', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495854, 4951920495854, NULL, 0, NULL, '301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798320495863,"reason":null,"protocol_error":false,"lease":null}', '{"cents":30}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e5942f414309de789', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495872, 4951920495872, 4951920495872, 0, NULL, '0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320495880}],"decider":"person:manager","decided_at":1798320495880,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":40}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e59917b523c41f900', 'approved', 2, 'claimant', 'support', 'clerk', 'refund', 1798320495892, 4951920495892, 4951920495892, 0, NULL, '7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320495904}],"decider":"person:manager","decided_at":1798320495904,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":50}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e59e91553c210cd42', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495915, 4951920495915, 4951920495915, 0, NULL, '9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":1}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e5a1595eba86d1920', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798320495926, 4951920495926, 4951920495926, 0, NULL, '8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0', '4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4', '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320495935}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}', '[1]', NULL);
INSERT INTO public.calls VALUES ('call_663901e5ab794e6e6339d0b', 'released', 1, 'host', '', 'owner', 'shell', 1798320495969, 4951920495969, NULL, 0, NULL, 'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7', NULL, '{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798320496100}],"decider":"person:owner","decided_at":1798320496100,"finished_at":1798320496153,"reason":null,"protocol_error":false,"lease":null}', '{"command":"rm -r old"}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e5dd679e976b87165', 'pending', 1, 'caller', 'support', 'clerk', 'erase', 1798320496172, 4951920496172, 4951920496172, 0, 'eb76eea6fc653a0e2b9cf79754a1592355bab9b8320cb61de9f2a4ba0f373c2e', 'c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f', NULL, '{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"5b64b5f24bb6586985b56615aa1e7bf3ec0c1a4ba230e8fbc7a3bad00f0b9022","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e5f7758fceb319f0d', 'succeeded', 1, 'claimant', 'support', 'clerk', 'remember', 1798320496278, 4951920496278, NULL, 0, NULL, '6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_663901e5e79bf0bbd3d5d6e","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320496295,"reason":null,"protocol_error":false,"lease":"1dec28d893622442bf9b6be5b8112da3694fb2973c7c34caa668056a2e06f9ae"}', '{"text": "Prefers mail."}', NULL, '"Saved."');
INSERT INTO public.calls VALUES ('call_663901e60992c88050a3fdf', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798320496352, 4951920496352, 4951920496352, 0, NULL, 'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663901e5e79bf0bbd3d5d6e","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents": 70}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901e57d27180f07eb5f2', 'unknown', 1, 'claimant', 'support', 'clerk', 'note', 1798320495777, 4951920495777, NULL, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320510848,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"24f26a4c4f490fec3f78beb932ce7c280cf02f19186cc830a50790d5b5ecb93f"}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663901f4026a494d0df2936', 'running', 1, 'claimant', 'support', 'clerk', 'note', 1798320511003, 4951920511003, 1798320526019, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"f626f6fea44d9a75b1abca11a1f1b2d3832bfcfcea2a826e2d0dd4173cf5a76a"}', '{}', NULL, NULL);
INSERT INTO public.credentials VALUES ('link_663901e3e7113e7f1b5d406', '3e7edc834ac220c2f0d7708edbfc9f51567d5bbac08681a2a3aacbda8b557140', 'link', 'owner', NULL, NULL, NULL, 'owner', 1798320494111, 1798406894111);
INSERT INTO public.credentials VALUES ('key_663901e3fc85bcda2a8598a', '0d95ed1d39d9128a253a7c694b473e1e0d649328c64c721cf36e6b37bd613d3d', 'key', 'manager', NULL, NULL, NULL, 'owner', 1798320494200, NULL);
INSERT INTO public.credentials VALUES ('key_663901e414c0995b8ace32d', '8a0cdaaf6015588fc440403b5c8122b2150be7f98b16e2e964c95f476ce8108d', 'key', 'clerk', 'support', NULL, NULL, 'owner', 1798320494299, NULL);
INSERT INTO public.deliveries VALUES ('msg_663901e51e064835f0fd0b2', 'f9c6ccef5981b91d', 5, 1798320511339, '{"type":"call.expired","timestamp":"2026-12-26T21:28:15.355Z","data":{"id":"call_663901e41fedb07928b20f4","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:34817/calls/call_663901e41fedb07928b20f4","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T21:28:15.348Z"}}');
INSERT INTO public.events VALUES (1, 1798320494100, 'policy.changed', 'policy', '{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO public.events VALUES (2, 1798320494111, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.events VALUES (3, 1798320494168, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (4, 1798320494200, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (5, 1798320494261, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (6, 1798320494299, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (7, 1798320494348, 'call.pending', 'call_663901e41fedb07928b20f4', '{"id":"call_663901e41fedb07928b20f4","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (8, 1798320495355, 'call.expired', 'call_663901e41fedb07928b20f4', '{"id":"call_663901e41fedb07928b20f4","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (9, 1798320495710, 'policy.changed', 'policy', '{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO public.events VALUES (10, 1798320495777, 'call.updated', 'call_663901e57d27180f07eb5f2', '{"id":"call_663901e57d27180f07eb5f2","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (11, 1798320495789, 'call.updated', 'call_663901e57d27180f07eb5f2', '{"id":"call_663901e57d27180f07eb5f2","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (12, 1798320495830, 'call.updated', 'call_663901e589ea9623e6350c9', '{"id":"call_663901e589ea9623e6350c9","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (13, 1798320495837, 'call.pending', 'call_663901e58bde8d6d1d3e8b7', '{"id":"call_663901e58bde8d6d1d3e8b7","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (14, 1798320495845, 'call.decided', 'call_663901e58bde8d6d1d3e8b7', '{"id":"call_663901e58bde8d6d1d3e8b7","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (15, 1798320495854, 'call.pending', 'call_663901e58fd83722651d20f', '{"id":"call_663901e58fd83722651d20f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (16, 1798320495863, 'call.updated', 'call_663901e58fd83722651d20f', '{"id":"call_663901e58fd83722651d20f","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (17, 1798320495872, 'call.pending', 'call_663901e5942f414309de789', '{"id":"call_663901e5942f414309de789","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (18, 1798320495880, 'call.decided', 'call_663901e5942f414309de789', '{"id":"call_663901e5942f414309de789","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (19, 1798320495880, 'grants.changed', 'grant_663901e59691026185d9103', '{"id":"grant_663901e59691026185d9103","agent":"support","person":"clerk"}');
INSERT INTO public.events VALUES (20, 1798320495892, 'call.pending', 'call_663901e59917b523c41f900', '{"id":"call_663901e59917b523c41f900","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (21, 1798320495904, 'call.updated', 'call_663901e59917b523c41f900', '{"id":"call_663901e59917b523c41f900","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (22, 1798320495904, 'call.decided', 'call_663901e59917b523c41f900', '{"id":"call_663901e59917b523c41f900","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (23, 1798320495915, 'call.updated', 'call_663901e59e91553c210cd42', '{"id":"call_663901e59e91553c210cd42","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (24, 1798320495926, 'call.pending', 'call_663901e5a1595eba86d1920', '{"id":"call_663901e5a1595eba86d1920","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (25, 1798320495935, 'call.updated', 'call_663901e5a1595eba86d1920', '{"id":"call_663901e5a1595eba86d1920","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (26, 1798320495969, 'call.pending', 'call_663901e5ab794e6e6339d0b', '{"id":"call_663901e5ab794e6e6339d0b","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (27, 1798320496100, 'call.decided', 'call_663901e5ab794e6e6339d0b', '{"id":"call_663901e5ab794e6e6339d0b","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (28, 1798320496153, 'call.updated', 'call_663901e5ab794e6e6339d0b', '{"id":"call_663901e5ab794e6e6339d0b","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (29, 1798320496172, 'call.pending', 'call_663901e5dd679e976b87165', '{"id":"call_663901e5dd679e976b87165","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (30, 1798320496220, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (31, 1798320496278, 'call.updated', 'call_663901e5f7758fceb319f0d', '{"id":"call_663901e5f7758fceb319f0d","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901e5e79bf0bbd3d5d6e"}');
INSERT INTO public.events VALUES (32, 1798320496278, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (33, 1798320496288, 'call.updated', 'call_663901e5f7758fceb319f0d', '{"id":"call_663901e5f7758fceb319f0d","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901e5e79bf0bbd3d5d6e"}');
INSERT INTO public.events VALUES (34, 1798320496295, 'call.updated', 'call_663901e5f7758fceb319f0d', '{"id":"call_663901e5f7758fceb319f0d","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901e5e79bf0bbd3d5d6e"}');
INSERT INTO public.events VALUES (35, 1798320496295, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (36, 1798320496312, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (37, 1798320496330, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (38, 1798320496352, 'call.pending', 'call_663901e60992c88050a3fdf', '{"id":"call_663901e60992c88050a3fdf","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_663901e5e79bf0bbd3d5d6e"}');
INSERT INTO public.events VALUES (39, 1798320496352, 'session.requires_action', 'sesn_663901e5e79bf0bbd3d5d6e', '{"id":"sesn_663901e5e79bf0bbd3d5d6e","status":"requires_action","agent":"support","person":"clerk","calls":["call_663901e60992c88050a3fdf"]}');
INSERT INTO public.events VALUES (40, 1798320496352, 'session.updated', 'sesn_663901e5e79bf0bbd3d5d6e', '{}');
INSERT INTO public.events VALUES (41, 1798320510848, 'call.updated', 'call_663901e57d27180f07eb5f2', '{"id":"call_663901e57d27180f07eb5f2","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (42, 1798320511003, 'call.updated', 'call_663901f4026a494d0df2936', '{"id":"call_663901f4026a494d0df2936","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (43, 1798320511019, 'call.updated', 'call_663901f4026a494d0df2936', '{"id":"call_663901f4026a494d0df2936","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.grants VALUES ('grant_663901e59691026185d9103', 'support', 'clerk', 'refund', 1806096495880, '{"id":"grant_663901e59691026185d9103","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798320495880},"call_id":"call_663901e5942f414309de789","expires_at":1806096495880}');
INSERT INTO public.head VALUES (1, 39, 'ae597141d35b2bb224bbf4d230664e9d829e4d31f07a7a9e9485d1a47d1edc90', 0, '', 43);
INSERT INTO public.log VALUES (1, 1798320494111, 'link_created', NULL, NULL, 'owner', NULL, NULL, 3258650343143938935, '10dba4b1eee8f4bd97b8ac38c6c08a9732462277445ea74efd8e21fc857e00d0', '{"seq":1,"at":"2026-12-26T21:28:14.111Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663901e3e7113e7f1b5d406"}');
INSERT INTO public.log VALUES (2, 1798320494168, 'person_added', NULL, NULL, 'manager', NULL, NULL, -4075362218654489351, 'c9c84f35a2b0c23d5c135644a7971389419a19bf6456946de64043f4e0af9515', '{"seq":2,"at":"2026-12-26T21:28:14.168Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO public.log VALUES (3, 1798320494200, 'key_created', NULL, NULL, 'manager', NULL, NULL, -1303218614441654677, 'd0c1182d28941217b792e29890f9d79300d30b2956d7c7693c3337762231a00e', '{"seq":3,"at":"2026-12-26T21:28:14.200Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663901e3fc85bcda2a8598a"}');
INSERT INTO public.log VALUES (4, 1798320494261, 'person_added', NULL, NULL, 'clerk', NULL, NULL, -8676791582270588100, 'c57da529f9d31b4b8dc28c5f704642aa86c7f9394d1f4aa1860b9db26dd654c7', '{"seq":4,"at":"2026-12-26T21:28:14.261Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO public.log VALUES (5, 1798320494299, 'key_created', NULL, NULL, 'clerk', NULL, NULL, 1956122255968074455, '061c93cb7c93993d6ecd11b26cc90f76b55a073f943e35b43d0f17adb4498caa', '{"seq":5,"at":"2026-12-26T21:28:14.299Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663901e414c0995b8ace32d, for the agent support"}');
INSERT INTO public.log VALUES (6, 1798320494348, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e41fedb07928b20f4', -7658916833241113417, '07c395796488c23f17cdce4a4b79b3faf66f37fcabd242cbd6f13193b866de18', '{"seq":6,"at":"2026-12-26T21:28:14.348Z","event":"decided","call_id":"call_663901e41fedb07928b20f4","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO public.log VALUES (7, 1798320495355, 'expired', 'ask', 'support', 'clerk', 'refund', 'call_663901e41fedb07928b20f4', 3225057012153410515, '52c6cf026c164a46249d81c59fba21a95e27c38f5d51f67cd6a17f5551be35f4', '{"seq":7,"at":"2026-12-26T21:28:15.355Z","event":"expired","call_id":"call_663901e41fedb07928b20f4","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO public.log VALUES (8, 1798320495710, 'policy_changed', NULL, NULL, NULL, NULL, NULL, -7276095203288928605, '01c8d8bf189d91d1ddd8bd2bf5cb882edb11279808e702a865d4c7b9f30be0af', '{"seq":8,"at":"2026-12-26T21:28:15.710Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO public.log VALUES (9, 1798320495777, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663901e57d27180f07eb5f2', 2000479283821136653, '230828e43c7c42ce3c68115969dab5a8a93e96f9d1134b242f6df4f169492c93', '{"seq":9,"at":"2026-12-26T21:28:15.777Z","event":"decided","call_id":"call_663901e57d27180f07eb5f2","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (10, 1798320495789, 'running', 'allow', 'support', 'clerk', 'note', 'call_663901e57d27180f07eb5f2', 3196838706090202759, '3ba84164d9488dc7383fb672d1798241a7a19bc7cf9458e1e81cd654e006a0e3', '{"seq":10,"at":"2026-12-26T21:28:15.789Z","event":"running","call_id":"call_663901e57d27180f07eb5f2","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (11, 1798320495797, 'decided', 'allow', 'support', 'clerk', 'look', 'call_663901e58243adc119d8c10', 7830145077684686051, 'f271cf3981cdca4a4b30c071a5afeabe86c61860a41f4dea75a2cbb9d92245dc', '{"seq":11,"at":"2026-12-26T21:28:15.797Z","event":"decided","call_id":"call_663901e58243adc119d8c10","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (12, 1798320495803, 'succeeded', 'allow', 'support', 'clerk', 'look', 'call_663901e58243adc119d8c10', 7026079443240084196, 'f8044b5c194f4f5aa9098e6fc783f5bc7a1e90d98058b46c173aec4cda86bbb8', '{"seq":12,"at":"2026-12-26T21:28:15.803Z","event":"succeeded","call_id":"call_663901e58243adc119d8c10","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (13, 1798320495811, 'decided', 'allow', 'support', 'clerk', 'payroll', 'call_663901e585a5548421b07de', -7083342178387747675, '48bbef68e7f8e602a9af8d14901591793397adc0c16f316c95150c62e098dc87', '{"seq":13,"at":"2026-12-26T21:28:15.811Z","event":"decided","call_id":"call_663901e585a5548421b07de","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (14, 1798320495820, 'failed', 'allow', 'support', 'clerk', 'payroll', 'call_663901e585a5548421b07de', 6735459188014155841, 'ac57768c374b2e8bc2d8eff219d52e0e7ed80f98b505f2ce8776703d8d9ccdc5', '{"seq":14,"at":"2026-12-26T21:28:15.820Z","event":"failed","call_id":"call_663901e585a5548421b07de","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO public.log VALUES (15, 1798320495830, 'decided', 'deny', 'support', 'clerk', 'refund', 'call_663901e589ea9623e6350c9', 1000704662312008515, '7d2335be18e0579f73dcbb865567a14666143d5b447c8e8a7c17050c0e6c0393', '{"seq":15,"at":"2026-12-26T21:28:15.830Z","event":"decided","call_id":"call_663901e589ea9623e6350c9","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO public.log VALUES (16, 1798320495837, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e58bde8d6d1d3e8b7', -7658916833241113417, 'e78ce1d7aca6d197b06c72880b0977a923c6d6b055af94e8f67ceb897136ad8d', '{"seq":16,"at":"2026-12-26T21:28:15.837Z","event":"decided","call_id":"call_663901e58bde8d6d1d3e8b7","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (17, 1798320495845, 'rejected', 'ask', 'support', 'clerk', 'refund', 'call_663901e58bde8d6d1d3e8b7', -61444762767328448, 'f68e80920dd2f1dfa7be1caaf1e702e5e3eaf1266fee232c1e3339e01af12892', '{"seq":17,"at":"2026-12-26T21:28:15.845Z","event":"rejected","call_id":"call_663901e58bde8d6d1d3e8b7","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":8}');
INSERT INTO public.log VALUES (18, 1798320495854, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e58fd83722651d20f', -7658916833241113417, 'ce078bb62b9a03533dd9467723f8a85da2b39630b73a49b017b3acf28aacb68a', '{"seq":18,"at":"2026-12-26T21:28:15.854Z","event":"decided","call_id":"call_663901e58fd83722651d20f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (19, 1798320495863, 'withdrawn', 'ask', 'support', 'clerk', 'refund', 'call_663901e58fd83722651d20f', 342380115791996148, '0e100d8b80a12d8bf5ef3fc1fda3cebea7a6ff4f8f1bb3f73158deb9443058c0', '{"seq":19,"at":"2026-12-26T21:28:15.863Z","event":"withdrawn","call_id":"call_663901e58fd83722651d20f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO public.log VALUES (20, 1798320495872, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e5942f414309de789', -7658916833241113417, '704d76878f7ca47d1c01ecc501b0c533f7f932c483c9573f5b283b390ea8b25e', '{"seq":20,"at":"2026-12-26T21:28:15.872Z","event":"decided","call_id":"call_663901e5942f414309de789","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (21, 1798320495880, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663901e5942f414309de789', -4304506019185092702, '591b60b3bd8389fba217fce054e151736f01a3882344c617111a6cf3dbed8b37', '{"seq":21,"at":"2026-12-26T21:28:15.880Z","event":"approved","call_id":"call_663901e5942f414309de789","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":8}');
INSERT INTO public.log VALUES (22, 1798320495880, 'granted', NULL, 'support', 'clerk', 'refund', 'call_663901e5942f414309de789', -8218487005275037459, 'cae140889fd2a850452c62e18e2ce108835e8784d8140d9f0dbef4e5dd8b8b0d', '{"seq":22,"at":"2026-12-26T21:28:15.880Z","event":"granted","call_id":"call_663901e5942f414309de789","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663901e59691026185d9103, until 2027-03-26T21:28:15.880Z"}');
INSERT INTO public.log VALUES (23, 1798320495892, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e59917b523c41f900', -7658916833241113417, '7ead230e884c3cfbd98a9b25fd3d7718c19ad687688556337c3b75c3048f1d0e', '{"seq":23,"at":"2026-12-26T21:28:15.892Z","event":"decided","call_id":"call_663901e59917b523c41f900","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (24, 1798320495904, 'edited', 'ask', 'support', 'clerk', 'refund', 'call_663901e59917b523c41f900', 8041449790906463343, '30ef46f35e32e64fc22bf7e8bd533d7818d1a7d9c8db123a8fe6d944bfc39aca', '{"seq":24,"at":"2026-12-26T21:28:15.904Z","event":"edited","call_id":"call_663901e59917b523c41f900","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (25, 1798320495904, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663901e59917b523c41f900', -4304506019185092702, 'ad2ceb672ac172f865a09815a3b9938bcc3a0da6fa33a88f07acc626772ef281', '{"seq":25,"at":"2026-12-26T21:28:15.904Z","event":"approved","call_id":"call_663901e59917b523c41f900","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":12}');
INSERT INTO public.log VALUES (26, 1798320495915, 'decided', 'allow', 'support', 'clerk', 'refund', 'call_663901e59e91553c210cd42', 5481415666672024582, '7b90bc3ab8e6bed0be3073934c55c9d6531f093803200d19a0600ffbec54effe', '{"seq":26,"at":"2026-12-26T21:28:15.915Z","event":"decided","call_id":"call_663901e59e91553c210cd42","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO public.log VALUES (27, 1798320495926, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e5a1595eba86d1920', -7658916833241113417, '4ba474fc1ae29f0d84dec8e54f24a5f79774ea2f23552fb4074ed0a5386ef8df', '{"seq":27,"at":"2026-12-26T21:28:15.926Z","event":"decided","call_id":"call_663901e5a1595eba86d1920","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (28, 1798320495935, 'voted', 'ask', 'support', 'clerk', 'refund', 'call_663901e5a1595eba86d1920', 1766573634352475384, '63b7206d3489327d18f8b8c317e3358c736bb3d68f75fd1e4632b92a539bedff', '{"seq":28,"at":"2026-12-26T21:28:15.935Z","event":"voted","call_id":"call_663901e5a1595eba86d1920","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (29, 1798320495969, 'decided', 'ask', NULL, 'owner', 'shell', 'call_663901e5ab794e6e6339d0b', -4795898956616229594, 'd0a0fc04cd73a5f58fa9f7d20313b48148c0f2ba17f2e500e07e70daa91628f3', '{"seq":29,"at":"2026-12-26T21:28:15.969Z","event":"decided","call_id":"call_663901e5ab794e6e6339d0b","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (30, 1798320496100, 'approved', 'ask', NULL, 'owner', 'shell', 'call_663901e5ab794e6e6339d0b', 397868498623054474, '61a1aa808ca308729faf020a2a77760a8d35e5362b799972b7ff724d6f59bb43', '{"seq":30,"at":"2026-12-26T21:28:16.100Z","event":"approved","call_id":"call_663901e5ab794e6e6339d0b","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":131}');
INSERT INTO public.log VALUES (31, 1798320496153, 'released', 'ask', NULL, 'owner', 'shell', 'call_663901e5ab794e6e6339d0b', -8975969843363839418, '1950e938d83a4b5fe85af809940f3eb73a568a56cd2d86f05a4e82cb9903d399', '{"seq":31,"at":"2026-12-26T21:28:16.153Z","event":"released","call_id":"call_663901e5ab794e6e6339d0b","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO public.log VALUES (32, 1798320496172, 'decided', 'ask', 'support', 'clerk', 'erase', 'call_663901e5dd679e976b87165', -4720131847005559768, '5f85116512ba28354a68c73d787cccfbc0e73daa81ddd424f114ac2f3a85ccf5', '{"seq":32,"at":"2026-12-26T21:28:16.172Z","event":"decided","call_id":"call_663901e5dd679e976b87165","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (33, 1798320496278, 'decided', 'allow', 'support', 'clerk', 'remember', 'call_663901e5f7758fceb319f0d', 2894900802246683932, 'fa2ca02520c220bee096371b781161cbfb73c8eaf1cbc4a49c8c153d975291f2', '{"seq":33,"at":"2026-12-26T21:28:16.278Z","event":"decided","call_id":"call_663901e5f7758fceb319f0d","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (34, 1798320496288, 'running', 'allow', 'support', 'clerk', 'remember', 'call_663901e5f7758fceb319f0d', 1841243255767203138, 'b3fca39261c0fc7a895ed9799e61bdd073ea24b647fb67726688d79656c701c0', '{"seq":34,"at":"2026-12-26T21:28:16.288Z","event":"running","call_id":"call_663901e5f7758fceb319f0d","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (35, 1798320496295, 'succeeded', 'allow', 'support', 'clerk', 'remember', 'call_663901e5f7758fceb319f0d', -4563070503691725416, 'd1d8712b105558cc29bbcbb99e44003bee079532a761c39340cfab4f86ea4481', '{"seq":35,"at":"2026-12-26T21:28:16.295Z","event":"succeeded","call_id":"call_663901e5f7758fceb319f0d","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (36, 1798320496352, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663901e60992c88050a3fdf', -7658916833241113417, '6d893d43bfd758fa0b0a3d68cdbf803d432cb93e33b0b73344188089ebba08c1', '{"seq":36,"at":"2026-12-26T21:28:16.352Z","event":"decided","call_id":"call_663901e60992c88050a3fdf","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (37, 1798320510848, 'unknown', 'allow', 'support', 'clerk', 'note', 'call_663901e57d27180f07eb5f2', 1205366598372489274, '4659146d8cb135aa2c9bf5e0a6aa5bb8e80f2bf5df7d7737ca7c40ccdda5c5d6', '{"seq":37,"at":"2026-12-26T21:28:30.848Z","event":"unknown","call_id":"call_663901e57d27180f07eb5f2","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO public.log VALUES (38, 1798320511003, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663901f4026a494d0df2936', 2000479283821136653, '1101c9e71dcb117fa6f3eb60e12b3eb719560430151f0791facf5e3fa4d919ca', '{"seq":38,"at":"2026-12-26T21:28:31.003Z","event":"decided","call_id":"call_663901f4026a494d0df2936","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (39, 1798320511019, 'running', 'allow', 'support', 'clerk', 'note', 'call_663901f4026a494d0df2936', 3196838706090202759, 'ae597141d35b2bb224bbf4d230664e9d829e4d31f07a7a9e9485d1a47d1edc90', '{"seq":39,"at":"2026-12-26T21:28:31.019Z","event":"running","call_id":"call_663901f4026a494d0df2936","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log_asks VALUES (1798243200000, '', 'shell', 1, 1, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'erase', 1, 0, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'refund', 7, 2, 1, 1);
INSERT INTO public.log_hours VALUES (1798318800000, 1, 39, 6, 9, 1, 4, 0, 0, 0, 0, 0, 0);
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
INSERT INTO public.log_kinds VALUES (-8218487005275037459, 'granted', NULL, 'support', 'clerk', 'refund');
INSERT INTO public.log_kinds VALUES (-4304506019185092702, 'approved', 'ask', 'support', 'clerk', 'refund');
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
INSERT INTO public.memories VALUES ('mem_663901e5fc0340cf93a6ed2', 'support', 'clerk', 1798320496295, 'Prefers mail.');
INSERT INTO public.pending_counts VALUES ('', 'owner', 0);
INSERT INTO public.pending_counts VALUES ('support', 'clerk', 3);
INSERT INTO public.people VALUES ('owner', 'owner', '[]', NULL, 0);
INSERT INTO public.people VALUES ('manager', 'approver', '["manager"]', NULL, 0);
INSERT INTO public.people VALUES ('clerk', 'member', '[]', NULL, 0);
INSERT INTO public.pins VALUES ('shop', '', NULL, NULL, 0);
INSERT INTO public.pins VALUES ('shop', 'look', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', 1);
INSERT INTO public.pins VALUES ('shop', 'payroll', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', 1);
INSERT INTO public.pins VALUES ('shop', 'erase', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', 1);
INSERT INTO public.refusals VALUES ('clerk', 'shop', 'payroll', 'cc12f4c230c73363', 1798406895815);
INSERT INTO public.rule_uses VALUES ('workspace:rule:small', 1798320495915);
INSERT INTO public.session_call_ids VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 'call_1', 0, '');
INSERT INTO public.session_call_ids VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 'call_2', 7, '');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 1, 'user.message', '{"id":"1","type":"user.message","at":"2026-12-26T21:28:16.220Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 2, 'session.status', '{"id":"2","type":"session.status","at":"2026-12-26T21:28:16.220Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 3, 'tool.call', '{"id":"3","type":"tool.call","at":"2026-12-26T21:28:16.278Z","tool_call_id":"call_1","call_id":"call_663901e5f7758fceb319f0d","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 4, 'tool.result', '{"id":"4","type":"tool.result","at":"2026-12-26T21:28:16.295Z","tool_call_id":"call_1","call_id":"call_663901e5f7758fceb319f0d","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 5, 'agent.message', '{"id":"5","type":"agent.message","at":"2026-12-26T21:28:16.312Z","message_id":"msg_663901e5ff0f7f4154b95f7","content":"Noted."}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 6, 'session.status', '{"id":"6","type":"session.status","at":"2026-12-26T21:28:16.312Z","status":"idle"}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 7, 'turn.ended', '{"id":"7","type":"turn.ended","at":"2026-12-26T21:28:16.312Z","outcome":"completed","error":null}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 8, 'user.message', '{"id":"8","type":"user.message","at":"2026-12-26T21:28:16.330Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 9, 'session.status', '{"id":"9","type":"session.status","at":"2026-12-26T21:28:16.330Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 10, 'approval.required', '{"id":"10","type":"approval.required","at":"2026-12-26T21:28:16.352Z","tool_call_id":"call_2","call_id":"call_663901e60992c88050a3fdf","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T21:28:16.352Z"}');
INSERT INTO public.session_events VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 11, 'session.status', '{"id":"11","type":"session.status","at":"2026-12-26T21:28:16.352Z","status":"requires_action"}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 1, '{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 2, '{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 3, '{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 4, '{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 5, '{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663901e5e79bf0bbd3d5d6e', '', 6, '{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
INSERT INTO public.sessions VALUES ('sesn_663901e5e79bf0bbd3d5d6e', 'support', 'clerk', 'requires_action', 1798320496212, 1798320496352, NULL, '{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663901e60992c88050a3fdf","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599978,"running_since":null,"lease":null}}');
INSERT INTO public.settings VALUES ('server_url', 'http://127.0.0.1:34817');
INSERT INTO public.settings VALUES ('pins_epoch', 'pins_663901e587162bc2d5530f6');
INSERT INTO public.settings VALUES ('seal_key', 'ece338930991e95ee2dd1ce2951035e2e187e59ebf6e3239d90ee31f07d449ef');
INSERT INTO public.versions VALUES (1, 1798320494100, 'file:askfirst.yaml', '1c726ff3c28b856f', '[]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO public.versions VALUES (2, 1798320495710, 'file:askfirst.yaml', 'cc12f4c230c73363', '[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
INSERT INTO public.webhooks VALUES ('f9c6ccef5981b91d', 43);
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
CREATE INDEX pending_by_person ON public.calls USING btree (person, status, id) WHERE (status = 'pending'::text);
CREATE UNIQUE INDEX people_by_folded_name ON public.people USING btree (lower(name));
CREATE INDEX rule_uses_by_rule ON public.rule_uses USING btree (rule, at);
CREATE INDEX sessions_by_due ON public.sessions USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX sessions_by_person ON public.sessions USING btree (person, id);
