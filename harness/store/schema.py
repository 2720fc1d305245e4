"""The tables and views of a new database. A test holds them equal to those of a migrated one.

A run's text never changes once written, and ids are never reused, so an id stands for its content.
Times are in UTC.
"""

REVISION = "0002"
"""The latest migration."""
REVISION_TABLE = "asr_harness_version"

JSON_COLUMNS = {"settings", "header", "meta", "measures", "extra_ids", "details"}
COUNTS = "reference_words", "substitutions", "deletions", "insertions"


def _belongs(table: str, column: str, owner: str) -> str:
    key = f"FOREIGN KEY ({column}) REFERENCES {owner} (id) ON DELETE CASCADE"
    return f"CONSTRAINT fk_{table}_{column} {key}"


def _texts(table: str, column: str, owner: str) -> str:
    return f"""
        {column} INTEGER NOT NULL,
        position INTEGER NOT NULL,
        id TEXT NOT NULL,
        text TEXT,  -- Null if there was no output.
        fields TEXT,  -- A JSON object.
        segments TEXT,  -- A JSON array of [text, start, end, speaker, channel, words].
        audio_path TEXT,
        CONSTRAINT pk_{table} PRIMARY KEY ({column}, position),
        {_belongs(table, column, owner)}"""


_NUMBERED = {
    "testsets": """
        name TEXT NOT NULL,
        CONSTRAINT uq_testsets_name UNIQUE (name)""",
    "versions": f"""
        testset_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        created TIMESTAMP NOT NULL,
        username TEXT NOT NULL,
        source TEXT NOT NULL,
        utterances INTEGER NOT NULL,
        reference_words BIGINT NOT NULL,
        signature TEXT NOT NULL,
        changes TEXT NOT NULL,  -- One to a line.
        changed_rows INTEGER NOT NULL,
        settings JSON NOT NULL,
        header JSON NOT NULL,  -- What describes the references as a whole.
        CONSTRAINT uq_versions_testset_id UNIQUE (testset_id, number),
        {_belongs("versions", "testset_id", "testsets")}""",
    "runs": f"""
        testset_id INTEGER NOT NULL,
        model TEXT NOT NULL,
        created TIMESTAMP NOT NULL,
        source TEXT NOT NULL,
        utterances INTEGER NOT NULL,
        notes TEXT NOT NULL,
        meta JSON NOT NULL,
        trained_on BOOLEAN NOT NULL,
        processing_time DOUBLE PRECISION,
        measures JSON NOT NULL,  -- The names of those that the user asked for.
        header JSON NOT NULL,
        extra INTEGER NOT NULL,
        extra_ids JSON NOT NULL,
        CONSTRAINT uq_runs_testset_id UNIQUE (testset_id, model),
        {_belongs("runs", "testset_id", "testsets")}""",
    "baselines": f"""
        testset_id INTEGER NOT NULL,
        model TEXT,  -- Null where the baseline's run was removed.
        created TIMESTAMP NOT NULL,
        username TEXT NOT NULL,
        reason TEXT NOT NULL,
        {_belongs("baselines", "testset_id", "testsets")}""",
    "replacements": f"""
        testset_id INTEGER NOT NULL,
        model TEXT NOT NULL,
        created TIMESTAMP NOT NULL,
        username TEXT NOT NULL,
        old_source TEXT NOT NULL,
        source TEXT NOT NULL,
        {_belongs("replacements", "testset_id", "testsets")}""",
    "decisions": """
        model TEXT NOT NULL,
        created TIMESTAMP NOT NULL,
        username TEXT NOT NULL,
        verdict TEXT NOT NULL,
        original_verdict TEXT NOT NULL,
        summary TEXT NOT NULL,
        policy TEXT,
        reason TEXT,  -- Only a waiver has one.
        fingerprint TEXT NOT NULL,
        details JSON NOT NULL""",
}
"""The tables whose rows have an id, without that column."""

_SCORES = f"""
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
        tally BYTES NOT NULL,  -- Its rows of counts in one value: a history reads hundreds of runs.
        CONSTRAINT pk_scores PRIMARY KEY (run_id),
        {_belongs("scores", "run_id", "runs")},
        {_belongs("scores", "version_id", "versions")}"""

_BY_UTTERANCE = {
    "reference_texts": _texts("reference_texts", "version_id", "versions"),
    "output_texts": _texts("output_texts", "run_id", "runs"),
    "counts": f"""
        run_id INTEGER NOT NULL,
        position INTEGER NOT NULL,  -- That of the reference.
        output_position INTEGER NOT NULL,
        reference_words INTEGER NOT NULL,
        substitutions INTEGER NOT NULL,
        deletions INTEGER NOT NULL,
        insertions INTEGER NOT NULL,
        CONSTRAINT pk_counts PRIMARY KEY (run_id, position),
        {_belongs("counts", "run_id", "runs")}""",
}

TABLES = [*_NUMBERED, "scores", *_BY_UTTERANCE]
"""Each comes after those that it refers to."""

_CURRENT_SCORES = """
    FROM testsets t
    JOIN runs r ON r.testset_id = t.id
    JOIN scores s ON s.run_id = r.id AND s.lacking = 0
        AND s.version_id = (SELECT max(id) FROM versions WHERE testset_id = t.id)"""

VIEWS = {
    "run_results": f"""
    SELECT t.name AS testset, r.model, s.reference_words, s.substitutions, s.deletions,
        s.insertions, CAST(s.substitutions + s.deletions + s.insertions AS DOUBLE PRECISION)
            / nullif(s.reference_words, 0) AS wer,
        s.missing, s.unit, s.signature, v.number AS testset_version, r.created {_CURRENT_SCORES}
    JOIN versions v ON v.id = s.version_id""",
    "utterance_results": f"""
    SELECT t.name AS testset, r.model, a.id, a.text AS reference, coalesce(b.text, '') AS output,
        c.reference_words, c.substitutions, c.deletions, c.insertions, b.text IS NULL AS missing,
        a.fields {_CURRENT_SCORES}
    JOIN counts c ON c.run_id = r.id
    JOIN reference_texts a ON a.version_id = s.version_id AND a.position = c.position
    JOIN output_texts b ON b.run_id = r.id AND b.position = c.output_position""",
}
CREATE_VIEWS = [f"CREATE VIEW {name} AS {query}" for name, query in VIEWS.items()]


def statements(dialect: str) -> list[str]:
    """Return the SQL that makes a new database."""
    sqlite = dialect == "sqlite"
    tables = []
    for name, columns in _NUMBERED.items():
        key = f"CONSTRAINT pk_{name} PRIMARY KEY"
        numbered = f"INTEGER NOT NULL {key} AUTOINCREMENT" if sqlite else f"SERIAL {key}"
        tables.append(f"{name} (id {numbered},{columns})")
    tables.append(f"scores ({_SCORES.replace('BYTES', 'BLOB' if sqlite else 'BYTEA')})")
    for name, columns in _BY_UTTERANCE.items():
        tables.append(f"{name} ({columns}){' WITHOUT ROWID' * sqlite}")
    tables.append(f"{REVISION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    stamp = f"INSERT INTO {REVISION_TABLE} VALUES ('{REVISION}')"
    return [*(f"CREATE TABLE {table}" for table in tables), *CREATE_VIEWS, stamp]
