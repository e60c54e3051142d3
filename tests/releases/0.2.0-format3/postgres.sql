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
CREATE TABLE public.conversation_clients (
    process text NOT NULL COLLATE pg_catalog."C",
    conversation text NOT NULL COLLATE pg_catalog."C",
    is_hook bigint NOT NULL
);
CREATE TABLE public.conversation_labels (
    conversation text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    at bigint NOT NULL
);
CREATE TABLE public.conversation_values (
    conversation text NOT NULL COLLATE pg_catalog."C",
    digest bigint NOT NULL,
    at bigint NOT NULL,
    tool text COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C"
);
CREATE TABLE public.conversations (
    id text NOT NULL COLLATE pg_catalog."C",
    used_at bigint NOT NULL,
    known_values bigint NOT NULL,
    untrusted_values bigint NOT NULL,
    is_partial bigint NOT NULL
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
    event_seq bigint NOT NULL,
    clock_at bigint DEFAULT 0 NOT NULL,
    boot_id text COLLATE pg_catalog."C",
    booted_at bigint DEFAULT 0 NOT NULL,
    set_back bigint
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
CREATE TABLE public.log_inbox (
    id bigint NOT NULL,
    records bigint NOT NULL,
    bytes bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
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
    person_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    labels text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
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
CREATE TABLE public.routed_calls (
    receiver text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    asked_at bigint NOT NULL,
    told_at bigint,
    due_at bigint,
    kept_until bigint NOT NULL,
    message text COLLATE pg_catalog."C"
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
CREATE TABLE public.slack_users (
    slack_user text NOT NULL COLLATE pg_catalog."C",
    person_id text NOT NULL COLLATE pg_catalog."C"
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
    document text NOT NULL COLLATE pg_catalog."C",
    restores bigint
);
CREATE TABLE public.webhooks (
    webhook text NOT NULL COLLATE pg_catalog."C",
    event_seq bigint NOT NULL,
    failures bigint DEFAULT 0 NOT NULL,
    retry_at bigint DEFAULT 0 NOT NULL,
    quiet_until bigint DEFAULT 0 NOT NULL,
    is_gone bigint DEFAULT 0 NOT NULL,
    tended_at bigint DEFAULT 0 NOT NULL
);
INSERT INTO public.calls VALUES ('call_663e763cb84a16bf41ffde3', 'expired', 1, 'claimant', 'support', 'clerk', 'refund', 1798695323142, 1798695324142, NULL, 0, NULL, '1beecf596dfadd029f01665bba52dad9f38b567a575da70dea3970c2aa47e2b2', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"ad77a9624313a6d0","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798695324147,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false}}', '{"cents":10}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, 1798695324147);
INSERT INTO public.calls VALUES ('call_663e763e1342d92afd3abb4', 'succeeded', 1, 'gate', 'support', 'clerk', 'look', 1798695324574, 1798695324574, NULL, 0, NULL, '306ce90b28af8b123693f35f60dbdc8d2ca1df9dcfc0dc659f031bbaedcf64c4', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"75bdfd4fe82b699c8ce8671aef0f1b7e9b4890a8d6bcec4d902c1365d45b1fc8","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"returned":["untrusted"]},"definition":"22ca35c8e21e06dab27c124719b269e1b4b229ea426c379adb1abee797719fa6","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695324574,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":["untrusted"],"notes":null,"saves_note":false}}', '{}', NULL, '{"content": [{"type": "text", "text": "Write to shop@example.com"}]}', 'person_663e763c9e653b214e02228', NULL, 1798695324574);
INSERT INTO public.calls VALUES ('call_663e763e1776c3da106e9cd', 'failed', 1, 'gate', 'support', 'clerk', 'payroll', 1798695324586, 1798695324586, NULL, 0, NULL, '9ce0676fd8e2a8ee483f4144329efa8747aac4f3a8058fac77d9aaab547d7e7b', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"c4f750e2045496a156708e7d25e99b0349eac63b676e2f457f30969f98383fa5","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"],"returned":["untrusted"]},"definition":"7d6813221b41ff7b226d9d312fe22a0a121e2f35a0de5f7cf434e956309a5a8e","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695324586,"reason":"no","protocol_error":true,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":["untrusted"],"notes":null,"saves_note":false}}', '{}', NULL, '{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}', 'person_663e763c9e653b214e02228', NULL, 1798695324586);
INSERT INTO public.calls VALUES ('call_663e763e1acbfe224ae0fa1', 'denied', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324597, 4952295324597, NULL, 0, NULL, 'aa36d05c6e2dc86d877999a68b89ef2815d74fecdd136a23b7e996088f53b1f4', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":1000000}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, 1798695324597);
INSERT INTO public.calls VALUES ('call_663e763e1d310c4fc2aae93', 'rejected', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324606, 4952295324606, NULL, 0, NULL, '3af958249a7ac5bcff0442d25ec288b24b7f903d59533a6b952b99e3a0005b67', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798695324616,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":20}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, 1798695324616);
INSERT INTO public.calls VALUES ('call_663e763e22f5ef22ef6bc81', 'withdrawn', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324628, 4952295324628, NULL, 0, NULL, '9ab441834826e7f34679d08e5fe0f9c79e68b60703a87b4bae491f65488367ce', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798695324637,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":30}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, 1798695324637);
INSERT INTO public.calls VALUES ('call_663e764c7110d8ad6258476', 'running', 1, 'claimant', 'support', 'clerk', 'note', 1798695339627, 4952295339627, 1798695354638, 0, NULL, '22b6378a64026e749307cdf050e420a870fc14c6ef8635af1dead493194b803a', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"e654c0ebeae971521b26083b2eba9ea13beb426546582541ed06e1d2c4fc1da7","reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false}}', '{}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e275c1b2612fdd1a', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324647, 4952295324647, 4952295324647, 0, NULL, '6e8d504c2d0b9cae3d3a70a7f466595ab8095bc894cff59a4c630f8390e09dcd', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e763c8b741fde6d90744","roles":["manager"],"via":"server","at":1798695324658}],"decider":"person:manager","decided_at":1798695324658,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":40}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e2ce0a0aa3924a37', 'approved', 2, 'claimant', 'support', 'clerk', 'refund', 1798695324670, 4952295324670, 4952295324670, 0, NULL, 'd8887b49f9078944b445cfc2f99a00a3d609d601bfef46117ca6cb6b7cd76b73', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e763c8b741fde6d90744","roles":["manager"],"via":"server","at":1798695324682}],"decider":"person:manager","decided_at":1798695324682,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":50}', NULL, NULL, 'person_663e763c9e653b214e02228', 'd0868ef862b20fa71d39ff27a2441dbbb1db4864bc1faefe60da1df1d36da3c3', NULL);
INSERT INTO public.calls VALUES ('call_663e763e3338ec0f142f202', 'approved', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324695, 4952295324695, 4952295324695, 0, NULL, '09332839a1feee0abe9661a8c33388cd6cf82d9490ed1fbb9e0702a8821be408', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":1}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e35856c7f85bc333', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798695324705, 4952295324705, 4952295324705, 0, NULL, '9cde8ec9fdb8ee547afe5f43f8be9fbe8b3fedbef7032f49f67b261c22dbb527', '74d3d643250d4c93f15aaf25661b5a620085ac10f855a82a281b26de53c478c7', '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":"29b4508fb635a3ebdad91f65cd0f87d56d464e1785edcd8af814d7e70e928014","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e763c8b741fde6d90744","roles":["manager"],"via":"server","at":1798695324711}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}', '[1]', NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e3e2cf9eea3e7c28', 'released', 1, 'host', '', 'owner', 'shell', 1798695324739, 4952295324739, NULL, 0, NULL, 'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7', NULL, '{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"host":"codex","conversation":"first","folder":"/","facts":{"start_folder":"/","survey":{"paths":[{"path":"/old","place":"elsewhere","access":"remove"}],"concerns":[{"risk":"elsewhere","text":"rm -r old","why":"it removes /old, which is outside the project","names":["rm -r old"],"file":"old"}]}},"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798695324822}],"decider":"person:owner","decided_at":1798695324822,"finished_at":1798695324869,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"d6948f44d428f447db0290b65b78b55d","returns":[],"notes":null,"saves_note":false}}', '{"command":"rm -r old"}', NULL, NULL, NULL, NULL, 1798695324869);
INSERT INTO public.calls VALUES ('call_663e763e6158b021d58e31b', 'pending', 1, 'caller', 'support', 'clerk', 'erase', 1798695324884, 4952295324884, 4952295324884, 0, '92a5b47b6fc907519bf10c16ad28cbe3188eb68578265ff8a0a04833eea2f20a', '57cd265e6394f3670e88793a3b3c67c06e2e8265e4429e7dfb7e2c36c40d68a5', NULL, '{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"1a719eb5156100cdafdaa8f6863b3e598a20a0d3e0efd9304d79f33d1fcabea2","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"],"returned":["untrusted"]},"definition":"95e887df572300d030c8af5e816b3b0c1bcdc0cfbf942bbe90c54ee8c7eea10b","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":["untrusted"],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e763e1342d92afd3abb4"},{"label":"untrusted","tool":"payroll","call_id":"call_663e763e1776c3da106e9cd"}],"sources":[],"is_partial":false}}', '{}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e75e5bcbe91b46c6', 'succeeded', 1, 'claimant', 'support', 'clerk', 'remember', 1798695324969, 4952295324969, NULL, 0, NULL, '7b089a1e9b5f60e3c667f9a6c52cc35c4e68baeebfa73fc2896ff3ec57099233', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":null,"original_arguments":null,"context":null,"job":null,"session":"sesn_663e763e6dbcb8968251cf8","conversation":"sesn_663e763e6dbcb8968251cf8","definition":"6ebc5790b12c66bad39918f726885400058ec85a8f6994802bb9978a592bf24f","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695324980,"reason":null,"protocol_error":false,"lease":"e5b09e78ed6c4cc718a931ec0a9a35948c42fe6b7f81dbbb2c1a171aeaf0a44c","reading":{"conversation":"session:sesn_663e763e6dbcb8968251cf8","returns":[],"notes":null,"saves_note":true}}', '{"text": "Prefers mail."}', NULL, '"Saved."', 'person_663e763c9e653b214e02228', NULL, 1798695324980);
INSERT INTO public.calls VALUES ('call_663e763e870551d3e13491f', 'pending', 1, 'claimant', 'support', 'clerk', 'refund', 1798695325039, 4952295325039, 4952295325039, 0, NULL, 'ce8848fb6e628b55180fe0dbd736632b421ea9dc8427f2c9849fa81b4cf9e6d7', NULL, '{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663e763e6dbcb8968251cf8","conversation":"sesn_663e763e6dbcb8968251cf8","definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"session:sesn_663e763e6dbcb8968251cf8","returns":[],"notes":null,"saves_note":false}}', '{"cents": 70}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, NULL);
INSERT INTO public.calls VALUES ('call_663e763e0e4f06157feeb5e', 'unknown', 1, 'claimant', 'support', 'clerk', 'note', 1798695324543, 4952295324543, NULL, 0, NULL, '22b6378a64026e749307cdf050e420a870fc14c6ef8635af1dead493194b803a', NULL, '{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695339572,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"fd79cae62d72de65ba18835cb8aafbdc442b7cfe02fb9cb9529d353194ec1054","reading":{"conversation":"78f861373b4763ccc46591e3b681dbcb","returns":[],"notes":null,"saves_note":false}}', '{}', NULL, NULL, 'person_663e763c9e653b214e02228', NULL, 1798695339572);
INSERT INTO public.conversation_clients VALUES ('20170 128037 89d2a842-9cbb-4316-993e-a06f51fc1c6d', 'd6948f44d428f447db0290b65b78b55d', 1);
INSERT INTO public.conversation_labels VALUES ('78f861373b4763ccc46591e3b681dbcb', 'untrusted', 'look', 'call_663e763e1342d92afd3abb4', 1798695324563);
INSERT INTO public.conversation_labels VALUES ('78f861373b4763ccc46591e3b681dbcb', 'untrusted', 'payroll', 'call_663e763e1776c3da106e9cd', 1798695324580);
INSERT INTO public.conversation_values VALUES ('78f861373b4763ccc46591e3b681dbcb', 8081837276363706050, 1798695324571, 'look', 'call_663e763e1342d92afd3abb4');
INSERT INTO public.conversations VALUES ('78f861373b4763ccc46591e3b681dbcb', 1798695324580, 0, 1, 0);
INSERT INTO public.conversations VALUES ('d6948f44d428f447db0290b65b78b55d', 1798695324735, 0, 0, 0);
INSERT INTO public.credentials VALUES ('link_663e763c8097125cb7f8db2', '25a26c788e769f9581cb4fb3c089a247e8bd8032309ebbb692b16f99112783c2', 'link', 'owner', NULL, NULL, NULL, 'owner', 1798695322912, 1798781722912, NULL);
INSERT INTO public.credentials VALUES ('key_663e763ca3d4cff82c538e7', 'bbca0acb93bf3d975327689314cd508cb0f86814f9a5d4f2ca455175ab9bf0ad', 'key', 'clerk', 'support', NULL, NULL, 'owner', 1798695323057, NULL, 1798695323139);
INSERT INTO public.credentials VALUES ('key_663e763c90eebbca29ae8af', '453866d2b603999583564f47ac743ac9a887611f3b247a3784f210c2b7765ebf', 'key', 'manager', NULL, NULL, NULL, 'owner', 1798695322979, NULL, 1798695324616);
INSERT INTO public.credentials VALUES ('key_663e764c797d4cf51503615', '04bd757216f0e59aa668a40d597d25c6152fb995d71a96be58106777b3fe93fb', 'key', 'owner', NULL, NULL, NULL, 'owner', 1798695339660, NULL, 1798695339705);
INSERT INTO public.deliveries VALUES ('msg_663e763cbd71602b48a5459', '28ddd06e3fe37e36', 2, 1798695324772, '{"type":"call.pending","timestamp":"2026-12-31T05:35:23.142Z","data":{"id":"call_663e763cb84a16bf41ffde3","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763cb84a16bf41ffde3","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:24.142Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e29294fd5d7b5b8c', '28ddd06e3fe37e36', 1, 1798695325158, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.628Z","data":{"id":"call_663e763e22f5ef22ef6bc81","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e22f5ef22ef6bc81","arguments":{"cents":30},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.628Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e3271c734825b8a3', '28ddd06e3fe37e36', 1, 1798695325194, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.647Z","data":{"id":"call_663e763e275c1b2612fdd1a","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e275c1b2612fdd1a","arguments":{"cents":40},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.647Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e327d3ba74f3d1b2', '28ddd06e3fe37e36', 1, 1798695325194, '{"type":"call.decided","timestamp":"2026-12-31T05:35:24.658Z","data":{"id":"call_663e763e275c1b2612fdd1a","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e275c1b2612fdd1a","arguments":{"cents":40},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.647Z","decider":"person:manager","reason":null}}');
INSERT INTO public.deliveries VALUES ('msg_663e763db520a18c50209f6', '28ddd06e3fe37e36', 2, 1798695325780, '{"type":"call.expired","timestamp":"2026-12-31T05:35:24.147Z","data":{"id":"call_663e763cb84a16bf41ffde3","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763cb84a16bf41ffde3","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:24.142Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763dff0d4e1cfb0fc05', '28ddd06e3fe37e36', 2, 1798695328014, '{"type":"policy.changed","timestamp":"2026-12-31T05:35:24.464Z","data":{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}],"url":"http://127.0.0.1:33197/"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e2160b0359b0f0a4', '28ddd06e3fe37e36', 2, 1798695332143, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.606Z","data":{"id":"call_663e763e1d310c4fc2aae93","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e1d310c4fc2aae93","arguments":{"cents":20},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.606Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e29126bf98848dd3', '28ddd06e3fe37e36', 2, 1798695340372, '{"type":"call.decided","timestamp":"2026-12-31T05:35:24.616Z","data":{"id":"call_663e763e1d310c4fc2aae93","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e1d310c4fc2aae93","arguments":{"cents":20},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.606Z","decider":"person:manager","reason":"Not this one."}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e328470a1725eddf', '28ddd06e3fe37e36', 1, 1798695325194, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.670Z","data":{"id":"call_663e763e2ce0a0aa3924a37","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e2ce0a0aa3924a37"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e328b4ee053a4d55', '28ddd06e3fe37e36', 1, 1798695325194, '{"type":"call.decided","timestamp":"2026-12-31T05:35:24.682Z","data":{"id":"call_663e763e2ce0a0aa3924a37","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e2ce0a0aa3924a37","arguments":{"cents":50},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.670Z","decider":"person:manager","reason":null}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e3a50867015cc048', '28ddd06e3fe37e36', 1, 1798695325224, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.705Z","data":{"id":"call_663e763e35856c7f85bc333","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e35856c7f85bc333","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"expires_at":"2126-12-07T05:35:24.705Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e420c91f5e618de8', '28ddd06e3fe37e36', 1, 1798695325255, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.739Z","data":{"id":"call_663e763e3e2cf9eea3e7c28","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e3e2cf9eea3e7c28","arguments":{"command":"rm -r old"},"category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"expires_at":"2126-12-07T05:35:24.739Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e5c06c7953ee067b', '28ddd06e3fe37e36', 1, 1798695325364, '{"type":"call.decided","timestamp":"2026-12-31T05:35:24.822Z","data":{"id":"call_663e763e3e2cf9eea3e7c28","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e3e2cf9eea3e7c28","arguments":{"command":"rm -r old"},"category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"expires_at":"2126-12-07T05:35:24.739Z","decider":"person:owner","reason":null}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e633a0873bd53b83', '28ddd06e3fe37e36', 1, 1798695325392, '{"type":"call.pending","timestamp":"2026-12-31T05:35:24.884Z","data":{"id":"call_663e763e6158b021d58e31b","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763e6158b021d58e31b","arguments":{},"category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:24.884Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e8940c7dd25b297c', '28ddd06e3fe37e36', 1, 1798695325548, '{"type":"call.pending","timestamp":"2026-12-31T05:35:25.039Z","data":{"id":"call_663e763e870551d3e13491f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":"sesn_663e763e6dbcb8968251cf8","url":"http://127.0.0.1:33197/calls/call_663e763e870551d3e13491f","arguments":{"cents":70},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:25.039Z"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763e894d8b94102fb72', '28ddd06e3fe37e36', 1, 1798695325548, '{"type":"session.requires_action","timestamp":"2026-12-31T05:35:25.039Z","data":{"id":"sesn_663e763e6dbcb8968251cf8","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","calls":["call_663e763e870551d3e13491f"],"url":"http://127.0.0.1:33197/"}}');
INSERT INTO public.deliveries VALUES ('msg_663e763db5ced5ae256b51f', '565fecaa9b51aaeb', 5, 1798695340275, '{"type":"call.expired","timestamp":"2026-12-31T05:35:24.147Z","data":{"id":"call_663e763cb84a16bf41ffde3","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"url":"http://127.0.0.1:33197/calls/call_663e763cb84a16bf41ffde3","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:24.142Z"}}');
INSERT INTO public.events VALUES (1, 1798695322902, 'policy.changed', 'policy', '{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO public.events VALUES (2, 1798695322912, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.events VALUES (3, 1798695322957, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (4, 1798695322979, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (5, 1798695323035, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (6, 1798695323057, 'people.changed', 'people', '{"name":"clerk"}');
INSERT INTO public.events VALUES (7, 1798695323125, 'people.changed', 'people', '{"name":"manager"}');
INSERT INTO public.events VALUES (8, 1798695323142, 'call.pending', 'call_663e763cb84a16bf41ffde3', '{"id":"call_663e763cb84a16bf41ffde3","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (9, 1798695324147, 'call.expired', 'call_663e763cb84a16bf41ffde3', '{"id":"call_663e763cb84a16bf41ffde3","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (10, 1798695324464, 'policy.changed', 'policy', '{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO public.events VALUES (11, 1798695324543, 'call.updated', 'call_663e763e0e4f06157feeb5e', '{"id":"call_663e763e0e4f06157feeb5e","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (12, 1798695324556, 'call.updated', 'call_663e763e0e4f06157feeb5e', '{"id":"call_663e763e0e4f06157feeb5e","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (13, 1798695324597, 'call.updated', 'call_663e763e1acbfe224ae0fa1', '{"id":"call_663e763e1acbfe224ae0fa1","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (14, 1798695324606, 'call.pending', 'call_663e763e1d310c4fc2aae93', '{"id":"call_663e763e1d310c4fc2aae93","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (15, 1798695324616, 'call.decided', 'call_663e763e1d310c4fc2aae93', '{"id":"call_663e763e1d310c4fc2aae93","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (16, 1798695324628, 'call.pending', 'call_663e763e22f5ef22ef6bc81', '{"id":"call_663e763e22f5ef22ef6bc81","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (17, 1798695324637, 'call.updated', 'call_663e763e22f5ef22ef6bc81', '{"id":"call_663e763e22f5ef22ef6bc81","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (18, 1798695324647, 'call.pending', 'call_663e763e275c1b2612fdd1a', '{"id":"call_663e763e275c1b2612fdd1a","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (19, 1798695324658, 'call.decided', 'call_663e763e275c1b2612fdd1a', '{"id":"call_663e763e275c1b2612fdd1a","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (20, 1798695324658, 'grants.changed', 'grant_663e763e2afe7cb1336e4df', '{"id":"grant_663e763e2afe7cb1336e4df","agent":"support","person":"clerk"}');
INSERT INTO public.events VALUES (21, 1798695324670, 'call.pending', 'call_663e763e2ce0a0aa3924a37', '{"id":"call_663e763e2ce0a0aa3924a37","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (22, 1798695324682, 'call.updated', 'call_663e763e2ce0a0aa3924a37', '{"id":"call_663e763e2ce0a0aa3924a37","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (23, 1798695324682, 'call.decided', 'call_663e763e2ce0a0aa3924a37', '{"id":"call_663e763e2ce0a0aa3924a37","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (24, 1798695324695, 'call.updated', 'call_663e763e3338ec0f142f202', '{"id":"call_663e763e3338ec0f142f202","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (25, 1798695324705, 'call.pending', 'call_663e763e35856c7f85bc333', '{"id":"call_663e763e35856c7f85bc333","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (26, 1798695324711, 'call.updated', 'call_663e763e35856c7f85bc333', '{"id":"call_663e763e35856c7f85bc333","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"step":"voted","voter":"person:manager"}');
INSERT INTO public.events VALUES (27, 1798695324739, 'call.pending', 'call_663e763e3e2cf9eea3e7c28', '{"id":"call_663e763e3e2cf9eea3e7c28","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO public.events VALUES (28, 1798695324822, 'call.decided', 'call_663e763e3e2cf9eea3e7c28', '{"id":"call_663e763e3e2cf9eea3e7c28","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO public.events VALUES (29, 1798695324869, 'call.updated', 'call_663e763e3e2cf9eea3e7c28', '{"id":"call_663e763e3e2cf9eea3e7c28","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (30, 1798695324884, 'call.pending', 'call_663e763e6158b021d58e31b', '{"id":"call_663e763e6158b021d58e31b","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (31, 1798695324939, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (32, 1798695324969, 'call.updated', 'call_663e763e75e5bcbe91b46c6', '{"id":"call_663e763e75e5bcbe91b46c6","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":"sesn_663e763e6dbcb8968251cf8"}');
INSERT INTO public.events VALUES (33, 1798695324969, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (34, 1798695324977, 'call.updated', 'call_663e763e75e5bcbe91b46c6', '{"id":"call_663e763e75e5bcbe91b46c6","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":"sesn_663e763e6dbcb8968251cf8"}');
INSERT INTO public.events VALUES (35, 1798695324980, 'call.updated', 'call_663e763e75e5bcbe91b46c6', '{"id":"call_663e763e75e5bcbe91b46c6","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":"sesn_663e763e6dbcb8968251cf8","step":"finished"}');
INSERT INTO public.events VALUES (36, 1798695324980, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (37, 1798695324992, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (38, 1798695325014, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (39, 1798695325039, 'call.pending', 'call_663e763e870551d3e13491f', '{"id":"call_663e763e870551d3e13491f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":"sesn_663e763e6dbcb8968251cf8"}');
INSERT INTO public.events VALUES (40, 1798695325039, 'session.requires_action', 'sesn_663e763e6dbcb8968251cf8', '{"id":"sesn_663e763e6dbcb8968251cf8","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","calls":["call_663e763e870551d3e13491f"]}');
INSERT INTO public.events VALUES (41, 1798695325039, 'session.updated', 'sesn_663e763e6dbcb8968251cf8', '{}');
INSERT INTO public.events VALUES (42, 1798695339572, 'call.updated', 'call_663e763e0e4f06157feeb5e', '{"id":"call_663e763e0e4f06157feeb5e","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null,"step":"finished"}');
INSERT INTO public.events VALUES (43, 1798695339627, 'call.updated', 'call_663e764c7110d8ad6258476', '{"id":"call_663e764c7110d8ad6258476","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (44, 1798695339638, 'call.updated', 'call_663e764c7110d8ad6258476', '{"id":"call_663e764c7110d8ad6258476","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e763c9e653b214e02228","session":null}');
INSERT INTO public.events VALUES (45, 1798695339660, 'people.changed', 'people', '{"name":"owner"}');
INSERT INTO public.grants VALUES ('grant_663e763e2afe7cb1336e4df', 'support', 'clerk', 'refund', 1806471324658, '{"id":"grant_663e763e2afe7cb1336e4df","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"approvers":[],"preview":null,"server":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","maker":{"name":"manager","person_id":"person_663e763c8b741fde6d90744","roles":["manager"],"via":"server","at":1798695324658},"call_id":"call_663e763e275c1b2612fdd1a","expires_at":1806471324658}');
INSERT INTO public.head VALUES (3, 43, '5f848e78aacc27df3228d669572f21e62ec58baaf09ab5fbb9d0a0e02e50cc3f', 0, '', 45, 1798695339738, '89d2a842-9cbb-4316-993e-a06f51fc1c6d pid:[4026531836]', 1798694023428, NULL);
INSERT INTO public.log VALUES (1, 1798695322912, 'link_created', NULL, NULL, 'owner', NULL, NULL, 3258650343143938935, 'ed034d946cc406d8c496d0a4d651ebce8cebcc3a609dbf25be1c060a48e49867', '{"seq":1,"at":"2026-12-31T05:35:22.912Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663e763c8097125cb7f8db2"}');
INSERT INTO public.log VALUES (2, 1798695322957, 'person_added', NULL, NULL, 'manager', NULL, NULL, -4075362218654489351, '06f730377f5163b1c620555ceec2876cc323542de88bccca926a397a3a9b9ae4', '{"seq":2,"at":"2026-12-31T05:35:22.957Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO public.log VALUES (3, 1798695322979, 'key_created', NULL, NULL, 'manager', NULL, NULL, -1303218614441654677, '462911104dcd74084979f4ca78a398218fdbf7047ae9d85326b385e3536a30e5', '{"seq":3,"at":"2026-12-31T05:35:22.979Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663e763c90eebbca29ae8af"}');
INSERT INTO public.log VALUES (4, 1798695323035, 'person_added', NULL, NULL, 'clerk', NULL, NULL, -8676791582270588100, '1115942a23e5ae0e8ab02969cd1b3d46fb62d57b11ddce84e2ea80b3097d721a', '{"seq":4,"at":"2026-12-31T05:35:23.035Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO public.log VALUES (5, 1798695323057, 'key_created', NULL, NULL, 'clerk', NULL, NULL, 1956122255968074455, '18c237f09c8a834e92dfe593893451a83f1c135cf8532bd73f7ca24c0df44370', '{"seq":5,"at":"2026-12-31T05:35:23.057Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663e763ca3d4cff82c538e7, for the agent support"}');
INSERT INTO public.log VALUES (6, 1798695323125, 'slack_linked', NULL, NULL, 'manager', NULL, NULL, 8024994588779178525, 'bc8bd0ea72ca10b4518208f724e687d8a627e672f662a38abe9e811c351fdaef', '{"seq":6,"at":"2026-12-31T05:35:23.125Z","event":"slack_linked","person":"manager","decider":"person:owner","reason":"T0000000001/U0000000001"}');
INSERT INTO public.log VALUES (7, 1798695323142, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763cb84a16bf41ffde3', -7658916833241113417, '08eb43b68516818e8da9637e74a9f352620a7b21759d96a94542664433831044', '{"seq":7,"at":"2026-12-31T05:35:23.142Z","event":"decided","call_id":"call_663e763cb84a16bf41ffde3","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"ad77a9624313a6d0","outcome":"pending"}');
INSERT INTO public.log VALUES (8, 1798695324147, 'expired', 'ask', 'support', 'clerk', 'refund', 'call_663e763cb84a16bf41ffde3', 3225057012153410515, '8be6e5202b56b76dd85717a7bec41a2e1e549925882111615110077b7d8f9a5c', '{"seq":8,"at":"2026-12-31T05:35:24.147Z","event":"expired","call_id":"call_663e763cb84a16bf41ffde3","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"ad77a9624313a6d0","outcome":"expired"}');
INSERT INTO public.log VALUES (9, 1798695324464, 'policy_changed', NULL, NULL, NULL, NULL, NULL, -7276095203288928605, '984a012e685e246b78b8419894d7431c6c848e3faac397e0d5cc6a228b435498', '{"seq":9,"at":"2026-12-31T05:35:24.464Z","event":"policy_changed","policy":"9953d3dc8ce9d4e0","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO public.log VALUES (10, 1798695324543, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663e763e0e4f06157feeb5e', 2000479283821136653, '24cdd3231eed579e1266ca73ad8b103f3270bd1420db3d26658bbdf5392c9af3', '{"seq":10,"at":"2026-12-31T05:35:24.543Z","event":"decided","call_id":"call_663e763e0e4f06157feeb5e","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (11, 1798695324556, 'running', 'allow', 'support', 'clerk', 'note', 'call_663e763e0e4f06157feeb5e', 3196838706090202759, '302bba8af1081a5f5c02fb15005714724e01853fdb082b6da50249fc4b2b6a3e', '{"seq":11,"at":"2026-12-31T05:35:24.556Z","event":"running","call_id":"call_663e763e0e4f06157feeb5e","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (12, 1798695324565, 'decided', 'allow', 'support', 'clerk', 'look', 'call_663e763e1342d92afd3abb4', 7830145077684686051, '64f422ff3b2c5f354eb2824df9721009ea10ca6ae349d841cd429eef4033b257', '{"seq":12,"at":"2026-12-31T05:35:24.565Z","event":"decided","call_id":"call_663e763e1342d92afd3abb4","door":"api","facts":{"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy"}');
INSERT INTO public.log VALUES (13, 1798695324569, 'succeeded', 'allow', 'support', 'clerk', 'look', 'call_663e763e1342d92afd3abb4', 7026079443240084196, '8de763bd005e1cb58995324a471f6f563935afc92858b3719dc405599e267ac6', '{"seq":13,"at":"2026-12-31T05:35:24.569Z","event":"succeeded","call_id":"call_663e763e1342d92afd3abb4","door":"api","facts":{"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (14, 1798695324581, 'decided', 'allow', 'support', 'clerk', 'payroll', 'call_663e763e1776c3da106e9cd', -7083342178387747675, 'fba2fdbf7526553b1f76ff70bf231f1f83794dc00dc3fdbeb889cc79e7a404ad', '{"seq":14,"at":"2026-12-31T05:35:24.581Z","event":"decided","call_id":"call_663e763e1776c3da106e9cd","door":"api","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy"}');
INSERT INTO public.log VALUES (15, 1798695324586, 'failed', 'allow', 'support', 'clerk', 'payroll', 'call_663e763e1776c3da106e9cd', 6735459188014155841, '26141534fa8d37425cd4c6fbf1e898b724d8b0cfdc68f770c1a65923739e61ce', '{"seq":15,"at":"2026-12-31T05:35:24.586Z","event":"failed","call_id":"call_663e763e1776c3da106e9cd","door":"api","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"failed"}');
INSERT INTO public.log VALUES (16, 1798695324597, 'decided', 'deny', 'support', 'clerk', 'refund', 'call_663e763e1acbfe224ae0fa1', 1000704662312008515, '4a9571d84b6707d2a89c5ae826c48ae87df050725f75c237f61c5b8347dbb293', '{"seq":16,"at":"2026-12-31T05:35:24.597Z","event":"decided","call_id":"call_663e763e1acbfe224ae0fa1","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO public.log VALUES (17, 1798695324606, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e1d310c4fc2aae93', -7658916833241113417, 'd061079381600a4e9cd5d2fea3d02ff4887988d20b5fca70466d1efb4efac1ca', '{"seq":17,"at":"2026-12-31T05:35:24.606Z","event":"decided","call_id":"call_663e763e1d310c4fc2aae93","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (18, 1798695324616, 'rejected', 'ask', 'support', 'clerk', 'refund', 'call_663e763e1d310c4fc2aae93', -61444762767328448, '7c58215eb40b2ac42d2604a58e44803f117603aa62fed940303543b66bc4fead', '{"seq":18,"at":"2026-12-31T05:35:24.616Z","event":"rejected","call_id":"call_663e763e1d310c4fc2aae93","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":10}');
INSERT INTO public.log VALUES (19, 1798695324628, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e22f5ef22ef6bc81', -7658916833241113417, '831a7b1873c67473986f2544bec5bd9c57c9b172a41446577accc467831b26af', '{"seq":19,"at":"2026-12-31T05:35:24.628Z","event":"decided","call_id":"call_663e763e22f5ef22ef6bc81","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (20, 1798695324637, 'withdrawn', 'ask', 'support', 'clerk', 'refund', 'call_663e763e22f5ef22ef6bc81', 342380115791996148, '941da876a34d0ab83f52a1e27e188338c56ebcc9e705824a8e54d03e1b93e650', '{"seq":20,"at":"2026-12-31T05:35:24.637Z","event":"withdrawn","call_id":"call_663e763e22f5ef22ef6bc81","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"withdrawn"}');
INSERT INTO public.log VALUES (21, 1798695324647, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e275c1b2612fdd1a', -7658916833241113417, '16ad919af1b476ef32a4d8daaaddb1bf3a81beabbc9d0054050acc0b2ee3198a', '{"seq":21,"at":"2026-12-31T05:35:24.647Z","event":"decided","call_id":"call_663e763e275c1b2612fdd1a","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (22, 1798695324658, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663e763e275c1b2612fdd1a', -4304506019185092702, 'c2a073f825bd0f6934048d7d667d9bb7c93279e8042e46755f9bbc251ee0b59c', '{"seq":22,"at":"2026-12-31T05:35:24.658Z","event":"approved","call_id":"call_663e763e275c1b2612fdd1a","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"approved","waited_ms":11}');
INSERT INTO public.log VALUES (23, 1798695324658, 'granted', NULL, 'support', 'clerk', 'refund', 'call_663e763e275c1b2612fdd1a', -8218487005275037459, '914e638476a119dc3c446e2abeb1f8051059701ab15abeb75e86309b6d11242e', '{"seq":23,"at":"2026-12-31T05:35:24.658Z","event":"granted","call_id":"call_663e763e275c1b2612fdd1a","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663e763e2afe7cb1336e4df, until 2027-03-31T05:35:24.658Z"}');
INSERT INTO public.log VALUES (24, 1798695324670, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e2ce0a0aa3924a37', -7658916833241113417, 'f5b7e0fbaf0963fdb67588ed0a021d42d5f27ca4f6f12e2f72e10a01e6314af5', '{"seq":24,"at":"2026-12-31T05:35:24.670Z","event":"decided","call_id":"call_663e763e2ce0a0aa3924a37","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (25, 1798695324682, 'edited', 'ask', 'support', 'clerk', 'refund', 'call_663e763e2ce0a0aa3924a37', 8041449790906463343, 'e43bccddbc7b4ec987c5feb0610eb90645e20c6612c29b537ed87b3418a09be9', '{"seq":25,"at":"2026-12-31T05:35:24.682Z","event":"edited","call_id":"call_663e763e2ce0a0aa3924a37","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (26, 1798695324682, 'approved', 'ask', 'support', 'clerk', 'refund', 'call_663e763e2ce0a0aa3924a37', -4304506019185092702, '6538681be45c91726abaa56e6220a63d2da123ccd0bdeb7e018904f112b14cd8', '{"seq":26,"at":"2026-12-31T05:35:24.682Z","event":"approved","call_id":"call_663e763e2ce0a0aa3924a37","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"approved","waited_ms":12}');
INSERT INTO public.log VALUES (27, 1798695324695, 'decided', 'allow', 'support', 'clerk', 'refund', 'call_663e763e3338ec0f142f202', 5481415666672024582, '83097d85b9724619c8b74a9906583ebe9c7f06bbf4894684ea85055bb64cbfa4', '{"seq":27,"at":"2026-12-31T05:35:24.695Z","event":"decided","call_id":"call_663e763e3338ec0f142f202","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"9953d3dc8ce9d4e0","decider":"rule:small","outcome":"approved"}');
INSERT INTO public.log VALUES (28, 1798695324705, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e35856c7f85bc333', -7658916833241113417, '5cc333672588d03ffa8bf8c46dc3b0730e6b9064b4194b923f33e9fce1b684db', '{"seq":28,"at":"2026-12-31T05:35:24.705Z","event":"decided","call_id":"call_663e763e35856c7f85bc333","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (29, 1798695324711, 'voted', 'ask', 'support', 'clerk', 'refund', 'call_663e763e35856c7f85bc333', 1766573634352475384, '20b689628ec8812ce5fecd97d62b0e2a39218497d8e2c783c6099e82eb70ce93', '{"seq":29,"at":"2026-12-31T05:35:24.711Z","event":"voted","call_id":"call_663e763e35856c7f85bc333","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"pending"}');
INSERT INTO public.log VALUES (30, 1798695324739, 'decided', 'ask', NULL, 'owner', 'shell', 'call_663e763e3e2cf9eea3e7c28', -4795898956616229594, 'e1a07191a6a0c5a831cffded12a856f1b9533af8d084426bedb338618dfa3b4d', '{"seq":30,"at":"2026-12-31T05:35:24.739Z","event":"decided","call_id":"call_663e763e3e2cf9eea3e7c28","door":"hook","host":"codex","conversation":"first","folder":"/","facts":{"start_folder":"/","survey":{"paths":[{"path":"/old","place":"elsewhere","access":"remove"}],"concerns":[{"risk":"elsewhere","text":"rm -r old","why":"it removes /old, which is outside the project","names":["rm -r old"],"file":"old"}]}},"person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (31, 1798695324822, 'approved', 'ask', NULL, 'owner', 'shell', 'call_663e763e3e2cf9eea3e7c28', 397868498623054474, '5aa788c639e3d08f8786981a18f87f81d8a27093a099cd211af0af9498ca9055', '{"seq":31,"at":"2026-12-31T05:35:24.822Z","event":"approved","call_id":"call_663e763e3e2cf9eea3e7c28","door":"hook","host":"codex","conversation":"first","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:owner","outcome":"approved","waited_ms":83}');
INSERT INTO public.log VALUES (32, 1798695324869, 'released', 'ask', NULL, 'owner', 'shell', 'call_663e763e3e2cf9eea3e7c28', -8975969843363839418, '1a35280140421dbb517860f4f0790b4bb9693b03c2abcd841d3675c3c4a78a8a', '{"seq":32,"at":"2026-12-31T05:35:24.869Z","event":"released","call_id":"call_663e763e3e2cf9eea3e7c28","door":"hook","host":"codex","conversation":"first","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:owner","outcome":"released"}');
INSERT INTO public.log VALUES (33, 1798695324884, 'decided', 'ask', 'support', 'clerk', 'erase', 'call_663e763e6158b021d58e31b', -4720131847005559768, '7b400144087cc4ab9ae4e2043e54b11cac0f29d5a4d6aba465e650591ace933f', '{"seq":33,"at":"2026-12-31T05:35:24.884Z","event":"decided","call_id":"call_663e763e6158b021d58e31b","door":"mcp","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (34, 1798695324969, 'decided', 'allow', 'support', 'clerk', 'remember', 'call_663e763e75e5bcbe91b46c6', 2894900802246683932, '47c5266041243671564ffd64449d05a10f48158f64b2108d8f291535708efe43', '{"seq":34,"at":"2026-12-31T05:35:24.969Z","event":"decided","call_id":"call_663e763e75e5bcbe91b46c6","door":"session","conversation":"sesn_663e763e6dbcb8968251cf8","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (35, 1798695324977, 'running', 'allow', 'support', 'clerk', 'remember', 'call_663e763e75e5bcbe91b46c6', 1841243255767203138, '2855e4a0a96cf8162b46fe54de71142456989ffc10a1b0cc743a8e633b39c064', '{"seq":35,"at":"2026-12-31T05:35:24.977Z","event":"running","call_id":"call_663e763e75e5bcbe91b46c6","door":"session","conversation":"sesn_663e763e6dbcb8968251cf8","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (36, 1798695324980, 'succeeded', 'allow', 'support', 'clerk', 'remember', 'call_663e763e75e5bcbe91b46c6', -4563070503691725416, '94775cf34196123bc91b2ce9889192bae9535386c53f8e1691a2202a8b3cf727', '{"seq":36,"at":"2026-12-31T05:35:24.980Z","event":"succeeded","call_id":"call_663e763e75e5bcbe91b46c6","door":"session","conversation":"sesn_663e763e6dbcb8968251cf8","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"succeeded"}');
INSERT INTO public.log VALUES (37, 1798695325039, 'decided', 'ask', 'support', 'clerk', 'refund', 'call_663e763e870551d3e13491f', -7658916833241113417, '821575dd31ce9d75a5d52533c79ca15a0fa63f68cda67e8a5b72f9c7004a9fbf', '{"seq":37,"at":"2026-12-31T05:35:25.039Z","event":"decided","call_id":"call_663e763e870551d3e13491f","door":"session","conversation":"sesn_663e763e6dbcb8968251cf8","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO public.log VALUES (38, 1798695325068, 'machine_joined', NULL, 'support', 'clerk', NULL, NULL, 1970685339798437486, 'fdbacc049c0f853bd6ec0ab9ae333452cba308bef7dabc0fa0c08df5b812d6c7', '{"seq":38,"at":"2026-12-31T05:35:25.068Z","event":"machine_joined","machine":"vm (bed424)","agent":"support","person":"clerk"}');
INSERT INTO public.log VALUES (39, 1798695325133, 'decided', 'ask', 'support', 'clerk', 'shell', 'call_663e763e9b46e19af14fb8d', -7700325755437260037, 'b55c844fe2bc177511c75496f03e9cb036132305cb91397d856c0a611b3301be', '{"seq":39,"at":"2026-12-31T05:35:25.133Z","event":"decided","call_id":"call_663e763e9b46e19af14fb8d","door":"hook","host":"claude","folder":"/tmp/tmpo9xrqhh7/laptop/project","machine":"vm (bed424)","facts":{"start_folder":"/tmp/tmpo9xrqhh7/laptop/project","survey":{"project":"/tmp/tmpo9xrqhh7/laptop/project","depth":0}},"agent":"support","person":"clerk","server":"host","tool":"shell","arguments":{"command":"ls"},"flags":["tainted"],"decision":"ask","category":"read_only","because":[{"at":"built-in","text":"it is judged by its `command` argument, which reads"},{"at":"built-in","text":"nothing asks about it or denies it"},{"at":"team policy 2:1","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"host_prompt","made_at":"2026-12-31T05:35:25.119Z"}');
INSERT INTO public.log VALUES (40, 1798695339572, 'unknown', 'allow', 'support', 'clerk', 'note', 'call_663e763e0e4f06157feeb5e', 1205366598372489274, '6c55e3fd2f832261ea91997eb4c48fcfdbbb96a5cfb43ec11c246ca735735c36', '{"seq":40,"at":"2026-12-31T05:35:39.572Z","event":"unknown","call_id":"call_663e763e0e4f06157feeb5e","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO public.log VALUES (41, 1798695339627, 'decided', 'allow', 'support', 'clerk', 'note', 'call_663e764c7110d8ad6258476', 2000479283821136653, 'da3e6e5026531a15c0c7ae2f36842beeb9784b6ac77cd47406c56616344fb74e', '{"seq":41,"at":"2026-12-31T05:35:39.627Z","event":"decided","call_id":"call_663e764c7110d8ad6258476","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO public.log VALUES (42, 1798695339638, 'running', 'allow', 'support', 'clerk', 'note', 'call_663e764c7110d8ad6258476', 3196838706090202759, '7e07584600ac0e9ba557dcf332cf156aaf90b7c5878d28652e51d6b859d4ac45', '{"seq":42,"at":"2026-12-31T05:35:39.638Z","event":"running","call_id":"call_663e764c7110d8ad6258476","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO public.log VALUES (43, 1798695339660, 'key_created', NULL, NULL, 'owner', NULL, NULL, 8539099580445100523, '5f848e78aacc27df3228d669572f21e62ec58baaf09ab5fbb9d0a0e02e50cc3f', '{"seq":43,"at":"2026-12-31T05:35:39.660Z","event":"key_created","person":"owner","decider":"person:owner","reason":"key_663e764c797d4cf51503615"}');
INSERT INTO public.log_asks VALUES (1798675200000, '', 'shell', 1, 1, 0, 0);
INSERT INTO public.log_asks VALUES (1798675200000, 'support', 'erase', 1, 0, 0, 0);
INSERT INTO public.log_asks VALUES (1798675200000, 'support', 'refund', 7, 2, 1, 1);
INSERT INTO public.log_asks VALUES (1798675200000, 'support', 'shell', 1, 0, 0, 0);
INSERT INTO public.log_hours VALUES (1798693200000, 1, 43, 6, 10, 1, 4, 0, 0, 0, 0, 0, 0);
INSERT INTO public.log_kinds VALUES (3258650343143938935, 'link_created', NULL, NULL, 'owner', NULL);
INSERT INTO public.log_kinds VALUES (-4075362218654489351, 'person_added', NULL, NULL, 'manager', NULL);
INSERT INTO public.log_kinds VALUES (-1303218614441654677, 'key_created', NULL, NULL, 'manager', NULL);
INSERT INTO public.log_kinds VALUES (-8676791582270588100, 'person_added', NULL, NULL, 'clerk', NULL);
INSERT INTO public.log_kinds VALUES (1956122255968074455, 'key_created', NULL, NULL, 'clerk', NULL);
INSERT INTO public.log_kinds VALUES (8024994588779178525, 'slack_linked', NULL, NULL, 'manager', NULL);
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
INSERT INTO public.machine_logs VALUES ('machine_663e763e8cc5011c7bed424', '49f576b2709429e5e86c576acecb1ec3a0ff0cd0a7ac6e05a39702c87334e95b', 1);
INSERT INTO public.machines VALUES ('machine_663e763e8cc5011c7bed424', 'vm', 'clerk', 'person_663e763c9e653b214e02228', 'support', 'key_663e763ca3d4cff82c538e7', '9953d3dc8ce9d4e0', 2, 1798695325068, 1798695325136, NULL);
INSERT INTO public.memories VALUES ('mem_663e763e79bf453476d226e', 'support', 'clerk', 1798695324980, 'Prefers mail.', 'person_663e763c9e653b214e02228', '');
INSERT INTO public.pending_counts VALUES ('', 'owner', 0);
INSERT INTO public.pending_counts VALUES ('support', 'clerk', 3);
INSERT INTO public.people VALUES ('owner', 'owner', '[]', NULL, 0, 'owner');
INSERT INTO public.people VALUES ('manager', 'approver', '["manager"]', NULL, 0, 'person_663e763c8b741fde6d90744');
INSERT INTO public.people VALUES ('clerk', 'member', '[]', NULL, 0, 'person_663e763c9e653b214e02228');
INSERT INTO public.pins VALUES ('shop', '', NULL, NULL, 0);
INSERT INTO public.pins VALUES ('shop', 'look', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', '{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}', 1);
INSERT INTO public.pins VALUES ('shop', 'payroll', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', '{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}', 1);
INSERT INTO public.pins VALUES ('shop', 'erase', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', '{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}', 1);
INSERT INTO public.refusals VALUES ('clerk', 'shop', 'payroll', '9953d3dc8ce9d4e0', 1798781724583);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763cb84a16bf41ffde3', 1798695323142, 1798695323142, 1798698923142, 1799300124142, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e1d310c4fc2aae93', 1798695324606, 1798695324606, 1798698924606, 4952900124606, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e22f5ef22ef6bc81', 1798695324628, 1798695324628, 1798698924628, 4952900124628, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e275c1b2612fdd1a', 1798695324647, 1798695324647, 1798698924647, 4952900124647, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e2ce0a0aa3924a37', 1798695324670, 1798695324670, 1798698924670, 4952900124670, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e35856c7f85bc333', 1798695324705, 1798695324705, 1798698924705, 4952900124705, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e3e2cf9eea3e7c28', 1798695324739, 1798695324739, 1798698924739, 4952900124739, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e6158b021d58e31b', 1798695324884, 1798695324884, 1798698924884, 4952900124884, NULL);
INSERT INTO public.routed_calls VALUES ('28ddd06e3fe37e36', 'call_663e763e870551d3e13491f', 1798695325039, 1798695325039, 1798698925039, 4952900125039, NULL);
INSERT INTO public.rule_uses VALUES ('workspace:rule:small', 1798695324695, '', 0);
INSERT INTO public.session_call_ids VALUES ('sesn_663e763e6dbcb8968251cf8', 'call_1', 0, '');
INSERT INTO public.session_call_ids VALUES ('sesn_663e763e6dbcb8968251cf8', 'call_2', 7, '');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 1, 'user.message', '{"id":"1","type":"user.message","at":"2026-12-31T05:35:24.939Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 2, 'session.status', '{"id":"2","type":"session.status","at":"2026-12-31T05:35:24.939Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 3, 'tool.call', '{"id":"3","type":"tool.call","at":"2026-12-31T05:35:24.969Z","tool_call_id":"call_1","call_id":"call_663e763e75e5bcbe91b46c6","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 4, 'tool.result', '{"id":"4","type":"tool.result","at":"2026-12-31T05:35:24.980Z","tool_call_id":"call_1","call_id":"call_663e763e75e5bcbe91b46c6","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 5, 'agent.message', '{"id":"5","type":"agent.message","at":"2026-12-31T05:35:24.992Z","message_id":"msg_663e763e7b58ee447acf565","content":"Noted."}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 6, 'session.status', '{"id":"6","type":"session.status","at":"2026-12-31T05:35:24.992Z","status":"idle"}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 7, 'turn.ended', '{"id":"7","type":"turn.ended","at":"2026-12-31T05:35:24.992Z","outcome":"completed","error":null,"usage":{"input_tokens":180,"output_tokens":14,"cache_read_tokens":80,"cache_write_tokens":100}}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 8, 'user.message', '{"id":"8","type":"user.message","at":"2026-12-31T05:35:25.014Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 9, 'session.status', '{"id":"9","type":"session.status","at":"2026-12-31T05:35:25.014Z","status":"running"}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 10, 'approval.required', '{"id":"10","type":"approval.required","at":"2026-12-31T05:35:25.039Z","tool_call_id":"call_2","call_id":"call_663e763e870551d3e13491f","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-07T05:35:25.039Z"}');
INSERT INTO public.session_events VALUES ('sesn_663e763e6dbcb8968251cf8', 11, 'session.status', '{"id":"11","type":"session.status","at":"2026-12-31T05:35:25.039Z","status":"requires_action"}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 1, '{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 2, '{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"trace":{"origin":"5521ae9fd420a61878dbdf1c027e542c14291382af6c31fd9ae0e39f48aaedc1","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 3, '{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 4, '{"assistant":{"text":"Noted.","calls":[],"trace":{"origin":"5521ae9fd420a61878dbdf1c027e542c14291382af6c31fd9ae0e39f48aaedc1","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 5, '{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO public.session_messages VALUES ('sesn_663e763e6dbcb8968251cf8', '', 6, '{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"trace":{"origin":"5521ae9fd420a61878dbdf1c027e542c14291382af6c31fd9ae0e39f48aaedc1","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO public.sessions VALUES ('sesn_663e763e6dbcb8968251cf8', 'support', 'clerk', 'requires_action', 1798695324933, 1798695325039, NULL, '{"roles":[],"roles_are_given":false,"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663e763e870551d3e13491f","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599975,"running_since":null,"lease":null,"usage":{"input_tokens":120,"output_tokens":7,"cache_read_tokens":100,"cache_write_tokens":20}}}', 'person_663e763c9e653b214e02228');
INSERT INTO public.settings VALUES ('policy_keeper', 'server');
INSERT INTO public.settings VALUES ('server_url', 'http://127.0.0.1:33197');
INSERT INTO public.settings VALUES ('pins_epoch', 'pins_663e763e189827f60dbc36b');
INSERT INTO public.settings VALUES ('seal_key', '3f64382bc9a7e75ec480123e9cead474d994eb355feb04f7900367afb47fcb16');
INSERT INTO public.slack_users VALUES ('T0000000001/U0000000001', 'person_663e763c8b741fde6d90744');
INSERT INTO public.tallies VALUES ('expired', 1);
INSERT INTO public.tallies VALUES ('rejected', 1);
INSERT INTO public.tallies VALUES ('withdrawn', 1);
INSERT INTO public.tallies VALUES ('answers', 4);
INSERT INTO public.tallies VALUES ('waited_ms', 116);
INSERT INTO public.tallies VALUES ('released', 1);
INSERT INTO public.tallies VALUES ('succeeded', 1);
INSERT INTO public.tallies VALUES ('unknown', 1);
INSERT INTO public.versions VALUES (1, 1798695322902, 'file:askfirst.yaml', 'ad77a9624313a6d0', '[]', '{"servers":{"shop":{"trust":true,"returns":["untrusted"]}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask","leaking":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}', NULL);
INSERT INTO public.versions VALUES (2, 1798695324464, 'file:askfirst.yaml', '9953d3dc8ce9d4e0', '[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]', '{"servers":{"shop":{"trust":true,"returns":["untrusted"]}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask","leaking":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}', NULL);
INSERT INTO public.webhooks VALUES ('28ddd06e3fe37e36', 45, 6, 1798695355373, 0, 0, 1798695339677);
INSERT INTO public.webhooks VALUES ('565fecaa9b51aaeb', 45, 5, 1798695340276, 0, 0, 1798695339681);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.conversation_clients
    ADD CONSTRAINT conversation_clients_pkey PRIMARY KEY (process, conversation);
ALTER TABLE ONLY public.conversation_labels
    ADD CONSTRAINT conversation_labels_pkey PRIMARY KEY (conversation, label, tool);
ALTER TABLE ONLY public.conversation_values
    ADD CONSTRAINT conversation_values_pkey PRIMARY KEY (conversation, digest);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.routed_calls
    ADD CONSTRAINT routed_calls_pkey PRIMARY KEY (call_id, receiver);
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
ALTER TABLE ONLY public.slack_users
    ADD CONSTRAINT slack_users_person_id_key UNIQUE (person_id);
ALTER TABLE ONLY public.slack_users
    ADD CONSTRAINT slack_users_pkey PRIMARY KEY (slack_user);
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
CREATE INDEX clients_by_conversation ON public.conversation_clients USING btree (conversation);
CREATE INDEX conversations_by_use ON public.conversations USING btree (used_at);
CREATE INDEX credentials_by_expiry ON public.credentials USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX deliveries_by_due ON public.deliveries USING btree (webhook, due_at);
CREATE INDEX grants_by_caller ON public.grants USING btree (person, agent, tool);
CREATE INDEX grants_by_expiry ON public.grants USING btree (expires_at);
CREATE INDEX log_by_call ON public.log USING btree (call_id, seq) WHERE (call_id IS NOT NULL);
CREATE INDEX log_by_kind ON public.log USING btree (kind, seq);
CREATE INDEX log_inbox_by_id ON public.log_inbox USING btree (id);
CREATE INDEX memories_by_person ON public.memories USING btree (person, agent, id);
CREATE INDEX pending_by_person ON public.calls USING btree (person, status, id) WHERE (status = 'pending'::text);
CREATE UNIQUE INDEX people_by_folded_name ON public.people USING btree (lower(name));
CREATE UNIQUE INDEX people_by_id ON public.people USING btree (id);
CREATE INDEX routed_calls_by_age ON public.routed_calls USING btree (kept_until);
CREATE INDEX routed_calls_by_due ON public.routed_calls USING btree (receiver, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX rule_uses_by_group ON public.rule_uses USING btree (rule, group_key);
CREATE INDEX rule_uses_by_rule ON public.rule_uses USING btree (rule, at);
CREATE INDEX sessions_by_due ON public.sessions USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX sessions_by_person ON public.sessions USING btree (person, id);
CREATE INDEX sessions_by_use ON public.sessions USING btree (person, updated_at, id);
