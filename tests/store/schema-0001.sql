-- A database of schema 0001. Never edit it: every later release must open it whole.
BEGIN TRANSACTION;
CREATE TABLE asr_harness_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT asr_harness_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "asr_harness_version" VALUES('0001');
CREATE TABLE baselines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	testset_id INTEGER NOT NULL, 
	model TEXT, 
	created DATETIME NOT NULL, 
	username JSON NOT NULL, 
	reason JSON NOT NULL, 
	CONSTRAINT fk_baselines_testset_id FOREIGN KEY(testset_id) REFERENCES testsets (id) ON DELETE CASCADE
);
INSERT INTO "baselines" VALUES(1,1,'v1','2027-01-02 19:45:29.007750','"ci"','"released"');
INSERT INTO "baselines" VALUES(2,1,'v2','2027-01-02 19:45:29.012437','"ci"','"cheaper"');
CREATE TABLE output_chunks (
	owner_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	fields TEXT NOT NULL, 
	ids TEXT NOT NULL, 
	texts TEXT NOT NULL, 
	CONSTRAINT pk_output_chunks PRIMARY KEY (owner_id, position), 
	CONSTRAINT fk_output_chunks_owner_id FOREIGN KEY(owner_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "output_chunks" VALUES(1,0,'{}','["a","b"]','["open the gate","café is shut"]');
INSERT INTO "output_chunks" VALUES(2,0,'{}','["a","b","c"]','["Open a gate!","café is shut","stop"]');
INSERT INTO "output_chunks" VALUES(3,0,'{}','["a","b","c"]','["open","café is shut",null]');
INSERT INTO "output_chunks" VALUES(4,0,'{}','["1","2"]','["go in",""]');
CREATE TABLE reference_chunks (
	owner_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	fields TEXT NOT NULL, 
	ids TEXT NOT NULL, 
	texts TEXT NOT NULL, 
	CONSTRAINT pk_reference_chunks PRIMARY KEY (owner_id, position), 
	CONSTRAINT fk_reference_chunks_owner_id FOREIGN KEY(owner_id) REFERENCES versions (id) ON DELETE CASCADE
);
INSERT INTO "reference_chunks" VALUES(1,0,'{"speaker":["a","b"]}','["a","b"]','["open the gate","café is shut"]');
INSERT INTO "reference_chunks" VALUES(2,0,'{"speaker":["a","b",null],"duration":[2.5,2.5,1]}','["a","b","c"]','["open the gate","café is shut","stop"]');
INSERT INTO "reference_chunks" VALUES(3,0,'{}','["1","2"]','["go on",""]');
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	testset_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	created DATETIME NOT NULL, 
	utterances INTEGER NOT NULL, 
	source JSON NOT NULL, 
	notes JSON NOT NULL, 
	meta JSON NOT NULL, 
	trained_on BOOLEAN NOT NULL, 
	extra INTEGER NOT NULL, 
	processing_time DOUBLE, 
	CONSTRAINT fk_runs_testset_id FOREIGN KEY(testset_id) REFERENCES testsets (id) ON DELETE CASCADE, 
	CONSTRAINT uq_runs_testset_id UNIQUE (testset_id, model)
);
INSERT INTO "runs" VALUES(1,1,'old','2026-01-03 00:00:00.000000',2,'"hypotheses"','""','{}',0,0,NULL);
INSERT INTO "runs" VALUES(2,1,'v1','2026-01-01 00:00:00.000000',3,'"hypotheses"','"first try"','{"commit": "4f2a"}',0,0,2.0);
INSERT INTO "runs" VALUES(3,1,'v2','2026-01-02 00:00:00.000000',3,'"hypotheses"','""','{}',1,0,NULL);
INSERT INTO "runs" VALUES(4,2,'v1','2026-01-04 00:00:00.000000',2,'"hypotheses"','""','{}',0,0,NULL);
CREATE TABLE scores (
	run_id INTEGER NOT NULL, 
	version_id INTEGER NOT NULL, 
	signature TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	lacking INTEGER NOT NULL, 
	missing INTEGER NOT NULL, 
	reference_words BIGINT NOT NULL, 
	substitutions BIGINT NOT NULL, 
	deletions BIGINT NOT NULL, 
	insertions BIGINT NOT NULL, 
	measures_revision INTEGER NOT NULL, 
	measures JSON NOT NULL, 
	tally BLOB NOT NULL, 
	CONSTRAINT pk_scores PRIMARY KEY (run_id), 
	CONSTRAINT fk_scores_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_scores_version_id FOREIGN KEY(version_id) REFERENCES versions (id) ON DELETE CASCADE
);
INSERT INTO "scores" VALUES(1,2,'basic:1|lang:en|unit:word','word',1,0,0,0,0,0,1,'{}',X'78019B32010800088902D5');
INSERT INTO "scores" VALUES(2,2,'basic:1|lang:en|unit:word','word',0,0,7,1,0,0,1,'{"keyword_recall": 1.0, "keyword_precision": 1.0, "rtfx": 3.0}',X'78019B3299999971322303C36406080600214C02E9');
INSERT INTO "scores" VALUES(3,2,'basic:1|lang:en|unit:word','word',0,1,7,0,3,0,1,'{"keyword_recall": 0.0, "keyword_precision": null}',X'78019B3299999971320303C3642606300D00215402EB');
INSERT INTO "scores" VALUES(4,3,'none:1|lang:en|unit:word','word',0,0,2,1,0,0,1,'{}',X'78019B328989611223C3240610020018CB02E0');
CREATE TABLE testsets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	CONSTRAINT uq_testsets_name UNIQUE (name)
);
INSERT INTO "testsets" VALUES(1,'calls');
INSERT INTO "testsets" VALUES(2,'lines');
CREATE TABLE versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	testset_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	created DATETIME NOT NULL, 
	utterances INTEGER NOT NULL, 
	reference_words BIGINT NOT NULL, 
	unit TEXT NOT NULL, 
	field_names JSON NOT NULL, 
	settings JSON NOT NULL, 
	header JSON NOT NULL, 
	CONSTRAINT fk_versions_testset_id FOREIGN KEY(testset_id) REFERENCES testsets (id) ON DELETE CASCADE, 
	CONSTRAINT uq_versions_testset_id UNIQUE (testset_id, number)
);
INSERT INTO "versions" VALUES(1,1,1,'2027-01-02 19:45:28.892309',2,6,'word','["speaker"]','{"language": "en", "normalizer": "basic", "equivalences": "", "keywords": "gate\n", "weights": "", "identifier_pattern": "", "measures": ["keyword_recall", "keyword_precision"]}','{"source": "references", "origin": "", "alternatives": false, "caseless_ids": false, "ignored": [], "has_ids": true}');
INSERT INTO "versions" VALUES(2,1,2,'2027-01-02 19:45:28.971612',3,7,'word','["speaker", "duration"]','{"language": "en", "normalizer": "basic", "equivalences": "", "keywords": "gate\n", "weights": "", "identifier_pattern": "", "measures": ["keyword_recall", "keyword_precision"]}','{"source": "references", "origin": "", "alternatives": false, "caseless_ids": false, "ignored": [], "has_ids": true}');
INSERT INTO "versions" VALUES(3,2,1,'2027-01-02 19:45:29.018711',2,2,'word','[]','{"language": "en", "normalizer": "none", "equivalences": "", "keywords": "", "weights": "", "identifier_pattern": "", "measures": []}','{"source": "references", "origin": "", "alternatives": false, "caseless_ids": false, "ignored": [], "has_ids": false}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('testsets',2);
INSERT INTO "sqlite_sequence" VALUES('versions',3);
INSERT INTO "sqlite_sequence" VALUES('runs',4);
INSERT INTO "sqlite_sequence" VALUES('baselines',2);
COMMIT;
