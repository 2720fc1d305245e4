"""Runs: one model's output on one test set."""

import dataclasses
import logging
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from harness import comparison
from harness.measures import select
from harness.scoring.mispairing import refuse_mispaired
from harness.scoring.run import Run
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.rows import Derived, RunInfo, StoredRun, StoredScore, Version
from harness.store.scores import cheap, derive
from harness.store.writer import Writer, writing
from harness.transcripts.counts import Score, signature_parts
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts
from harness.transcripts.records import RunRecord
from harness.workflow.inputs import Texts, as_outputs, as_paired
from harness.workflow.project import checks
from harness.workflow.project.outputs import appended, as_stored, has_more, same_content, unmatched
from harness.workflow.project.snapshot import take_snapshot
from harness.workflow.settings import as_names

log = logging.getLogger("harness")


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        model: str,
        hypotheses: Texts,
        testset: str,
        *,
        missing: str = "refuse",
        extra: str = "refuse",
        replace: bool = False,
        append: bool = False,
        notes: str | None = None,
        meta: Mapping[str, object] | None = None,
        trained_on: bool = False,
        time: datetime | None = None,
        processing_time: float | None = None,
        measures: Iterable[str] = (),
        yes: checks.Consent = False,
    ) -> RunRecord:
        """Score and store a model's output. The same content again changes nothing.

        To replace the output of a baseline, `yes` must agree.
        """
        checks.check_name("model", model)
        if replace and append:
            raise HarnessError("--replace and --append exclude each other. Choose one.")
        if not isinstance(time, datetime | None):
            raise HarnessError(f"time must be a datetime, not {time!r}.")
        names = select(as_names(measures))
        with reading(self._database) as reader:
            version = reader.testset(testset)
            references, forms = reader.references(version), reader.stored_forms(version)
            old = reader.run(model, testset) if append else reader.runs_on(testset).get(model)
            kept = reader.outputs(old) if old and (append or replace) else None
            extra_ids = reader.extra_ids(old) if old and append else []
            is_baseline = reader.baselines.get(testset) == model
        outputs = as_outputs(checks.file_or_texts(hypotheses), references)
        if kept and append:
            raw = appended(kept, outputs, references, missing, extra, processing_time)
        else:
            raw = as_paired(outputs, references, missing, extra, processing_time)
            raw = as_stored(raw, references)
        extra_ids = unmatched(references, [*extra_ids, *(outputs.labels if raw.extra else ())])
        raw = dataclasses.replace(raw, extra=len(extra_ids))
        own = select([*(old.measures if old and append else ()), *names])

        def score(version: Version, references: Transcripts, forms: list[str] | None) -> Derived:
            wanted = [*version.settings.measures, *cheap(own), *names]
            return derive(model, raw, version, references, forms, wanted, refuse_mispaired)

        derived = score(version, references, forms)
        if kept and replace and is_baseline and not same_content(kept, raw, references):
            checks.require_consent(
                yes, f"This overwrites the output of {model!r}, {testset}'s baseline."
            )

        with writing(self._database) as store:
            now = store.runs_on(testset).get(model)
            if (latest := store.testset(testset)).testset_id != version.testset_id:
                raise checks.changed_meanwhile("test set", testset)
            if append and (now and now.id) != (old and old.id):
                raise checks.changed_meanwhile("the run of", model)
            if latest.id != version.id:
                derived = score(latest, store.references(latest), store.stored_forms(latest))
            info = _info(model, now, notes, meta, trained_on, time)
            same = now is not None and same_content(store.outputs(now), raw, references)
            details = now is not None and (info != now.info or has_more(raw.outputs, now.header))
            if now and same and not (replace and details):
                _keep(store, now, details, names, derived.score)
            elif now and not (replace or append):
                raise HarnessError(
                    f"model {model!r} already has a different run on test set {testset!r} in "
                    f"{store.name}. Use a new model name, or --replace to overwrite it."
                )
            else:
                if now:
                    store.remove_run(now)
                key = store.add_run(version, info, raw, own, extra_ids)
                store.set_score(key, latest.id, derived)
                if now and replace and not same:
                    store.note_replacement(latest, now, raw.outputs.source)
                # SQL must not show the new score beside those of an earlier normalizer.
                others = [run for run in store.runs_on(testset).values() if run is not now]
                if outdated := [run for run in others if not store.current_score(run)]:
                    store.rescore(latest, outdated)
        with take_snapshot(self._database) as snapshot:
            return snapshot.record(snapshot.store.run(model, testset), names)

    def show(self, model: str, testset: str, measures: Iterable[str] = ()) -> "comparison.Profile":
        """Return the score with its interval, slices and diagnosis."""
        with take_snapshot(self._database) as snapshot:
            stored = snapshot.store.run(model, testset)
            run, known = snapshot.run(stored), snapshot.record(stored).score
        assert known is not None
        # A stored value is shown as it is, unless this call asks for the measure again.
        if cheap(run.settings.measures) != list(run.settings.measures):
            run = dataclasses.replace(run, settings=dataclasses.replace(run.settings, measures=()))
        wanted = [*cheap(known.measures), *as_names(measures)]
        return _with_stored(comparison.profile_run(testset, run, wanted), known)

    def load(self, model: str, testset: str) -> Run:
        """Return the raw text and the counts of each utterance."""
        with take_snapshot(self._database) as snapshot:
            return snapshot.run(snapshot.store.run(model, testset))

    def models(self, testset: str) -> list[str]:
        """Return the models that have a run on the test set, oldest first."""
        with reading(self._database) as store:
            return [run.info.model for run in _chosen(store, None, testset)]

    def remove(self, model: str, testset: str | None = None) -> None:
        """Remove one run or all of the model's. A test set may be left without a baseline."""
        with writing(self._database) as store:
            for run in _chosen(store, model, testset):
                if store.baselines.get(run.testset) == model:
                    store.set_baseline(store.testsets[run.testset], None, f"{model} was removed")
                store.remove_run(run)

    def list(
        self, model: str | None = None, testset: str | None = None, measures: Iterable[str] = ()
    ) -> list[RunRecord]:
        """Return the runs, oldest first."""
        names = select(as_names(measures))
        with take_snapshot(self._database) as snapshot:
            runs = _chosen(snapshot.store, model, testset)
            records = {
                run.id: snapshot.record(run, names) for run in sorted(runs, key=lambda r: r.testset)
            }
            return [records[run.id] for run in runs]


