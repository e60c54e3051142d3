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
INSERT INTO "calls" VALUES('call_663842ee3762c13f20d0eb1','expired',1,'claimant','support','clerk','refund',1798269233757,1798269234757,NULL,0,NULL,'77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798269234759,"reason":null,"protocol_error":false,"lease":null}','{"cents":10}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f0374a264f5bb9e62','unknown',1,'claimant','support','clerk','note',1798269235855,4951869235855,NULL,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269251064,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"b2c322557c2e8be27d72d2827131c1bc521ffa3f13cefc8d18816af5e2839f4f"}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f0460317eb5d22f99','succeeded',1,'gate','support','clerk','look',1798269235929,1798269235929,NULL,0,NULL,'8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"bc6d87451104b94bffcf53ddeb8c36942cda860472928d04e9eaa8cb6911503a","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269235929,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,'{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO "calls" VALUES('call_663842f0536ecd0a0255ded','failed',1,'gate','support','clerk','payroll',1798269235993,1798269235993,NULL,0,NULL,'41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"2873cb3e2a80f3535b1d807ef1890e9d96ab0b283c36c00beaf407658ec2e907","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269235993,"reason":"no","protocol_error":true,"lease":null}','{}',NULL,'{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO "calls" VALUES('call_663842f060aafec85152206','denied',1,'claimant','support','clerk','refund',1798269236022,4951869236022,NULL,0,NULL,'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}','{"cents":1000000}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f065aa0b9316df80a','rejected',1,'claimant','support','clerk','refund',1798269236043,4951869236043,NULL,0,NULL,'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798269236080,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}','{"cents":20}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f0736e0f063ce090b','withdrawn',1,'claimant','support','clerk','refund',1798269236103,4951869236103,NULL,0,NULL,'301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798269236141,"reason":null,"protocol_error":false,"lease":null}','{"cents":30}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f083411522cdda811','approved',1,'claimant','support','clerk','refund',1798269236174,4951869236174,4951869236174,0,NULL,'0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269236207}],"decider":"person:manager","decided_at":1798269236207,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":40}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f09afba5661294d93','approved',2,'claimant','support','clerk','refund',1798269236262,4951869236262,4951869236262,0,NULL,'7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269236290}],"decider":"person:manager","decided_at":1798269236290,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":50}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f0a912f35ab1a53c1','approved',1,'claimant','support','clerk','refund',1798269236321,4951869236321,4951869236321,0,NULL,'9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":1}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f0b5e1ae70d97e0ea','pending',1,'claimant','support','clerk','refund',1798269236377,4951869236377,4951869236377,0,NULL,'8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0','4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4','{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798269236431}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}','[1]',NULL);
INSERT INTO "calls" VALUES('call_663842f0ed0e64769625a54','released',1,'host','','owner','shell',1798269236598,4951869236598,NULL,0,NULL,'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7',NULL,'{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798269236829}],"decider":"person:owner","decided_at":1798269236829,"finished_at":1798269237044,"reason":null,"protocol_error":false,"lease":null}','{"command":"rm -r old"}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f15f916cf5b3b5a81','pending',1,'caller','support','clerk','erase',1798269237069,4951869237069,4951869237069,0,'e9a87802be9f1ab489076f838c8b287c0aba96b0d0443ebe2624309db04aa6d4','c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f',NULL,'{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"5ae5a6898edaa32b43eb149485b0ee22ba7f421d3c06ae0d529d8182fcd5f4a8","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842f1bdfcffaa9df458b','succeeded',1,'claimant','support','clerk','remember',1798269237457,4951869237457,NULL,0,NULL,'6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_663842f17e94c404b2b213e","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798269237508,"reason":null,"protocol_error":false,"lease":"754f51a5ef7c48c1f1fc58e04521c0db3cf6eec1acfc53c347c177002d298386"}','{"text": "Prefers mail."}',NULL,'"Saved."');
INSERT INTO "calls" VALUES('call_663842f1fb0a7767a992fc9','pending',1,'claimant','support','clerk','refund',1798269237703,4951869237703,4951869237703,0,NULL,'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663842f17e94c404b2b213e","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents": 70}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663842febabb99efe9c2175','running',1,'claimant','support','clerk','note',1798269251073,4951869251073,1798269266085,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"8c0c3bfe805ab5439cf2111e14350f5e0d9b8bce086e1fdb102c76d6a067badf"}','{}',NULL,NULL);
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
INSERT INTO "credentials" VALUES('link_663842ed43227e3c41cab6c','663e0e1e87ed917e6fb97e59fbf53d7e6fc4836c9bca1c51d6793c3a9a316f4d','link','owner',NULL,NULL,NULL,'owner',1798269232754,1798355632754);
INSERT INTO "credentials" VALUES('key_663842ed8b944cb7bf68e57','c23005ac3fe2f99569bdfe1067bf251803f313140b7168b4e4542aea30ab8dfa','key','manager',NULL,NULL,NULL,'owner',1798269233051,NULL);
INSERT INTO "credentials" VALUES('key_663842ee0cf8ac33d82ea42','d0dbe1891d537ba23c02f06fde8b0814a5b3fdf652c387266a93215933356f11','key','clerk','support',NULL,NULL,'owner',1798269233581,NULL);
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "deliveries" VALUES('msg_663842ef350c7fba486cb27','f1de5ae00762db90',6,1798269266971,'{"type":"call.expired","timestamp":"2026-12-26T07:13:54.759Z","data":{"id":"call_663842ee3762c13f20d0eb1","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:33167/calls/call_663842ee3762c13f20d0eb1","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T07:13:54.757Z"}}');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798269232657,'policy.changed','policy','{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO "events" VALUES(2,1798269232754,'people.changed','people','{"name":"owner"}');
INSERT INTO "events" VALUES(3,1798269232930,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(4,1798269233051,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(5,1798269233497,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(6,1798269233581,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(7,1798269233757,'call.pending','call_663842ee3762c13f20d0eb1','{"id":"call_663842ee3762c13f20d0eb1","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(8,1798269234759,'call.expired','call_663842ee3762c13f20d0eb1','{"id":"call_663842ee3762c13f20d0eb1","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(9,1798269235754,'policy.changed','policy','{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO "events" VALUES(10,1798269235855,'call.updated','call_663842f0374a264f5bb9e62','{"id":"call_663842f0374a264f5bb9e62","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(11,1798269235890,'call.updated','call_663842f0374a264f5bb9e62','{"id":"call_663842f0374a264f5bb9e62","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(12,1798269236022,'call.updated','call_663842f060aafec85152206','{"id":"call_663842f060aafec85152206","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(13,1798269236043,'call.pending','call_663842f065aa0b9316df80a','{"id":"call_663842f065aa0b9316df80a","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(14,1798269236080,'call.decided','call_663842f065aa0b9316df80a','{"id":"call_663842f065aa0b9316df80a","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(15,1798269236103,'call.pending','call_663842f0736e0f063ce090b','{"id":"call_663842f0736e0f063ce090b","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(16,1798269236141,'call.updated','call_663842f0736e0f063ce090b','{"id":"call_663842f0736e0f063ce090b","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(17,1798269236174,'call.pending','call_663842f083411522cdda811','{"id":"call_663842f083411522cdda811","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(18,1798269236207,'call.decided','call_663842f083411522cdda811','{"id":"call_663842f083411522cdda811","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(19,1798269236207,'grants.changed','grant_663842f08dfe368be0cebaf','{"id":"grant_663842f08dfe368be0cebaf","agent":"support","person":"clerk"}');
INSERT INTO "events" VALUES(20,1798269236262,'call.pending','call_663842f09afba5661294d93','{"id":"call_663842f09afba5661294d93","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(21,1798269236290,'call.updated','call_663842f09afba5661294d93','{"id":"call_663842f09afba5661294d93","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(22,1798269236290,'call.decided','call_663842f09afba5661294d93','{"id":"call_663842f09afba5661294d93","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(23,1798269236321,'call.updated','call_663842f0a912f35ab1a53c1','{"id":"call_663842f0a912f35ab1a53c1","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(24,1798269236377,'call.pending','call_663842f0b5e1ae70d97e0ea','{"id":"call_663842f0b5e1ae70d97e0ea","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(25,1798269236431,'call.updated','call_663842f0b5e1ae70d97e0ea','{"id":"call_663842f0b5e1ae70d97e0ea","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(26,1798269236598,'call.pending','call_663842f0ed0e64769625a54','{"id":"call_663842f0ed0e64769625a54","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(27,1798269236829,'call.decided','call_663842f0ed0e64769625a54','{"id":"call_663842f0ed0e64769625a54","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(28,1798269237044,'call.updated','call_663842f0ed0e64769625a54','{"id":"call_663842f0ed0e64769625a54","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(29,1798269237069,'call.pending','call_663842f15f916cf5b3b5a81','{"id":"call_663842f15f916cf5b3b5a81","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(30,1798269237206,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(31,1798269237457,'call.updated','call_663842f1bdfcffaa9df458b','{"id":"call_663842f1bdfcffaa9df458b","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663842f17e94c404b2b213e"}');
INSERT INTO "events" VALUES(32,1798269237457,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(33,1798269237490,'call.updated','call_663842f1bdfcffaa9df458b','{"id":"call_663842f1bdfcffaa9df458b","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663842f17e94c404b2b213e"}');
INSERT INTO "events" VALUES(34,1798269237508,'call.updated','call_663842f1bdfcffaa9df458b','{"id":"call_663842f1bdfcffaa9df458b","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663842f17e94c404b2b213e"}');
INSERT INTO "events" VALUES(35,1798269237508,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(36,1798269237561,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(37,1798269237625,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(38,1798269237703,'call.pending','call_663842f1fb0a7767a992fc9','{"id":"call_663842f1fb0a7767a992fc9","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_663842f17e94c404b2b213e"}');
INSERT INTO "events" VALUES(39,1798269237703,'session.requires_action','sesn_663842f17e94c404b2b213e','{"id":"sesn_663842f17e94c404b2b213e","status":"requires_action","agent":"support","person":"clerk","calls":["call_663842f1fb0a7767a992fc9"]}');
INSERT INTO "events" VALUES(40,1798269237703,'session.updated','sesn_663842f17e94c404b2b213e','{}');
INSERT INTO "events" VALUES(41,1798269251064,'call.updated','call_663842f0374a264f5bb9e62','{"id":"call_663842f0374a264f5bb9e62","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(42,1798269251073,'call.updated','call_663842febabb99efe9c2175','{"id":"call_663842febabb99efe9c2175","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(43,1798269251085,'call.updated','call_663842febabb99efe9c2175','{"id":"call_663842febabb99efe9c2175","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "grants" VALUES('grant_663842f08dfe368be0cebaf','support','clerk','refund',1806045236207,'{"id":"grant_663842f08dfe368be0cebaf","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798269236207},"call_id":"call_663842f083411522cdda811","expires_at":1806045236207}');
CREATE TABLE head (
    format INTEGER NOT NULL,
    log_seq INTEGER NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq INTEGER NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq INTEGER NOT NULL
);
INSERT INTO "head" VALUES(1,38,'83afd4af32e8f742959bccee84e48cb7abb55e8b8fde2a773254f0750eee15d5',0,'',43);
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
INSERT INTO "log" VALUES(1,1798269232754,'link_created',NULL,NULL,'owner',NULL,NULL,3258650343143938935,'bd6fbd805b7f78f727676c008141a2474095d5be395cef073021e105476d52d2','{"seq":1,"at":"2026-12-26T07:13:52.754Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663842ed43227e3c41cab6c"}');
INSERT INTO "log" VALUES(2,1798269232930,'person_added',NULL,NULL,'manager',NULL,NULL,-4075362218654489351,'3ec13a1018a1c0e0c7acd2355d172c5aca9c987c7a798021c7b7def755cfbf38','{"seq":2,"at":"2026-12-26T07:13:52.930Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO "log" VALUES(3,1798269233051,'key_created',NULL,NULL,'manager',NULL,NULL,-1303218614441654677,'42a7c893c21b84455533a944521bdcac89e54b22db9a98595f6bd0ef2177d01c','{"seq":3,"at":"2026-12-26T07:13:53.051Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663842ed8b944cb7bf68e57"}');
INSERT INTO "log" VALUES(4,1798269233497,'person_added',NULL,NULL,'clerk',NULL,NULL,-8676791582270588100,'2a96bf8567272992cfc3f25622f0f4761d1b5bf294083c8cd2a4e1d5e9c0e9eb','{"seq":4,"at":"2026-12-26T07:13:53.497Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO "log" VALUES(5,1798269233581,'key_created',NULL,NULL,'clerk',NULL,NULL,1956122255968074455,'ac520eb2ae8d1fd588949068783c468f2011bec55c065ce9b945ff1aedb22c2d','{"seq":5,"at":"2026-12-26T07:13:53.581Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663842ee0cf8ac33d82ea42, for the agent support"}');
INSERT INTO "log" VALUES(6,1798269233757,'decided','ask','support','clerk','refund','call_663842ee3762c13f20d0eb1',-7658916833241113417,'652165a2771631af96f771844fd3056dc2e7f1e7cc4014276f570453ac46834f','{"seq":6,"at":"2026-12-26T07:13:53.757Z","event":"decided","call_id":"call_663842ee3762c13f20d0eb1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO "log" VALUES(7,1798269234759,'expired','ask','support','clerk','refund','call_663842ee3762c13f20d0eb1',3225057012153410515,'69d91eae8b8f07ca576158c5f4f2f1a12dcba19d5e265b1a792e9ade91364e09','{"seq":7,"at":"2026-12-26T07:13:54.759Z","event":"expired","call_id":"call_663842ee3762c13f20d0eb1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO "log" VALUES(8,1798269235754,'policy_changed',NULL,NULL,NULL,NULL,NULL,-7276095203288928605,'77394bc79e89d91418a3ed349a1967b713bf1bdf66dd6a43174b41a6045ba07c','{"seq":8,"at":"2026-12-26T07:13:55.754Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO "log" VALUES(9,1798269235855,'decided','allow','support','clerk','note','call_663842f0374a264f5bb9e62',2000479283821136653,'f15522e6d9cadea582ecb32c9cda4c3826d023d7d5cca4fef627c7322b561801','{"seq":9,"at":"2026-12-26T07:13:55.855Z","event":"decided","call_id":"call_663842f0374a264f5bb9e62","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(10,1798269235890,'running','allow','support','clerk','note','call_663842f0374a264f5bb9e62',3196838706090202759,'7e52d6bf8239bcfe074f7ef1c11e17a07b3a2c97d860edbf81358dd0e5cb1eaa','{"seq":10,"at":"2026-12-26T07:13:55.890Z","event":"running","call_id":"call_663842f0374a264f5bb9e62","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(11,1798269235912,'decided','allow','support','clerk','look','call_663842f0460317eb5d22f99',7830145077684686051,'395e3a1a237173a29c1e780eafc78c8908b94727ccab5376a722f2bbe4eb3904','{"seq":11,"at":"2026-12-26T07:13:55.912Z","event":"decided","call_id":"call_663842f0460317eb5d22f99","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(12,1798269235967,'decided','allow','support','clerk','payroll','call_663842f0536ecd0a0255ded',-7083342178387747675,'4f5bffaab7092689fcb43687ab5a1451a4c2c95d376de13e57eaaf27ec7a7f7f','{"seq":12,"at":"2026-12-26T07:13:55.967Z","event":"decided","call_id":"call_663842f0536ecd0a0255ded","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(13,1798269235993,'failed','allow','support','clerk','payroll','call_663842f0536ecd0a0255ded',6735459188014155841,'bd304b48759a8e11fa2fc3592d37e1ea643fe44e180292c87c70cb07bbecde48','{"seq":13,"at":"2026-12-26T07:13:55.993Z","event":"failed","call_id":"call_663842f0536ecd0a0255ded","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO "log" VALUES(14,1798269236022,'decided','deny','support','clerk','refund','call_663842f060aafec85152206',1000704662312008515,'11b3ba57db973be6891571c0727aa734518311e12013523986b5c6cc2733deb5','{"seq":14,"at":"2026-12-26T07:13:56.022Z","event":"decided","call_id":"call_663842f060aafec85152206","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO "log" VALUES(15,1798269236043,'decided','ask','support','clerk','refund','call_663842f065aa0b9316df80a',-7658916833241113417,'307d56a93eb9a174f50bc2745590c1e560bdeb80cdf5b7bcff505d81494a4da6','{"seq":15,"at":"2026-12-26T07:13:56.043Z","event":"decided","call_id":"call_663842f065aa0b9316df80a","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(16,1798269236080,'rejected','ask','support','clerk','refund','call_663842f065aa0b9316df80a',-61444762767328448,'1603bfeaa29e0b15d4c89baab7449ef1e106956698169b6dbf4f2f8a85d6c291','{"seq":16,"at":"2026-12-26T07:13:56.080Z","event":"rejected","call_id":"call_663842f065aa0b9316df80a","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":37}');
INSERT INTO "log" VALUES(17,1798269236103,'decided','ask','support','clerk','refund','call_663842f0736e0f063ce090b',-7658916833241113417,'e6fcef80cd537110eb0681d3c351e2d1b2498d84310c565fbe72a98c3d4924fd','{"seq":17,"at":"2026-12-26T07:13:56.103Z","event":"decided","call_id":"call_663842f0736e0f063ce090b","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(18,1798269236141,'withdrawn','ask','support','clerk','refund','call_663842f0736e0f063ce090b',342380115791996148,'38e60f0ba943a0a895eac60b842b069ac9d1d1f989549e0b2474d311f831155a','{"seq":18,"at":"2026-12-26T07:13:56.141Z","event":"withdrawn","call_id":"call_663842f0736e0f063ce090b","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO "log" VALUES(19,1798269236174,'decided','ask','support','clerk','refund','call_663842f083411522cdda811',-7658916833241113417,'a4b761d100cf95e0544e4bb3645eeeaba0b836b151d7db29be424a10ec641cbb','{"seq":19,"at":"2026-12-26T07:13:56.174Z","event":"decided","call_id":"call_663842f083411522cdda811","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(20,1798269236207,'approved','ask','support','clerk','refund','call_663842f083411522cdda811',-4304506019185092702,'1903755de3b052b58cf184c484debdfd4164a72c18eff6fe6a04222a618d89e6','{"seq":20,"at":"2026-12-26T07:13:56.207Z","event":"approved","call_id":"call_663842f083411522cdda811","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":33}');
INSERT INTO "log" VALUES(21,1798269236207,'granted',NULL,'support','clerk','refund','call_663842f083411522cdda811',-8218487005275037459,'74d01055434c64f9d4426443ef21230d601ba00161ad2d19d9af1519d12368da','{"seq":21,"at":"2026-12-26T07:13:56.207Z","event":"granted","call_id":"call_663842f083411522cdda811","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663842f08dfe368be0cebaf, until 2027-03-26T07:13:56.207Z"}');
INSERT INTO "log" VALUES(22,1798269236262,'decided','ask','support','clerk','refund','call_663842f09afba5661294d93',-7658916833241113417,'5be4a8214a756d9583ed1377f8b1c418b2159aff5f8105d535dd62524110f473','{"seq":22,"at":"2026-12-26T07:13:56.262Z","event":"decided","call_id":"call_663842f09afba5661294d93","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(23,1798269236290,'edited','ask','support','clerk','refund','call_663842f09afba5661294d93',8041449790906463343,'b391cf50af7dbe5561c463d5f3339444dbb414d3abec671b993bd40549a75768','{"seq":23,"at":"2026-12-26T07:13:56.290Z","event":"edited","call_id":"call_663842f09afba5661294d93","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(24,1798269236290,'approved','ask','support','clerk','refund','call_663842f09afba5661294d93',-4304506019185092702,'44fc4117152583e34ed37c8946556391b2d7bf00f6f534596da23d232d416048','{"seq":24,"at":"2026-12-26T07:13:56.290Z","event":"approved","call_id":"call_663842f09afba5661294d93","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":28}');
INSERT INTO "log" VALUES(25,1798269236321,'decided','allow','support','clerk','refund','call_663842f0a912f35ab1a53c1',5481415666672024582,'e390aba82537f1a66c23cd0a41da3c8eec1193638542042b1a8cb2381162575c','{"seq":25,"at":"2026-12-26T07:13:56.321Z","event":"decided","call_id":"call_663842f0a912f35ab1a53c1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO "log" VALUES(26,1798269236377,'decided','ask','support','clerk','refund','call_663842f0b5e1ae70d97e0ea',-7658916833241113417,'b83f493e94a057e47320896841d62590c12a76a3e97d96dbe455dbc331803380','{"seq":26,"at":"2026-12-26T07:13:56.377Z","event":"decided","call_id":"call_663842f0b5e1ae70d97e0ea","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(27,1798269236431,'voted','ask','support','clerk','refund','call_663842f0b5e1ae70d97e0ea',1766573634352475384,'a4cc43b77aa102047fbf5d2c458be22893691296425a714e86e1a6ba4e694052','{"seq":27,"at":"2026-12-26T07:13:56.431Z","event":"voted","call_id":"call_663842f0b5e1ae70d97e0ea","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(28,1798269236598,'decided','ask',NULL,'owner','shell','call_663842f0ed0e64769625a54',-4795898956616229594,'d7ddb44d251bf016988102f03626f44b372891cb0dc90226686e314b8eb85b79','{"seq":28,"at":"2026-12-26T07:13:56.598Z","event":"decided","call_id":"call_663842f0ed0e64769625a54","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(29,1798269236829,'approved','ask',NULL,'owner','shell','call_663842f0ed0e64769625a54',397868498623054474,'9bb6e7ce5529f5991e119176307de91ccb835afc562da6ac0cff3faac61b10c6','{"seq":29,"at":"2026-12-26T07:13:56.829Z","event":"approved","call_id":"call_663842f0ed0e64769625a54","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":231}');
INSERT INTO "log" VALUES(30,1798269237044,'released','ask',NULL,'owner','shell','call_663842f0ed0e64769625a54',-8975969843363839418,'97d5d1482823c54fe44a0dac444dcf4f0220079fb149e74518a6fbc3eb96ed92','{"seq":30,"at":"2026-12-26T07:13:57.044Z","event":"released","call_id":"call_663842f0ed0e64769625a54","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO "log" VALUES(31,1798269237069,'decided','ask','support','clerk','erase','call_663842f15f916cf5b3b5a81',-4720131847005559768,'e2c1dd2e3674842832ccc21619621ebf96d683c92abfe2e57624c79f8bcc061c','{"seq":31,"at":"2026-12-26T07:13:57.069Z","event":"decided","call_id":"call_663842f15f916cf5b3b5a81","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(32,1798269237457,'decided','allow','support','clerk','remember','call_663842f1bdfcffaa9df458b',2894900802246683932,'328aaaeae25eff218a6956b203bfe68274bd6cbb5e59dab7ff04d98ca71b5cf5','{"seq":32,"at":"2026-12-26T07:13:57.457Z","event":"decided","call_id":"call_663842f1bdfcffaa9df458b","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(33,1798269237490,'running','allow','support','clerk','remember','call_663842f1bdfcffaa9df458b',1841243255767203138,'20e6dbd0edd46f3db292b301a8d06c124967882bd225d37c54ba1cd25e7c5529','{"seq":33,"at":"2026-12-26T07:13:57.490Z","event":"running","call_id":"call_663842f1bdfcffaa9df458b","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(34,1798269237508,'succeeded','allow','support','clerk','remember','call_663842f1bdfcffaa9df458b',-4563070503691725416,'f62dfeb1cee121f2bcd861589d2c8c3c10227db5f3c9e59020bae182eb198312','{"seq":34,"at":"2026-12-26T07:13:57.508Z","event":"succeeded","call_id":"call_663842f1bdfcffaa9df458b","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(35,1798269237703,'decided','ask','support','clerk','refund','call_663842f1fb0a7767a992fc9',-7658916833241113417,'f8964bca693276983bcece07cabc206494e4b01da21be8bc9794a23c12b5575a','{"seq":35,"at":"2026-12-26T07:13:57.703Z","event":"decided","call_id":"call_663842f1fb0a7767a992fc9","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(36,1798269251064,'unknown','allow','support','clerk','note','call_663842f0374a264f5bb9e62',1205366598372489274,'349e0deeecd0229d0d088f206904e9bb8bc35ebc02860918ae7780fa22bf9476','{"seq":36,"at":"2026-12-26T07:14:11.064Z","event":"unknown","call_id":"call_663842f0374a264f5bb9e62","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO "log" VALUES(37,1798269251073,'decided','allow','support','clerk','note','call_663842febabb99efe9c2175',2000479283821136653,'d451039ef43a89d1891c42dae4b87b7a1e148ac1094fd01a5442c34fd6716a44','{"seq":37,"at":"2026-12-26T07:14:11.073Z","event":"decided","call_id":"call_663842febabb99efe9c2175","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(38,1798269251085,'running','allow','support','clerk','note','call_663842febabb99efe9c2175',3196838706090202759,'83afd4af32e8f742959bccee84e48cb7abb55e8b8fde2a773254f0750eee15d5','{"seq":38,"at":"2026-12-26T07:14:11.085Z","event":"running","call_id":"call_663842febabb99efe9c2175","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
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
INSERT INTO "log_hours" VALUES(1798268400000,1,38,6,9,1,4,0,0,0,0,0,0);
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
INSERT INTO "log_kinds" VALUES(7830145077684686051,'decided','allow','support','clerk','look');
INSERT INTO "log_kinds" VALUES(8041449790906463343,'edited','ask','support','clerk','refund');
CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    note TEXT NOT NULL
);
INSERT INTO "memories" VALUES('mem_663842f1cbbb2feb60fa505','support','clerk',1798269237508,'Prefers mail.');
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
INSERT INTO "refusals" VALUES('clerk','shop','payroll','cc12f4c230c73363',1798355635983);
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "rule_uses" VALUES('workspace:rule:small',1798269236321);
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);
INSERT INTO "session_call_ids" VALUES('sesn_663842f17e94c404b2b213e','call_1',0,'');
INSERT INTO "session_call_ids" VALUES('sesn_663842f17e94c404b2b213e','call_2',7,'');
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',1,'user.message','{"id":"1","type":"user.message","at":"2026-12-26T07:13:57.206Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',2,'session.status','{"id":"2","type":"session.status","at":"2026-12-26T07:13:57.206Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',3,'tool.call','{"id":"3","type":"tool.call","at":"2026-12-26T07:13:57.457Z","tool_call_id":"call_1","call_id":"call_663842f1bdfcffaa9df458b","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',4,'tool.result','{"id":"4","type":"tool.result","at":"2026-12-26T07:13:57.508Z","tool_call_id":"call_1","call_id":"call_663842f1bdfcffaa9df458b","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',5,'agent.message','{"id":"5","type":"agent.message","at":"2026-12-26T07:13:57.561Z","message_id":"msg_663842f1d57f1e5bf1c95fc","content":"Noted."}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',6,'session.status','{"id":"6","type":"session.status","at":"2026-12-26T07:13:57.561Z","status":"idle"}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',7,'turn.ended','{"id":"7","type":"turn.ended","at":"2026-12-26T07:13:57.561Z","outcome":"completed","error":null}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',8,'user.message','{"id":"8","type":"user.message","at":"2026-12-26T07:13:57.625Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',9,'session.status','{"id":"9","type":"session.status","at":"2026-12-26T07:13:57.625Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',10,'approval.required','{"id":"10","type":"approval.required","at":"2026-12-26T07:13:57.703Z","tool_call_id":"call_2","call_id":"call_663842f1fb0a7767a992fc9","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T07:13:57.703Z"}');
INSERT INTO "session_events" VALUES('sesn_663842f17e94c404b2b213e',11,'session.status','{"id":"11","type":"session.status","at":"2026-12-26T07:13:57.703Z","status":"requires_action"}');
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',1,'{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',2,'{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',3,'{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',4,'{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',5,'{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663842f17e94c404b2b213e','',6,'{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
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
INSERT INTO "sessions" VALUES('sesn_663842f17e94c404b2b213e','support','clerk','requires_action',1798269237193,1798269237703,NULL,'{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663842f1fb0a7767a992fc9","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599922,"running_since":null,"lease":null}}');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('server_url','http://127.0.0.1:33167');
INSERT INTO "settings" VALUES('pins_epoch','pins_663842f057547674e1dd5f2');
INSERT INTO "settings" VALUES('seal_key','10912483a4831712f7e0e2dd030fd0b7fd66eba928d875b9a3bf259b00f78c3f');
CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    digest TEXT NOT NULL,
    loosens TEXT NOT NULL,
    document TEXT NOT NULL
);
INSERT INTO "versions" VALUES(1,1798269232657,'file:askfirst.yaml','1c726ff3c28b856f','[]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO "versions" VALUES(2,1798269235754,'file:askfirst.yaml','cc12f4c230c73363','[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq INTEGER NOT NULL
);
INSERT INTO "webhooks" VALUES('f1de5ae00762db90',43);
CREATE UNIQUE INDEX calls_by_join_key ON calls (join_key) WHERE join_key IS NOT NULL;
CREATE UNIQUE INDEX calls_by_idempotency_key ON calls (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX calls_by_same_key ON calls (same_key, id);
CREATE INDEX calls_by_status ON calls (status, id);
CREATE INDEX calls_by_person ON calls (person, id);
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
