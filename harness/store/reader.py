"""Reading from one transaction, which sees one state of the database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, Table, bindparam, select

from harness import measures
from harness.pairing.outputs import Paired
from harness.scoring.run import reference_forms
from harness.scoring.signatures import renewed
from harness.store import schema
from harness.store.backends import Access
from harness.store.catalog import Catalog
from harness.store.database import Database
from harness.store.rows import DamagedError, Derived, StoredRun, StoredScore, Version
from harness.store.scores import cheap, derive
from harness.store.utterances import StoredUtterances
from harness.transcripts.model import Transcripts, Value

_TALLY = select(schema.scores.c.tally).where(schema.scores.c.run_id == bindparam("run"))
"""Built once, since a history reads hundreds."""


class Reader(Catalog):
    """Adds the text and the scores to the catalog."""

    def __init__(self, connection: Connection, name: str) -> None:
        super().__init__(connection, name)
        self._references: dict[int, Transcripts] = {}
        self._forms: dict[int, list[str] | None] = {}

    def fields(self, version: Version) -> dict[str, list[Value]]:
        return self._utterances(schema.reference_texts, version).fields(version.header["fields"])

    def references(self, version: Version) -> Transcripts:
        """Return a version's raw text. The last one read is kept for the next call."""
        if version.id not in self._references:
            stored = self._utterances(schema.reference_texts, version)
            self._references = {version.id: stored.transcripts(version.source, version.header)}
        return self._references[version.id]

    def stored_forms(self, version: Version) -> list[str] | None:
        """Return the references' tokens, unless the normalizer has changed since it made them."""
        table = schema.reference_forms
        stored = self.connection.scalar(
            select(table.c.forms).where(table.c.version_id == version.id)
        )
        if stored is None or version.signature != renewed(version.signature, version.settings):
            return None
        forms = stored.decode(errors="replace").split("\n")
        if len(forms) != version.utterances:
            raise DamagedError(f"{table.name} holds {len(forms):,} rows of {version.utterances:,}")
        return list(forms)

    def forms(self, version: Version) -> list[str] | None:
        """Return the references' present tokens. The last ones are kept for the next call."""
        if version.id not in self._forms:
            forms = self.stored_forms(version)
            forms = forms or reference_forms(self.references(version), version.settings)
            self._forms = {version.id: forms}
        return self._forms[version.id]

    def outputs(self, run: StoredRun) -> Paired:
        """Return the outputs as they were stored, under the ids that the test set had then."""
        outputs = self._utterances(schema.output_texts, run).transcripts(run.source, run.header)
        absent: frozenset[str] = frozenset()
        if None in outputs.texts:
            texts = zip(outputs.labels, outputs.texts, strict=True)
            absent = frozenset(name for name, text in texts if text is None)
            outputs = replace(outputs, texts=[text or "" for text in outputs.texts])
        return Paired(outputs, absent, run.extra, run.processing_time)

    def extra_ids(self, run: StoredRun) -> list[str]:
        """Return the ids of the outputs that were ignored for lack of a reference."""
        query = select(schema.runs.c.extra_ids).where(schema.runs.c.id == run.id)
        return list(self.connection.execute(query).scalar_one())

    def _utterances(self, table: Table, owner: Version | StoredRun) -> StoredUtterances:
        return StoredUtterances(self.connection, table, owner.id, owner.utterances)

    def current_score(self, run: StoredRun) -> StoredScore | None:
        """Return the stored score, unless the test set, its normalizer or a measure has changed."""
        version, score = self.testsets[run.testset], run.score
        if score and (score.version_id, score.measures_revision) == (version.id, measures.REVISION):
            return score if score.signature == renewed(score.signature, version.settings) else None
        return None

    def derive(self, run: StoredRun, asked: Sequence[str] = ()) -> Derived:
        """Score a run from its raw text.

        A costly measure keeps its current value. Without one, it is computed only if `asked` for.
        """
        version, stored = self.testsets[run.testset], self.current_score(run)
        kept = stored.measures.keys() - cheap(stored.measures) if stored else set()
        names = [*asked, *cheap([*version.settings.measures, *run.measures])]
        names = [name for name in names if name not in kept]
        said = self.references(version), self.forms(version)
        found = derive(run.info.model, self.outputs(run), version, *said, names)
        return replace(found, score=found.score.with_measures(stored, kept)) if stored else found

    def counts(self, run: StoredRun) -> list[tuple[int, ...]]:
        """Return each utterance's output row, N, S, D and I, as SQL users see them."""
        query = select(*schema.counts.c[2:]).where(schema.counts.c.run_id == run.id)
        return list(map(tuple, self.connection.execute(query.order_by(schema.counts.c.position))))

    def tally(self, run: StoredRun) -> bytes:
        return bytes(self.connection.execute(_TALLY, {"run": run.id}).scalar_one())


@contextmanager
def reading(database: Database) -> Iterator[Reader]:
    with database.transaction(Access.READ) as connection:
        yield Reader(connection, database.name)