def _chosen(store: Reader, model: str | None, testset: str | None) -> list[StoredRun]:
    if model is not None and testset is not None:
        return [store.run(model, testset)]
    if testset is not None:
        return list(store.runs_on(store.testset(testset).name).values())
    return store.runs if model is None else list(store.runs_of(model).values())


def _keep(
    store: Writer, run: StoredRun, new_details: bool, names: Sequence[str], score: StoredScore
) -> None:
    """Leave a run that was added again as it is, apart from measures that it did not have."""
    stored = store.current_score(run)
    if names and not (stored and stored == stored.with_measures(score, names)):
        store.add_measures(run, names, score)
        change = "its measures are added"
    else:
        change = "nothing changed"
    hint = " (--replace stores the new details)" if new_details else ""
    log.info("%s is already stored with this content; %s%s", run.info.model, change, hint)


def _info(
    model: str,
    old: StoredRun | None,
    notes: str | None,
    meta: Mapping[str, object] | None,
    trained_on: bool,
    time: datetime | None,
) -> RunInfo:
    """Return the run's details. Those that are not given stay as `old` has them."""
    was = old.info if old else RunInfo(model, datetime.now(UTC))
    return RunInfo(
        model,
        time.astimezone(UTC) if time else was.created,
        was.notes if notes is None else notes,
        was.meta | {str(key): str(value) for key, value in (meta or {}).items()},
        trained_on or was.trained_on,
    )


def _with_stored(profile: "comparison.Profile", stored: Score) -> "comparison.Profile":
    fresh = profile.side.score
    parts = signature_parts(stored.signature) | signature_parts(fresh.signature)
    signature = "|".join(f"{key}:{value}" for key, value in parts.items())
    score = dataclasses.replace(
        fresh, signature=signature, measures=stored.measures | fresh.measures
    )
    return dataclasses.replace(profile, side=dataclasses.replace(profile.side, score=score))
