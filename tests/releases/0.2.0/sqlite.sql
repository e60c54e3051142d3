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
INSERT INTO "calls" VALUES('call_663c004a58b5277839881de','expired',1,'claimant','support','clerk','refund',1798526223093,1798526224093,NULL,0,NULL,'1ad0c5361dabd7cb84ac3a69c0d6621d849196268a2325ef59fd1eb59095d5b2',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"1c726ff3c28b856f","shadow":null},"logged_arguments":{"cents":10},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798526224095,"reason":null,"protocol_error":false,"lease":null}','{"cents":10}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,1798526224095);
INSERT INTO "calls" VALUES('call_663c004bbdfd9085761a97b','unknown',1,'claimant','support','clerk','note',1798526224556,4952126224556,NULL,0,NULL,'bf03b31972dd9b61c7dcf02ff48849b1c2c7243ef6256c046bfa016570ac3f02',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526239624,"reason":"its runner stopped before it reported","protocol_error":false,"lease":"e1873a8be6dcba3115bf5f7b675ce5747530d99f9809a3751883f208cf50e687"}','{}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,1798526239624);
INSERT INTO "calls" VALUES('call_663c004bc266c2a736fe8a5','succeeded',1,'gate','support','clerk','look',1798526224578,1798526224578,NULL,0,NULL,'3a9d20d6949eaf0dcf518974b2a2d84a3b9c3d1609dbeec34b479b3fdda5dab0',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"e0fcac2ab35a44cb589ec1213ddc7c7905374109eb7e10f39fb38d6b396b7bf1","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"22ca35c8e21e06dab27c124719b269e1b4b229ea426c379adb1abee797719fa6","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526224578,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,'{"content": [{"type": "text", "text": "{}"}]}','person_663c004a48fa6ae6f6c618f',NULL,1798526224578);
INSERT INTO "calls" VALUES('call_663c004bc4ee11cb67322bd','failed',1,'gate','support','clerk','payroll',1798526224589,1798526224589,NULL,0,NULL,'bf0ce40182bf1223e5e427c1b26602b16f8e68e893d4054a579c7a88314cf6df',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"29041adcc994c2ae79e9bae0517ae27eae656e8a0adb63672cb009a45055344d","judgement":{"decision":"allow","category":"read_only","does":"read","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"7d6813221b41ff7b226d9d312fe22a0a121e2f35a0de5f7cf434e956309a5a8e","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526224589,"reason":"no","protocol_error":true,"lease":null}','{}',NULL,'{"code": 1, "message": "no", "data": {"code": "FORBIDDEN"}}','person_663c004a48fa6ae6f6c618f',NULL,1798526224589);
INSERT INTO "calls" VALUES('call_663c004bc7521c60d94d14d','denied',1,'claimant','support','clerk','refund',1798526224594,4952126224594,NULL,0,NULL,'e07e9b53c85e2bdc99a38bc7b8c9a0fa9a163ba729531388169b9f6d35a325ed',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"deny","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1000000},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":"rule `huge` denies it","protocol_error":false,"lease":null}','{"cents":1000000}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,1798526224594);
INSERT INTO "calls" VALUES('call_663c004bc8ce04143b36514','rejected',1,'claimant','support','clerk','refund',1798526224600,4952126224600,NULL,0,NULL,'d1be22299b5e1f9d008813ce3ece29b40e97d38617438916e0cf63d51ea78d5c',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":20},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"person:manager","decided_at":1798526224607,"finished_at":null,"reason":"Not this one.","protocol_error":false,"lease":null}','{"cents":20}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,1798526224607);
INSERT INTO "calls" VALUES('call_663c004bcbd72ad67db31fe','withdrawn',1,'claimant','support','clerk','refund',1798526224613,4952126224613,NULL,0,NULL,'4ef389862916ab457d2d57aae76709dbc3dceca7937c778b901dc48684618db3',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":30},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":1798526224618,"reason":null,"protocol_error":false,"lease":null}','{"cents":30}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,1798526224618);
INSERT INTO "calls" VALUES('call_663c004bce77b2f39d3d0c9','approved',1,'claimant','support','clerk','refund',1798526224623,4952126224623,4952126224623,0,NULL,'fc82cd47bee295b4f11375629fcacbeeebdf1f28c045e0477bc5d27822eefc2f',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":40},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c004a2d506ce95b5dcde","roles":["manager"],"via":"server","at":1798526224628}],"decider":"person:manager","decided_at":1798526224628,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":40}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
INSERT INTO "calls" VALUES('call_663c004bd0faa0ac341bfe1','approved',2,'claimant','support','clerk','refund',1798526224634,4952126224634,4952126224634,0,NULL,'0dc1993d84c2f84ca22775e23ae6ec89b04971c10098e2d8c8d64acfd5d3e40c',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":50},"original_arguments":{"cents":60},"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c004a2d506ce95b5dcde","roles":["manager"],"via":"server","at":1798526224648}],"decider":"person:manager","decided_at":1798526224648,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":50}',NULL,NULL,'person_663c004a48fa6ae6f6c618f','6eac22d4930a86805ae14fbffaa298a8469a4a2b89c912a92426dd1432372be6',NULL);
INSERT INTO "calls" VALUES('call_663c004bd648d497932933c','approved',1,'claimant','support','clerk','refund',1798526224655,4952126224655,4952126224655,0,NULL,'232574fb42bd1a7fb3d01a4fdffe89dcc12759d3671e93362a7bde666755fa86',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"allow","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":1},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"rule:small","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":1}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
INSERT INTO "calls" VALUES('call_663c004bd79b3a24cd91c77','pending',1,'claimant','support','clerk','refund',1798526224661,4952126224661,4952126224661,0,NULL,'2bd605addc3bf7fb243059081f50598711dfa40d633ad8597e4db71df9e792af','0204e437c8163180b464e268444327e255199bc8d7dd50e8c6afb3e51215e560','{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"part":null,"ask_keys":["row:destructive","workspace:rule:large:tool refund; when args.cents > 1000"],"approvers":[{"roles":["manager"],"count":2,"not_requester":false}],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":"7f9a56591b59309a2a936b68aa838f8cc0525ac6e83e744ef907404d9fee73d1","card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"manager","person_id":"person_663c004a2d506ce95b5dcde","roles":["manager"],"via":"server","at":1798526224666}],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"}','[1]',NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
INSERT INTO "calls" VALUES('call_663c004bdf7ffa293498bb9','released',1,'host','','owner','shell',1798526224694,4952126224694,NULL,0,NULL,'db63c18e2c0a92d76ce4cca13828c70b72182da0035158785dec9b1dbacea2c7',NULL,'{"door":"hook","roles":[],"flags":["tainted"],"server":"host","only_server":null,"wrapped":false,"identity":"c98bb5a2afa7b19d828c077bc8f9d8172a2c14c81fd7a0b7a98ea383164c0c64","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"part":{"argument":"command","text":"rm -r old","why":"rm removes or overwrites"},"ask_keys":["row:destructive","workspace:rule:removal:tool shell"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":true,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"command":"rm -r old"},"original_arguments":null,"context":null,"job":null,"session":null,"host":"codex","folder":"/","facts":{"start_folder":"/"},"request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[{"name":"owner","roles":[],"via":"store","at":1798526224740}],"decider":"person:owner","decided_at":1798526224740,"finished_at":1798526224778,"reason":null,"protocol_error":false,"lease":null}','{"command":"rm -r old"}',NULL,NULL,NULL,NULL,1798526224778);
INSERT INTO "calls" VALUES('call_663c004bf68dcde3880d9b3','pending',1,'caller','support','clerk','erase',1798526224788,4952126224788,4952126224788,0,'1e3acce49ca56b7a1d4e0860b67bbfcb756d3ad7cfcaa5ddcf138be93b256007','bb307dad8ecfa27ec1adcab08b2b7e81b0f7d4698d27f178a10c9b5550982096',NULL,'{"door":"mcp","roles":[],"flags":["tainted"],"server":"shop","only_server":null,"wrapped":false,"identity":"cebdaf6c1eb0169e72eb00bc203c859e1bc4fd809491fcdc6f476c210d0f8feb","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"95e887df572300d030c8af5e816b3b0c1bcdc0cfbf942bbe90c54ee8c7eea10b","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
INSERT INTO "calls" VALUES('call_663c004c0cf2cdb902749bd','succeeded',1,'claimant','support','clerk','remember',1798526224879,4952126224879,NULL,0,NULL,'26d4e3bf1351e0234a583346f75916abf5cb30afe21f1a9079c86159b333ee7a',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"1ab01663c45b7e14613608c133a21a4cd1c71b725cd819d79c8b4e4137ec9b5a","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":null,"original_arguments":null,"context":null,"job":null,"session":"sesn_663c004bffb9f05f07bdb46","conversation":"sesn_663c004bffb9f05f07bdb46","definition":"6ebc5790b12c66bad39918f726885400058ec85a8f6994802bb9978a592bf24f","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":1798526224887,"reason":null,"protocol_error":false,"lease":"08a546759c3d7d88a097c40c9b573327014c248061dc535f8bcfb72c0ef604b7"}','{"text": "Prefers mail."}',NULL,'"Saved."','person_663c004a48fa6ae6f6c618f',NULL,1798526224887);
INSERT INTO "calls" VALUES('call_663c004c1c1ce43831be471','pending',1,'claimant','support','clerk','refund',1798526224942,4952126224942,4952126224942,0,NULL,'e04ba1041b7d559362c47a4f50fe5ba8c007e2e54ecd4d1ae61bda540001085d',NULL,'{"door":"session","roles":[],"flags":[],"server":null,"only_server":null,"wrapped":false,"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","judgement":{"decision":"ask","category":"destructive","does":"destroy","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"part":null,"ask_keys":["row:destructive"],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{"cents":70},"original_arguments":null,"context":[{"role":"user","content":"Remember that I prefer mail."},{"role":"assistant","content":"Noted."},{"role":"user","content":"Refund 70 cents."}],"job":null,"session":"sesn_663c004bffb9f05f07bdb46","conversation":"sesn_663c004bffb9f05f07bdb46","definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":null,"decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":null}','{"cents": 70}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
INSERT INTO "calls" VALUES('call_663c005a1fa45562085ff80','running',1,'claimant','support','clerk','note',1798526239636,4952126239636,1798526254648,0,NULL,'bf03b31972dd9b61c7dcf02ff48849b1c2c7243ef6256c046bfa016570ac3f02',NULL,'{"door":"api","roles":[],"flags":["tainted"],"server":null,"only_server":null,"wrapped":false,"identity":"ab062643d793f202dbfdcfa2d67df106e2176c87a7be1b0e2257647845ab422e","judgement":{"decision":"allow","category":"undeclared","does":"write","outside":false,"repeatable":null,"because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"part":null,"ask_keys":[],"approvers":[],"memory_guard":false,"sql_verbs":[],"shell":false,"resists_patterns":false,"policy":"cc12f4c230c73363","shadow":null},"logged_arguments":{},"original_arguments":null,"context":null,"job":null,"session":null,"definition":"2585315db7109e1c27eaed0acd13de10f4399f168bf5f5ff9d7cfc8de2ec2b25","request":null,"card":{"title":null,"body":null,"button":null,"preview":null,"preview_error":null,"for_people":false,"previous_preview":null},"earlier":null,"votes":[],"decider":"policy","decided_at":null,"finished_at":null,"reason":null,"protocol_error":false,"lease":"dd289fbe4a8bc4930dd8b203d448ba343e9e6cf77c8bbc4f7e315b10de17817d"}','{}',NULL,NULL,'person_663c004a48fa6ae6f6c618f',NULL,NULL);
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
INSERT INTO "credentials" VALUES('link_663c004a297e93275b10afa','f3253243969c9d139f560c0e1857a977ed22b7afe5b9c2253e117378b48264c9','link','owner',NULL,NULL,NULL,'owner',1798526222899,1798612622899,NULL);
INSERT INTO "credentials" VALUES('key_663c004a3461c351c52cef0','7feca36af87f063e3bfc8a3c9765b9af1beea733c88482d618e9a04b0b617c92','key','manager',NULL,NULL,NULL,'owner',1798526222943,NULL,1798526224606);
INSERT INTO "credentials" VALUES('key_663c004a4e2e2d5622cab5d','b7f8584255cf67aa7138b375aea08e9b4c4395e3f9e06dab439cc61f714cbb4b','key','clerk','support',NULL,NULL,'owner',1798526223049,NULL,1798526223090);
INSERT INTO "credentials" VALUES('key_663c005a27d51ee8abe380b','1912b327630c5db5e1bfb96f0407e3f6444aaabdb7f40dd4c61587ece7139cd8','key','owner',NULL,NULL,NULL,'owner',1798526239669,NULL,1798526239706);
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "deliveries" VALUES('msg_663c004b53b1cd506e47bbd','96ab3b2d04c2ebda',5,1798526240146,'{"type":"call.expired","timestamp":"2026-12-29T06:37:04.095Z","data":{"id":"call_663c004a58b5277839881de","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null,"url":"http://127.0.0.1:46307/calls/call_663c004a58b5277839881de","arguments":{"cents":10},"category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"expires_at":"2026-12-29T06:37:04.093Z"}}');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798526222890,'policy.changed','policy','{"version":1,"author":"file:askfirst.yaml","loosens":[]}');
INSERT INTO "events" VALUES(2,1798526222899,'people.changed','people','{"name":"owner"}');
INSERT INTO "events" VALUES(3,1798526222914,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(4,1798526222943,'people.changed','people','{"name":"manager"}');
INSERT INTO "events" VALUES(5,1798526223027,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(6,1798526223049,'people.changed','people','{"name":"clerk"}');
INSERT INTO "events" VALUES(7,1798526223093,'call.pending','call_663c004a58b5277839881de','{"id":"call_663c004a58b5277839881de","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(8,1798526224095,'call.expired','call_663c004a58b5277839881de','{"id":"call_663c004a58b5277839881de","status":"expired","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(9,1798526224480,'policy.changed','policy','{"version":2,"author":"file:askfirst.yaml","loosens":[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]}');
INSERT INTO "events" VALUES(10,1798526224556,'call.updated','call_663c004bbdfd9085761a97b','{"id":"call_663c004bbdfd9085761a97b","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(11,1798526224566,'call.updated','call_663c004bbdfd9085761a97b','{"id":"call_663c004bbdfd9085761a97b","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(12,1798526224594,'call.updated','call_663c004bc7521c60d94d14d','{"id":"call_663c004bc7521c60d94d14d","status":"denied","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(13,1798526224600,'call.pending','call_663c004bc8ce04143b36514','{"id":"call_663c004bc8ce04143b36514","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(14,1798526224607,'call.decided','call_663c004bc8ce04143b36514','{"id":"call_663c004bc8ce04143b36514","status":"rejected","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(15,1798526224613,'call.pending','call_663c004bcbd72ad67db31fe','{"id":"call_663c004bcbd72ad67db31fe","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(16,1798526224618,'call.updated','call_663c004bcbd72ad67db31fe','{"id":"call_663c004bcbd72ad67db31fe","status":"withdrawn","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(17,1798526224623,'call.pending','call_663c004bce77b2f39d3d0c9','{"id":"call_663c004bce77b2f39d3d0c9","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(18,1798526224628,'call.decided','call_663c004bce77b2f39d3d0c9','{"id":"call_663c004bce77b2f39d3d0c9","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(19,1798526224628,'grants.changed','grant_663c004bcfbde9757cd3016','{"id":"grant_663c004bcfbde9757cd3016","agent":"support","person":"clerk"}');
INSERT INTO "events" VALUES(20,1798526224634,'call.pending','call_663c004bd0faa0ac341bfe1','{"id":"call_663c004bd0faa0ac341bfe1","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(21,1798526224648,'call.updated','call_663c004bd0faa0ac341bfe1','{"id":"call_663c004bd0faa0ac341bfe1","status":"pending","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(22,1798526224648,'call.decided','call_663c004bd0faa0ac341bfe1','{"id":"call_663c004bd0faa0ac341bfe1","status":"approved","revision":2,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(23,1798526224655,'call.updated','call_663c004bd648d497932933c','{"id":"call_663c004bd648d497932933c","status":"approved","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(24,1798526224661,'call.pending','call_663c004bd79b3a24cd91c77','{"id":"call_663c004bd79b3a24cd91c77","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(25,1798526224666,'call.updated','call_663c004bd79b3a24cd91c77','{"id":"call_663c004bd79b3a24cd91c77","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null,"step":"voted","voter":"person:manager"}');
INSERT INTO "events" VALUES(26,1798526224694,'call.pending','call_663c004bdf7ffa293498bb9','{"id":"call_663c004bdf7ffa293498bb9","status":"pending","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO "events" VALUES(27,1798526224740,'call.decided','call_663c004bdf7ffa293498bb9','{"id":"call_663c004bdf7ffa293498bb9","status":"approved","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null}');
INSERT INTO "events" VALUES(28,1798526224778,'call.updated','call_663c004bdf7ffa293498bb9','{"id":"call_663c004bdf7ffa293498bb9","status":"released","revision":1,"tool":"shell","agent":null,"person":"owner","person_id":"owner","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(29,1798526224788,'call.pending','call_663c004bf68dcde3880d9b3','{"id":"call_663c004bf68dcde3880d9b3","status":"pending","revision":1,"tool":"erase","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(30,1798526224829,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(31,1798526224879,'call.updated','call_663c004c0cf2cdb902749bd','{"id":"call_663c004c0cf2cdb902749bd","status":"approved","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":"sesn_663c004bffb9f05f07bdb46"}');
INSERT INTO "events" VALUES(32,1798526224879,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(33,1798526224885,'call.updated','call_663c004c0cf2cdb902749bd','{"id":"call_663c004c0cf2cdb902749bd","status":"running","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":"sesn_663c004bffb9f05f07bdb46"}');
INSERT INTO "events" VALUES(34,1798526224887,'call.updated','call_663c004c0cf2cdb902749bd','{"id":"call_663c004c0cf2cdb902749bd","status":"succeeded","revision":1,"tool":"remember","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":"sesn_663c004bffb9f05f07bdb46","step":"finished"}');
INSERT INTO "events" VALUES(35,1798526224887,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(36,1798526224897,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(37,1798526224926,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(38,1798526224942,'call.pending','call_663c004c1c1ce43831be471','{"id":"call_663c004c1c1ce43831be471","status":"pending","revision":1,"tool":"refund","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":"sesn_663c004bffb9f05f07bdb46"}');
INSERT INTO "events" VALUES(39,1798526224942,'session.requires_action','sesn_663c004bffb9f05f07bdb46','{"id":"sesn_663c004bffb9f05f07bdb46","status":"requires_action","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","calls":["call_663c004c1c1ce43831be471"]}');
INSERT INTO "events" VALUES(40,1798526224942,'session.updated','sesn_663c004bffb9f05f07bdb46','{}');
INSERT INTO "events" VALUES(41,1798526239624,'call.updated','call_663c004bbdfd9085761a97b','{"id":"call_663c004bbdfd9085761a97b","status":"unknown","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null,"step":"finished"}');
INSERT INTO "events" VALUES(42,1798526239636,'call.updated','call_663c005a1fa45562085ff80','{"id":"call_663c005a1fa45562085ff80","status":"approved","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(43,1798526239648,'call.updated','call_663c005a1fa45562085ff80','{"id":"call_663c005a1fa45562085ff80","status":"running","revision":1,"tool":"note","agent":"support","person":"clerk","person_id":"person_663c004a48fa6ae6f6c618f","session":null}');
INSERT INTO "events" VALUES(44,1798526239669,'people.changed','people','{"name":"owner"}');
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    tool TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "grants" VALUES('grant_663c004bcfbde9757cd3016','support','clerk','refund',1806302224628,'{"id":"grant_663c004bcfbde9757cd3016","agent":"support","person":"clerk","tool":"refund","folder":null,"scope":{"exact":"{\"cents\":40}"},"identity":"275a604d336cdb4fbe6d1499bfd548c5c5b3bdc8d4d2c89422014f7179804114","category":"destructive","outside":false,"ask_keys":["row:destructive"],"sql_verbs":[],"approvers":[],"preview":null,"server":null,"definition":"b5d1039a088e66ff93ea86a19bcbf543190babb45869fa94739b81b55b08473a","maker":{"name":"manager","person_id":"person_663c004a2d506ce95b5dcde","roles":["manager"],"via":"server","at":1798526224628},"call_id":"call_663c004bce77b2f39d3d0c9","expires_at":1806302224628}');
CREATE TABLE head (
    format INTEGER NOT NULL,
    log_seq INTEGER NOT NULL,
    log_hash TEXT NOT NULL,
    anchor_seq INTEGER NOT NULL,
    anchor_hash TEXT NOT NULL,
    event_seq INTEGER NOT NULL
);
INSERT INTO "head" VALUES(2,42,'9b2e437fb25d75bb70546b75ac5ec50d867fbce9c27c7caf100f0758c5f416c7',0,'',44);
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
INSERT INTO "log" VALUES(1,1798526222899,'link_created',NULL,NULL,'owner',NULL,NULL,3258650343143938935,'73a6de8aaab131d5378dcd2345073dc140f54aa2f98168df98cb575a244d15b3','{"seq":1,"at":"2026-12-29T06:37:02.899Z","event":"link_created","person":"owner","decider":"person:owner","reason":"link_663c004a297e93275b10afa"}');
INSERT INTO "log" VALUES(2,1798526222914,'person_added',NULL,NULL,'manager',NULL,NULL,-4075362218654489351,'108c5ec702c5753b2afc4c2b45f81c317405e5e1dc567e163985a78cfadd243c','{"seq":2,"at":"2026-12-29T06:37:02.914Z","event":"person_added","person":"manager","decider":"person:owner","reason":"access approver, roles [\"manager\"]"}');
INSERT INTO "log" VALUES(3,1798526222943,'key_created',NULL,NULL,'manager',NULL,NULL,-1303218614441654677,'2e4c1a07ada69ca1375ceb6db60fc010cd6699703f1deecb87639da25168eb5b','{"seq":3,"at":"2026-12-29T06:37:02.943Z","event":"key_created","person":"manager","decider":"person:owner","reason":"key_663c004a3461c351c52cef0"}');
INSERT INTO "log" VALUES(4,1798526223027,'person_added',NULL,NULL,'clerk',NULL,NULL,-8676791582270588100,'771f76c63254859153b5716674bd1b860410a24f28fa501f2cc797eebefe55b3','{"seq":4,"at":"2026-12-29T06:37:03.027Z","event":"person_added","person":"clerk","decider":"person:owner","reason":"access member, roles []"}');
INSERT INTO "log" VALUES(5,1798526223049,'key_created',NULL,NULL,'clerk',NULL,NULL,1956122255968074455,'6273461ee3e58da6072658dff6da2cbebaa7c20754e3249621bd0adc198b7e13','{"seq":5,"at":"2026-12-29T06:37:03.049Z","event":"key_created","person":"clerk","decider":"person:owner","reason":"key_663c004a4e2e2d5622cab5d, for the agent support"}');
INSERT INTO "log" VALUES(6,1798526223093,'decided','ask','support','clerk','refund','call_663c004a58b5277839881de',-7658916833241113417,'6f0f6c73e11917148885196f8f605fc6ca6ebac74ffc19c32d2d724a76a2e95a','{"seq":6,"at":"2026-12-29T06:37:03.093Z","event":"decided","call_id":"call_663c004a58b5277839881de","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"pending"}');
INSERT INTO "log" VALUES(7,1798526224095,'expired','ask','support','clerk','refund','call_663c004a58b5277839881de',3225057012153410515,'fbc8fa972b34d16758a9ca98e70dc1fe68f35b3b064e7cfd8a3238a69adbb275','{"seq":7,"at":"2026-12-29T06:37:04.095Z","event":"expired","call_id":"call_663c004a58b5277839881de","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":10},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"1c726ff3c28b856f","outcome":"expired"}');
INSERT INTO "log" VALUES(8,1798526224480,'policy_changed',NULL,NULL,NULL,NULL,NULL,-7276095203288928605,'e536ab97629d60efd510087f684d3d9e78e8d28249b7831679b94a4e99b6f57e','{"seq":8,"at":"2026-12-29T06:37:04.480Z","event":"policy_changed","policy":"cc12f4c230c73363","decider":"file:askfirst.yaml","reason":"version 2"}');
INSERT INTO "log" VALUES(9,1798526224556,'decided','allow','support','clerk','note','call_663c004bbdfd9085761a97b',2000479283821136653,'e0e1d15dfc79dd46d6be8f4368f7025562c1ded1ca9673aa999f38344e3f45ff','{"seq":9,"at":"2026-12-29T06:37:04.556Z","event":"decided","call_id":"call_663c004bbdfd9085761a97b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(10,1798526224566,'running','allow','support','clerk','note','call_663c004bbdfd9085761a97b',3196838706090202759,'fc6ff4735315fc05942a922c15df6af4ddf936a12a3dc97af1519e315d366ff7','{"seq":10,"at":"2026-12-29T06:37:04.566Z","event":"running","call_id":"call_663c004bbdfd9085761a97b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(11,1798526224574,'decided','allow','support','clerk','look','call_663c004bc266c2a736fe8a5',7830145077684686051,'f6907b433e6a38dc6e7df37dcfd3719599299de6eadf6199a14a4e5b3254fa8f','{"seq":11,"at":"2026-12-29T06:37:04.574Z","event":"decided","call_id":"call_663c004bc266c2a736fe8a5","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(12,1798526224578,'succeeded','allow','support','clerk','look','call_663c004bc266c2a736fe8a5',7026079443240084196,'5e7ef71d8054856306b07d805379de2fe6f14d244b4303390057b983b2c78d9f','{"seq":12,"at":"2026-12-29T06:37:04.578Z","event":"succeeded","call_id":"call_663c004bc266c2a736fe8a5","door":"api","agent":"support","person":"clerk","server":"shop","tool":"look","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(13,1798526224584,'decided','allow','support','clerk','payroll','call_663c004bc4ee11cb67322bd',-7083342178387747675,'9e2cb2c48f3fcf6623045c315d407e3e4bcb578308e74890f704785ad1ac2da5','{"seq":13,"at":"2026-12-29T06:37:04.584Z","event":"decided","call_id":"call_663c004bc4ee11cb67322bd","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy"}');
INSERT INTO "log" VALUES(14,1798526224588,'failed','allow','support','clerk','payroll','call_663c004bc4ee11cb67322bd',6735459188014155841,'9bca62d79d150c5994b445c384ac164d4b2df32b3f51ab93ebae03664e3aa1c3','{"seq":14,"at":"2026-12-29T06:37:04.588Z","event":"failed","call_id":"call_663c004bc4ee11cb67322bd","door":"api","agent":"support","person":"clerk","server":"shop","tool":"payroll","arguments":{},"flags":["tainted"],"decision":"allow","category":"read_only","because":[{"at":"askfirst.yaml:2","text":"its server, which is trusted, says that it only reads"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"failed"}');
INSERT INTO "log" VALUES(15,1798526224594,'decided','deny','support','clerk','refund','call_663c004bc7521c60d94d14d',1000704662312008515,'2ec2af6cadc08af3d859c1844e2ee3fa64ad42f8dd0e4a495a9298e17831fc81','{"seq":15,"at":"2026-12-29T06:37:04.594Z","event":"decided","call_id":"call_663c004bc7521c60d94d14d","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1000000},"flags":["tainted"],"decision":"deny","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"},{"at":"askfirst.yaml:10","text":"rule `huge` denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"denied","reason":"rule `huge` denies it"}');
INSERT INTO "log" VALUES(16,1798526224600,'decided','ask','support','clerk','refund','call_663c004bc8ce04143b36514',-7658916833241113417,'8b9980528dc3bc93fc7d899a11fc13435ffa852e0d20962015c3f9cd5d0b67b0','{"seq":16,"at":"2026-12-29T06:37:04.600Z","event":"decided","call_id":"call_663c004bc8ce04143b36514","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(17,1798526224607,'rejected','ask','support','clerk','refund','call_663c004bc8ce04143b36514',-61444762767328448,'5c037a91ee67eb2ab13f0e86365023de63176e0aec22f8fedeaaac203a678f05','{"seq":17,"at":"2026-12-29T06:37:04.607Z","event":"rejected","call_id":"call_663c004bc8ce04143b36514","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":20},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"rejected","reason":"Not this one.","waited_ms":7}');
INSERT INTO "log" VALUES(18,1798526224613,'decided','ask','support','clerk','refund','call_663c004bcbd72ad67db31fe',-7658916833241113417,'f1d6c377c171bde814b3610516502c0c8dcf2d463df6b7e1a23b5326118d0f5e','{"seq":18,"at":"2026-12-29T06:37:04.613Z","event":"decided","call_id":"call_663c004bcbd72ad67db31fe","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(19,1798526224618,'withdrawn','ask','support','clerk','refund','call_663c004bcbd72ad67db31fe',342380115791996148,'bc7a9f27b23b052267720108c4b7db507cf2abce9a65c605fffa807a8da55494','{"seq":19,"at":"2026-12-29T06:37:04.618Z","event":"withdrawn","call_id":"call_663c004bcbd72ad67db31fe","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":30},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"withdrawn"}');
INSERT INTO "log" VALUES(20,1798526224623,'decided','ask','support','clerk','refund','call_663c004bce77b2f39d3d0c9',-7658916833241113417,'ba8cf1aa491f48a0a4031984cfa179491167fe95fe9af49bf3e0a2033883908f','{"seq":20,"at":"2026-12-29T06:37:04.623Z","event":"decided","call_id":"call_663c004bce77b2f39d3d0c9","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(21,1798526224628,'approved','ask','support','clerk','refund','call_663c004bce77b2f39d3d0c9',-4304506019185092702,'0b8177c32cab3ba53b3f781be26f946d8a95248d17e1900239e885ade049b7df','{"seq":21,"at":"2026-12-29T06:37:04.628Z","event":"approved","call_id":"call_663c004bce77b2f39d3d0c9","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":40},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":5}');
INSERT INTO "log" VALUES(22,1798526224628,'granted',NULL,'support','clerk','refund','call_663c004bce77b2f39d3d0c9',-8218487005275037459,'6b05e6b7ce85467f94705a567d048284a8f223302bd77ef9e89d684063d16dab','{"seq":22,"at":"2026-12-29T06:37:04.628Z","event":"granted","call_id":"call_663c004bce77b2f39d3d0c9","agent":"support","person":"clerk","tool":"refund","decider":"person:manager","reason":"grant_663c004bcfbde9757cd3016, until 2027-03-29T06:37:04.628Z"}');
INSERT INTO "log" VALUES(23,1798526224634,'decided','ask','support','clerk','refund','call_663c004bd0faa0ac341bfe1',-7658916833241113417,'6b604f3303ed25a5a10e97cb255152232f44ffb000bb5bec8fe84997050638e9','{"seq":23,"at":"2026-12-29T06:37:04.634Z","event":"decided","call_id":"call_663c004bd0faa0ac341bfe1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":60},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(24,1798526224648,'edited','ask','support','clerk','refund','call_663c004bd0faa0ac341bfe1',8041449790906463343,'fb005eabf0b2b224f029ed2197fd918001a92be19de2cc118315860e11565ac2','{"seq":24,"at":"2026-12-29T06:37:04.648Z","event":"edited","call_id":"call_663c004bd0faa0ac341bfe1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(25,1798526224648,'approved','ask','support','clerk','refund','call_663c004bd0faa0ac341bfe1',-4304506019185092702,'23d669a6b2d9cd6bdd96e6a023df816358616a367b0a1fc6492ca71462a1ae9f','{"seq":25,"at":"2026-12-29T06:37:04.648Z","event":"approved","call_id":"call_663c004bd0faa0ac341bfe1","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":50},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"approved","waited_ms":14}');
INSERT INTO "log" VALUES(26,1798526224655,'decided','allow','support','clerk','refund','call_663c004bd648d497932933c',5481415666672024582,'76247ce8f5bb37cd51de32264c87fa1a8938117ef5bd1379c5f189e16a24cad2','{"seq":26,"at":"2026-12-29T06:37:04.655Z","event":"decided","call_id":"call_663c004bd648d497932933c","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":1},"flags":["tainted"],"decision":"allow","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:8","text":"rule `small` approves it"}],"policy":"cc12f4c230c73363","decider":"rule:small","outcome":"approved"}');
INSERT INTO "log" VALUES(27,1798526224661,'decided','ask','support','clerk','refund','call_663c004bd79b3a24cd91c77',-7658916833241113417,'6ddb7a9d88ece0dd4361bfc3854e8e9417dd2f060c3ac861f3456c0f42ca1eaf','{"seq":27,"at":"2026-12-29T06:37:04.661Z","event":"decided","call_id":"call_663c004bd79b3a24cd91c77","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(28,1798526224666,'voted','ask','support','clerk','refund','call_663c004bd79b3a24cd91c77',1766573634352475384,'1fdb8f2e8643d03003227e90ded91272a1510735a3b81dcf0c25d4b52b9c884b','{"seq":28,"at":"2026-12-29T06:37:04.666Z","event":"voted","call_id":"call_663c004bd79b3a24cd91c77","door":"api","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":5000,"order":9007199254740993,"why":"''é\u0000😀"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:9","text":"rule `large` asks"}],"policy":"cc12f4c230c73363","decider":"person:manager","outcome":"pending"}');
INSERT INTO "log" VALUES(29,1798526224694,'decided','ask',NULL,'owner','shell','call_663c004bdf7ffa293498bb9',-4795898956616229594,'6c6a400cd3c702edf29fe66ceb3e147dff65ad063d36f7277dd6af0351f3b472','{"seq":29,"at":"2026-12-29T06:37:04.694Z","event":"decided","call_id":"call_663c004bdf7ffa293498bb9","door":"hook","host":"codex","folder":"/","facts":{"start_folder":"/"},"person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(30,1798526224740,'approved','ask',NULL,'owner','shell','call_663c004bdf7ffa293498bb9',397868498623054474,'33f60b3abc26637500452551c598b602cf25f457727f738bf71173dbc16c9a75','{"seq":30,"at":"2026-12-29T06:37:04.740Z","event":"approved","call_id":"call_663c004bdf7ffa293498bb9","door":"hook","host":"codex","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"approved","waited_ms":46}');
INSERT INTO "log" VALUES(31,1798526224778,'released','ask',NULL,'owner','shell','call_663c004bdf7ffa293498bb9',-8975969843363839418,'6b3bdf27968ecd3cead199c9f12cea633846b6946f264d11763fbfe169808ae1','{"seq":31,"at":"2026-12-29T06:37:04.778Z","event":"released","call_id":"call_663c004bdf7ffa293498bb9","door":"hook","host":"codex","folder":"/","person":"owner","server":"host","tool":"shell","arguments":{"command":"rm -r old"},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"built-in","text":"it is judged by its `command` argument, which destroys: rm removes or overwrites"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"},{"at":"askfirst.yaml:11","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","decider":"person:owner","outcome":"released"}');
INSERT INTO "log" VALUES(32,1798526224788,'decided','ask','support','clerk','erase','call_663c004bf68dcde3880d9b3',-4720131847005559768,'cebe6c85f587b9874b3a48826b872bdf645c6189d891d5f3598b3837760aa0dc','{"seq":32,"at":"2026-12-29T06:37:04.788Z","event":"decided","call_id":"call_663c004bf68dcde3880d9b3","door":"mcp","agent":"support","person":"clerk","server":"shop","tool":"erase","arguments":{},"flags":["tainted"],"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:2","text":"its server says that it is destructive"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(33,1798526224879,'decided','allow','support','clerk','remember','call_663c004c0cf2cdb902749bd',2894900802246683932,'08f61b55ab06e7a02fcca5f52038af34ddf479a019a136df78c4594dc6555589','{"seq":33,"at":"2026-12-29T06:37:04.879Z","event":"decided","call_id":"call_663c004c0cf2cdb902749bd","door":"session","conversation":"sesn_663c004bffb9f05f07bdb46","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(34,1798526224885,'running','allow','support','clerk','remember','call_663c004c0cf2cdb902749bd',1841243255767203138,'211de8bffadc8bea98a405314d26fa09e3c92fd0c8bff86d1210000e000f43e9','{"seq":34,"at":"2026-12-29T06:37:04.885Z","event":"running","call_id":"call_663c004c0cf2cdb902749bd","door":"session","conversation":"sesn_663c004bffb9f05f07bdb46","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(35,1798526224887,'succeeded','allow','support','clerk','remember','call_663c004c0cf2cdb902749bd',-4563070503691725416,'3b95e1261fe6cd6981d6f44d15f658be40d30c6b37b54ea5efe78d5449b372a0','{"seq":35,"at":"2026-12-29T06:37:04.887Z","event":"succeeded","call_id":"call_663c004c0cf2cdb902749bd","door":"session","conversation":"sesn_663c004bffb9f05f07bdb46","agent":"support","person":"clerk","tool":"remember","decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:13","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"succeeded"}');
INSERT INTO "log" VALUES(36,1798526224942,'decided','ask','support','clerk','refund','call_663c004c1c1ce43831be471',-7658916833241113417,'570c602d18cb93e006fe2bbc6d5887c97b4462e4f01484808ef210d2d9215bf5','{"seq":36,"at":"2026-12-29T06:37:04.942Z","event":"decided","call_id":"call_663c004c1c1ce43831be471","door":"session","conversation":"sesn_663c004bffb9f05f07bdb46","agent":"support","person":"clerk","tool":"refund","arguments":{"cents":70},"decision":"ask","category":"destructive","because":[{"at":"askfirst.yaml:4","text":"it is declared to destroy"},{"at":"askfirst.yaml:6","text":"the workspace sets destructive: ask"}],"policy":"cc12f4c230c73363","outcome":"pending"}');
INSERT INTO "log" VALUES(37,1798526224992,'machine_joined',NULL,'support','clerk',NULL,NULL,1970685339798437486,'31bfe22075561b6312ac11be09afca3d0b8e93687db4b6ac81964489053410e5','{"seq":37,"at":"2026-12-29T06:37:04.992Z","event":"machine_joined","machine":"vm (a93e00)","agent":"support","person":"clerk"}');
INSERT INTO "log" VALUES(38,1798526225106,'decided','ask','support','clerk','shell','call_663c004c38957abf9beec92',-7700325755437260037,'a080f49390948a6f5254a4db2acec4635be1a5c854acd37ee85884a3a54892e8','{"seq":38,"at":"2026-12-29T06:37:05.106Z","event":"decided","call_id":"call_663c004c38957abf9beec92","door":"hook","host":"claude","folder":"/tmp/tmpfqristfb/laptop/project","machine":"vm (a93e00)","facts":{"start_folder":"/tmp/tmpfqristfb/laptop/project"},"agent":"support","person":"clerk","server":"host","tool":"shell","arguments":{"command":"ls"},"flags":["tainted"],"decision":"ask","category":"read_only","because":[{"at":"built-in","text":"it is judged by its `command` argument, which reads"},{"at":"built-in","text":"nothing asks about it or denies it"},{"at":"team policy 2:1","text":"rule `removal` asks"}],"policy":"cc12f4c230c73363","outcome":"host_prompt","made_at":"2026-12-29T06:37:05.058Z"}');
INSERT INTO "log" VALUES(39,1798526239624,'unknown','allow','support','clerk','note','call_663c004bbdfd9085761a97b',1205366598372489274,'e96296152be4dce5110b4aa250b9e8e37d0c757e1ca574ef942d507ea000b7f9','{"seq":39,"at":"2026-12-29T06:37:19.624Z","event":"unknown","call_id":"call_663c004bbdfd9085761a97b","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"unknown","reason":"its runner stopped before it reported"}');
INSERT INTO "log" VALUES(40,1798526239636,'decided','allow','support','clerk','note','call_663c005a1fa45562085ff80',2000479283821136653,'599443e11a4d0e4c13ad4ee84c564b9958fc9140232549e3e19380260980e894','{"seq":40,"at":"2026-12-29T06:37:19.636Z","event":"decided","call_id":"call_663c005a1fa45562085ff80","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"approved"}');
INSERT INTO "log" VALUES(41,1798526239648,'running','allow','support','clerk','note','call_663c005a1fa45562085ff80',3196838706090202759,'578212557c10e3dc371d6476ecb504f9e4f202ae6b9958213b2ec91ee43c8512','{"seq":41,"at":"2026-12-29T06:37:19.648Z","event":"running","call_id":"call_663c005a1fa45562085ff80","door":"api","agent":"support","person":"clerk","tool":"note","arguments":{},"flags":["tainted"],"decision":"allow","category":"undeclared","because":[{"at":"askfirst.yaml:5","text":"it is declared to write"},{"at":"built-in","text":"nothing asks about it or denies it"}],"policy":"cc12f4c230c73363","decider":"policy","outcome":"running"}');
INSERT INTO "log" VALUES(42,1798526239669,'key_created',NULL,NULL,'owner',NULL,NULL,8539099580445100523,'9b2e437fb25d75bb70546b75ac5ec50d867fbce9c27c7caf100f0758c5f416c7','{"seq":42,"at":"2026-12-29T06:37:19.669Z","event":"key_created","person":"owner","decider":"person:owner","reason":"key_663c005a27d51ee8abe380b"}');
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
INSERT INTO "log_asks" VALUES(1798502400000,'support','refund',7,2,1,1);
INSERT INTO "log_asks" VALUES(1798502400000,'','shell',1,1,0,0);
INSERT INTO "log_asks" VALUES(1798502400000,'support','erase',1,0,0,0);
INSERT INTO "log_asks" VALUES(1798502400000,'support','shell',1,0,0,0);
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
INSERT INTO "log_hours" VALUES(1798524000000,1,42,6,10,1,4,0,0,0,0,0,0);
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
INSERT INTO "log_kinds" VALUES(8041449790906463343,'edited','ask','support','clerk','refund');
INSERT INTO "log_kinds" VALUES(8539099580445100523,'key_created',NULL,NULL,'owner',NULL);
CREATE TABLE machine_logs (
    machine TEXT NOT NULL,
    log TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (machine, log)
);
INSERT INTO "machine_logs" VALUES('machine_663c004c207191915a93e00','69b55aaab10ec6b05903c7af58b151965809207b0697749650d4162e4a527ab9',1);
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
INSERT INTO "machines" VALUES('machine_663c004c207191915a93e00','vm','clerk','person_663c004a48fa6ae6f6c618f','support','key_663c004a4e2e2d5622cab5d','cc12f4c230c73363',2,1798526224992,1798526225105,NULL);
CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    person TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    note TEXT NOT NULL
, person_id TEXT NOT NULL DEFAULT '');
INSERT INTO "memories" VALUES('mem_663c004c0ef5d844fc1c522','support','clerk',1798526224887,'Prefers mail.','person_663c004a48fa6ae6f6c618f');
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
INSERT INTO "people" VALUES('manager','approver','["manager"]',NULL,0,'person_663c004a2d506ce95b5dcde');
INSERT INTO "people" VALUES('clerk','member','[]',NULL,0,'person_663c004a48fa6ae6f6c618f');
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
INSERT INTO "refusals" VALUES('clerk','shop','payroll','cc12f4c230c73363',1798612624586);
CREATE TABLE rule_uses (
    rule TEXT NOT NULL,
    at INTEGER NOT NULL
, group_key TEXT NOT NULL DEFAULT '', amount INTEGER NOT NULL DEFAULT 0);
INSERT INTO "rule_uses" VALUES('workspace:rule:small',1798526224655,'',0);
CREATE TABLE session_call_ids (
    session TEXT NOT NULL,
    id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    PRIMARY KEY (session, id)
);
INSERT INTO "session_call_ids" VALUES('sesn_663c004bffb9f05f07bdb46','call_1',0,'');
INSERT INTO "session_call_ids" VALUES('sesn_663c004bffb9f05f07bdb46','call_2',7,'');
CREATE TABLE session_events (
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, seq)
);
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',1,'user.message','{"id":"1","type":"user.message","at":"2026-12-29T06:37:04.829Z","content":"Remember that I prefer mail.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',2,'session.status','{"id":"2","type":"session.status","at":"2026-12-29T06:37:04.829Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',3,'tool.call','{"id":"3","type":"tool.call","at":"2026-12-29T06:37:04.879Z","tool_call_id":"call_1","call_id":"call_663c004c0cf2cdb902749bd","name":"remember","agent":"support","arguments":{"text": "Prefers mail."},"function":false}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',4,'tool.result','{"id":"4","type":"tool.result","at":"2026-12-29T06:37:04.887Z","tool_call_id":"call_1","call_id":"call_663c004c0cf2cdb902749bd","name":"remember","agent":"support","content":"Saved.","is_error":false,"status":"succeeded"}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',5,'agent.message','{"id":"5","type":"agent.message","at":"2026-12-29T06:37:04.897Z","message_id":"msg_663c004c1036e2594facfc2","content":"Noted."}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',6,'session.status','{"id":"6","type":"session.status","at":"2026-12-29T06:37:04.897Z","status":"idle"}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',7,'turn.ended','{"id":"7","type":"turn.ended","at":"2026-12-29T06:37:04.897Z","outcome":"completed","error":null,"usage":{"input_tokens":180,"output_tokens":14,"cache_read_tokens":80,"cache_write_tokens":100}}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',8,'user.message','{"id":"8","type":"user.message","at":"2026-12-29T06:37:04.926Z","content":"Refund 70 cents.","attachments":[]}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',9,'session.status','{"id":"9","type":"session.status","at":"2026-12-29T06:37:04.926Z","status":"running"}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',10,'approval.required','{"id":"10","type":"approval.required","at":"2026-12-29T06:37:04.942Z","tool_call_id":"call_2","call_id":"call_663c004c1c1ce43831be471","name":"refund","agent":"support","arguments":{"cents": 70},"revision":1,"expires_at":"2126-12-05T06:37:04.942Z"}');
INSERT INTO "session_events" VALUES('sesn_663c004bffb9f05f07bdb46',11,'session.status','{"id":"11","type":"session.status","at":"2026-12-29T06:37:04.942Z","status":"requires_action"}');
CREATE TABLE session_messages (
    session TEXT NOT NULL,
    thread TEXT NOT NULL, -- empty for the session's own agent
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session, thread, seq)
);
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',1,'{"user":{"text":"Remember that I prefer mail.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',2,'{"assistant":{"text":"","calls":[{"id":"call_1","name":"remember","arguments":"{\"text\": \"Prefers mail.\"}"}],"trace":{"origin":"4c14c2ca3e3430bbd698f9944c7874680a1d216595ad8516e4bcdcb518dbd9ca","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',3,'{"result":{"id":"call_1","content":"Saved."}}');
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',4,'{"assistant":{"text":"Noted.","calls":[],"trace":{"origin":"4c14c2ca3e3430bbd698f9944c7874680a1d216595ad8516e4bcdcb518dbd9ca","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',5,'{"user":{"text":"Refund 70 cents.","files":[]}}');
INSERT INTO "session_messages" VALUES('sesn_663c004bffb9f05f07bdb46','',6,'{"assistant":{"text":"","calls":[{"id":"call_2","name":"refund","arguments":"{\"cents\": 70}"}],"trace":{"origin":"4c14c2ca3e3430bbd698f9944c7874680a1d216595ad8516e4bcdcb518dbd9ca","omitted":{"messages_before":0,"files_before":0,"reasoning_before":0,"words":[]}}}}');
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
INSERT INTO "sessions" VALUES('sesn_663c004bffb9f05f07bdb46','support','clerk','requires_action',1798526224825,1798526224942,NULL,'{"roles":[],"roles_are_given":false,"no_approver":false,"job":null,"title":"Remember that I prefer mail.","tainted":false,"events":11,"messages":6,"turn":{"start":7,"threads":[{"speaker":{"agent":"support"},"depth":0,"steps":1,"no_approver":false,"tainted":false,"refused":[]}],"calls":[{"id":"call_2","name":"refund","speaker":{"agent":"support"},"tainted":false,"no_approver":false,"built_in":null,"call_id":"call_663c004c1c1ce43831be471","stage":{"asked":{"revision":1}}}],"steps":1,"most_steps":50,"most_depth":3,"time_left":599984,"running_since":null,"lease":null,"usage":{"input_tokens":120,"output_tokens":7,"cache_read_tokens":100,"cache_write_tokens":20}}}','person_663c004a48fa6ae6f6c618f');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('policy_keeper','server');
INSERT INTO "settings" VALUES('server_url','http://127.0.0.1:46307');
INSERT INTO "settings" VALUES('pins_epoch','pins_663c004bc58ca439613d561');
INSERT INTO "settings" VALUES('seal_key','750accdd11a2706b7bcc2d360fa9718eaf14cdf111be06f544f194d9db59858e');
CREATE TABLE tallies (
    name TEXT PRIMARY KEY,
    value INTEGER NOT NULL
);
INSERT INTO "tallies" VALUES('expired',1);
INSERT INTO "tallies" VALUES('answers',4);
INSERT INTO "tallies" VALUES('waited_ms',72);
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
);
INSERT INTO "versions" VALUES(1,1798526222890,'file:askfirst.yaml','1c726ff3c28b856f','[]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"1s","notify":false}}');
INSERT INTO "versions" VALUES(2,1798526224480,'file:askfirst.yaml','cc12f4c230c73363','[{"kind":"setting","agent":null,"tool":null,"roles":[],"before":"1s","after":"99years 11months 5days 9h 50m 24s","why":"approvals.expires changes"}]','{"servers":{"shop":{"trust":true}},"tools":{"refund":{"does":"destroy"},"note":{"does":"write"}},"tool_policy_defaults":{"destructive":"ask"},"rules":[{"name":"small","tool":"refund","when":"args.cents < 10","then":"approve","max":{"count":1,"per":"36500d"}},{"name":"large","tool":"refund","when":"args.cents > 1000","then":"ask","approvers":{"roles":["manager"],"count":2}},{"name":"huge","tool":"refund","when":"args.cents > 100000","then":"deny"},{"name":"removal","tool":"shell","then":"ask"}],"agents":{"support":{"model":"scripted","memory":true}},"approvals":{"hold":"0s","expires":"36500d","notify":false}}');
CREATE TABLE webhooks (
    webhook TEXT PRIMARY KEY,
    event_seq INTEGER NOT NULL
, failures INTEGER NOT NULL DEFAULT 0, retry_at INTEGER NOT NULL DEFAULT 0, quiet_until INTEGER NOT NULL DEFAULT 0, is_gone INTEGER NOT NULL DEFAULT 0);
INSERT INTO "webhooks" VALUES('96ab3b2d04c2ebda',44,5,1798526240147,0,0);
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
COMMIT;
