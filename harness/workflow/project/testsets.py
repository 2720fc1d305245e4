"""Test sets: references with metadata, a language and a normalizer, in versions."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from harness import diagnosis
from harness.formats.names import as_spelled_in
from harness.scoring import progress
from harness.scoring.settings import Settings
from harness.store.database import Database
from harness.store.differences import differences
from harness.store.reader import Reader, reading
from harness.store.rows import Derived, StoredRun, Version
from harness.store.scores import cheap, derive, normalize
from harness.store.writer import writing
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import Transcripts
from harness.transcripts.records import Rescored, TestSetRecord, Update
from harness.views.destination import StrPath
from harness.workflow.inputs import Metadata, Texts, as_references, with_metadata
from harness.workflow.project import versions
from harness.workflow.project.carry import carried_over
from harness.workflow.project.checks import Consent, changed_meanwhile, check_name, file_or_texts
from harness.workflow.project.corrections import Corrections, Patch
from harness.workflow.project.snapshot import take_snapshot
from harness.workflow.settings import ScoringOptions, as_names, make_settings

log = logging.getLogger("harness")


class TestSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        name: str,
        references: Texts,
        metadata: Metadata = None,
        *,
        audio_root: StrPath | None = None,
        **options: Unpack[ScoringOptions],
    ) -> TestSetRecord:
        """Register references. This creates the database if there is none."""
        check_name("test set", name)
        said = with_metadata(as_references(file_or_texts(references)), metadata)
        said = _with_audio_root(said, audio_root)
        settings = make_settings(options, references=said)
        normalized = normalize(said, settings)
        with writing(self._database, create=True) as store:
            if old := store.testsets.get(name):
                versions.add_again(store, old, said, settings, audio_root is not None)
            else:
                store.add_version(name, said, settings, normalized)
        return self.show(name)

    def update(
        self,
        name: str,
        references: Texts | None = None,
        metadata: Metadata = None,
        *,
        patch: Patch | None = None,
        remove_fields: Iterable[str] = (),
        audio_root: StrPath | None = None,
        yes: Consent = False,
        **options: Unpack[ScoringOptions],
    ) -> Update:
        """Store a new version and rescore the runs. What is not given stays as it is.

        `references` replace all rows, and `yes` must agree if over half of the ids go. `patch`
        changes only the rows that it names.
        """
        if patch is not None and references is not None:
            raise HarnessError("new references and --patch exclude each other. Choose one.")
        with reading(self._database) as store:
            old = store.testset(name)
            said = was = store.references(old)
            has_runs = bool(store.runs_on(name))
        settings = make_settings(options, old.settings)
        removed = [as_spelled_in(was.fields, field) for field in as_names(remove_fields)]
        for field in removed:
            if field not in was.fields:
                raise unknown("field", field, was.fields, f"test set {name!r}")
        if references is not None:
            said = as_references(file_or_texts(references))
            if has_runs or was.fields.keys() - said.fields.keys():
                versions.check_lines_still_pair(name, was, said)
            versions.check_most_ids_stay(name, was, said, yes)
            said = carried_over(said, was, removed)
        elif patch is not None:
            corrections = Corrections(patch, was)
            with reading(self._database) as store:
                corrections.check_made_from(store, old)
            said = corrections.applied()
        said = _with_audio_root(with_metadata(said, metadata), audio_root)
        fields = {field: column for field, column in said.fields.items() if field not in removed}
        return self._store_version(old, was, replace(said, fields=fields), settings)

    def restore(self, name: str, version: int) -> Update:
        """Store an earlier version's references and settings as a new version."""
        with reading(self._database) as store:
            old = store.testset(name)
            found = [each for each in store.versions if (each.name, each.number) == (name, version)]
            if not found:
                raise HarnessError(
                    f"test set {name!r} has no version {version!r}. Choose from 1 to {old.number}."
                )
            was, said = store.references(old), store.references(found[0])
            if store.runs_on(name):
                versions.check_lines_still_pair(name, was, said)
        said = replace(said, source=f"version {version}")
        if said.audio_paths == was.audio_paths:
            said = replace(said, audio_root=was.audio_root)
        return self._store_version(old, was, said, found[0].settings)

    def _store_version(
        self, old: Version, was: Transcripts, said: Transcripts, settings: Settings
    ) -> Update:
        name, changed = old.name, differences(was, old.settings, said, settings)
        if not changed.changes:
            if said.audio_root != was.audio_root:  # Where the audio lies changes no score.
                with writing(self._database) as store:
                    store.move_audio(old, said.audio_root)
                log.info("the audio of %s is now looked for in %s", name, said.audio_root)
            return Update(self.show(name), [], [])
        with take_snapshot(self._database) as snapshot:
            stored = list(snapshot.store.runs_on(name).values())
            before = {run.id: snapshot.record(run) for run in stored}
        normalized = normalize(said, settings)
        check = partial(versions.check_outputs_still_fit, was)
        planned = replace(old, settings=settings)

        def rescore(store: Reader, run: StoredRun) -> Derived:
            names = [*settings.measures, *cheap(run.measures)]
            return derive(
                run.info.model, store.outputs(run), planned, said, normalized.forms, names, check
            )

        derived: dict[int, Derived] = {}
        for run in progress.track(stored, "rescoring"):  # Other commands may write in between.
            with reading(self._database) as reader:
                derived |= {r.id: rescore(reader, r) for r in reader.runs if r.id == run.id}
        with writing(self._database) as store:
            if store.testset(name).id != old.id:
                raise changed_meanwhile("test set", name)
            version = store.add_version(name, said, settings, normalized, changed)
            for run in store.runs_on(name).values():
                store.set_score(run.id, version, derived.get(run.id) or rescore(store, run))
        with take_snapshot(self._database) as snapshot:
            kept = [run for run in snapshot.store.runs_on(name).values() if run.id in before]
            moved = [Rescored(before[run.id], snapshot.record(run)) for run in kept]
            return Update(snapshot.testset(snapshot.store.testset(name)), changed.changes, moved)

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


def _with_audio_root(references: Transcripts, root: StrPath | None) -> Transcripts:
    if root is None:
        return references
    if not Path(root).is_dir():
        raise HarnessError(f"--audio-root {root} is no folder. Name the one that holds the audio.")
    return replace(references, audio_root=str(Path(root).resolve()))
