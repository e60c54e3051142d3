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
INSERT INTO "calls" VALUES('call_663901d1cd6ca8532cfaf02','expired',1,'claimant','support','clerk','refund',1798320475134,1798320476134,NULL,0,NULL,'77d158d4fe20b91650a7ce75b7e82a33c0224fd76cdb7d93db50864dac0402f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798320476138,"reason":null,"protocol_error":false,"lease":null}','{"cents":10}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d332264c0bb91c667','unknown',1,'claimant','support','clerk','note',1798320476595,4951920476595,NULL,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320491621,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"4e316fe7aeb837f1de0f8e017494b0a07d927330f1b5b2382a932a0595c5152d"}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d3361e95f69c49ed3','succeeded',1,'gate','support','clerk','look',1798320476617,1798320476617,NULL,0,NULL,'8c1949e5af737e062df77fb302e3b9747a86c2b3ce481496f266057733ee80f8',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"63c281fef9db5717cf12b03d114c9289f52a48eae7ac1861b815b6b88783ca18","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320476617,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,'{"content": [{"type": "text", "text": "{}"}]}');
INSERT INTO "calls" VALUES('call_663901d33a45826f5cef8a2','failed',1,'gate','support','clerk','payroll',1798320476636,1798320476636,NULL,0,NULL,'41f93c9c9398f8b7c61e65706d7a90e12cacee4f793d8f060656bac730d7cbc4',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"7d846d5481606cd80e5fbe22d22601f683dc8560d41eeec589481eed506ea099","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320476636,"reason":"no","protocol_error":true,"lease":null}','{}',NULL,'{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}');
INSERT INTO "calls" VALUES('call_663901d33e0f4e88071965e','denied',1,'claimant','support','clerk','refund',1798320476644,4951920476644,NULL,0,NULL,'e2eb10076c89775c0b6205470121931e508a0db10320adf23af189ee7d670dbe',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}','{"cents":1000000}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d340bb6a3649628b2','rejected',1,'claimant','support','clerk','refund',1798320476654,4951920476654,NULL,0,NULL,'f3e304fbc4e587eaea9bf2bd55efb678a65af215d8da53e56eade2f26d0a7f85',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798320476660,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}','{"cents":20}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d343e560706c92e3f','withdrawn',1,'claimant','support','clerk','refund',1798320476667,4951920476667,NULL,0,NULL,'301a9004edd0384fa8cb73c015a596a3452146a055f342ccebf0ea5f06fd36fd',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798320476680,"reason":null,"protocol_error":false,"lease":null}','{"cents":30}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d34a61a56a93e2dfe','approved',1,'claimant','support','clerk','refund',1798320476694,4951920476694,4951920476694,0,NULL,'0abe1ff8912a4856ec6e8256e7a2bfb3af2791c9edc69ba514f11791000c41f1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320476702}],"decider":"person:manager","decided_at":1798320476702,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":40}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d34f09e039fad6460','approved',2,'claimant','support','clerk','refund',1798320476713,4951920476713,4951920476713,0,NULL,'7a64b7f5748e22f713a2338017909a94c51c487de0081a7fe2efe0031735df0f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320476721}],"decider":"person:manager","decided_at":1798320476721,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":50}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d352b7a2385b1b4f1','approved',1,'claimant','support','clerk','refund',1798320476728,4951920476728,4951920476728,0,NULL,'9ecccf6bc393381fbe6a5af5f39e2816afbf2cdf6a6c532692f1f9a52ada13e1',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":1}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d3544a25acaa49e31','pending',1,'claimant','support','clerk','refund',1798320476735,4951920476735,4951920476735,0,NULL,'8f902a4cfc978d63cc67d81f38fed6e3c5add0f0e757ee93befe825cf5421dd0','4c6e0eb2e351e7e414b174ed6284063d8189c10f9286b7333101ac8d21c9a5f4','{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":"a1caf71f72af5ed24b62be79561f0f93d682aff0cdcc389a380493fa411e9176","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","roles":["manager"],"via":"server","at":1798320476743}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}','[1]',NULL);
INSERT INTO "calls" VALUES('call_663901d35c186acd7623265','released',1,'host','','owner','shell',1798320476767,4951920476767,NULL,0,NULL,'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7',NULL,'{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"folder":"/","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798320476807}],"decider":"person:owner","decided_at":1798320476807,"finished_at":1798320476838,"reason":null,"protocol_error":false,"lease":null}','{"command":"rm -r old"}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d36f93289fae7f5d9','pending',1,'caller','support','clerk','erase',1798320476846,4951920476846,4951920476846,0,'856cb9bd96b4d773c85d4988ed37e7e3d05e8d6c6814b7da78535d936667386d','c2f7ea371754a51acf55e15089e1eec7a249cb2ce1abe0712e0a22344030ea3f',NULL,'{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"c0c16e1442d4dbdec790e5cac48d48cd86da8872e988da58f5f5fd2042f40aaa","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901d3870ac44b78f3737','succeeded',1,'claimant','support','clerk','remember',1798320476942,4951920476942,NULL,0,NULL,'6206cc8f718ac1c7c901de6e45256d4876aadcb0c31d5a8f22d52edde9b13c43',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"text":"Prefers mail."},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."}],"job":null,"session":"sesn_663901d379b4501bc69e4d2","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798320476950,"reason":null,"protocol_error":false,"lease":"b0e74ab8737bb665696a43955b28fe08ba0b2d436c96d04eeed01eb0a11119a2"}','{"text": "Prefers mail."}',NULL,'"Saved."');
INSERT INTO "calls" VALUES('call_663901d396f50b2c68b07a6','pending',1,'claimant','support','clerk','refund',1798320477008,4951920477008,4951920477008,0,NULL,'cd4fa00bd5b9382de242760b177e275b2db0c7e3c409d430ddc3560d265157d2',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663901d379b4501bc69e4d2","folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents": 70}',NULL,NULL);
INSERT INTO "calls" VALUES('call_663901e1bb1d95322dd45a3','running',1,'claimant','support','clerk','note',1798320491836,4951920491836,1798320506843,0,NULL,'cff7131f350375f511f43fd2cf3eb9bc430397ec667708ae3444b8a6f03c808f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"folder":null,"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"7735d62c7e43d7cde566fa05ce19ef0fcbf795dc31828caabd1080322e4a615c"}','{}',NULL,NULL);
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
INSERT INTO "credentials" VALUES('link_663901d19ee55d2adc63bdb','b1c7ef324fa8026470a19b9cda8d2349a54e169fad65cd121dedc28c8f32b166','link','owner',NULL,NULL,NULL,'owner',1798320474942,1798406874942);
INSERT INTO "credentials" VALUES('key_663901d1a6cb35c5d0bd708','dd10c754f80909625689f7af92d66c98c7f1f9d48b57bbfa7db3b27d539ce383','key','manager',NULL,NULL,NULL,'owner',1798320474975,NULL);
INSERT INTO "credentials" VALUES('key_663901d1c2ddda37c2aec1f','0aee7035352725ddac23d8a01c54fb7a8889c99b7afe428d769f73d890bd05d6','key','clerk','support',NULL,NULL,'owner',1798320475090,NULL);
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "deliveries" VALUES('msg_663901d2c9b0a5f1ba3b22d','93b48fa40a597e71',5,1798320492244,'{"type":"call.expired","timestamp":"2026-12-26T21:27:56.138Z","data":{"id":"call_663901d1cd6ca8532cfaf02","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null,"url":"http://127.0.0.1:43511/calls/call_663901d1cd6ca8532cfaf02","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-26T21:27:56.134Z"}}');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798320474935,'policy.changed','policy','{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO "events" VALUES(2,1798320474942,'people.changed','people','{"name":"owner"}');
INSERT INTO "events" VALUES(3,1798320474955,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(4,1798320474975,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(5,1798320475070,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(6,1798320475090,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(7,1798320475134,'call.pending','call_663901d1cd6ca8532cfaf02','{"id":"call_663901d1cd6ca8532cfaf02","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(8,1798320476138,'call.expired','call_663901d1cd6ca8532cfaf02','{"id":"call_663901d1cd6ca8532cfaf02","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(9,1798320476526,'policy.changed','policy','{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO "events" VALUES(10,1798320476595,'call.updated','call_663901d332264c0bb91c667','{"id":"call_663901d332264c0bb91c667","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(11,1798320476604,'call.updated','call_663901d332264c0bb91c667','{"id":"call_663901d332264c0bb91c667","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(12,1798320476644,'call.updated','call_663901d33e0f4e88071965e','{"id":"call_663901d33e0f4e88071965e","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(13,1798320476654,'call.pending','call_663901d340bb6a3649628b2','{"id":"call_663901d340bb6a3649628b2","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(14,1798320476660,'call.decided','call_663901d340bb6a3649628b2','{"id":"call_663901d340bb6a3649628b2","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(15,1798320476667,'call.pending','call_663901d343e560706c92e3f','{"id":"call_663901d343e560706c92e3f","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(16,1798320476680,'call.updated','call_663901d343e560706c92e3f','{"id":"call_663901d343e560706c92e3f","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(17,1798320476694,'call.pending','call_663901d34a61a56a93e2dfe','{"id":"call_663901d34a61a56a93e2dfe","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(18,1798320476702,'call.decided','call_663901d34a61a56a93e2dfe','{"id":"call_663901d34a61a56a93e2dfe","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(19,1798320476702,'grants.changed','grant_663901d34c695f588696cf4','{"id":"grant_663901d34c695f588696cf4","agent":"support","person":"clerk"}');
INSERT INTO "events" VALUES(20,1798320476713,'call.pending','call_663901d34f09e039fad6460','{"id":"call_663901d34f09e039fad6460","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(21,1798320476721,'call.updated','call_663901d34f09e039fad6460','{"id":"call_663901d34f09e039fad6460","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(22,1798320476721,'call.decided','call_663901d34f09e039fad6460','{"id":"call_663901d34f09e039fad6460","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(23,1798320476728,'call.updated','call_663901d352b7a2385b1b4f1','{"id":"call_663901d352b7a2385b1b4f1","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(24,1798320476735,'call.pending','call_663901d3544a25acaa49e31','{"id":"call_663901d3544a25acaa49e31","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(25,1798320476743,'call.updated','call_663901d3544a25acaa49e31','{"id":"call_663901d3544a25acaa49e31","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(26,1798320476767,'call.pending','call_663901d35c186acd7623265','{"id":"call_663901d35c186acd7623265","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(27,1798320476807,'call.decided','call_663901d35c186acd7623265','{"id":"call_663901d35c186acd7623265","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(28,1798320476838,'call.updated','call_663901d35c186acd7623265','{"id":"call_663901d35c186acd7623265","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","session":null}');
INSERT INTO "events" VALUES(29,1798320476846,'call.pending','call_663901d36f93289fae7f5d9','{"id":"call_663901d36f93289fae7f5d9","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(30,1798320476894,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(31,1798320476942,'call.updated','call_663901d3870ac44b78f3737','{"id":"call_663901d3870ac44b78f3737","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901d379b4501bc69e4d2"}');
INSERT INTO "events" VALUES(32,1798320476942,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(33,1798320476947,'call.updated','call_663901d3870ac44b78f3737','{"id":"call_663901d3870ac44b78f3737","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901d379b4501bc69e4d2"}');
INSERT INTO "events" VALUES(34,1798320476950,'call.updated','call_663901d3870ac44b78f3737','{"id":"call_663901d3870ac44b78f3737","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","session":"sesn_663901d379b4501bc69e4d2"}');
INSERT INTO "events" VALUES(35,1798320476950,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(36,1798320476959,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(37,1798320476992,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(38,1798320477008,'call.pending','call_663901d396f50b2c68b07a6','{"id":"call_663901d396f50b2c68b07a6","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","session":"sesn_663901d379b4501bc69e4d2"}');
INSERT INTO "events" VALUES(39,1798320477008,'session.requires_action','sesn_663901d379b4501bc69e4d2','{"id":"sesn_663901d379b4501bc69e4d2","status":"requires_action","agent":"support","person":"clerk","calls":["call_663901d396f50b2c68b07a6"]}');
INSERT INTO "events" VALUES(40,1798320477008,'session.updated','sesn_663901d379b4501bc69e4d2','{}');
INSERT INTO "events" VALUES(41,1798320491621,'call.updated','call_663901d332264c0bb91c667','{"id":"call_663901d332264c0bb91c667","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(42,1798320491836,'call.updated','call_663901e1bb1d95322dd45a3','{"id":"call_663901e1bb1d95322dd45a3","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
INSERT INTO "events" VALUES(43,1798320491843,'call.updated','call_663901e1bb1d95322dd45a3','{"id":"call_663901e1bb1d95322dd45a3","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","session":null}');
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "grants" VALUES('grant_663901d34c695f588696cf4','support','clerk','refund',1806096476702,'{"id":"grant_663901d34c695f588696cf4","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"maker":{"name":"manager","roles":["manager"],"via":"server","at":1798320476702},"call_id":"call_663901d34a61a56a93e2dfe","expires_at":1806096476702}');
CREATE TABLE head (
    format INTEGER NOT NULL,
    log_seq INTEGER NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq INTEGER NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq INTEGER NOT NULL
);
INSERT INTO "head" VALUES(1,39,'4d63254dea57478d3d7f7f08026e0ab2af3b85c3ecef38b4d92c4988956057b8',0,'',43);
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
INSERT INTO "log" VALUES(1,1798320474942,'link_created',NULL,NULL,'owner',NULL,NULL,3258650343143938935,'e55359d9ae71d62a7e9ba8b742e07d1a330818319646223f56ebbc59f838191e','{"seq":1,"at":"2026-12-26T21:27:54.942Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663901d19ee55d2adc63bdb"}');
INSERT INTO "log" VALUES(2,1798320474955,'person_added',NULL,NULL,'manager',NULL,NULL,-4075362218654489351,'949fcffe890cb7c74edec76ffbe1a0d68fb193405156c563d728c7e0873871ba','{"seq":2,"at":"2026-12-26T21:27:54.955Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO "log" VALUES(3,1798320474975,'key_created',NULL,NULL,'manager',NULL,NULL,-1303218614441654677,'d672c34906fedd63fbe65af5898f9c0b97aa1084f238aab61a198b7187be97f4','{"seq":3,"at":"2026-12-26T21:27:54.975Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663901d1a6cb35c5d0bd708"}');
INSERT INTO "log" VALUES(4,1798320475070,'person_added',NULL,NULL,'clerk',NULL,NULL,-8676791582270588100,'63f451e4c9851befe224242b34a00e21409b26f34f672e5b3e51365307b7bb62','{"seq":4,"at":"2026-12-26T21:27:55.070Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO "log" VALUES(5,1798320475090,'key_created',NULL,NULL,'clerk',NULL,NULL,1956122255968074455,'03b527ef4824d1fcb73e5b62e70c4d4a0940cb094c87499519c82f695fc3ab9a','{"seq":5,"at":"2026-12-26T21:27:55.090Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663901d1c2ddda37c2aec1f, for the agent support"}');
INSERT INTO "log" VALUES(6,1798320475134,'decided','ask','support','clerk','refund','call_663901d1cd6ca8532cfaf02',-7658916833241113417,'5143bcbe0f983e05890f0aa1a012412d6211d9f8b04f93cd14729a5d510724c7','{"seq":6,"at":"2026-12-26T21:27:55.134Z","event":"decided","call_id":"call_663901d1cd6ca8532cfaf02","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO "log" VALUES(7,1798320476138,'expired','ask','support','clerk','refund','call_663901d1cd6ca8532cfaf02',3225057012153410515,'3b09092ad7b1ab5123c0aca893bc87fd440c9e78c8a47199d5ba34c3e079862a','{"seq":7,"at":"2026-12-26T21:27:56.138Z","event":"expired","call_id":"call_663901d1cd6ca8532cfaf02","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO "log" VALUES(8,1798320476526,'policy_changed',NULL,NULL,NULL,NULL,NULL,-7276095203288928605,'82a676896e1922d4007c8b4dc75c5e40be1c4dabb1965ce1b58b7964b49c6dde','{"seq":8,"at":"2026-12-26T21:27:56.526Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO "log" VALUES(9,1798320476595,'decided','allow','support','clerk','note','call_663901d332264c0bb91c667',2000479283821136653,'b6f679394ddcf91d8095ef5c4a2ddbb71fb6a01cc40e67e1d721a9601ff8a4bd','{"seq":9,"at":"2026-12-26T21:27:56.595Z","event":"decided","call_id":"call_663901d332264c0bb91c667","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(10,1798320476604,'running','allow','support','clerk','note','call_663901d332264c0bb91c667',3196838706090202759,'e61f3ca7d1bf5cd269cbb70108de006d567bddad2d0182c1ee107e148f7484e8','{"seq":10,"at":"2026-12-26T21:27:56.604Z","event":"running","call_id":"call_663901d332264c0bb91c667","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(11,1798320476611,'decided','allow','support','clerk','look','call_663901d3361e95f69c49ed3',7830145077684686051,'0b1a1eeff8555ec03a44ee8fc1ab4ee2c1cde1aded9020eae37529640d29cc68','{"seq":11,"at":"2026-12-26T21:27:56.611Z","event":"decided","call_id":"call_663901d3361e95f69c49ed3","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(12,1798320476617,'succeeded','allow','support','clerk','look','call_663901d3361e95f69c49ed3',7026079443240084196,'ddae7525c2e9a4703a25ff9295584e991c060d164cc590097a41372af4637569','{"seq":12,"at":"2026-12-26T21:27:56.617Z","event":"succeeded","call_id":"call_663901d3361e95f69c49ed3","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(13,1798320476628,'decided','allow','support','clerk','payroll','call_663901d33a45826f5cef8a2',-7083342178387747675,'df51b8a9f28f7ef95db514c056b4689e6b9d70e1f2992bff02d73e7843d6aa5a','{"seq":13,"at":"2026-12-26T21:27:56.628Z","event":"decided","call_id":"call_663901d33a45826f5cef8a2","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(14,1798320476635,'failed','allow','support','clerk','payroll','call_663901d33a45826f5cef8a2',6735459188014155841,'b7cb64cbcc506b1b985429e707f7ce370259eb11eebc53ed213b97180502dc03','{"seq":14,"at":"2026-12-26T21:27:56.635Z","event":"failed","call_id":"call_663901d33a45826f5cef8a2","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO "log" VALUES(15,1798320476644,'decided','deny','support','clerk','refund','call_663901d33e0f4e88071965e',1000704662312008515,'13010de9601f55219d141e93ce20438a633db8bbcb35284d3246d222a416dd06','{"seq":15,"at":"2026-12-26T21:27:56.644Z","event":"decided","call_id":"call_663901d33e0f4e88071965e","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO "log" VALUES(16,1798320476654,'decided','ask','support','clerk','refund','call_663901d340bb6a3649628b2',-7658916833241113417,'b1284ec787147c0280c5bfa51d4bf91121b86167f7088f52ab2d02fae8b5b027','{"seq":16,"at":"2026-12-26T21:27:56.654Z","event":"decided","call_id":"call_663901d340bb6a3649628b2","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(17,1798320476660,'rejected','ask','support','clerk','refund','call_663901d340bb6a3649628b2',-61444762767328448,'7eeaec3d0d0c942cd13f232aea00ce85811ed41df38deedd6cf8052406b5d61f','{"seq":17,"at":"2026-12-26T21:27:56.660Z","event":"rejected","call_id":"call_663901d340bb6a3649628b2","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":6}');
INSERT INTO "log" VALUES(18,1798320476667,'decided','ask','support','clerk','refund','call_663901d343e560706c92e3f',-7658916833241113417,'35b1f8444505fddee33302367ee705c2937d4320b5fc8cc52c497dd0d1759754','{"seq":18,"at":"2026-12-26T21:27:56.667Z","event":"decided","call_id":"call_663901d343e560706c92e3f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(19,1798320476680,'withdrawn','ask','support','clerk','refund','call_663901d343e560706c92e3f',342380115791996148,'61c40c7f65b9a16566dbb5a23c110b9806484e34128dedf1f304473a89a75f00','{"seq":19,"at":"2026-12-26T21:27:56.680Z","event":"withdrawn","call_id":"call_663901d343e560706c92e3f","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO "log" VALUES(20,1798320476694,'decided','ask','support','clerk','refund','call_663901d34a61a56a93e2dfe',-7658916833241113417,'af8740b5502232426d748d5a09f42dcff1e3c7deda866a2c740c51e8ede85aa9','{"seq":20,"at":"2026-12-26T21:27:56.694Z","event":"decided","call_id":"call_663901d34a61a56a93e2dfe","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(21,1798320476702,'approved','ask','support','clerk','refund','call_663901d34a61a56a93e2dfe',-4304506019185092702,'da2cde39d3449328cf090282a94ed00589d16560df346f49e968bc24b55c85a3','{"seq":21,"at":"2026-12-26T21:27:56.702Z","event":"approved","call_id":"call_663901d34a61a56a93e2dfe","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":8}');
INSERT INTO "log" VALUES(22,1798320476702,'granted',NULL,'support','clerk','refund','call_663901d34a61a56a93e2dfe',-8218487005275037459,'2c70858372c435a12580274e8c9eeb75d75b20f5f1ce38e7b5f1693c8a02a165','{"seq":22,"at":"2026-12-26T21:27:56.702Z","event":"granted","call_id":"call_663901d34a61a56a93e2dfe","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663901d34c695f588696cf4, until 2027-03-26T21:27:56.702Z"}');
INSERT INTO "log" VALUES(23,1798320476713,'decided','ask','support','clerk','refund','call_663901d34f09e039fad6460',-7658916833241113417,'78a174dc352ffcdbf5781fa441752c2a8d31f5a5a04f7dada189bc76b3aa1751','{"seq":23,"at":"2026-12-26T21:27:56.713Z","event":"decided","call_id":"call_663901d34f09e039fad6460","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(24,1798320476721,'edited','ask','support','clerk','refund','call_663901d34f09e039fad6460',8041449790906463343,'cf3b88dda68b1a07889fb221a671b268b94d676c73839e88b615181a3051d601','{"seq":24,"at":"2026-12-26T21:27:56.721Z","event":"edited","call_id":"call_663901d34f09e039fad6460","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(25,1798320476721,'approved','ask','support','clerk','refund','call_663901d34f09e039fad6460',-4304506019185092702,'e1d1545fe817db4aaba01ecc21172a71c2e7fed31a0d688e45bf8e19355cb84b','{"seq":25,"at":"2026-12-26T21:27:56.721Z","event":"approved","call_id":"call_663901d34f09e039fad6460","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":8}');
INSERT INTO "log" VALUES(26,1798320476728,'decided','allow','support','clerk','refund','call_663901d352b7a2385b1b4f1',5481415666672024582,'7ec55034aafd6a5307dee063ab3bf0df5e02cccf83fec6d7a1dc89d2d7f44358','{"seq":26,"at":"2026-12-26T21:27:56.728Z","event":"decided","call_id":"call_663901d352b7a2385b1b4f1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO "log" VALUES(27,1798320476735,'decided','ask','support','clerk','refund','call_663901d3544a25acaa49e31',-7658916833241113417,'c29d6c8e21cf541c38c76d8b653fd91d0b6d309cbc7a7c53f119f652b14ae049','{"seq":27,"at":"2026-12-26T21:27:56.735Z","event":"decided","call_id":"call_663901d3544a25acaa49e31","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(28,1798320476743,'voted','ask','support','clerk','refund','call_663901d3544a25acaa49e31',1766573634352475384,'c88e635541e5477f22b5db6a079f54bf59bafe5a6766f714a084ebee08245141','{"seq":28,"at":"2026-12-26T21:27:56.743Z","event":"voted","call_id":"call_663901d3544a25acaa49e31","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(29,1798320476767,'decided','ask',NULL,'owner','shell','call_663901d35c186acd7623265',-4795898956616229594,'c8338d1442b88aa8314819ad53d8773a85f6d17183c29f217be70d149906e1b6','{"seq":29,"at":"2026-12-26T21:27:56.767Z","event":"decided","call_id":"call_663901d35c186acd7623265","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(30,1798320476807,'approved','ask',NULL,'owner','shell','call_663901d35c186acd7623265',397868498623054474,'2bade591aa32249f31f5617c9457227570333b6e75dc636ade0c2dade9eb76b3','{"seq":30,"at":"2026-12-26T21:27:56.807Z","event":"approved","call_id":"call_663901d35c186acd7623265","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":40}');
INSERT INTO "log" VALUES(31,1798320476838,'released','ask',NULL,'owner','shell','call_663901d35c186acd7623265',-8975969843363839418,'1f13b8a6bcaa3ed03e80d4186af9f3560adec4199195ff51f119982d798c7f83','{"seq":31,"at":"2026-12-26T21:27:56.838Z","event":"released","call_id":"call_663901d35c186acd7623265","door":"hook","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO "log" VALUES(32,1798320476846,'decided','ask','support','clerk','erase','call_663901d36f93289fae7f5d9',-4720131847005559768,'7e3b7f608f5db557a5b25c9a0d7ec604f5dbfb1cef096f604a6ce141c17c6860','{"seq":32,"at":"2026-12-26T21:27:56.846Z","event":"decided","call_id":"call_663901d36f93289fae7f5d9","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(33,1798320476942,'decided','allow','support','clerk','remember','call_663901d3870ac44b78f3737',2894900802246683932,'6dd989c467b25422ff77eba40819ab355e4c87efa14c28b1ba6f3ec4d3030986','{"seq":33,"at":"2026-12-26T21:27:56.942Z","event":"decided","call_id":"call_663901d3870ac44b78f3737","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(34,1798320476947,'running','allow','support','clerk','remember','call_663901d3870ac44b78f3737',1841243255767203138,'64ce17f55c75ac891d53ed1b62c33fd04b529f69e4dbfef71996299e4f6e9afd','{"seq":34,"at":"2026-12-26T21:27:56.947Z","event":"running","call_id":"call_663901d3870ac44b78f3737","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(35,1798320476950,'succeeded','allow','support','clerk','remember','call_663901d3870ac44b78f3737',-4563070503691725416,'88856c42ad907ab9f8bea7ffc1257628e2f8d6459850f63a30e9fdb73b6eae94','{"seq":35,"at":"2026-12-26T21:27:56.950Z","event":"succeeded","call_id":"call_663901d3870ac44b78f3737","door":"session","agent":"support","person":"clerk","tool":"remember","arguments":{"text":"Prefers mail."},"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(36,1798320477008,'decided','ask','support','clerk','refund','call_663901d396f50b2c68b07a6',-7658916833241113417,'80e712b803a56eb5c80504f333a51a6df98d160fd0fb8776b36c8b43b6f55b12','{"seq":36,"at":"2026-12-26T21:27:57.008Z","event":"decided","call_id":"call_663901d396f50b2c68b07a6","door":"session","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(37,1798320491621,'unknown','allow','support','clerk','note','call_663901d332264c0bb91c667',1205366598372489274,'6a628f7331b42a9e2d28eaefcbe0ee989f15ab37f502f6daae70cfdba955c5e1','{"seq":37,"at":"2026-12-26T21:28:11.621Z","event":"unknown","call_id":"call_663901d332264c0bb91c667","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO "log" VALUES(38,1798320491836,'decided','allow','support','clerk','note','call_663901e1bb1d95322dd45a3',2000479283821136653,'05eb2d4fc98ae20a3c4d1bf319c85c21cc5c2cf541cb377e919d8df0457af70b','{"seq":38,"at":"2026-12-26T21:28:11.836Z","event":"decided","call_id":"call_663901e1bb1d95322dd45a3","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(39,1798320491843,'running','allow','support','clerk','note','call_663901e1bb1d95322dd45a3',3196838706090202759,'4d63254dea57478d3d7f7f08026e0ab2af3b85c3ecef38b4d92c4988956057b8','{"seq":39,"at":"2026-12-26T21:28:11.843Z","event":"running","call_id":"call_663901e1bb1d95322dd45a3","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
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
INSERT INTO "log_hours" VALUES(1798318800000,1,39,6,9,1,4,0,0,0,0,0,0);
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
INSERT INTO "memories" VALUES('mem_663901d38903535d9e6fa4f','support','clerk',1798320476950,'Prefers mail.');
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
INSERT INTO "refusals" VALUES('clerk','shop','payroll','cc12f4c230c73363',1798406876632);
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "rule_uses" VALUES('workspace:rule:small',1798320476728);
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);
INSERT INTO "session_call_ids" VALUES('sesn_663901d379b4501bc69e4d2','call_1',0,'');
INSERT INTO "session_call_ids" VALUES('sesn_663901d379b4501bc69e4d2','call_2',7,'');
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',1,'user.message','{"id":"1","type":"user.message","at":"2026-12-26T21:27:56.894Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',2,'session.status','{"id":"2","type":"session.status","at":"2026-12-26T21:27:56.894Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',3,'tool.call','{"id":"3","type":"tool.call","at":"2026-12-26T21:27:56.942Z","tool_call_id":"call_1","call_id":"call_663901d3870ac44b78f3737","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',4,'tool.result','{"id":"4","type":"tool.result","at":"2026-12-26T21:27:56.950Z","tool_call_id":"call_1","call_id":"call_663901d3870ac44b78f3737","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',5,'agent.message','{"id":"5","type":"agent.message","at":"2026-12-26T21:27:56.959Z","message_id":"msg_663901d38a265a481b1bc69","content":"Noted."}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',6,'session.status','{"id":"6","type":"session.status","at":"2026-12-26T21:27:56.959Z","status":"idle"}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',7,'turn.ended','{"id":"7","type":"turn.ended","at":"2026-12-26T21:27:56.959Z","outcome":"completed","error":null}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',8,'user.message','{"id":"8","type":"user.message","at":"2026-12-26T21:27:56.992Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',9,'session.status','{"id":"9","type":"session.status","at":"2026-12-26T21:27:56.992Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',10,'approval.required','{"id":"10","type":"approval.required","at":"2026-12-26T21:27:57.008Z","tool_call_id":"call_2","call_id":"call_663901d396f50b2c68b07a6","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-02T21:27:57.008Z"}');
INSERT INTO "session_events" VALUES('sesn_663901d379b4501bc69e4d2',11,'session.status','{"id":"11","type":"session.status","at":"2026-12-26T21:27:57.008Z","status":"requires_action"}');
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',1,'{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',2,'{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',3,'{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',4,'{"assistant":{"text":"Noted.","calls":[],"thoughts":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',5,'{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663901d379b4501bc69e4d2','',6,'{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"thoughts":[]}}');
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
INSERT INTO "sessions" VALUES('sesn_663901d379b4501bc69e4d2','support','clerk','requires_action',1798320476887,1798320477008,NULL,'{"roles":[],"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663901d396f50b2c68b07a6","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599984,"running_since":null,"lease":null}}');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('server_url','http://127.0.0.1:43511');
INSERT INTO "settings" VALUES('pins_epoch','pins_663901d33b619729f417aee');
INSERT INTO "settings" VALUES('seal_key','039ace4bfe2ab4c508c55cc50da017a0cbfd7b77c2b630bcd6ad0a8a8a09cba8');
CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    digest TEXT NOT NULL,
    loosens TEXT NOT NULL,
    document TEXT NOT NULL
);
INSERT INTO "versions" VALUES(1,1798320474935,'file:askfirst.yaml','1c726ff3c28b856f','[]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO "versions" VALUES(2,1798320476526,'file:askfirst.yaml','cc12f4c230c73363','[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq INTEGER NOT NULL
);
INSERT INTO "webhooks" VALUES('93b48fa40a597e71',43);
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
