PRAGMA application_id = 1229803608;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE properties (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO properties VALUES('evidence',replace('mine.runs=3\n','\n',char(10)));
INSERT INTO properties VALUES('generation','EEA7445047EFD7ECF6D9E91A5DF38AA3');
INSERT INTO properties VALUES('settings',replace('build.command="cc cart.c tests/total.c -o total"\nbuild.test="./total"\n','\n',char(10)));
CREATE TABLE line (position INTEGER PRIMARY KEY, commit_id TEXT NOT NULL UNIQUE);
INSERT INTO line VALUES(1,'fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6');
INSERT INTO line VALUES(2,'b9b5d48202fd73fa0384ae31dba736019ee0b6b7');
INSERT INTO line VALUES(3,'3ee67ac61aa90c717ee82d410489e02724fe798e');
CREATE TABLE revisions (
  commit_id TEXT PRIMARY KEY,
  parent TEXT NOT NULL,
  time INTEGER NOT NULL,
  author TEXT NOT NULL,
  subject TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('traced', 'reused', 'skipped')),
  reason TEXT NOT NULL,
  build_system TEXT NOT NULL,
  tests INTEGER NOT NULL,
  observation TEXT REFERENCES observations
);
INSERT INTO revisions VALUES('fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6','',1700086400,'test','Start','traced','','custom',1,'1fd272779a3fb82552bb1edc94080e77');
INSERT INTO revisions VALUES('b9b5d48202fd73fa0384ae31dba736019ee0b6b7','fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6',1700172800,'test','Break','skipped','build failed: cart.c:1:26: error: use of undeclared identifier ''oops''','custom',0,NULL);
INSERT INTO revisions VALUES('3ee67ac61aa90c717ee82d410489e02724fe798e','b9b5d48202fd73fa0384ae31dba736019ee0b6b7',1700259200,'test','Mend','traced','','custom',1,'08b559de4f1de433a7bdae243fde6119');
CREATE TABLE logs (
  commit_id TEXT PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
  log BLOB NOT NULL
);
INSERT INTO logs VALUES('b9b5d48202fd73fa0384ae31dba736019ee0b6b7',X'28b52ffd24c00d0400d2081b1b80b91903cc7e4b194ce76bc8e44a4c98d91cc8c5a7141056d9c58d2859b94ab36562051d7ebeb1e1a6cea6ce58b0985b04185c85781bfb59f947c7533877acc916b62d177ba5aa067335e7c59dcf39a953cd538190948476c898346add0edebedc31595538e288ccbc010106007c18066e0953379352d6043562beca130f366074');
CREATE TABLE pairs (
  commit_id TEXT PRIMARY KEY REFERENCES revisions ON DELETE CASCADE,
  base TEXT NOT NULL,
  record TEXT NOT NULL
);
INSERT INTO pairs VALUES('fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6','','{"compared_tests":0,"differences":[],"events":[{"new_name":"batch()","old_name":"","state":{"branches":0,"calls":[],"class_name":"cart.c","file":"cart.c","heat":3,"identifier":"batch","namespace_name":""},"tests_gained":[0],"tests_lost":[]},{"new_name":"price(int)","old_name":"","state":{"branches":0,"calls":[],"class_name":"cart.c","file":"cart.c","heat":2,"identifier":"price","namespace_name":""},"tests_gained":[0],"tests_lost":[]},{"new_name":"total()","old_name":"","state":{"branches":1,"calls":["batch","price"],"class_name":"cart.c","file":"cart.c","heat":1,"identifier":"total","namespace_name":""},"tests_gained":[0],"tests_lost":[]}],"noise":[],"replayed_tests":0,"tests":["./total"],"unmeasured":[]}');
INSERT INTO pairs VALUES('3ee67ac61aa90c717ee82d410489e02724fe798e','fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6','{"compared_tests":1,"differences":[{"evidence":[{"runs":3,"test":0}],"unit":"batch()"},{"evidence":[{"runs":3,"test":0}],"unit":"price(int)"},{"evidence":[{"runs":3,"test":0}],"unit":"total()"}],"events":[{"edit":{"calls_added":[],"calls_removed":[],"calls_within":[],"tokens_added":1,"tokens_removed":1,"touches_constant":true,"touches_control_flow":true,"touches_signature":false},"new_name":"batch()","old_name":"batch()"},{"new_name":"price(int)","old_name":"price(int)","state":{"branches":0,"calls":[],"class_name":"cart.c","file":"cart.c","heat":3,"identifier":"price","namespace_name":""}}],"noise":[],"replayed_tests":0,"tests":["./total"],"unmeasured":[]}');
CREATE TABLE observations (id TEXT PRIMARY KEY, contents BLOB NOT NULL);
INSERT INTO observations VALUES('1fd272779a3fb82552bb1edc94080e77',X'28b52ffd2440bd0100e40201002000353364373638376131343830653936313533613235343964373566363530663701002e01f8a75489823f031400037a180bb9c9c91d');
INSERT INTO observations VALUES('08b559de4f1de433a7bdae243fde6119',X'28b52ffd2440bd0100e40201002000663539633131343064376235616137633331356332353765343565333164363201009d2adf3312a1613f031400037a180b3c5c419e');
CREATE TABLE chunks (id TEXT PRIMARY KEY, runs BLOB NOT NULL);
INSERT INTO chunks VALUES('53d7687a1480e96153a2549d75f650f7',X'28b52ffd640f007d0400340507002e2f746f74616c170063642024574f524b2f73726320262620070003000000010000050021c59fb92d12ea241864ea095bef75ad563b51b43b87ae2db858b411020000000403010301ba13b113fbc869441b00200bc807320359560cb084063780c53b3900cb5865a0d87d31c6590065806390e0765570805685ba917b00dcc97401dc25945b009f01600195bc2eea');
INSERT INTO chunks VALUES('f59c1140d7b5aa7c315c257e45e31d62',X'28b52ffd640f00450400340507002e2f746f74616c170063642024574f524b2f7372632026262007000a000000010000050003000021c59fb92d12ea241864ea095bef75ad563b51b43b87ae2db858b411020000000401ba13b113fbc869441700a0cacc0b58dc1af4002befe4002c633551f32e3094d987b322c1e2aacc00970a7523f700b893e902b84b28b7003e03c0020f3ca457');
CREATE TABLE probes (
  commit_id TEXT NOT NULL,
  unit TEXT NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (commit_id, unit)
);
INSERT INTO probes VALUES('3ee67ac61aa90c717ee82d410489e02724fe798e','batch()','{"file":"cart.c","hits":[{"mutants":2,"unit":"price(int)"},{"mutants":2,"unit":"total()"}],"mutants":2,"runs":[{"description":"replace 4 with 0","impacted":["price(int)","total()"],"killed":false,"position":{"column":19,"line":1},"tests":1},{"description":"replace 4 with 5","impacted":["price(int)","total()"],"killed":false,"position":{"column":19,"line":1},"tests":1}],"tests":1}');
CREATE TABLE value_impacts (
  commit_id TEXT PRIMARY KEY,
  base TEXT NOT NULL,
  record TEXT NOT NULL
);
INSERT INTO value_impacts VALUES('3ee67ac61aa90c717ee82d410489e02724fe798e','fc0d76ca3e4d5a893139dd4c10d58eb5b7496ec6','{"compared_tests":1,"impacts":[{"changes":[{"gained":"return == 4","lost":"return == 3"}],"file":"cart.c","tests":["./total"],"unit":"batch()"},{"changes":[{"gained":"return takes 6","lost":""},{"gained":"item takes 3 on entry","lost":""},{"gained":"","lost":"return one of { 0, 2, 4 }"},{"gained":"return == 2 * item","lost":""},{"gained":"","lost":"item one of { 0, 1, 2 } on entry"}],"file":"cart.c","tests":["./total"],"unit":"price(int)"},{"changes":[{"gained":"return == 12","lost":"return == 6"}],"file":"cart.c","tests":["./total"],"unit":"total()"}],"problem":""}');
CREATE INDEX pair_bases ON pairs (commit_id, base);
COMMIT;
