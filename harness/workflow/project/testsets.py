"""Test sets: references with metadata, a language and a normalizer, in versions."""

import logging
from dataclasses import replace
from functools import partial
from typing import Unpack

from harness import diagnosis
from harness.scoring import progress
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.rows import Derived, StoredRun
from harness.store.scores import derive, size_of
from harness.store.writer import writing
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts
from harness.transcripts.records import Rescored, TestSetRecord, Update
from harness.workflow.inputs import Metadata, Texts, as_references, with_metadata
from harness.workflow.project import versions
from harness.workflow.project.checks import Consent, changed_meanwhile, check_name, file_or_texts
from harness.workflow.project.snapshot import take_snapshot
from harness.workflow.settings import ScoringOptions, make_settings

log = logging.getLogger("harness")


class TestSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        name: str,
        references: Texts,
        metadata: Metadata = None,
        **options: Unpack[ScoringOptions],
    ) -> TestSetRecord:
        """Register references. This creates the database if there is none."""
        check_name("test set", name)
        said = with_metadata(as_references(file_or_texts(references)), metadata)
        settings = make_settings(options, references=said)
        size = size_of(said, settings)
        with writing(self._database, create=True) as store:
            if (old := store.testsets.get(name)) is None:
                store.add_version(name, said, settings, size)
            elif changes := versions.conflicts(store.references(old), old.settings, said, settings):
                raise HarnessError(
                    f"test set {name!r} already exists in {store.name} and differs "
                    f"({'; '.join(changes)}). Use `asr-harness testset update`, or another name."
                )
            else:
                log.info("test set %s is already stored with this content; nothing changed", name)
        return self.show(name)

    def update(
        self,
        name: str,
        references: Texts | None = None,
        metadata: Metadata = None,
        *,
        yes: Consent = False,
        **options: Unpack[ScoringOptions],
    ) -> Update:
        """Store a new version and rescore the runs. What is not given stays as it is.

        To drop over half of the ids, `yes` must agree.
        """
        with take_snapshot(self._database) as snapshot:
            old = snapshot.store.testset(name)
            stored = list(snapshot.store.runs_on(name).values())
            before = {run.id: snapshot.record(run) for run in stored}
            was = snapshot.store.references(old)
        settings = make_settings(options, old.settings)
        said = was if references is None else as_references(file_or_texts(references))
        if stored or was.fields.keys() - said.fields.keys():
            versions.check_lines_still_pair(name, was, said)
        said = with_metadata(versions.with_old_fields(said, was), metadata)
        if not (changes := versions.differences(was, old.settings, said, settings)):
            return Update(self.show(name), [], [])
        size = size_of(said, settings)
        versions.check_most_ids_stay(name, was, said, yes)
        check = partial(versions.check_outputs_still_fit, was)
        planned = replace(old, settings=settings)

        def rescore(store: Reader, run: StoredRun) -> Derived:
            return derive(run.info.model, store.outputs(run), planned, said, run.measures, check)

        derived = {}
        for run in progress.track(stored, "rescoring"):  # Other commands may write in between.
            with reading(self._database) as reader:
                derived |= {r.id: rescore(reader, r) for r in reader.runs if r.id == run.id}
        with writing(self._database) as store:
            if store.testset(name).id != old.id:
                raise changed_meanwhile("test set", name)
            version = store.add_version(name, said, settings, size)
            for run in store.runs_on(name).values():
                store.set_score(run.id, version, derived.get(run.id) or rescore(store, run))
        with take_snapshot(self._database) as snapshot:
            kept = [run for run in snapshot.store.runs_on(name).values() if run.id in before]
            moved = [Rescored(before[run.id], snapshot.record(run)) for run in kept]
            return Update(snapshot.testset(snapshot.store.testset(name)), changes, moved)

    def show(self, name: str) -> TestSetRecord:
        with take_snapshot(self._database) as snapshot:
            return snapshot.testset(snapshot.store.testset(name))

    def versions(self, name: str) -> list[TestSetRecord]:
        """Return every version of the test set, oldest first."""
        with take_snapshot(self._database) as snapshot:
            snapshot.store.testset(name)
            return [snapshot.testset(each) for each in snapshot.store.versions if each.name == name]

    def references(self, name: str) -> Transcripts:
        """Return the raw text and metadata of the latest version."""
        with reading(self._database) as store:
            return store.references(store.testset(name))

    def audit(self, name: str, limit: int = 20) -> "diagnosis.Audit":
        """Return the places where most runs agree with each other against the reference."""
        with take_snapshot(self._database) as snapshot:
            version, stored = snapshot.store.testset(name), snapshot.store.runs_on(name).values()
            runs = [snapshot.run(run) for run in stored if not snapshot.score(run).lacking]
            references = snapshot.store.references(version)
        return diagnosis.audit(references, version.settings, runs, limit)

    def remove(self, name: str) -> None:
        """Remove the test set with all its versions, runs and baselines."""
        with writing(self._database) as store:
            store.remove_testset(store.testset(name))

    def list(self) -> list[TestSetRecord]:
        with take_snapshot(self._database) as snapshot:
            return [snapshot.testset(version) for version in snapshot.store.testsets.values()]
