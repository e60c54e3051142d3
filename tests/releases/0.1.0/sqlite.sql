BEGIN TRANSACTION;
CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    revision INTEGER NOT NULL,
    collector TEXT NOT NULL,
    agent TEXT NOT NULL, -- empty for no agent
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    due_at INTEGER, -- the expiry or the lease's end; null once settled
    waiting_until INTEGER NOT NULL,
    join_key TEXT, -- null once the outcome has been received
    same_key TEXT NOT NULL,
    idempotency_key TEXT,
    details TEXT NOT NULL,
    arguments TEXT NOT NULL,
    snapshot TEXT,
    result TEXT
);
INSERT INTO "calls" VALUES('call_66384db436661228e9da8cc','expired',1,'claimant','support','clerk','refund',1798272125725,1798272126725,NULL,0,NULL,'77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798272126728,"reason":null,"protocol_error":false,"lease":null}','{"cents":10}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db57a647eb8e331373','unknown',1,'claimant','support','clerk','note',1798272127053,4951872127053,NULL,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272142086,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"18db94c701407cdc6873259d4c29c4773ba4bceb91514e69a40766740c845cee"}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db58622e08139fa1c3','succeeded',1,'gate','support','clerk','look',1798272127108,1798272127108,NULL,0,NULL,'8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"a42c063ee2b50e61a40f2f54d43743d2a04bdd80325d9874abe9f1da71672559","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272127108,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,'{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO "calls" VALUES('call_66384db58ccbee9e7f1eb40','failed',1,'gate','support','clerk','payroll',1798272127146,1798272127146,NULL,0,NULL,'41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"f90820630a4f58d00e9223825b57e6bfa41a4c5121f2b5be79e6f6af702e6dee","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272127146,"reason":"no","protocol_error":true,"lease":null}','{}',NULL,'{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO "calls" VALUES('call_66384db5958a2576120108c','denied',1,'claimant','support','clerk','refund',1798272127164,4951872127164,NULL,0,NULL,'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}','{"cents":1000000}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db59e51723d2553b1c','rejected',1,'claimant','support','clerk','refund',1798272127203,4951872127203,NULL,0,NULL,'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798272127223,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}','{"cents":20}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db5a8a7434f0f68ab3','withdrawn',1,'claimant','support','clerk','refund',1798272127242,4951872127242,NULL,0,NULL,'301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798272127261,"reason":null,"protocol_error":false,"lease":null}','{"cents":30}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db5b37e5803961028c','approved',1,'claimant','support','clerk','refund',1798272127291,4951872127291,4951872127291,0,NULL,'0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272127304}],"decider":"person:manager","decided_at":1798272127304,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":40}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db5c0082c61deffcbf','approved',2,'claimant','support','clerk','refund',1798272127337,4951872127337,4951872127337,0,NULL,'7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272127369}],"decider":"person:manager","decided_at":1798272127369,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":50}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db5d0fe9ef1065c67e','approved',1,'claimant','support','clerk','refund',1798272127408,4951872127408,4951872127408,0,NULL,'9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":1}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db5d8046371e7490da','pending',1,'claimant','support','clerk','refund',1798272127437,4951872127437,4951872127437,0,NULL,'8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0','4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4','{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798272127467}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}','[1]',NULL);
INSERT INTO "calls" VALUES('call_66384db5ec928263a1a379c','released',1,'host','','owner','shell',1798272127519,4951872127519,NULL,0,NULL,'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7',NULL,'{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798272127592}],"decider":"person:owner","decided_at":1798272127592,"finished_at":1798272127672,"reason":null,"protocol_error":false,"lease":null}','{"command":"rm -r old"}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db618bdb0b2409a9fa','pending',1,'caller','support','clerk','erase',1798272127701,4951872127701,4951872127701,0,'f9da3ed7ab62ae33b189213289cb3a65c6f373aeb3c7217621d62d2f901b0c98','c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f',NULL,'{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"6aa4cee150cc65f5e291f774c673ea2029d2a7228b8022a12d83774a278b34c9","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384db65db8bedaa5f2d34','succeeded',1,'claimant','support','clerk','remember',1798272127982,4951872127982,NULL,0,NULL,'6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_66384db636e159e8d48380d","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798272128015,"reason":null,"protocol_error":false,"lease":"185497ab5462118e9a5747fcec843e9f5606321f7ea854818bdaebb5fc626a87"}','{"text": "Prefers mail."}',NULL,'"Saved."');
INSERT INTO "calls" VALUES('call_66384db68f3bd0656a23b2e','pending',1,'claimant','support','clerk','refund',1798272128189,4951872128189,4951872128189,0,NULL,'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_66384db636e159e8d48380d","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents": 70}',NULL,NULL);
INSERT INTO "calls" VALUES('call_66384dc3d320c288abbfb0d','running',1,'claimant','support','clerk','note',1798272142095,4951872142095,1798272157106,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"61219ba68648a5e04253fb7972e2b004ee05d076d65b472c648ee250cbfb0302"}','{}',NULL,NULL);
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    person TEXT NOT NULL,
    agent TEXT,
    label TEXT,
    parent TEXT, -- the key that a console session was opened with
    created_by TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
);
INSERT INTO "credentials" VALUES('link_66384db3d9e7daf9a4f8f14','873dcaf69fd123572662872e6e392c5b9b3b9dbdf63194060958decc1e369c03','link','owner',NULL,NULL,NULL,'owner',1798272125345,1798358525345);
INSERT INTO "credentials" VALUES('key_66384db4035ae251eb3debd','9c752cadce583118b029c438060dc7a89bcba4d7457eabca3d7e0c11b8c6a4b7','key','manager',NULL,NULL,NULL,'owner',1798272125515,NULL);
INSERT INTO "credentials" VALUES('key_66384db4289eae95fa077d5','eb3683d5cf3498f316786c2eb426379f31fc3a3c8c0d0ccf3d31ab38b9f17c57','key','clerk','support',NULL,NULL,'owner',1798272125667,NULL);
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "deliveries" VALUES('msg_66384db532f36442ed90039','ca707760a4fc403b',5,1798272142893,'{"type":"call.expired","timestamp":"2026-12-26T08:02:06.728Z","data":{"id":"call_66384db436661228e9da8cc","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:42685/calls/call_66384db436661228e9da8cc","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T08:02:06.725Z"}}');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798272125325,'policy.changed','policy','{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO "events" VALUES(2,1798272125345,'people.changed','people','{"name":"owner"}');
INSERT INTO "events" VALUES(3,1798272125438,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(4,1798272125515,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(5,1798272125642,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(6,1798272125667,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(7,1798272125725,'call.pending','call_66384db436661228e9da8cc','{"id":"call_66384db436661228e9da8cc","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(8,1798272126728,'call.expired','call_66384db436661228e9da8cc','{"id":"call_66384db436661228e9da8cc","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(9,1798272126978,'policy.changed','policy','{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO "events" VALUES(10,1798272127053,'call.updated','call_66384db57a647eb8e331373','{"id":"call_66384db57a647eb8e331373","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(11,1798272127074,'call.updated','call_66384db57a647eb8e331373','{"id":"call_66384db57a647eb8e331373","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(12,1798272127164,'call.updated','call_66384db5958a2576120108c','{"id":"call_66384db5958a2576120108c","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(13,1798272127203,'call.pending','call_66384db59e51723d2553b1c','{"id":"call_66384db59e51723d2553b1c","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(14,1798272127223,'call.decided','call_66384db59e51723d2553b1c','{"id":"call_66384db59e51723d2553b1c","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(15,1798272127242,'call.pending','call_66384db5a8a7434f0f68ab3','{"id":"call_66384db5a8a7434f0f68ab3","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(16,1798272127261,'call.updated','call_66384db5a8a7434f0f68ab3','{"id":"call_66384db5a8a7434f0f68ab3","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(17,1798272127291,'call.pending','call_66384db5b37e5803961028c','{"id":"call_66384db5b37e5803961028c","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(18,1798272127304,'call.decided','call_66384db5b37e5803961028c','{"id":"call_66384db5b37e5803961028c","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(19,1798272127304,'grants.changed','grant_66384db5b82905801bdc51f','{"id":"grant_66384db5b82905801bdc51f","agent":"support","person":"clerk"}');
INSERT INTO "events" VALUES(20,1798272127337,'call.pending','call_66384db5c0082c61deffcbf','{"id":"call_66384db5c0082c61deffcbf","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(21,1798272127369,'call.updated','call_66384db5c0082c61deffcbf','{"id":"call_66384db5c0082c61deffcbf","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(22,1798272127369,'call.decided','call_66384db5c0082c61deffcbf','{"id":"call_66384db5c0082c61deffcbf","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(23,1798272127408,'call.updated','call_66384db5d0fe9ef1065c67e','{"id":"call_66384db5d0fe9ef1065c67e","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(24,1798272127437,'call.pending','call_66384db5d8046371e7490da','{"id":"call_66384db5d8046371e7490da","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(25,1798272127467,'call.updated','call_66384db5d8046371e7490da','{"id":"call_66384db5d8046371e7490da","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(26,1798272127519,'call.pending','call_66384db5ec928263a1a379c','{"id":"call_66384db5ec928263a1a379c","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(27,1798272127592,'call.decided','call_66384db5ec928263a1a379c','{"id":"call_66384db5ec928263a1a379c","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(28,1798272127672,'call.updated','call_66384db5ec928263a1a379c','{"id":"call_66384db5ec928263a1a379c","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(29,1798272127701,'call.pending','call_66384db618bdb0b2409a9fa','{"id":"call_66384db618bdb0b2409a9fa","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(30,1798272127842,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(31,1798272127982,'call.updated','call_66384db65db8bedaa5f2d34','{"id":"call_66384db65db8bedaa5f2d34","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384db636e159e8d48380d"}');
INSERT INTO "events" VALUES(32,1798272127982,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(33,1798272128006,'call.updated','call_66384db65db8bedaa5f2d34','{"id":"call_66384db65db8bedaa5f2d34","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384db636e159e8d48380d"}');
INSERT INTO "events" VALUES(34,1798272128015,'call.updated','call_66384db65db8bedaa5f2d34','{"id":"call_66384db65db8bedaa5f2d34","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_66384db636e159e8d48380d"}');
INSERT INTO "events" VALUES(35,1798272128015,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(36,1798272128052,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(37,1798272128100,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(38,1798272128189,'call.pending','call_66384db68f3bd0656a23b2e','{"id":"call_66384db68f3bd0656a23b2e","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_66384db636e159e8d48380d"}');
INSERT INTO "events" VALUES(39,1798272128189,'session.requires_action','sesn_66384db636e159e8d48380d','{"id":"sesn_66384db636e159e8d48380d","status":"requires_action","agent":"support","person":"clerk","calls":["call_66384db68f3bd0656a23b2e"]}');
INSERT INTO "events" VALUES(40,1798272128189,'session.updated','sesn_66384db636e159e8d48380d','{}');
INSERT INTO "events" VALUES(41,1798272142086,'call.updated','call_66384db57a647eb8e331373','{"id":"call_66384db57a647eb8e331373","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(42,1798272142095,'call.updated','call_66384dc3d320c288abbfb0d','{"id":"call_66384dc3d320c288abbfb0d","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(43,1798272142106,'call.updated','call_66384dc3d320c288abbfb0d','{"id":"call_66384dc3d320c288abbfb0d","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "grants" VALUES('grant_66384db5b82905801bdc51f','support','clerk','refund',1806048127304,'{"id":"grant_66384db5b82905801bdc51f","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798272127304},"call_id":"call_66384db5b37e5803961028c","expires_at":1806048127304}');
CREATE TABLE head (
    format INTEGER NOT NULL,
    log_seq INTEGER NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq INTEGER NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq INTEGER NOT NULL
);
INSERT INTO "head" VALUES(1,39,'d166f9b0df4bb247091b167899e7a0989ff29bab28538126bbbc3357819efcf7',0,'',43);
CREATE TABLE log (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    event TEXT NOT NULL,
    decision TEXT,
    agent TEXT,
    person TEXT,
    tool TEXT,
    call_id TEXT,
    kind INTEGER NOT NULL,
    hash TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "log" VALUES(1,1798272125345,'link_created',NULL,NULL,'owner',NULL,NULL,3258650343143938935,'dae8233adc26727d17390a3cf2cf1cd689c130ce0a9a571da07366ec087779b9','{"seq":1,"at":"2026-12-26T08:02:05.345Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_66384db3d9e7daf9a4f8f14"}');
INSERT INTO "log" VALUES(2,1798272125438,'person_added',NULL,NULL,'manager',NULL,NULL,-4075362218654489351,'8b41ce864067068b3965003acf86327832221d5868d8e65dc43387086569cf58','{"seq":2,"at":"2026-12-26T08:02:05.438Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO "log" VALUES(3,1798272125515,'key_created',NULL,NULL,'manager',NULL,NULL,-1303218614441654677,'49c7518952ee4ded494ead58c40420fafb24cec346045198f3869ddd47e1947b','{"seq":3,"at":"2026-12-26T08:02:05.515Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_66384db4035ae251eb3debd"}');
INSERT INTO "log" VALUES(4,1798272125642,'person_added',NULL,NULL,'clerk',NULL,NULL,-8676791582270588100,'5f97d29705e873884d4a7976fb9dd52fc4fae149731312eeded839d466a82c19','{"seq":4,"at":"2026-12-26T08:02:05.642Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO "log" VALUES(5,1798272125667,'key_created',NULL,NULL,'clerk',NULL,NULL,1956122255968074455,'d3c156b4659e1c9176db5f87d28eef1df6fa467e69bba616fc8668d0ee827a62','{"seq":5,"at":"2026-12-26T08:02:05.667Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_66384db4289eae95fa077d5, for the agent support"}');
INSERT INTO "log" VALUES(6,1798272125725,'decided','ask','support','clerk','refund','call_66384db436661228e9da8cc',-7658916833241113417,'66a22fa1a54146151fda4b1c08a054ed60e1353a4ea4115728565f7219abd79c','{"seq":6,"at":"2026-12-26T08:02:05.725Z","event":"decided","call_id":"call_66384db436661228e9da8cc","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO "log" VALUES(7,1798272126728,'expired','ask','support','clerk','refund','call_66384db436661228e9da8cc',3225057012153410515,'147c88939f43b6147e8ac3bf23ec47e1a004b34dd319c434780a082bec3524f0','{"seq":7,"at":"2026-12-26T08:02:06.728Z","event":"expired","call_id":"call_66384db436661228e9da8cc","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO "log" VALUES(8,1798272126978,'policy_changed',NULL,NULL,NULL,NULL,NULL,-7276095203288928605,'e56c38acb53b0adaf876a7396a8c0585b769712fca55621f2710efa9808e63d6','{"seq":8,"at":"2026-12-26T08:02:06.978Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO "log" VALUES(9,1798272127053,'decided','allow','support','clerk','note','call_66384db57a647eb8e331373',2000479283821136653,'39948c2cceb17d5086b86565a57980e2bc06b3256e4d6344466efc329454b962','{"seq":9,"at":"2026-12-26T08:02:07.053Z","event":"decided","call_id":"call_66384db57a647eb8e331373","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(10,1798272127074,'running','allow','support','clerk','note','call_66384db57a647eb8e331373',3196838706090202759,'023aa6eb1e2614c5616aeb7bc60f9ae6bd6b49f8b2d17be550d33942ecfc3df6','{"seq":10,"at":"2026-12-26T08:02:07.074Z","event":"running","call_id":"call_66384db57a647eb8e331373","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(11,1798272127099,'decided','allow','support','clerk','look','call_66384db58622e08139fa1c3',7830145077684686051,'33e95903c69321985b9e1622ba447e62f77f0745cc6266ad8a5d4a3a8e5ba499','{"seq":11,"at":"2026-12-26T08:02:07.099Z","event":"decided","call_id":"call_66384db58622e08139fa1c3","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(12,1798272127107,'succeeded','allow','support','clerk','look','call_66384db58622e08139fa1c3',7026079443240084196,'a7ff951d6efe9eea5ccfbe763335beefa46111c6da2b44b5dd702e4481397af7','{"seq":12,"at":"2026-12-26T08:02:07.107Z","event":"succeeded","call_id":"call_66384db58622e08139fa1c3","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(13,1798272127126,'decided','allow','support','clerk','payroll','call_66384db58ccbee9e7f1eb40',-7083342178387747675,'7f4dd94fd88c1b4bb57aec77331de48ee8931e1a5901b8e22abbbf5b6388cfbe','{"seq":13,"at":"2026-12-26T08:02:07.126Z","event":"decided","call_id":"call_66384db58ccbee9e7f1eb40","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(14,1798272127146,'failed','allow','support','clerk','payroll','call_66384db58ccbee9e7f1eb40',6735459188014155841,'435cc4680c5dd872de2ccfaa4e11baf84d141997fff72d2f6952d1470d71a370','{"seq":14,"at":"2026-12-26T08:02:07.146Z","event":"failed","call_id":"call_66384db58ccbee9e7f1eb40","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO "log" VALUES(15,1798272127164,'decided','deny','support','clerk','refund','call_66384db5958a2576120108c',1000704662312008515,'4f2da1d574c5a52bbecd1a6fe607ff9b4556e912320f3bd5ac1d406e681f8432','{"seq":15,"at":"2026-12-26T08:02:07.164Z","event":"decided","call_id":"call_66384db5958a2576120108c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO "log" VALUES(16,1798272127203,'decided','ask','support','clerk','refund','call_66384db59e51723d2553b1c',-7658916833241113417,'7826c57cd0529828db48a2acb1321eecd6552a3e37607e05328d542ca0a5d9e2','{"seq":16,"at":"2026-12-26T08:02:07.203Z","event":"decided","call_id":"call_66384db59e51723d2553b1c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(17,1798272127223,'rejected','ask','support','clerk','refund','call_66384db59e51723d2553b1c',-61444762767328448,'81b28b997a597608a4a34f18258c344cffb00d44de309ff0b8609b42c332854b','{"seq":17,"at":"2026-12-26T08:02:07.223Z","event":"rejected","call_id":"call_66384db59e51723d2553b1c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":20}');
INSERT INTO "log" VALUES(18,1798272127242,'decided','ask','support','clerk','refund','call_66384db5a8a7434f0f68ab3',-7658916833241113417,'c15087bb1d470c8fde053d8301cb81e3d1e70e88d33977b6cc8b6e1249425b1a','{"seq":18,"at":"2026-12-26T08:02:07.242Z","event":"decided","call_id":"call_66384db5a8a7434f0f68ab3","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(19,1798272127261,'withdrawn','ask','support','clerk','refund','call_66384db5a8a7434f0f68ab3',342380115791996148,'4ead15edc852fb73a3d556f92313e4cad74a14de9e4e06968838f8ae3e1f36fe','{"seq":19,"at":"2026-12-26T08:02:07.261Z","event":"withdrawn","call_id":"call_66384db5a8a7434f0f68ab3","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO "log" VALUES(20,1798272127291,'decided','ask','support','clerk','refund','call_66384db5b37e5803961028c',-7658916833241113417,'33d83a34bfeb1df4ebea60ff8005d4793305c5cc8793cd0b298f213900a093c0','{"seq":20,"at":"2026-12-26T08:02:07.291Z","event":"decided","call_id":"call_66384db5b37e5803961028c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(21,1798272127304,'approved','ask','support','clerk','refund','call_66384db5b37e5803961028c',-4304506019185092702,'033e45edf304aab62386c7511bfdadc7eab1aecb934f3720b53f44d2d994a6df','{"seq":21,"at":"2026-12-26T08:02:07.304Z","event":"approved","call_id":"call_66384db5b37e5803961028c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":13}');
INSERT INTO "log" VALUES(22,1798272127304,'granted',NULL,'support','clerk','refund','call_66384db5b37e5803961028c',-8218487005275037459,'60d29537df2fad7758f0a7decd5779c82045bcd81d548de4d8c8a0ce4f9b275e','{"seq":22,"at":"2026-12-26T08:02:07.304Z","event":"granted","call_id":"call_66384db5b37e5803961028c","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_66384db5b82905801bdc51f, until 2027-03-26T08:02:07.304Z"}');
INSERT INTO "log" VALUES(23,1798272127337,'decided','ask','support','clerk','refund','call_66384db5c0082c61deffcbf',-7658916833241113417,'b0a334df4f6a72b354f722a0632344786e4cf7e08146457703d4f6e8033e4675','{"seq":23,"at":"2026-12-26T08:02:07.337Z","event":"decided","call_id":"call_66384db5c0082c61deffcbf","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(24,1798272127369,'edited','ask','support','clerk','refund','call_66384db5c0082c61deffcbf',8041449790906463343,'6973cc14da9586211b77a76cda1bce7b0592277d63ca9796978cda8596be4ce7','{"seq":24,"at":"2026-12-26T08:02:07.369Z","event":"edited","call_id":"call_66384db5c0082c61deffcbf","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(25,1798272127369,'approved','ask','support','clerk','refund','call_66384db5c0082c61deffcbf',-4304506019185092702,'8acd9d5a7b03ebcd23fbc0b6432b131db6fe1a9746f883585f9bdbc856a64b35','{"seq":25,"at":"2026-12-26T08:02:07.369Z","event":"approved","call_id":"call_66384db5c0082c61deffcbf","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":32}');
INSERT INTO "log" VALUES(26,1798272127408,'decided','allow','support','clerk','refund','call_66384db5d0fe9ef1065c67e',5481415666672024582,'333885b42d0b505bb42234b619c9a757703d3e12d7a9bb0e8cfad9dec1e5144c','{"seq":26,"at":"2026-12-26T08:02:07.408Z","event":"decided","call_id":"call_66384db5d0fe9ef1065c67e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO "log" VALUES(27,1798272127437,'decided','ask','support','clerk','refund','call_66384db5d8046371e7490da',-7658916833241113417,'578362536ac7ea8ff6b8b308d4d2feb71fac6d673d9735ab0c96f415d1f1a83f','{"seq":27,"at":"2026-12-26T08:02:07.437Z","event":"decided","call_id":"call_66384db5d8046371e7490da","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(28,1798272127467,'voted','ask','support','clerk','refund','call_66384db5d8046371e7490da',1766573634352475384,'e17a516e609ffd378e51231d86c0df89b0f3949bd80b6e7ccac3f33f696cee79','{"seq":28,"at":"2026-12-26T08:02:07.467Z","event":"voted","call_id":"call_66384db5d8046371e7490da","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(29,1798272127519,'decided','ask',NULL,'owner','shell','call_66384db5ec928263a1a379c',-4795898956616229594,'2fe7e9870964e54e9fc245d4818a934a78962f120fb0dd613f45fbd4e7e408fd','{"seq":29,"at":"2026-12-26T08:02:07.519Z","event":"decided","call_id":"call_66384db5ec928263a1a379c","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(30,1798272127592,'approved','ask',NULL,'owner','shell','call_66384db5ec928263a1a379c',397868498623054474,'c23dc87dc276ff1eef9e926db3ca1689e21edfc5adaeb9594d36ba6c87b1c34d','{"seq":30,"at":"2026-12-26T08:02:07.592Z","event":"approved","call_id":"call_66384db5ec928263a1a379c","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":73}');
INSERT INTO "log" VALUES(31,1798272127672,'released','ask',NULL,'owner','shell','call_66384db5ec928263a1a379c',-8975969843363839418,'e99c1e4a4fdab7a29e938f1de5c53b13dd0da17715f9a8c750aa8f73c16547c9','{"seq":31,"at":"2026-12-26T08:02:07.672Z","event":"released","call_id":"call_66384db5ec928263a1a379c","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO "log" VALUES(32,1798272127701,'decided','ask','support','clerk','erase','call_66384db618bdb0b2409a9fa',-4720131847005559768,'5f26ba3fed8f0ea96c3ed1a02f6260cdccf04f593ffed503a9fcf5d3dd053436','{"seq":32,"at":"2026-12-26T08:02:07.701Z","event":"decided","call_id":"call_66384db618bdb0b2409a9fa","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(33,1798272127982,'decided','allow','support','clerk','remember','call_66384db65db8bedaa5f2d34',2894900802246683932,'1dc1b203b7378fbbae6dba97acdeedcdf0ec271dbe8f4c4674b238764eb9b225','{"seq":33,"at":"2026-12-26T08:02:07.982Z","event":"decided","call_id":"call_66384db65db8bedaa5f2d34","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(34,1798272128006,'running','allow','support','clerk','remember','call_66384db65db8bedaa5f2d34',1841243255767203138,'3f0dae3b6006d20f93ec687c980eba2e6a03d9ae3a68eab4f826a8b33dfcb564','{"seq":34,"at":"2026-12-26T08:02:08.006Z","event":"running","call_id":"call_66384db65db8bedaa5f2d34","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(35,1798272128015,'succeeded','allow','support','clerk','remember','call_66384db65db8bedaa5f2d34',-4563070503691725416,'0e26818dc951bae909e66eeb3dcf9bca518518269e46cd9af1d8dc9b7fb1c43d','{"seq":35,"at":"2026-12-26T08:02:08.015Z","event":"succeeded","call_id":"call_66384db65db8bedaa5f2d34","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(36,1798272128189,'decided','ask','support','clerk','refund','call_66384db68f3bd0656a23b2e',-7658916833241113417,'f6ff4a83373bac6515ee98232f1d74c164f082b00ff0471b5a0e9b9379c498c0','{"seq":36,"at":"2026-12-26T08:02:08.189Z","event":"decided","call_id":"call_66384db68f3bd0656a23b2e","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(37,1798272142086,'unknown','allow','support','clerk','note','call_66384db57a647eb8e331373',1205366598372489274,'629705d7ca6173e44117795356b248c9b7bb2f99926b5de52062cfc8b37a7c8b','{"seq":37,"at":"2026-12-26T08:02:22.086Z","event":"unknown","call_id":"call_66384db57a647eb8e331373","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO "log" VALUES(38,1798272142095,'decided','allow','support','clerk','note','call_66384dc3d320c288abbfb0d',2000479283821136653,'31336b4bb63468c94feff80b7c891e52bdb05b60144b598fdd6931a15f9e4693','{"seq":38,"at":"2026-12-26T08:02:22.095Z","event":"decided","call_id":"call_66384dc3d320c288abbfb0d","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(39,1798272142106,'running','allow','support','clerk','note','call_66384dc3d320c288abbfb0d',3196838706090202759,'d166f9b0df4bb247091b167899e7a0989ff29bab28538126bbbc3357819efcf7','{"seq":39,"at":"2026-12-26T08:02:22.106Z","event":"running","call_id":"call_66384dc3d320c288abbfb0d","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
CREATE TABLE log_asks (
    start INTEGER NOT NULL,
    agent TEXT NOT NULL, -- empty for no agent
    tool TEXT NOT NULL,
    asked INTEGER NOT NULL,
    approved INTEGER NOT NULL,
    rejected INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    PRIMARY KEY (start, agent, tool)
);
INSERT INTO "log_asks" VALUES(1798243200000,'support','refund',7,2,1,1);
INSERT INTO "log_asks" VALUES(1798243200000,'','shell',1,1,0,0);
INSERT INTO "log_asks" VALUES(1798243200000,'support','erase',1,0,0,0);
CREATE TABLE log_hours (
    start INTEGER PRIMARY KEY,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    allowed INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    denied INTEGER NOT NULL,
    wait_0 INTEGER NOT NULL,
    wait_1 INTEGER NOT NULL,
    wait_2 INTEGER NOT NULL,
    wait_3 INTEGER NOT NULL,
    wait_4 INTEGER NOT NULL,
    wait_5 INTEGER NOT NULL,
    wait_6 INTEGER NOT NULL
);
INSERT INTO "log_hours" VALUES(1798272000000,1,39,6,9,1,4,0,0,0,0,0,0);
CREATE TABLE log_kinds (
    kind INTEGER PRIMARY KEY,
    event TEXT NOT NULL,
    decision TEXT,
    agent TEXT,
    person TEXT,
    tool TEXT
);
INSERT INTO "log_kinds" VALUES(-8975969843363839418,'released','ask',NULL,'owner','shell');
INSERT INTO "log_kinds" VALUES(-8676791582270588100,'person_added',NULL,NULL,'clerk',NULL);
INSERT INTO "log_kinds" VALUES(-8218487005275037459,'granted',NULL,'support','clerk','refund');
INSERT INTO "log_kinds" VALUES(-7658916833241113417,'decided','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(-7276095203288928605,'policy_changed',NULL,NULL,NULL,NULL);
INSERT INTO "log_kinds" VALUES(-7083342178387747675,'decided','allow','support','clerk','payroll');
INSERT INTO "log_kinds" VALUES(-4795898956616229594,'decided','ask',NULL,'owner','shell');
INSERT INTO "log_kinds" VALUES(-4720131847005559768,'decided','ask','support','clerk','erase');
INSERT INTO "log_kinds" VALUES(-4563070503691725416,'succeeded','allow','support','clerk','remember');
INSERT INTO "log_kinds" VALUES(-4304506019185092702,'approved','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(-4075362218654489351,'person_added',NULL,NULL,'manager',NULL);
INSERT INTO "log_kinds" VALUES(-1303218614441654677,'key_created',NULL,NULL,'manager',NULL);
INSERT INTO "log_kinds" VALUES(-61444762767328448,'rejected','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(342380115791996148,'withdrawn','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(397868498623054474,'approved','ask',NULL,'owner','shell');
INSERT INTO "log_kinds" VALUES(1000704662312008515,'decided','deny','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(1205366598372489274,'unknown','allow','support','clerk','note');
INSERT INTO "log_kinds" VALUES(1766573634352475384,'voted','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(1841243255767203138,'running','allow','support','clerk','remember');
INSERT INTO "log_kinds" VALUES(1956122255968074455,'key_created',NULL,NULL,'clerk',NULL);
INSERT INTO "log_kinds" VALUES(2000479283821136653,'decided','allow','support','clerk','note');
INSERT INTO "log_kinds" VALUES(2894900802246683932,'decided','allow','support','clerk','remember');
INSERT INTO "log_kinds" VALUES(3196838706090202759,'running','allow','support','clerk','note');
INSERT INTO "log_kinds" VALUES(3225057012153410515,'expired','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(3258650343143938935,'link_created',NULL,NULL,'owner',NULL);
INSERT INTO "log_kinds" VALUES(5481415666672024582,'decided','allow','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(6735459188014155841,'failed','allow','support','clerk','payroll');
INSERT INTO "log_kinds" VALUES(7026079443240084196,'succeeded','allow','support','clerk','look');
INSERT INTO "log_kinds" VALUES(7830145077684686051,'decided','allow','support','clerk','look');
INSERT INTO "log_kinds" VALUES(8041449790906463343,'edited','ask','support','clerk','refund');
CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    note TEXT NOT NULL
);
INSERT INTO "memories" VALUES('mem_66384db665dd9eb04b3f29f','support','clerk',1798272128015,'Prefers mail.');
CREATE TABLE pending_counts (
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (agent, person)
);
INSERT INTO "pending_counts" VALUES('support','clerk',3);
INSERT INTO "pending_counts" VALUES('','owner',0);
CREATE TABLE people (
    name TEXT PRIMARY KEY,
    access TEXT NOT NULL,
    roles TEXT NOT NULL,
    issuer TEXT, -- the provider that vouches for this person; null for one who was added here
    vouched_at INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "people" VALUES('owner','owner','[]',NULL,0);
INSERT INTO "people" VALUES('manager','approver','["manager"]',NULL,0);
INSERT INTO "people" VALUES('clerk','member','[]',NULL,0);
CREATE TABLE pins (
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    accepted TEXT,
    seen TEXT,
    holds_name INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, tool)
);
INSERT INTO "pins" VALUES('shop','',NULL,NULL,0);
INSERT INTO "pins" VALUES('shop','look','{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}','{"annotations":{"readOnlyHint":true},"description":"The look tool.","inputSchema":{"type":"object"},"name":"look"}',1);
INSERT INTO "pins" VALUES('shop','payroll','{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}','{"annotations":{"readOnlyHint":true},"description":"The payroll tool.","inputSchema":{"type":"object"},"name":"payroll"}',1);
INSERT INTO "pins" VALUES('shop','erase','{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}','{"annotations":{"destructiveHint":true},"description":"The erase tool.","inputSchema":{"type":"object"},"name":"erase"}',1);
CREATE TABLE refusals (
    person TEXT NOT NULL,
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    policy TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (person, server, tool)
);
INSERT INTO "refusals" VALUES('clerk','shop','payroll','cc12f4c230c73363',1798358527140);
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "rule_uses" VALUES('workspace:rule:small',1798272127408);
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);
INSERT INTO "session_call_ids" VALUES('sesn_66384db636e159e8d48380d','call_1',0,'');
INSERT INTO "session_call_ids" VALUES('sesn_66384db636e159e8d48380d','call_2',7,'');
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',1,'user.message','{"id":"1","type":"user.message","at":"2026-12-26T08:02:07.842Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',2,'session.status','{"id":"2","type":"session.status","at":"2026-12-26T08:02:07.842Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',3,'tool.call','{"id":"3","type":"tool.call","at":"2026-12-26T08:02:07.982Z","tool_call_id":"call_1","call_id":"call_66384db65db8bedaa5f2d34","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',4,'tool.result','{"id":"4","type":"tool.result","at":"2026-12-26T08:02:08.015Z","tool_call_id":"call_1","call_id":"call_66384db65db8bedaa5f2d34","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',5,'agent.message','{"id":"5","type":"agent.message","at":"2026-12-26T08:02:08.052Z","message_id":"msg_66384db66c1c1a55aaa387e","content":"Noted."}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',6,'session.status','{"id":"6","type":"session.status","at":"2026-12-26T08:02:08.052Z","status":"idle"}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',7,'turn.ended','{"id":"7","type":"turn.ended","at":"2026-12-26T08:02:08.052Z","outcome":"completed","error":null}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',8,'user.message','{"id":"8","type":"user.message","at":"2026-12-26T08:02:08.100Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',9,'session.status','{"id":"9","type":"session.status","at":"2026-12-26T08:02:08.100Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',10,'approval.required','{"id":"10","type":"approval.required","at":"2026-12-26T08:02:08.189Z","tool_call_id":"call_2","call_id":"call_66384db68f3bd0656a23b2e","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T08:02:08.189Z"}');
INSERT INTO "session_events" VALUES('sesn_66384db636e159e8d48380d',11,'session.status','{"id":"11","type":"session.status","at":"2026-12-26T08:02:08.189Z","status":"requires_action"}');
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',1,'{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',2,'{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',3,'{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',4,'{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',5,'{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_66384db636e159e8d48380d','',6,'{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    due_at INTEGER, -- when a server must next look at it; null while it is idle or paused
    state TEXT NOT NULL -- where its turn stands; the conversation itself is in the tables below
);
INSERT INTO "sessions" VALUES('sesn_66384db636e159e8d48380d','support','clerk','requires_action',1798272127823,1798272128189,NULL,'{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_66384db68f3bd0656a23b2e","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599911,"running_since":null,"lease":null}}');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('server_url','http://127.0.0.1:42685');
INSERT INTO "settings" VALUES('pins_epoch','pins_66384db5901f4dca4aca03a');
INSERT INTO "settings" VALUES('seal_key','02b91ce4d0b4c592fa78b5535f43d27656fe526cf54ca5438456c2d7e80cc24f');
CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    digest TEXT NOT NULL,
    loosens TEXT NOT NULL,
    document TEXT NOT NULL
);
INSERT INTO "versions" VALUES(1,1798272125325,'file:askfirst.yaml','1c726ff3c28b856f','[]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO "versions" VALUES(2,1798272126978,'file:askfirst.yaml','cc12f4c230c73363','[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq INTEGER NOT NULL
);
INSERT INTO "webhooks" VALUES('ca707760a4fc403b',43);
CREATE UNIQUE INDEX calls_by_join_key ON calls (join_key) WHERE join_key IS NOT NULL;
CREATE UNIQUE INDEX calls_by_idempotency_key ON calls (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX calls_by_same_key ON calls (same_key, id);
CREATE INDEX calls_by_status ON calls (status, id);
CREATE INDEX calls_by_person ON calls (person, id);
CREATE INDEX pending_by_person ON calls (person, status, id) WHERE status = 'pending';
CREATE INDEX calls_by_due ON calls (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX grants_by_caller ON grants (person, agent, tool);
CREATE INDEX rule_uses_by_rule ON rule_uses (rule, at);
CREATE INDEX log_by_call ON log (call_id, seq) WHERE call_id IS NOT NULL;
CREATE INDEX log_by_kind ON log (kind, seq);
CREATE INDEX deliveries_by_due ON deliveries (webhook, due_at);
CREATE UNIQUE INDEX people_by_folded_name ON people (lower(name));
CREATE INDEX sessions_by_person ON sessions (person, id);
CREATE INDEX sessions_by_due ON sessions (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX memories_by_person ON memories (person, agent, id);
COMMIT;
