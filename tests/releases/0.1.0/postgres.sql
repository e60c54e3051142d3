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
INSERT INTO public.calls VALUES ('call_66384dc6db4981496af5801', 'expired', 1, 'claimant', 'support', 'clerk', 'refund', 1798272145278, 1798272146278, NULL, 0, NULL, '77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798272146284,"reason":null,"protocol_error":false,"lease":null}', '{"cents":10}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc8124cb0e6e603974', 'succeeded', 1, 'gate', 'support', 'clerk', 'look', 1798272146557, 1798272146557, NULL, 0, NULL, '8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"c6931e0cbbe6510646ccdbaabf3c5bc7cc5c14c5c8798f35d5f34db856125727","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272146557,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, '{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO public.calls VALUES ('call_66384dc8178d551c5d4a529', 'failed', 1, 'gate', 'support', 'clerk', 'payroll', 1798272146590, 1798272146590, NULL, 0, NULL, '41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"92cc80eeacef358ba3a31c3268955b402fb93eeb29382149c5bbb9a6f6186af7","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272146590,"reason":"no","protocol_error":true,"lease":null}', '{}', NULL, '{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO public.calls VALUES ('call_66384dc81fecd15be1d974c', 'denied', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146605, 4951872146605, NULL, 0, NULL, 'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}', '{"cents":1000000}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc8231378ebde1341e', 'rejected', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146618, 4951872146618, NULL, 0, NULL, 'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798272146630,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}', '{"cents":20}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc82b23d6d5bd542f7', 'withdrawn', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146651, 4951872146651, NULL, 0, NULL, '301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798272146667,"reason":null,"protocol_error":false,"lease":null}', '{"cents":30}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc833dcb9573411f32', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146689, 4951872146689, 4951872146689, 0, NULL, '0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272146714}],"decider":"person:manager","decided_at":1798272146714,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":40}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc840a82f9f2324980', 'approved', 2, 'claimant', 'support', 'clerk', 'refund', 1798272146740, 4951872146740, 4951872146740, 0, NULL, '7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272146769}],"decider":"person:manager","decided_at":1798272146769,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":50}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc84d7451b0d3c1cf4', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146792, 4951872146792, 4951872146792, 0, NULL, '9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":1}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc852363148769399e', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798272146812, 4951872146812, 4951872146812, 0, NULL, '8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0', '4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4', '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272146824}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}', '[1]', NULL);
INSERT INTO public.calls VALUES ('call_66384dc861a8b0b57723bdd', 'released', 1, 'host', '', 'owner', 'shell', 1798272146880, 4951872146880, NULL, 0, NULL, 'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7', NULL, '{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798272147035}],"decider":"person:owner","decided_at":1798272147035,"finished_at":1798272147139,"reason":null,"protocol_error":false,"lease":null}', '{"command":"rm -r old"}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc8a9b5ab3a97fea04', 'pending', 1, 'caller', 'support', 'clerk', 'erase', 1798272147178, 4951872147178, 4951872147178, 0, '3cca2734573ff733a70161634517f1f79cbcb1b666117198bfbeb4247363e683', 'c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f', NULL, '{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"a6b904bc3a7d2863a775b96c1ce49e3258a2aa70cf02fa0efaed4ec08e28753a","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc8de08085e99e1c85', 'succeeded', 1, 'claimant', 'support', 'clerk', 'remember', 1798272147388, 4951872147388, NULL, 0, NULL, '6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_66384dc8c1fa586bf9a0a0d","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272147413,"reason":null,"protocol_error":false,"lease":"60cd547377ef3296dc4d425ae78af7dcf3fd5ed85aef4d3b9707406c10c1380f"}', '{"text": "Prefers mail."}', NULL, '"Saved."');
INSERT INTO public.calls VALUES ('call_66384dc90aaab8db64ca08d', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798272147566, 4951872147566, 4951872147566, 0, NULL, 'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_66384dc8c1fa586bf9a0a0d","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}', '{"cents": 70}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dc8089a67ffc467038', 'unknown', 1, 'claimant', 'support', 'clerk', 'note', 1798272146509, 4951872146509, NULL, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272161541,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"f99982b84da123468cc5e4a0988e1b0303b0a200bea4503c9cf60df1f21b8bc7"}', '{}', NULL, NULL);
INSERT INTO public.calls VALUES ('call_66384dd66067ee760b38cbd', 'running', 1, 'claimant', 'support', 'clerk', 'note', 1798272161549, 4951872161549, 1798272176559, 0, NULL, 'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"281c65fbef4cca84e670c1ec7c9881f1069893e92015ee094b8c577fd15719bc"}', '{}', NULL, NULL);
INSERT INTO public.credentials VALUES ('link_66384dc677a799fe742ea4a', 'c3dcdec577fe53d81368546b8bc7d49ae67d9dc67fd56b25eb4249d0982ab383', 'link', 'owner', NULL, NULL, NULL, 'owner', 1798272144838, 1798358544838);
INSERT INTO public.credentials VALUES ('key_66384dc6947409af9d62172', '93bc47cb8798c0e5497a8331df24e66a0f9b1e26b89964df719010e7a0215549', 'key', 'manager', NULL, NULL, NULL, 'owner', 1798272144983, NULL);
INSERT INTO public.credentials VALUES ('key_66384dc6c1a206277f8e2da', 'd73103d1aca55b9e11251d0613203dfa6b3bdea25cfc1badfc253fe88389d6f6', 'key', 'clerk', 'support', NULL, NULL, 'owner', 1798272145157, NULL);
INSERT INTO public.deliveries VALUES ('msg_66384dc7dabebb3ea494db6', '6b0f3b38703eaa6e', 5, 1798272162352, '{"type":"call.expired","timestamp":"2026-12-26T08:02:26.284Z","data":{"id":"call_66384dc6db4981496af5801","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:42973/calls/call_66384dc6db4981496af5801","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T08:02:26.278Z"}}');
INSERT INTO public.events VALUES (1, 1798272144785, 'policy.changed', 'policy', '{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO public.events VALUES (2, 1798272144838, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.events VALUES (3, 1798272144945, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (4, 1798272144983, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (5, 1798272145080, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (6, 1798272145157, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (7, 1798272145278, 'call.pending', 'call_66384dc6db4981496af5801', '{"id":"call_66384dc6db4981496af5801","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (8, 1798272146284, 'call.expired', 'call_66384dc6db4981496af5801', '{"id":"call_66384dc6db4981496af5801","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (9, 1798272146453, 'policy.changed', 'policy', '{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO public.events VALUES (10, 1798272146509, 'call.updated', 'call_66384dc8089a67ffc467038', '{"id":"call_66384dc8089a67ffc467038","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (11, 1798272146534, 'call.updated', 'call_66384dc8089a67ffc467038', '{"id":"call_66384dc8089a67ffc467038","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (12, 1798272146605, 'call.updated', 'call_66384dc81fecd15be1d974c', '{"id":"call_66384dc81fecd15be1d974c","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (13, 1798272146618, 'call.pending', 'call_66384dc8231378ebde1341e', '{"id":"call_66384dc8231378ebde1341e","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (14, 1798272146630, 'call.decided', 'call_66384dc8231378ebde1341e', '{"id":"call_66384dc8231378ebde1341e","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (15, 1798272146651, 'call.pending', 'call_66384dc82b23d6d5bd542f7', '{"id":"call_66384dc82b23d6d5bd542f7","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (16, 1798272146667, 'call.updated', 'call_66384dc82b23d6d5bd542f7', '{"id":"call_66384dc82b23d6d5bd542f7","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (17, 1798272146689, 'call.pending', 'call_66384dc833dcb9573411f32', '{"id":"call_66384dc833dcb9573411f32","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (18, 1798272146714, 'call.decided', 'call_66384dc833dcb9573411f32', '{"id":"call_66384dc833dcb9573411f32","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (19, 1798272146714, 'grants.changed', 'grant_66384dc83b1b5816bd08c96', '{"id":"grant_66384dc83b1b5816bd08c96","agent":"support","person":"clerk"}');
INSERT INTO public.events VALUES (20, 1798272146740, 'call.pending', 'call_66384dc840a82f9f2324980', '{"id":"call_66384dc840a82f9f2324980","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (21, 1798272146769, 'call.updated', 'call_66384dc840a82f9f2324980', '{"id":"call_66384dc840a82f9f2324980","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (22, 1798272146769, 'call.decided', 'call_66384dc840a82f9f2324980', '{"id":"call_66384dc840a82f9f2324980","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (23, 1798272146792, 'call.updated', 'call_66384dc84d7451b0d3c1cf4', '{"id":"call_66384dc84d7451b0d3c1cf4","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (24, 1798272146812, 'call.pending', 'call_66384dc852363148769399e', '{"id":"call_66384dc852363148769399e","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (25, 1798272146824, 'call.updated', 'call_66384dc852363148769399e', '{"id":"call_66384dc852363148769399e","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (26, 1798272146880, 'call.pending', 'call_66384dc861a8b0b57723bdd', '{"id":"call_66384dc861a8b0b57723bdd","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (27, 1798272147035, 'call.decided', 'call_66384dc861a8b0b57723bdd', '{"id":"call_66384dc861a8b0b57723bdd","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (28, 1798272147139, 'call.updated', 'call_66384dc861a8b0b57723bdd', '{"id":"call_66384dc861a8b0b57723bdd","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO public.events VALUES (29, 1798272147178, 'call.pending', 'call_66384dc8a9b5ab3a97fea04', '{"id":"call_66384dc8a9b5ab3a97fea04","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (30, 1798272147283, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (31, 1798272147388, 'call.updated', 'call_66384dc8de08085e99e1c85', '{"id":"call_66384dc8de08085e99e1c85","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384dc8c1fa586bf9a0a0d"}');
INSERT INTO public.events VALUES (32, 1798272147388, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (33, 1798272147410, 'call.updated', 'call_66384dc8de08085e99e1c85', '{"id":"call_66384dc8de08085e99e1c85","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384dc8c1fa586bf9a0a0d"}');
INSERT INTO public.events VALUES (34, 1798272147413, 'call.updated', 'call_66384dc8de08085e99e1c85', '{"id":"call_66384dc8de08085e99e1c85","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384dc8c1fa586bf9a0a0d"}');
INSERT INTO public.events VALUES (35, 1798272147413, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (36, 1798272147450, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (37, 1798272147510, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (38, 1798272147566, 'call.pending', 'call_66384dc90aaab8db64ca08d', '{"id":"call_66384dc90aaab8db64ca08d","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_66384dc8c1fa586bf9a0a0d"}');
INSERT INTO public.events VALUES (39, 1798272147566, 'session.requires_action', 'sesn_66384dc8c1fa586bf9a0a0d', '{"id":"sesn_66384dc8c1fa586bf9a0a0d","status":"requires_action","agent":"support","person":"clerk","calls":["call_66384dc90aaab8db64ca08d"]}');
INSERT INTO public.events VALUES (40, 1798272147566, 'session.updated', 'sesn_66384dc8c1fa586bf9a0a0d', '{}');
INSERT INTO public.events VALUES (41, 1798272161541, 'call.updated', 'call_66384dc8089a67ffc467038', '{"id":"call_66384dc8089a67ffc467038","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (42, 1798272161549, 'call.updated', 'call_66384dd66067ee760b38cbd', '{"id":"call_66384dd66067ee760b38cbd","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.events VALUES (43, 1798272161559, 'call.updated', 'call_66384dd66067ee760b38cbd', '{"id":"call_66384dd66067ee760b38cbd","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO public.grants VALUES ('grant_66384dc83b1b5816bd08c96', 'support', 'clerk', 'refund', 1806048146714, '{"id":"grant_66384dc83b1b5816bd08c96","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798272146714},"call_id":"call_66384dc833dcb9573411f32","expires_at":1806048146714}');
INSERT INTO public.head VALUES (1, 39, '1e7fa0b62a94304b6dc3aaa2e9165e0d9b6277c8c00e05d4b1e11ba9c3891b0e', 0, '', 43);
INSERT INTO public.log VALUES (1, 1798272144838, 'link_created', NULL, NULL, 'owner', NULL, NULL, 3258650343143938935, '8519604833bd33be5fa44620fdf8f74a91d5b4cdd1a8b8138e59805c730e7ff0', '{"seq":1,"at":"2026-12-26T08:02:24.838Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_66384dc677a799fe742ea4a"}');
INSERT INTO public.log VALUES (2, 1798272144945, 'person_added', NULL, NULL, 'manager', NULL, NULL, -4075362218654489351, '236be68965ef1abd0c99dea9e2b2a931b7ddcc92e87e40ab452d1b298a87e33d', '{"seq":2,"at":"2026-12-26T08:02:24.945Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO public.log VALUES (3, 1798272144983, 'key_created', NULL, NULL, 'manager', NULL, NULL, -1303218614441654677, '912e24c7f7ed8181c2be3c5f53f74f12808a48ca24ea4c8b614e345b4ac1c1ca', '{"seq":3,"at":"2026-12-26T08:02:24.983Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_66384dc6947409af9d62172"}');
INSERT INTO public.log VALUES (4, 1798272145080, 'person_added', NULL, NULL, 'clerk', NULL, NULL, -8676791582270588100, '59538a43be42121cbf4a75239b0f01a34beb19f463ba339ffa0b9f8ccd3c44cf', '{"seq":4,"at":"2026-12-26T08:02:25.080Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO public.log VALUES (5, 1798272145157, 'key_created', NULL, NULL, 'clerk', NULL, NULL, 1956122255968074455, '59f246d1dc5be2e5ff38b76c44557f402af1810f2e68d25afff520d534e67d23', '{"seq":5,"at":"2026-12-26T08:02:25.157Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_66384dc6c1a206277f8e2da, for the agent support"}');
INSERT INTO public.log VALUES (6, 1798272145278, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc6db4981496af5801', -7658916833241113417, '8b0eeb717bd7d0819195d285c5709460383fc78d8fa966f0b4e129c30f29ab6b', '{"seq":6,"at":"2026-12-26T08:02:25.278Z","event":"decided","call_id":"call_66384dc6db4981496af5801","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO public.log VALUES (7, 1798272146284, 'expired', 'ask', 'support', 'clerk', 'refund', 'call_66384dc6db4981496af5801', 3225057012153410515, '5377f15dcf373aaecc73ec9e782adb635517601834c943a151cf45a5aa6a186f', '{"seq":7,"at":"2026-12-26T08:02:26.284Z","event":"expired","call_id":"call_66384dc6db4981496af5801","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO public.log VALUES (8, 1798272146453, 'policy_changed', NULL, NULL, NULL, NULL, NULL, -7276095203288928605, '0868ee4f8a4f2964c6c26d4dcd2d02a07ed7f4ed00bf0253141c172ae4661a8a', '{"seq":8,"at":"2026-12-26T08:02:26.453Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO public.log VALUES (9, 1798272146509, 'decided', 'allow', 'support', 'clerk', 'note', 'call_66384dc8089a67ffc467038', 2000479283821136653, '3b227b58e4a9a8661601197854710ccabecd798be3fdd49eec73dbe77b66e0a4', '{"seq":9,"at":"2026-12-26T08:02:26.509Z","event":"decided","call_id":"call_66384dc8089a67ffc467038","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (10, 1798272146534, 'running', 'allow', 'support', 'clerk', 'note', 'call_66384dc8089a67ffc467038', 3196838706090202759, '5a3c1c1ebe374b0490278530f45733ae0ff3da44019add633ee69cd6c1cb4e7f', '{"seq":10,"at":"2026-12-26T08:02:26.534Z","event":"running","call_id":"call_66384dc8089a67ffc467038","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (11, 1798272146548, 'decided', 'allow', 'support', 'clerk', 'look', 'call_66384dc8124cb0e6e603974', 7830145077684686051, '6f1406f93964a2ec503bc71c8f489548cc33e6c7abd19476fa4bc4902b381b1a', '{"seq":11,"at":"2026-12-26T08:02:26.548Z","event":"decided","call_id":"call_66384dc8124cb0e6e603974","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (12, 1798272146557, 'succeeded', 'allow', 'support', 'clerk', 'look', 'call_66384dc8124cb0e6e603974', 7026079443240084196, 'cf61c03499244956b0b63726ec80cba995ec24f94f30d2d2f60cc6013c7cf1ef', '{"seq":12,"at":"2026-12-26T08:02:26.557Z","event":"succeeded","call_id":"call_66384dc8124cb0e6e603974","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (13, 1798272146569, 'decided', 'allow', 'support', 'clerk', 'payroll', 'call_66384dc8178d551c5d4a529', -7083342178387747675, 'c060d0f9de54f80a52935e9b728c8de7e44643464a4d76b67a34f277f19d09da', '{"seq":13,"at":"2026-12-26T08:02:26.569Z","event":"decided","call_id":"call_66384dc8178d551c5d4a529","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO public.log VALUES (14, 1798272146590, 'failed', 'allow', 'support', 'clerk', 'payroll', 'call_66384dc8178d551c5d4a529', 6735459188014155841, 'e96d87e5a98974d8054068701bb37ddee250dbf425e59923e2fc242e4dc6e885', '{"seq":14,"at":"2026-12-26T08:02:26.590Z","event":"failed","call_id":"call_66384dc8178d551c5d4a529","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO public.log VALUES (15, 1798272146605, 'decided', 'deny', 'support', 'clerk', 'refund', 'call_66384dc81fecd15be1d974c', 1000704662312008515, '4d7246b12ba8d9b10d5fe0c0213555e069516d2c2f7f2188cbe7033a2b342394', '{"seq":15,"at":"2026-12-26T08:02:26.605Z","event":"decided","call_id":"call_66384dc81fecd15be1d974c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO public.log VALUES (16, 1798272146618, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc8231378ebde1341e', -7658916833241113417, 'd934f854a188403f90b5320f5392111b3954f58b20f438e1f71451d73f896be3', '{"seq":16,"at":"2026-12-26T08:02:26.618Z","event":"decided","call_id":"call_66384dc8231378ebde1341e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (17, 1798272146630, 'rejected', 'ask', 'support', 'clerk', 'refund', 'call_66384dc8231378ebde1341e', -61444762767328448, '89da001cb85cbf93b8ae8e8f451c675423ffcde0b3ef4cafcd27a6aef2342e9e', '{"seq":17,"at":"2026-12-26T08:02:26.630Z","event":"rejected","call_id":"call_66384dc8231378ebde1341e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":12}');
INSERT INTO public.log VALUES (18, 1798272146651, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc82b23d6d5bd542f7', -7658916833241113417, 'abe0c6a55deb4fbbc0b821856d9c7d23d3823bce5a2690d9244ef588a6a8e637', '{"seq":18,"at":"2026-12-26T08:02:26.651Z","event":"decided","call_id":"call_66384dc82b23d6d5bd542f7","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (19, 1798272146667, 'withdrawn', 'ask', 'support', 'clerk', 'refund', 'call_66384dc82b23d6d5bd542f7', 342380115791996148, 'd55f66bbe461c5593db3fd6ade35d3ea3c1a98b5c139d74fdec4ef75992b185f', '{"seq":19,"at":"2026-12-26T08:02:26.667Z","event":"withdrawn","call_id":"call_66384dc82b23d6d5bd542f7","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO public.log VALUES (20, 1798272146689, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc833dcb9573411f32', -7658916833241113417, '40e69e7452d6a0e7bd667cad800cf078de99e73035b764a09ec2dff33ab288be', '{"seq":20,"at":"2026-12-26T08:02:26.689Z","event":"decided","call_id":"call_66384dc833dcb9573411f32","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (21, 1798272146714, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_66384dc833dcb9573411f32', -4304506019185092702, 'b1cec7eb2bbf4b31e338cd57d71f8a33162acfe5b781b44f0ae819db1074584c', '{"seq":21,"at":"2026-12-26T08:02:26.714Z","event":"approved","call_id":"call_66384dc833dcb9573411f32","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":25}');
INSERT INTO public.log VALUES (22, 1798272146714, 'granted', NULL, 'support', 'clerk', 'refund', 'call_66384dc833dcb9573411f32', -8218487005275037459, '9ef2e74c49b0dea427174508e61a6ab16b38646f3783d90d1e5ce642bd9456e3', '{"seq":22,"at":"2026-12-26T08:02:26.714Z","event":"granted","call_id":"call_66384dc833dcb9573411f32","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_66384dc83b1b5816bd08c96, until 2027-03-26T08:02:26.714Z"}');
INSERT INTO public.log VALUES (23, 1798272146740, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc840a82f9f2324980', -7658916833241113417, 'b2a0d8e834e4a9d698bad00a6799902ccd5d8c4cfe0d271a9c6af34c792c99cf', '{"seq":23,"at":"2026-12-26T08:02:26.740Z","event":"decided","call_id":"call_66384dc840a82f9f2324980","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (24, 1798272146769, 'edited', 'ask', 'support', 'clerk', 'refund', 'call_66384dc840a82f9f2324980', 8041449790906463343, '9679b5eb7817152629fb2fc129523d5c7cf92ca7d3ef0d51b19d386015e987ae', '{"seq":24,"at":"2026-12-26T08:02:26.769Z","event":"edited","call_id":"call_66384dc840a82f9f2324980","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (25, 1798272146769, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_66384dc840a82f9f2324980', -4304506019185092702, 'a628866b2e77d9f1b84894e015f4dbfcfc9d026db76abd5ec4f638d6612075c5', '{"seq":25,"at":"2026-12-26T08:02:26.769Z","event":"approved","call_id":"call_66384dc840a82f9f2324980","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":29}');
INSERT INTO public.log VALUES (26, 1798272146792, 'decided', 'allow', 'support', 'clerk', 'refund', 'call_66384dc84d7451b0d3c1cf4', 5481415666672024582, '82d517884d25917b652c3d381a471583024b8b0ae64ca688220a655f29d2f0be', '{"seq":26,"at":"2026-12-26T08:02:26.792Z","event":"decided","call_id":"call_66384dc84d7451b0d3c1cf4","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO public.log VALUES (27, 1798272146812, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc852363148769399e', -7658916833241113417, '908424e662da75e838f83e86a16e81e8de520d106efe545fdd329bbeebb44211', '{"seq":27,"at":"2026-12-26T08:02:26.812Z","event":"decided","call_id":"call_66384dc852363148769399e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (28, 1798272146824, 'voted', 'ask', 'support', 'clerk', 'refund', 'call_66384dc852363148769399e', 1766573634352475384, 'bc1aa7db8ebe47acb0d473931896f8c00193196daf91b2f2796eb212776c713d', '{"seq":28,"at":"2026-12-26T08:02:26.824Z","event":"voted","call_id":"call_66384dc852363148769399e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (29, 1798272146880, 'decided', 'ask', NULL, 'owner', 'shell', 'call_66384dc861a8b0b57723bdd', -4795898956616229594, 'b0fed69e316c312e6793994c6e6746532136cbb66fc5da6f838903b5c8c0466d', '{"seq":29,"at":"2026-12-26T08:02:26.880Z","event":"decided","call_id":"call_66384dc861a8b0b57723bdd","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (30, 1798272147035, 'approved', 'ask', NULL, 'owner', 'shell', 'call_66384dc861a8b0b57723bdd', 397868498623054474, 'f9bfca1c54993d24c26c48df6257b227985cfc7cb8d12604899d12a16e4a4d4a', '{"seq":30,"at":"2026-12-26T08:02:27.035Z","event":"approved","call_id":"call_66384dc861a8b0b57723bdd","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":155}');
INSERT INTO public.log VALUES (31, 1798272147139, 'released', 'ask', NULL, 'owner', 'shell', 'call_66384dc861a8b0b57723bdd', -8975969843363839418, '985ed3885ce2fc76487e72bff4baff7591a091523e0943f79085a20f1509b7b0', '{"seq":31,"at":"2026-12-26T08:02:27.139Z","event":"released","call_id":"call_66384dc861a8b0b57723bdd","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO public.log VALUES (32, 1798272147178, 'decided', 'ask', 'support', 'clerk', 'erase', 'call_66384dc8a9b5ab3a97fea04', -4720131847005559768, '729dbc6a1bac884c655c17d1adea5b055f292e23c5d43977c63dbc456bd9871c', '{"seq":32,"at":"2026-12-26T08:02:27.178Z","event":"decided","call_id":"call_66384dc8a9b5ab3a97fea04","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (33, 1798272147388, 'decided', 'allow', 'support', 'clerk', 'remember', 'call_66384dc8de08085e99e1c85', 2894900802246683932, '42cd595a8120b63168a8a9614e3c1dd71cbd73436bccfc6678dce7ae7e268586', '{"seq":33,"at":"2026-12-26T08:02:27.388Z","event":"decided","call_id":"call_66384dc8de08085e99e1c85","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (34, 1798272147410, 'running', 'allow', 'support', 'clerk', 'remember', 'call_66384dc8de08085e99e1c85', 1841243255767203138, '5a2271f58bead6e5cc06af6851e317fddb3399ceba1861ea9f0134430a135c4f', '{"seq":34,"at":"2026-12-26T08:02:27.410Z","event":"running","call_id":"call_66384dc8de08085e99e1c85","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (35, 1798272147413, 'succeeded', 'allow', 'support', 'clerk', 'remember', 'call_66384dc8de08085e99e1c85', -4563070503691725416, '703320c15566481a3e6051bfa7ae858ee4118ca2c609ae88ee17208d513e148b', '{"seq":35,"at":"2026-12-26T08:02:27.413Z","event":"succeeded","call_id":"call_66384dc8de08085e99e1c85","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (36, 1798272147566, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_66384dc90aaab8db64ca08d', -7658916833241113417, 'b89db1e4aeecdec36d0087cf69d0682d02f16e01fbb84bddc9d4680c90d1f251', '{"seq":36,"at":"2026-12-26T08:02:27.566Z","event":"decided","call_id":"call_66384dc90aaab8db64ca08d","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO public.log VALUES (37, 1798272161541, 'unknown', 'allow', 'support', 'clerk', 'note', 'call_66384dc8089a67ffc467038', 1205366598372489274, '50fd096686a56c20394cfa530be464948b6e08d90030921eaf15e4ab4f9929d9', '{"seq":37,"at":"2026-12-26T08:02:41.541Z","event":"unknown","call_id":"call_66384dc8089a67ffc467038","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO public.log VALUES (38, 1798272161549, 'decided', 'allow', 'support', 'clerk', 'note', 'call_66384dd66067ee760b38cbd', 2000479283821136653, 'c7002979aa098edefe3675385a2b29072bcf16e707f1cdccd38e39c7c88ead47', '{"seq":38,"at":"2026-12-26T08:02:41.549Z","event":"decided","call_id":"call_66384dd66067ee760b38cbd","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (39, 1798272161559, 'running', 'allow', 'support', 'clerk', 'note', 'call_66384dd66067ee760b38cbd', 3196838706090202759, '1e7fa0b62a94304b6dc3aaa2e9165e0d9b6277c8c00e05d4b1e11ba9c3891b0e', '{"seq":39,"at":"2026-12-26T08:02:41.559Z","event":"running","call_id":"call_66384dd66067ee760b38cbd","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO public.log_asks VALUES (1798243200000, '', 'shell', 1, 1, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'erase', 1, 0, 0, 0);
INSERT INTO public.log_asks VALUES (1798243200000, 'support', 'refund', 7, 2, 1, 1);
INSERT INTO public.log_hours VALUES (1798272000000, 1, 39, 6, 9, 1, 4, 0, 0, 0, 0, 0, 0);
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
INSERT INTO public.memories VALUES ('mem_66384dc8e5d94a735760d9f', 'support', 'clerk', 1798272147413, 'Prefers mail.');
INSERT INTO public.pending_counts VALUES ('', 'owner', 0);
INSERT INTO public.pending_counts VALUES ('support', 'clerk', 3);
INSERT INTO public.people VALUES ('owner', 'owner', '[]', NULL, 0);
INSERT INTO public.people VALUES ('manager', 'approver', '["manager"]', NULL, 0);
INSERT INTO public.people VALUES ('clerk', 'member', '[]', NULL, 0);
INSERT INTO public.pins VALUES ('shop', '', NULL, NULL, 0);
INSERT INTO public.pins VALUES ('shop', 'look', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', 1);
INSERT INTO public.pins VALUES ('shop', 'payroll', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', 1);
INSERT INTO public.pins VALUES ('shop', 'erase', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', 1);
INSERT INTO public.refusals VALUES ('clerk', 'shop', 'payroll', 'cc12f4c230c73363', 1798358546575);
INSERT INTO public.rule_uses VALUES ('workspace:rule:small', 1798272146792);
INSERT INTO public.session_call_ids VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 'call_1', 0, '');
INSERT INTO public.session_call_ids VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 'call_2', 7, '');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 1, 'user.message', '{"id":"1","type":"user.message","at":"2026-12-26T08:02:27.283Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 2, 'session.status', '{"id":"2","type":"session.status","at":"2026-12-26T08:02:27.283Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 3, 'tool.call', '{"id":"3","type":"tool.call","at":"2026-12-26T08:02:27.388Z","tool_call_id":"call_1","call_id":"call_66384dc8de08085e99e1c85","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 4, 'tool.result', '{"id":"4","type":"tool.result","at":"2026-12-26T08:02:27.413Z","tool_call_id":"call_1","call_id":"call_66384dc8de08085e99e1c85","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 5, 'agent.message', '{"id":"5","type":"agent.message","at":"2026-12-26T08:02:27.450Z","message_id":"msg_66384dc8ecbf01fa0771b4f","content":"Noted."}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 6, 'session.status', '{"id":"6","type":"session.status","at":"2026-12-26T08:02:27.450Z","status":"idle"}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 7, 'turn.ended', '{"id":"7","type":"turn.ended","at":"2026-12-26T08:02:27.450Z","outcome":"completed","error":null}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 8, 'user.message', '{"id":"8","type":"user.message","at":"2026-12-26T08:02:27.510Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 9, 'session.status', '{"id":"9","type":"session.status","at":"2026-12-26T08:02:27.510Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 10, 'approval.required', '{"id":"10","type":"approval.required","at":"2026-12-26T08:02:27.566Z","tool_call_id":"call_2","call_id":"call_66384dc90aaab8db64ca08d","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T08:02:27.566Z"}');
INSERT INTO public.session_events VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 11, 'session.status', '{"id":"11","type":"session.status","at":"2026-12-26T08:02:27.566Z","status":"requires_action"}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 1, '{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 2, '{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 3, '{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 4, '{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 5, '{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_66384dc8c1fa586bf9a0a0d', '', 6, '{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
INSERT INTO public.sessions VALUES ('sesn_66384dc8c1fa586bf9a0a0d', 'support', 'clerk', 'requires_action', 1798272147267, 1798272147566, NULL, '{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_66384dc90aaab8db64ca08d","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599944,"running_since":null,"lease":null}}');
INSERT INTO public.settings VALUES ('server_url', 'http://127.0.0.1:42973');
INSERT INTO public.settings VALUES ('pins_epoch', 'pins_66384dc81990c0d09c74182');
INSERT INTO public.settings VALUES ('seal_key', '314f13fcd571d05ec195bf3540c7a0cc6b89bc87f64f850b5ff37ac4a45cd3d0');
INSERT INTO public.versions VALUES (1, 1798272144785, 'file:askfirst.yaml', '1c726ff3c28b856f', '[]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO public.versions VALUES (2, 1798272146453, 'file:askfirst.yaml', 'cc12f4c230c73363', '[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]', '{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
INSERT INTO public.webhooks VALUES ('6b0f3b38703eaa6e', 43);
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
