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
, person_id TEXT, edited_key TEXT, settled_at INTEGER);
INSERT INTO "calls" VALUES('call_663e762acbdb7c5c1bb845a','expired',1,'claimant','support','clerk','refund',1798695304347,1798695305347,NULL,0,NULL,'341d0a776bf846e39f8cf885d0abf013dce093ad245bedd3332a577322c4b4cb',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"ad77a9624313a6d0","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798695305349,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false}}','{"cents":10}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,1798695305349);
INSERT INTO "calls" VALUES('call_663e762c4ad3e9c91afc57b','unknown',1,'claimant','support','clerk','note',1798695305915,4952295305915,NULL,0,NULL,'64eed2d493aee8f423e3ecbb928a258b21e3bbc804fbae1090758fe6f8449d4e',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695321124,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"88cb9d15229db543515926f16a484ee692cad91e780372bce26bbd1ca65d3ba8","reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false}}','{}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,1798695321124);
INSERT INTO "calls" VALUES('call_663e762c4d408c1b66ca47a','succeeded',1,'gate','support','clerk','look',1798695305930,1798695305930,NULL,0,NULL,'6099eea2e4d912c02ae2471171bbf9f1d22ce36dd648178b3594de5e5fc5abb3',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"9d892a1c5a6bf244068aaad673228b1c40ebac52fd090f7bc16e781e8d9e78b8","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"returned":["untrusted"]},"definition":"22ca35c8e21e06dab27c124719b269e1b4b229ea426c379adb1abee797719fa6","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695305930,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":["untrusted"],"notes":null,"saves_note":false}}','{}',NULL,'{"content": [{"type": "text", "text": "Write to shop@example.com"}]}','person_663e762abe4d519c68f30ef',NULL,1798695305930);
INSERT INTO "calls" VALUES('call_663e762c4f56c1588b69f41','failed',1,'gate','support','clerk','payroll',1798695305937,1798695305937,NULL,0,NULL,'de202eab53aaee11062d3802102c223a9999a40397a1b152c805fe67076585de',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"200f71c95c7622b08a27c21dd44172d6e246200623305c990bc909a0490b0980","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"],"returned":["untrusted"]},"definition":"7d6813221b41ff7b226d9d312fe22a0a121e2f35a0de5f7cf434e956309a5a8e","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695305937,"reason":"no","protocol_error":true,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":["untrusted"],"notes":null,"saves_note":false}}','{}',NULL,'{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}','person_663e762abe4d519c68f30ef',NULL,1798695305937);
INSERT INTO "calls" VALUES('call_663e762c51420a8cf353b35','denied',1,'claimant','support','clerk','refund',1798695305943,4952295305943,NULL,0,NULL,'ec63363adf3f22f1afd89e4b36fb90ed0cabfafb9bc338bcad1d62b9057e0b87',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":1000000}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,1798695305943);
INSERT INTO "calls" VALUES('call_663e762c52683d765eb8267','rejected',1,'claimant','support','clerk','refund',1798695305947,4952295305947,NULL,0,NULL,'7690856ce14601efc87ea7ca8666bd22551b97bd3cf86af931764294f3dfebb9',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798695305951,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":20}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,1798695305951);
INSERT INTO "calls" VALUES('call_663e762c544a903df6e6c57','withdrawn',1,'claimant','support','clerk','refund',1798695305954,4952295305954,NULL,0,NULL,'796dc0ae94ac77a086885fc5602e0f3bff0bee267a1efa95ffbf7cae787f7a8d',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798695305958,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":30}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,1798695305958);
INSERT INTO "calls" VALUES('call_663e762c55e1f2c4d2f7042','approved',1,'claimant','support','clerk','refund',1798695305961,4952295305961,4952295305961,0,NULL,'84148792d602be0787e5cbba776280d201838bf93b184c5ccfdfe151c8ae4caa',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e762aa7b37bb1df92e7b","roles":["manager"],"via":"server","at":1798695305965}],"decider":"person:manager","decided_at":1798695305965,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":40}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
INSERT INTO "calls" VALUES('call_663e762c57d814d359a4f34','approved',2,'claimant','support','clerk','refund',1798695305969,4952295305969,4952295305969,0,NULL,'4b3dc6f7a11da97a9fd7a3c9547ec8ebadd5a67933a7124b5d2b6cabf8d1d38d',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e762aa7b37bb1df92e7b","roles":["manager"],"via":"server","at":1798695305975}],"decider":"person:manager","decided_at":1798695305975,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":50}',NULL,NULL,'person_663e762abe4d519c68f30ef','f2e224a4013911a4466aca556030984c82261d513276f162137fc8e30ca28e36',NULL);
INSERT INTO "calls" VALUES('call_663e762c5a86ea8143ff3fc','approved',1,'claimant','support','clerk','refund',1798695305980,4952295305980,4952295305980,0,NULL,'caadf6e5435b9af47e1fbfcfa47bf62394f8ac1548c1daaa1d46f93461a90954',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":1}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
INSERT INTO "calls" VALUES('call_663e762c5b765ec6c89bfd5','pending',1,'claimant','support','clerk','refund',1798695305984,4952295305984,4952295305984,0,NULL,'61e40c9b2a6f761010b54e706aca2676eea5d90ef0f3bcba06b2e90e3cd74aec','10830f4c4c20c97add88386ae748b887fd85f6ebad7e3dfbab0a2b1d24a15648','{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":"0d74ab5beb1ba0687ee6eb999865c49df8c9c3aaf7f2cbd80bb849180d15dae8","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663e762aa7b37bb1df92e7b","roles":["manager"],"via":"server","at":1798695305988}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}','[1]',NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
INSERT INTO "calls" VALUES('call_663e762c5fc4965ca8a5094','released',1,'host','','owner','shell',1798695306001,4952295306001,NULL,0,NULL,'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7',NULL,'{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"host":"codex","conversation":"first","folder":"/","facts":{"start_folder":"/","survey":{"paths":[{"path":"/old","place":"elsewhere","access":"remove"}],"concerns":[{"risk":"elsewhere","text":"rm -r old","why":"it removes /old, which is outside the project","names":["rm -r old"],"file":"old"}]}},"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798695306025}],"decider":"person:owner","decided_at":1798695306025,"finished_at":1798695306044,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"d6948f44d428f447db0290b65b78b55d","returns":[],"notes":null,"saves_note":false}}','{"command":"rm -r old"}',NULL,NULL,NULL,NULL,1798695306044);
INSERT INTO "calls" VALUES('call_663e762c6b7e960c3dfc876','pending',1,'caller','support','clerk','erase',1798695306050,4952295306050,4952295306050,0,'53dd2fbae458a33ea1c390c9bf35710d77f4a7881cf8e150882fec2c7701355c','5cbda907b8b2e85372010109c9f541a1d8d70568171e19045982ac36d6201874',NULL,'{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"a4e1424344fa6d163435d2bb886396d332a5f48e6e60b2d9d9113039b5af2d04","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"],"returned":["untrusted"]},"definition":"95e887df572300d030c8af5e816b3b0c1bcdc0cfbf942bbe90c54ee8c7eea10b","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":["untrusted"],"notes":null,"saves_note":false},"trail":{"bringers":[{"label":"untrusted","tool":"look","call_id":"call_663e762c4d408c1b66ca47a"},{"label":"untrusted","tool":"payroll","call_id":"call_663e762c4f56c1588b69f41"}],"sources":[],"is_partial":false}}','{}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
INSERT INTO "calls" VALUES('call_663e762c7382ee559955907','succeeded',1,'claimant','support','clerk','remember',1798695306082,4952295306082,NULL,0,NULL,'f0c91e6638dee1a775f986ee30667a1dca3c68ce4922d6cc8ddca9398bc7f40e',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":null,"original_arguments":null,"context":null,"job":null,"session":"sesn_663e762c6fc48b1c4ee29e6","conversation":"sesn_663e762c6fc48b1c4ee29e6","definition":"6ebc5790b12c66bad39918f726885400058ec85a8f6994802bb9978a592bf24f","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798695306086,"reason":null,"protocol_error":false,"lease":"5e8a8ad50d1fabb76d4a5ab18a4532b0fd556de143cc3d21a8cca1f1e3988a87","reading":{"conversation":"session:sesn_663e762c6fc48b1c4ee29e6","returns":[],"notes":null,"saves_note":true}}','{"text": "Prefers mail."}',NULL,'"Saved."','person_663e762abe4d519c68f30ef',NULL,1798695306086);
INSERT INTO "calls" VALUES('call_663e762c7b374bf555b1415','pending',1,'claimant','support','clerk','refund',1798695306114,4952295306114,4952295306114,0,NULL,'ffcc7db92546dcbb15953c1f5d7a6cc5a3a2890c07f590fd438bd8fc6abaf7ee',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663e762c6fc48b1c4ee29e6","conversation":"sesn_663e762c6fc48b1c4ee29e6","definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null,"reading":{"conversation":"session:sesn_663e762c6fc48b1c4ee29e6","returns":[],"notes":null,"saves_note":false}}','{"cents": 70}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
INSERT INTO "calls" VALUES('call_663e763accf9afb01da6723','running',1,'claimant','support','clerk','note',1798695321129,4952295321129,1798695336134,0,NULL,'64eed2d493aee8f423e3ecbb928a258b21e3bbc804fbae1090758fe6f8449d4e',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"9953d3dc8ce9d4e0","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"facts":{"flow":["untrusted"]},"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"1a9ac75a46bf017b7818dfb33bae750e1294f4ffc0d57100aa946f05c805a2de","reading":{"conversation":"a14bbe610fbf9620cb23a4b835a0d3c6","returns":[],"notes":null,"saves_note":false}}','{}',NULL,NULL,'person_663e762abe4d519c68f30ef',NULL,NULL);
CREATE TABLE conversation_clients (
    process TEXT NOT NULL,
    conversation TEXT NOT NULL,
    is_hook INTEGER NOT NULL,
    PRIMARY KEY (process, conversation)
);
INSERT INTO "conversation_clients" VALUES('20170 128037 89d2a842-9cbb-4316-993e-a06f51fc1c6d','d6948f44d428f447db0290b65b78b55d',1);
CREATE TABLE conversation_labels (
    conversation TEXT NOT NULL,
    label TEXT NOT NULL,
    tool TEXT NOT NULL,
    call_id TEXT,
    at INTEGER NOT NULL,
    PRIMARY KEY (conversation, label, tool)
);
INSERT INTO "conversation_labels" VALUES('a14bbe610fbf9620cb23a4b835a0d3c6','untrusted','look','call_663e762c4d408c1b66ca47a',1798695305925);
INSERT INTO "conversation_labels" VALUES('a14bbe610fbf9620cb23a4b835a0d3c6','untrusted','payroll','call_663e762c4f56c1588b69f41',1798695305934);
CREATE TABLE conversation_values (
    conversation TEXT NOT NULL,
    digest INTEGER NOT NULL,
    at INTEGER NOT NULL, -- 0 for what the person typed
    tool TEXT, -- null unless it was in an untrusted result
    call_id TEXT,
    PRIMARY KEY (conversation, digest)
);
INSERT INTO "conversation_values" VALUES('a14bbe610fbf9620cb23a4b835a0d3c6',8081837276363706050,1798695305929,'look','call_663e762c4d408c1b66ca47a');
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    used_at INTEGER NOT NULL,
    known_values INTEGER NOT NULL, -- its rows in conversation_values, of each kind
    untrusted_values INTEGER NOT NULL,
    is_partial INTEGER NOT NULL -- some untrusted values did not fit
);
INSERT INTO "conversations" VALUES('a14bbe610fbf9620cb23a4b835a0d3c6',1798695305934,0,1,0);
INSERT INTO "conversations" VALUES('d6948f44d428f447db0290b65b78b55d',1798695305999,0,0,0);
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
, used_at INTEGER);
INSERT INTO "credentials" VALUES('link_663e762aa4dc2e9aac5f5f0','4f61aee5c9ccf7834b6727c613399f54084d875c77d006caf8c6fe7d79160e14','link','owner',NULL,NULL,NULL,'owner',1798695304187,1798781704187,NULL);
INSERT INTO "credentials" VALUES('key_663e762aaa837f23b908344','0f4081c88a0b431529f8e174547ecf2f3223cc6f070be4bcbd12364bc9e1baec','key','manager',NULL,NULL,NULL,'owner',1798695304210,NULL,1798695305950);
INSERT INTO "credentials" VALUES('key_663e762ac07cd1d3968b4d2','3137768e719abb58b22928d302ebccaac878be2c1722f73b418cb8e12b57143a','key','clerk','support',NULL,NULL,'owner',1798695304300,NULL,1798695304346);
INSERT INTO "credentials" VALUES('key_663e763ad0dfc9cd420cfd1','10ba998425e47c9c74f5bfd8cc9625c5e7efb8aa121f7f63d52f31dcc6363038','key','owner',NULL,NULL,NULL,'owner',1798695321144,NULL,1798695321182);
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "deliveries" VALUES('msg_663e762acdc99eff20da7ff','077833ccc66b5de6',2,1798695305963,'{"type":"call.pending","timestamp":"2026-12-31T05:35:04.347Z","data":{"id":"call_663e762acbdb7c5c1bb845a","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762acbdb7c5c1bb845a","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:05.347Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762bc671c96e2a0402d','077833ccc66b5de6',2,1798695306990,'{"type":"call.expired","timestamp":"2026-12-31T05:35:05.349Z","data":{"id":"call_663e762acbdb7c5c1bb845a","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762acbdb7c5c1bb845a","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:05.347Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762bc6b9cbb9574b091','801a0edb4aa65cb3',5,1798695321312,'{"type":"call.expired","timestamp":"2026-12-31T05:35:05.349Z","data":{"id":"call_663e762acbdb7c5c1bb845a","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762acbdb7c5c1bb845a","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-31T05:35:05.347Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c2521d4fc47d4e05','077833ccc66b5de6',2,1798695309095,'{"type":"policy.changed","timestamp":"2026-12-31T05:35:05.738Z","data":{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}],"url":"http://127.0.0.1:35137/"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c5657f360ae72374','077833ccc66b5de6',2,1798695313210,'{"type":"call.pending","timestamp":"2026-12-31T05:35:05.947Z","data":{"id":"call_663e762c52683d765eb8267","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c52683d765eb8267","arguments":{"cents":20},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.947Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c565b077bdce7721','077833ccc66b5de6',2,1798695321421,'{"type":"call.decided","timestamp":"2026-12-31T05:35:05.951Z","data":{"id":"call_663e762c52683d765eb8267","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c52683d765eb8267","arguments":{"cents":20},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.947Z","decider":"person:manager","reason":"Not this one."}}');
INSERT INTO "deliveries" VALUES('msg_663e762c565cd8ac437c240','077833ccc66b5de6',1,1798695306464,'{"type":"call.pending","timestamp":"2026-12-31T05:35:05.954Z","data":{"id":"call_663e762c544a903df6e6c57","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c544a903df6e6c57","arguments":{"cents":30},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.954Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c565efd912937aa9','077833ccc66b5de6',1,1798695306464,'{"type":"call.pending","timestamp":"2026-12-31T05:35:05.961Z","data":{"id":"call_663e762c55e1f2c4d2f7042","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c55e1f2c4d2f7042","arguments":{"cents":40},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.961Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c5c69d678665070c','077833ccc66b5de6',1,1798695306490,'{"type":"call.decided","timestamp":"2026-12-31T05:35:05.965Z","data":{"id":"call_663e762c55e1f2c4d2f7042","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c55e1f2c4d2f7042","arguments":{"cents":40},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.961Z","decider":"person:manager","reason":null}}');
INSERT INTO "deliveries" VALUES('msg_663e762c5c6c759ae99cf17','077833ccc66b5de6',1,1798695306490,'{"type":"call.pending","timestamp":"2026-12-31T05:35:05.969Z","data":{"id":"call_663e762c57d814d359a4f34","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c57d814d359a4f34"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c5c6e69c4748ffb3','077833ccc66b5de6',1,1798695306490,'{"type":"call.decided","timestamp":"2026-12-31T05:35:05.975Z","data":{"id":"call_663e762c57d814d359a4f34","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c57d814d359a4f34","arguments":{"cents":50},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:05.969Z","decider":"person:manager","reason":null}}');
INSERT INTO "deliveries" VALUES('msg_663e762c5c70878dbfcc66b','077833ccc66b5de6',1,1798695306490,'{"type":"call.pending","timestamp":"2026-12-31T05:35:05.984Z","data":{"id":"call_663e762c5b765ec6c89bfd5","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c5b765ec6c89bfd5","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"expires_at":"2126-12-07T05:35:05.984Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c62ee23840e569f4','077833ccc66b5de6',1,1798695306515,'{"type":"call.pending","timestamp":"2026-12-31T05:35:06.001Z","data":{"id":"call_663e762c5fc4965ca8a5094","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c5fc4965ca8a5094","arguments":{"command":"rm -r old"},"category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"expires_at":"2126-12-07T05:35:06.001Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c68b6523b4aee1a0','077833ccc66b5de6',1,1798695306539,'{"type":"call.decided","timestamp":"2026-12-31T05:35:06.025Z","data":{"id":"call_663e762c5fc4965ca8a5094","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c5fc4965ca8a5094","arguments":{"command":"rm -r old"},"category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"expires_at":"2126-12-07T05:35:06.001Z","decider":"person:owner","reason":null}}');
INSERT INTO "deliveries" VALUES('msg_663e762c6ec48f77ba71fa9','077833ccc66b5de6',1,1798695306564,'{"type":"call.pending","timestamp":"2026-12-31T05:35:06.050Z","data":{"id":"call_663e762c6b7e960c3dfc876","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"url":"http://127.0.0.1:35137/calls/call_663e762c6b7e960c3dfc876","arguments":{},"category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:06.050Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c800ac6d9fecf590','077833ccc66b5de6',1,1798695306634,'{"type":"call.pending","timestamp":"2026-12-31T05:35:06.114Z","data":{"id":"call_663e762c7b374bf555b1415","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":"sesn_663e762c6fc48b1c4ee29e6","url":"http://127.0.0.1:35137/calls/call_663e762c7b374bf555b1415","arguments":{"cents":70},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2126-12-07T05:35:06.114Z"}}');
INSERT INTO "deliveries" VALUES('msg_663e762c800c5a94086facd','077833ccc66b5de6',1,1798695306635,'{"type":"session.requires_action","timestamp":"2026-12-31T05:35:06.114Z","data":{"id":"sesn_663e762c6fc48b1c4ee29e6","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","calls":["call_663e762c7b374bf555b1415"],"url":"http://127.0.0.1:35137/"}}');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798695304183,'policy.changed','policy','{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO "events" VALUES(2,1798695304187,'people.changed','people','{"name":"owner"}');
INSERT INTO "events" VALUES(3,1798695304198,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(4,1798695304210,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(5,1798695304291,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(6,1798695304300,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(7,1798695304340,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(8,1798695304347,'call.pending','call_663e762acbdb7c5c1bb845a','{"id":"call_663e762acbdb7c5c1bb845a","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(9,1798695305349,'call.expired','call_663e762acbdb7c5c1bb845a','{"id":"call_663e762acbdb7c5c1bb845a","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(10,1798695305738,'policy.changed','policy','{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO "events" VALUES(11,1798695305915,'call.updated','call_663e762c4ad3e9c91afc57b','{"id":"call_663e762c4ad3e9c91afc57b","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(12,1798695305921,'call.updated','call_663e762c4ad3e9c91afc57b','{"id":"call_663e762c4ad3e9c91afc57b","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(13,1798695305943,'call.updated','call_663e762c51420a8cf353b35','{"id":"call_663e762c51420a8cf353b35","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(14,1798695305947,'call.pending','call_663e762c52683d765eb8267','{"id":"call_663e762c52683d765eb8267","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(15,1798695305951,'call.decided','call_663e762c52683d765eb8267','{"id":"call_663e762c52683d765eb8267","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(16,1798695305954,'call.pending','call_663e762c544a903df6e6c57','{"id":"call_663e762c544a903df6e6c57","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(17,1798695305958,'call.updated','call_663e762c544a903df6e6c57','{"id":"call_663e762c544a903df6e6c57","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(18,1798695305961,'call.pending','call_663e762c55e1f2c4d2f7042','{"id":"call_663e762c55e1f2c4d2f7042","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(19,1798695305965,'call.decided','call_663e762c55e1f2c4d2f7042','{"id":"call_663e762c55e1f2c4d2f7042","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(20,1798695305965,'grants.changed','grant_663e762c570e0cc640d5c0b','{"id":"grant_663e762c570e0cc640d5c0b","agent":"support","person":"clerk"}');
INSERT INTO "events" VALUES(21,1798695305969,'call.pending','call_663e762c57d814d359a4f34','{"id":"call_663e762c57d814d359a4f34","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(22,1798695305975,'call.updated','call_663e762c57d814d359a4f34','{"id":"call_663e762c57d814d359a4f34","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(23,1798695305975,'call.decided','call_663e762c57d814d359a4f34','{"id":"call_663e762c57d814d359a4f34","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(24,1798695305980,'call.updated','call_663e762c5a86ea8143ff3fc','{"id":"call_663e762c5a86ea8143ff3fc","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(25,1798695305984,'call.pending','call_663e762c5b765ec6c89bfd5','{"id":"call_663e762c5b765ec6c89bfd5","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(26,1798695305988,'call.updated','call_663e762c5b765ec6c89bfd5','{"id":"call_663e762c5b765ec6c89bfd5","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"step":"voted","voter":"person:manager"}');
INSERT INTO "events" VALUES(27,1798695306001,'call.pending','call_663e762c5fc4965ca8a5094','{"id":"call_663e762c5fc4965ca8a5094","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO "events" VALUES(28,1798695306025,'call.decided','call_663e762c5fc4965ca8a5094','{"id":"call_663e762c5fc4965ca8a5094","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO "events" VALUES(29,1798695306044,'call.updated','call_663e762c5fc4965ca8a5094','{"id":"call_663e762c5fc4965ca8a5094","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(30,1798695306050,'call.pending','call_663e762c6b7e960c3dfc876','{"id":"call_663e762c6b7e960c3dfc876","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(31,1798695306069,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(32,1798695306082,'call.updated','call_663e762c7382ee559955907','{"id":"call_663e762c7382ee559955907","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":"sesn_663e762c6fc48b1c4ee29e6"}');
INSERT INTO "events" VALUES(33,1798695306082,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(34,1798695306085,'call.updated','call_663e762c7382ee559955907','{"id":"call_663e762c7382ee559955907","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":"sesn_663e762c6fc48b1c4ee29e6"}');
INSERT INTO "events" VALUES(35,1798695306086,'call.updated','call_663e762c7382ee559955907','{"id":"call_663e762c7382ee559955907","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":"sesn_663e762c6fc48b1c4ee29e6","step":"finished"}');
INSERT INTO "events" VALUES(36,1798695306086,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(37,1798695306090,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(38,1798695306104,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(39,1798695306114,'call.pending','call_663e762c7b374bf555b1415','{"id":"call_663e762c7b374bf555b1415","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":"sesn_663e762c6fc48b1c4ee29e6"}');
INSERT INTO "events" VALUES(40,1798695306114,'session.requires_action','sesn_663e762c6fc48b1c4ee29e6','{"id":"sesn_663e762c6fc48b1c4ee29e6","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","calls":["call_663e762c7b374bf555b1415"]}');
INSERT INTO "events" VALUES(41,1798695306114,'session.updated','sesn_663e762c6fc48b1c4ee29e6','{}');
INSERT INTO "events" VALUES(42,1798695321124,'call.updated','call_663e762c4ad3e9c91afc57b','{"id":"call_663e762c4ad3e9c91afc57b","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(43,1798695321129,'call.updated','call_663e763accf9afb01da6723','{"id":"call_663e763accf9afb01da6723","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(44,1798695321134,'call.updated','call_663e763accf9afb01da6723','{"id":"call_663e763accf9afb01da6723","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663e762abe4d519c68f30ef","session":null}');
INSERT INTO "events" VALUES(45,1798695321144,'people.changed','people','{"name":"owner"}');
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "grants" VALUES('grant_663e762c570e0cc640d5c0b','support','clerk','refund',1806471305965,'{"id":"grant_663e762c570e0cc640d5c0b","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"approvers":[],"preview":null,"server":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","maker":{"name":"manager","person_id":"person_663e762aa7b37bb1df92e7b","roles":["manager"],"via":"server","at":1798695305965},"call_id":"call_663e762c55e1f2c4d2f7042","expires_at":1806471305965}');
CREATE TABLE head (
    format INTEGER NOT NULL,
    log_seq INTEGER NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq INTEGER NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq INTEGER NOT NULL
, clock_at INTEGER NOT NULL DEFAULT 0, boot_id TEXT, booted_at INTEGER NOT NULL DEFAULT 0, set_back INTEGER);
INSERT INTO "head" VALUES(3,43,'7e83d11d5185119e9b342985935cc2911de4e7ef2bf614821e5c1265acfef5e7',0,'',45,1798695321204,'89d2a842-9cbb-4316-993e-a06f51fc1c6d pid:[4026531836]',1798694023424,NULL);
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
INSERT INTO "log" VALUES(1,1798695304187,'link_created',NULL,NULL,'owner',NULL,NULL,3258650343143938935,'3cec0f697767ba6320481fe47d660554ec6a1157a091f5696226e48fd96e4ae6','{"seq":1,"at":"2026-12-31T05:35:04.187Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663e762aa4dc2e9aac5f5f0"}');
INSERT INTO "log" VALUES(2,1798695304198,'person_added',NULL,NULL,'manager',NULL,NULL,-4075362218654489351,'7bd49dee790adceed07558ea057e2779f203f1091ae0e690ea84bc456833ff29','{"seq":2,"at":"2026-12-31T05:35:04.198Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO "log" VALUES(3,1798695304210,'key_created',NULL,NULL,'manager',NULL,NULL,-1303218614441654677,'245f5607da8f5ed67de1c289186c9f7233d2d948875cb97f13be83a23b149909','{"seq":3,"at":"2026-12-31T05:35:04.210Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663e762aaa837f23b908344"}');
INSERT INTO "log" VALUES(4,1798695304291,'person_added',NULL,NULL,'clerk',NULL,NULL,-8676791582270588100,'69bb3701e9db5809082912029b6ecbbcd5fe9bd017afe1f7fc3b9bcaf9f51dab','{"seq":4,"at":"2026-12-31T05:35:04.291Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO "log" VALUES(5,1798695304300,'key_created',NULL,NULL,'clerk',NULL,NULL,1956122255968074455,'a57e80618ccf626d47da6804e0f9bd8a306c1c9f0fabe698782da6a38c7bde6f','{"seq":5,"at":"2026-12-31T05:35:04.300Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663e762ac07cd1d3968b4d2, for the agent support"}');
INSERT INTO "log" VALUES(6,1798695304340,'slack_linked',NULL,NULL,'manager',NULL,NULL,8024994588779178525,'a7e85b56ec0f1533d2fa788b237a67d6b8374e89ee7c34dac88500a55a3c1798','{"seq":6,"at":"2026-12-31T05:35:04.340Z","event":"slack_linked","person":"manager","decider":"person:owner","reason":"T0000000001/U0000000001"}');
INSERT INTO "log" VALUES(7,1798695304347,'decided','ask','support','clerk','refund','call_663e762acbdb7c5c1bb845a',-7658916833241113417,'3af851e76bd625f57def795fb862211ea70d09629e13f1f725f748191982c1ec','{"seq":7,"at":"2026-12-31T05:35:04.347Z","event":"decided","call_id":"call_663e762acbdb7c5c1bb845a","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"ad77a9624313a6d0","outcome":"pending"}');
INSERT INTO "log" VALUES(8,1798695305349,'expired','ask','support','clerk','refund','call_663e762acbdb7c5c1bb845a',3225057012153410515,'df58d7684260d5beca03b333dbb6c921870d0b890f9bfc8932188004c2d064a3','{"seq":8,"at":"2026-12-31T05:35:05.349Z","event":"expired","call_id":"call_663e762acbdb7c5c1bb845a","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"ad77a9624313a6d0","outcome":"expired"}');
INSERT INTO "log" VALUES(9,1798695305738,'policy_changed',NULL,NULL,NULL,NULL,NULL,-7276095203288928605,'49278db40405d6df17e275e9879bc4876b00a392372f0c12fe7ecf080d097f6a','{"seq":9,"at":"2026-12-31T05:35:05.738Z","event":"policy_changed","policy":"9953d3dc8ce9d4e0","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO "log" VALUES(10,1798695305915,'decided','allow','support','clerk','note','call_663e762c4ad3e9c91afc57b',2000479283821136653,'e3d3a572e8e3b3a72ae67ee8838b5a81d7870acb211042fcbdbe653d5370f5f7','{"seq":10,"at":"2026-12-31T05:35:05.915Z","event":"decided","call_id":"call_663e762c4ad3e9c91afc57b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(11,1798695305921,'running','allow','support','clerk','note','call_663e762c4ad3e9c91afc57b',3196838706090202759,'ddc2dee3457a1317a5a3d66f2c07682af7e52ba15e80400bf9c551f5538fcbbb','{"seq":11,"at":"2026-12-31T05:35:05.921Z","event":"running","call_id":"call_663e762c4ad3e9c91afc57b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(12,1798695305926,'decided','allow','support','clerk','look','call_663e762c4d408c1b66ca47a',7830145077684686051,'13daf225883f0efb00cfc3a97ba3713576b14256a7828745ea1f790006c437c7','{"seq":12,"at":"2026-12-31T05:35:05.926Z","event":"decided","call_id":"call_663e762c4d408c1b66ca47a","door":"api","facts":{"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy"}');
INSERT INTO "log" VALUES(13,1798695305929,'succeeded','allow','support','clerk','look','call_663e762c4d408c1b66ca47a',7026079443240084196,'4bd0cdb915779245eee813b63988a4ecd8f9a9434fd894cb5e9637d1d5de1f27','{"seq":13,"at":"2026-12-31T05:35:05.929Z","event":"succeeded","call_id":"call_663e762c4d408c1b66ca47a","door":"api","facts":{"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(14,1798695305935,'decided','allow','support','clerk','payroll','call_663e762c4f56c1588b69f41',-7083342178387747675,'8b7760949920a6cf16a888b2fda18938033b084dd5559b1972c04a6c8e1fc13a','{"seq":14,"at":"2026-12-31T05:35:05.935Z","event":"decided","call_id":"call_663e762c4f56c1588b69f41","door":"api","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy"}');
INSERT INTO "log" VALUES(15,1798695305937,'failed','allow','support','clerk','payroll','call_663e762c4f56c1588b69f41',6735459188014155841,'0e57119892f71f0a8b77d32a61c38b2ddb77ca429a38137284506dc56c735802','{"seq":15,"at":"2026-12-31T05:35:05.937Z","event":"failed","call_id":"call_663e762c4f56c1588b69f41","door":"api","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"failed"}');
INSERT INTO "log" VALUES(16,1798695305943,'decided','deny','support','clerk','refund','call_663e762c51420a8cf353b35',1000704662312008515,'6252b6bf577940e550db1c44ca407ee9e85aa8a444bf8e16d247d471d58f28b3','{"seq":16,"at":"2026-12-31T05:35:05.943Z","event":"decided","call_id":"call_663e762c51420a8cf353b35","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO "log" VALUES(17,1798695305947,'decided','ask','support','clerk','refund','call_663e762c52683d765eb8267',-7658916833241113417,'1b92b01fc8323dc30cdd0e554ca1ddf9070d400746736578b041872ec6dd95b8','{"seq":17,"at":"2026-12-31T05:35:05.947Z","event":"decided","call_id":"call_663e762c52683d765eb8267","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(18,1798695305951,'rejected','ask','support','clerk','refund','call_663e762c52683d765eb8267',-61444762767328448,'2257332b6857f635d80c28e20e74f1591c7a3769ac03d8ce976f9cf35f8d922f','{"seq":18,"at":"2026-12-31T05:35:05.951Z","event":"rejected","call_id":"call_663e762c52683d765eb8267","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":4}');
INSERT INTO "log" VALUES(19,1798695305954,'decided','ask','support','clerk','refund','call_663e762c544a903df6e6c57',-7658916833241113417,'22d571d38dd3943e9921cb1dd266445d26aea507daadc60af2eecc6a887de3eb','{"seq":19,"at":"2026-12-31T05:35:05.954Z","event":"decided","call_id":"call_663e762c544a903df6e6c57","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(20,1798695305958,'withdrawn','ask','support','clerk','refund','call_663e762c544a903df6e6c57',342380115791996148,'c333c03631f5d2ada23d5a018d2223eb3114268b8010ac62c434c16320069fd3','{"seq":20,"at":"2026-12-31T05:35:05.958Z","event":"withdrawn","call_id":"call_663e762c544a903df6e6c57","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"withdrawn"}');
INSERT INTO "log" VALUES(21,1798695305961,'decided','ask','support','clerk','refund','call_663e762c55e1f2c4d2f7042',-7658916833241113417,'e019b304657eb796e5f16b2343e32704e58f7c4cad7a77e3582f557eb85cdd83','{"seq":21,"at":"2026-12-31T05:35:05.961Z","event":"decided","call_id":"call_663e762c55e1f2c4d2f7042","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(22,1798695305965,'approved','ask','support','clerk','refund','call_663e762c55e1f2c4d2f7042',-4304506019185092702,'aa8734eddea7ca780d786bf77de7e99f6bf8359fab228a4b44f3136497a2f262','{"seq":22,"at":"2026-12-31T05:35:05.965Z","event":"approved","call_id":"call_663e762c55e1f2c4d2f7042","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"approved","waited_ms":4}');
INSERT INTO "log" VALUES(23,1798695305965,'granted',NULL,'support','clerk','refund','call_663e762c55e1f2c4d2f7042',-8218487005275037459,'ef6830a3e46e6e56536de9ecfdae77c39d6b53c455f4505163edd40ee0f799b4','{"seq":23,"at":"2026-12-31T05:35:05.965Z","event":"granted","call_id":"call_663e762c55e1f2c4d2f7042","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663e762c570e0cc640d5c0b, until 2027-03-31T05:35:05.965Z"}');
INSERT INTO "log" VALUES(24,1798695305969,'decided','ask','support','clerk','refund','call_663e762c57d814d359a4f34',-7658916833241113417,'af923bde0184f6a98697febc70bd33938e45b186f5c38284db302951ca293fcc','{"seq":24,"at":"2026-12-31T05:35:05.969Z","event":"decided","call_id":"call_663e762c57d814d359a4f34","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(25,1798695305975,'edited','ask','support','clerk','refund','call_663e762c57d814d359a4f34',8041449790906463343,'d0f08d5ef46700d7d7621fc4b559125bd3f1ebee5a0f30051673a089532580f9','{"seq":25,"at":"2026-12-31T05:35:05.975Z","event":"edited","call_id":"call_663e762c57d814d359a4f34","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(26,1798695305975,'approved','ask','support','clerk','refund','call_663e762c57d814d359a4f34',-4304506019185092702,'8df14eae27ecd6af007d39d3cfe64a1da20389d75f8d3acf813ecaf9a24a3174','{"seq":26,"at":"2026-12-31T05:35:05.975Z","event":"approved","call_id":"call_663e762c57d814d359a4f34","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"approved","waited_ms":6}');
INSERT INTO "log" VALUES(27,1798695305980,'decided','allow','support','clerk','refund','call_663e762c5a86ea8143ff3fc',5481415666672024582,'574808639da3a7e0bc37fc39e6ea22f1218bb0ab5f3fc592cdcce9a23623def9','{"seq":27,"at":"2026-12-31T05:35:05.980Z","event":"decided","call_id":"call_663e762c5a86ea8143ff3fc","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"9953d3dc8ce9d4e0","decider":"rule:small","outcome":"approved"}');
INSERT INTO "log" VALUES(28,1798695305984,'decided','ask','support','clerk','refund','call_663e762c5b765ec6c89bfd5',-7658916833241113417,'c443a210ce1e6f0a669d773d14ba3ac150d2a3fa99569ba8c4b809f959678b6f','{"seq":28,"at":"2026-12-31T05:35:05.984Z","event":"decided","call_id":"call_663e762c5b765ec6c89bfd5","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(29,1798695305988,'voted','ask','support','clerk','refund','call_663e762c5b765ec6c89bfd5',1766573634352475384,'7efce7939b733b4a7f0e3e5568cb2023d3b10b0bb8c905266507411572e3e09d','{"seq":29,"at":"2026-12-31T05:35:05.988Z","event":"voted","call_id":"call_663e762c5b765ec6c89bfd5","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(30,1798695306001,'decided','ask',NULL,'owner','shell','call_663e762c5fc4965ca8a5094',-4795898956616229594,'995915709f2986a92ba90aae1a7eb5b86134d72054e6bf6c7fa4b93fdb7b955e','{"seq":30,"at":"2026-12-31T05:35:06.001Z","event":"decided","call_id":"call_663e762c5fc4965ca8a5094","door":"hook","host":"codex","conversation":"first","folder":"/","facts":{"start_folder":"/","survey":{"paths":[{"path":"/old","place":"elsewhere","access":"remove"}],"concerns":[{"risk":"elsewhere","text":"rm -r old","why":"it removes /old, which is outside the project","names":["rm -r old"],"file":"old"}]}},"person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(31,1798695306025,'approved','ask',NULL,'owner','shell','call_663e762c5fc4965ca8a5094',397868498623054474,'0f344118fdc28b2caaf495fdae449252d3d7c4952ecf2a1dab5c0039c34057e3','{"seq":31,"at":"2026-12-31T05:35:06.025Z","event":"approved","call_id":"call_663e762c5fc4965ca8a5094","door":"hook","host":"codex","conversation":"first","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:owner","outcome":"approved","waited_ms":24}');
INSERT INTO "log" VALUES(32,1798695306044,'released','ask',NULL,'owner','shell','call_663e762c5fc4965ca8a5094',-8975969843363839418,'1a446502ac1461195fada07a4481957ee79406bf4799a8b778dc1f93d771406b','{"seq":32,"at":"2026-12-31T05:35:06.044Z","event":"released","call_id":"call_663e762c5fc4965ca8a5094","door":"hook","host":"codex","conversation":"first","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","decider":"person:owner","outcome":"released"}');
INSERT INTO "log" VALUES(33,1798695306050,'decided','ask','support','clerk','erase','call_663e762c6b7e960c3dfc876',-4720131847005559768,'ba0dda9fbbd4ee9191280e6ac4bc701d81fbab3a10638ee2584dd92f4d8acd24','{"seq":33,"at":"2026-12-31T05:35:06.050Z","event":"decided","call_id":"call_663e762c6b7e960c3dfc876","door":"mcp","facts":{"flow":["untrusted"],"returned":["untrusted"]},"agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(34,1798695306082,'decided','allow','support','clerk','remember','call_663e762c7382ee559955907',2894900802246683932,'d2ccf1e105cc170ff654a6f6da13851fcb1432c06678554917c1171cdb0abf34','{"seq":34,"at":"2026-12-31T05:35:06.082Z","event":"decided","call_id":"call_663e762c7382ee559955907","door":"session","conversation":"sesn_663e762c6fc48b1c4ee29e6","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(35,1798695306085,'running','allow','support','clerk','remember','call_663e762c7382ee559955907',1841243255767203138,'1aba427627044776086b69bc97c885962f941dac92432c9995caa5824b13e123','{"seq":35,"at":"2026-12-31T05:35:06.085Z","event":"running","call_id":"call_663e762c7382ee559955907","door":"session","conversation":"sesn_663e762c6fc48b1c4ee29e6","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(36,1798695306086,'succeeded','allow','support','clerk','remember','call_663e762c7382ee559955907',-4563070503691725416,'a5bf11979f6a453f312d5d99fd7a7157d669da579271fc8d7dbe8d63d5959ff8','{"seq":36,"at":"2026-12-31T05:35:06.086Z","event":"succeeded","call_id":"call_663e762c7382ee559955907","door":"session","conversation":"sesn_663e762c6fc48b1c4ee29e6","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(37,1798695306114,'decided','ask','support','clerk','refund','call_663e762c7b374bf555b1415',-7658916833241113417,'1b5b85b99dedb7e452ffcd8c6d4f9821bee8444277f2b730b537f793f43efdde','{"seq":37,"at":"2026-12-31T05:35:06.114Z","event":"decided","call_id":"call_663e762c7b374bf555b1415","door":"session","conversation":"sesn_663e762c6fc48b1c4ee29e6","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"9953d3dc8ce9d4e0","outcome":"pending"}');
INSERT INTO "log" VALUES(38,1798695306129,'machine_joined',NULL,'support','clerk',NULL,NULL,1970685339798437486,'940d1590fb4aba4a6ea529727ea918f6d00f8aae1c3835df1fde4387e3d80b2d','{"seq":38,"at":"2026-12-31T05:35:06.129Z","event":"machine_joined","machine":"vm (270d85)","agent":"support","person":"clerk"}');
INSERT INTO "log" VALUES(39,1798695306182,'decided','ask','support','clerk','shell','call_663e762c888465581e1e9da',-7700325755437260037,'95857326d6329faa7fb8e020e630fadb493c786dc8623fa7038d021cdad31670','{"seq":39,"at":"2026-12-31T05:35:06.182Z","event":"decided","call_id":"call_663e762c888465581e1e9da","door":"hook","host":"claude","folder":"/tmp/tmpqmzown5g/laptop/project","machine":"vm (270d85)","facts":{"start_folder":"/tmp/tmpqmzown5g/laptop/project","survey":{"project":"/tmp/tmpqmzown5g/laptop/project","depth":0}},"agent":"support","person":"clerk","server":"host","tool":"shell","arguments":{"command":"ls"},"flags":["tainted"],"decision":"ask","category":"read_only","because":[{"at":"built-in","text":"it is judged by its `command` argument, which reads"},{"at":"built-in","text":"nothing asks about it or denies it"},{"at":"team policy 2:1","text":"rule `removal` asks"}],"policy":"9953d3dc8ce9d4e0","outcome":"host_prompt","made_at":"2026-12-31T05:35:06.168Z"}');
INSERT INTO "log" VALUES(40,1798695321124,'unknown','allow','support','clerk','note','call_663e762c4ad3e9c91afc57b',1205366598372489274,'7f1d0b1d0f6f4d6b596db06c16d87c963fc5be76aceef7bcdc3110e3683b5876','{"seq":40,"at":"2026-12-31T05:35:21.124Z","event":"unknown","call_id":"call_663e762c4ad3e9c91afc57b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO "log" VALUES(41,1798695321129,'decided','allow','support','clerk','note','call_663e763accf9afb01da6723',2000479283821136653,'8f97faa8daea4b929183731a71734c89c3d3f60764ac0e98bf45714a08b96242','{"seq":41,"at":"2026-12-31T05:35:21.129Z","event":"decided","call_id":"call_663e763accf9afb01da6723","door":"api","facts":{"flow":["untrusted"]},"agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(42,1798695321134,'running','allow','support','clerk','note','call_663e763accf9afb01da6723',3196838706090202759,'07caf9aafb8bd12aacf454137d38496e7d2367d788ef390416f84c6c85625225','{"seq":42,"at":"2026-12-31T05:35:21.134Z","event":"running","call_id":"call_663e763accf9afb01da6723","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"9953d3dc8ce9d4e0","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(43,1798695321144,'key_created',NULL,NULL,'owner',NULL,NULL,8539099580445100523,'7e83d11d5185119e9b342985935cc2911de4e7ef2bf614821e5c1265acfef5e7','{"seq":43,"at":"2026-12-31T05:35:21.144Z","event":"key_created","person":"owner","decider":"person:owner","reason":"key_663e763ad0dfc9cd420cfd1"}');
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
INSERT INTO "log_asks" VALUES(1798675200000,'support','refund',7,2,1,1);
INSERT INTO "log_asks" VALUES(1798675200000,'','shell',1,1,0,0);
INSERT INTO "log_asks" VALUES(1798675200000,'support','erase',1,0,0,0);
INSERT INTO "log_asks" VALUES(1798675200000,'support','shell',1,0,0,0);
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
INSERT INTO "log_hours" VALUES(1798693200000,1,43,6,10,1,4,0,0,0,0,0,0);
CREATE TABLE log_inbox (
    id INTEGER NOT NULL, -- of the transaction that added it
    records INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    body TEXT NOT NULL
);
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
INSERT INTO "log_kinds" VALUES(-7700325755437260037,'decided','ask','support','clerk','shell');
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
INSERT INTO "log_kinds" VALUES(1970685339798437486,'machine_joined',NULL,'support','clerk',NULL);
INSERT INTO "log_kinds" VALUES(2000479283821136653,'decided','allow','support','clerk','note');
INSERT INTO "log_kinds" VALUES(2894900802246683932,'decided','allow','support','clerk','remember');
INSERT INTO "log_kinds" VALUES(3196838706090202759,'running','allow','support','clerk','note');
INSERT INTO "log_kinds" VALUES(3225057012153410515,'expired','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(3258650343143938935,'link_created',NULL,NULL,'owner',NULL);
INSERT INTO "log_kinds" VALUES(5481415666672024582,'decided','allow','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(6735459188014155841,'failed','allow','support','clerk','payroll');
INSERT INTO "log_kinds" VALUES(7026079443240084196,'succeeded','allow','support','clerk','look');
INSERT INTO "log_kinds" VALUES(7830145077684686051,'decided','allow','support','clerk','look');
INSERT INTO "log_kinds" VALUES(8024994588779178525,'slack_linked',NULL,NULL,'manager',NULL);
INSERT INTO "log_kinds" VALUES(8041449790906463343,'edited','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(8539099580445100523,'key_created',NULL,NULL,'owner',NULL);
CREATE TABLE machine_logs (
    machine TEXT NOT NULL,
    log TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (machine, log)
);
INSERT INTO "machine_logs" VALUES('machine_663e762c7da680044270d85','f9de4736d33caf4870c3fce5416cbb053bf15b218d93f3cca8dca5bb96d57b75',1);
CREATE TABLE machines (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    person TEXT NOT NULL,
    person_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    key_id TEXT NOT NULL,
    policy TEXT,
    version INTEGER,
    joined_at INTEGER NOT NULL,
    heard_at INTEGER NOT NULL,
    left_at INTEGER
);
INSERT INTO "machines" VALUES('machine_663e762c7da680044270d85','vm','clerk','person_663e762abe4d519c68f30ef','support','key_663e762ac07cd1d3968b4d2','9953d3dc8ce9d4e0',2,1798695306129,1798695306181,NULL);
CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    note TEXT NOT NULL
, person_id TEXT NOT NULL DEFAULT '', labels TEXT NOT NULL DEFAULT '');
INSERT INTO "memories" VALUES('mem_663e762c74712d07f431a24','support','clerk',1798695306086,'Prefers mail.','person_663e762abe4d519c68f30ef','');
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
, id TEXT NOT NULL DEFAULT '');
INSERT INTO "people" VALUES('owner','owner','[]',NULL,0,'owner');
INSERT INTO "people" VALUES('manager','approver','["manager"]',NULL,0,'person_663e762aa7b37bb1df92e7b');
INSERT INTO "people" VALUES('clerk','member','[]',NULL,0,'person_663e762abe4d519c68f30ef');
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
INSERT INTO "refusals" VALUES('clerk','shop','payroll','9953d3dc8ce9d4e0',1798781705936);
CREATE TABLE routed_calls (
    receiver TEXT NOT NULL,
    call_id TEXT NOT NULL,
    asked_at INTEGER NOT NULL, -- what `after` and `remind` count from
    told_at INTEGER, -- when the receiver last heard that the call waits; null until it has
    due_at INTEGER, -- when it is to hear next
    kept_until INTEGER NOT NULL,
    message TEXT, -- JSON: where its Slack message is, and a digest of what that shows
    PRIMARY KEY (call_id, receiver)
);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762acbdb7c5c1bb845a',1798695304347,1798695304347,1798698904347,1799300105347,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c52683d765eb8267',1798695305947,1798695305947,1798698905947,4952900105947,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c544a903df6e6c57',1798695305954,1798695305954,1798698905954,4952900105954,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c55e1f2c4d2f7042',1798695305961,1798695305961,1798698905961,4952900105961,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c57d814d359a4f34',1798695305969,1798695305969,1798698905969,4952900105969,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c5b765ec6c89bfd5',1798695305984,1798695305984,1798698905984,4952900105984,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c5fc4965ca8a5094',1798695306001,1798695306001,1798698906001,4952900106001,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c6b7e960c3dfc876',1798695306050,1798695306050,1798698906050,4952900106050,NULL);
INSERT INTO "routed_calls" VALUES('077833ccc66b5de6','call_663e762c7b374bf555b1415',1798695306114,1798695306114,1798698906114,4952900106114,NULL);
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at INTEGER NOT NULL
, group_key TEXT NOT NULL DEFAULT '', amount INTEGER NOT NULL DEFAULT 0);
INSERT INTO "rule_uses" VALUES('workspace:rule:small',1798695305980,'',0);
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);
INSERT INTO "session_call_ids" VALUES('sesn_663e762c6fc48b1c4ee29e6','call_1',0,'');
INSERT INTO "session_call_ids" VALUES('sesn_663e762c6fc48b1c4ee29e6','call_2',7,'');
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',1,'user.message','{"id":"1","type":"user.message","at":"2026-12-31T05:35:06.069Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',2,'session.status','{"id":"2","type":"session.status","at":"2026-12-31T05:35:06.069Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',3,'tool.call','{"id":"3","type":"tool.call","at":"2026-12-31T05:35:06.082Z","tool_call_id":"call_1","call_id":"call_663e762c7382ee559955907","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',4,'tool.result','{"id":"4","type":"tool.result","at":"2026-12-31T05:35:06.086Z","tool_call_id":"call_1","call_id":"call_663e762c7382ee559955907","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',5,'agent.message','{"id":"5","type":"agent.message","at":"2026-12-31T05:35:06.090Z","message_id":"msg_663e762c7511b1657da78b2","content":"Noted."}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',6,'session.status','{"id":"6","type":"session.status","at":"2026-12-31T05:35:06.090Z","status":"idle"}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',7,'turn.ended','{"id":"7","type":"turn.ended","at":"2026-12-31T05:35:06.090Z","outcome":"completed","error":null,"usage":{"input_tokens":180,"output_tokens":14,"cache_read_tokens":80,"cache_write_tokens":100}}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',8,'user.message','{"id":"8","type":"user.message","at":"2026-12-31T05:35:06.104Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',9,'session.status','{"id":"9","type":"session.status","at":"2026-12-31T05:35:06.104Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',10,'approval.required','{"id":"10","type":"approval.required","at":"2026-12-31T05:35:06.114Z","tool_call_id":"call_2","call_id":"call_663e762c7b374bf555b1415","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-07T05:35:06.114Z"}');
INSERT INTO "session_events" VALUES('sesn_663e762c6fc48b1c4ee29e6',11,'session.status','{"id":"11","type":"session.status","at":"2026-12-31T05:35:06.114Z","status":"requires_action"}');
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',1,'{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',2,'{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"trace":{"origin":"5e056cc610994f9d8952ba0e198d827014a4da453c806bb83bfd87a1729563c7","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',3,'{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',4,'{"assistant":{"text":"Noted.","calls":[],"trace":{"origin":"5e056cc610994f9d8952ba0e198d827014a4da453c806bb83bfd87a1729563c7","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',5,'{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663e762c6fc48b1c4ee29e6','',6,'{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"trace":{"origin":"5e056cc610994f9d8952ba0e198d827014a4da453c806bb83bfd87a1729563c7","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    due_at INTEGER, -- when a server must next look at it; null while it is idle or paused
    state TEXT NOT NULL -- where its turn stands; the conversation itself is in the tables below
, person_id TEXT NOT NULL DEFAULT '');
INSERT INTO "sessions" VALUES('sesn_663e762c6fc48b1c4ee29e6','support','clerk','requires_action',1798695306067,1798695306114,NULL,'{"roles":[],"roles_are_given":false,"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663e762c7b374bf555b1415","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599990,"running_since":null,"lease":null,"usage":{"input_tokens":120,"output_tokens":7,"cache_read_tokens":100,"cache_write_tokens":20}}}','person_663e762abe4d519c68f30ef');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('policy_keeper','server');
INSERT INTO "settings" VALUES('server_url','http://127.0.0.1:35137');
INSERT INTO "settings" VALUES('pins_epoch','pins_663e762c4ff34f9000537ca');
INSERT INTO "settings" VALUES('seal_key','834fb1ac523bf1476b83bab07d738948646ab4e54e52b91455dae59359d6bea1');
CREATE TABLE slack_users (
    slack_user TEXT PRIMARY KEY, -- the workspace's id, `/` and the user's
    person_id TEXT NOT NULL UNIQUE
);
INSERT INTO "slack_users" VALUES('T0000000001/U0000000001','person_663e762aa7b37bb1df92e7b');
CREATE TABLE tallies (
    name TEXT PRIMARY KEY,
    value INTEGER NOT NULL
);
INSERT INTO "tallies" VALUES('expired',1);
INSERT INTO "tallies" VALUES('answers',4);
INSERT INTO "tallies" VALUES('waited_ms',38);
INSERT INTO "tallies" VALUES('rejected',1);
INSERT INTO "tallies" VALUES('withdrawn',1);
INSERT INTO "tallies" VALUES('released',1);
INSERT INTO "tallies" VALUES('succeeded',1);
INSERT INTO "tallies" VALUES('unknown',1);
CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    digest TEXT NOT NULL,
    loosens TEXT NOT NULL,
    document TEXT NOT NULL
, restores INTEGER);
INSERT INTO "versions" VALUES(1,1798695304183,'file:askfirst.yaml','ad77a9624313a6d0','[]','{"servers":{"shop":{"trust":true,"returns":["untrusted"]}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask","leaking":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}',NULL);
INSERT INTO "versions" VALUES(2,1798695305738,'file:askfirst.yaml','9953d3dc8ce9d4e0','[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]','{"servers":{"shop":{"trust":true,"returns":["untrusted"]}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask","leaking":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}',NULL);
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq INTEGER NOT NULL
, failures INTEGER NOT NULL DEFAULT 0, retry_at INTEGER NOT NULL DEFAULT 0, quiet_until INTEGER NOT NULL DEFAULT 0, is_gone INTEGER NOT NULL DEFAULT 0, tended_at INTEGER NOT NULL DEFAULT 0);
INSERT INTO "webhooks" VALUES('801a0edb4aa65cb3',45,5,1798695321314,0,0,1798695321148);
INSERT INTO "webhooks" VALUES('077833ccc66b5de6',45,6,1798695336422,0,0,1798695321148);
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
CREATE UNIQUE INDEX people_by_id ON people (id);
CREATE INDEX rule_uses_by_group ON rule_uses (rule, group_key);
CREATE INDEX calls_by_edited_key ON calls (edited_key, id) WHERE edited_key IS NOT NULL;
CREATE INDEX calls_by_settled ON calls (settled_at) WHERE settled_at IS NOT NULL;
CREATE INDEX conversations_by_use ON conversations (used_at);
CREATE INDEX clients_by_conversation ON conversation_clients (conversation);
CREATE INDEX sessions_by_use ON sessions (person, updated_at, id);
CREATE INDEX grants_by_expiry ON grants (expires_at);
CREATE INDEX credentials_by_expiry ON credentials (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX log_inbox_by_id ON log_inbox (id);
CREATE INDEX routed_calls_by_due ON routed_calls (receiver, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX routed_calls_by_age ON routed_calls (kept_until);
COMMIT;
