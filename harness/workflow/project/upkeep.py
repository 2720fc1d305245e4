"""Looking after the database itself."""

import os
from dataclasses import dataclass, replace

from harness import measures
from harness.scoring import progress
from harness.store.copy import copy_database
from harness.store.database import DamagedError, Database
from harness.store.reader import reading
from harness.store.rows import StoredRun, unpack
from harness.store.writer import writing
from harness.workflow.project.snapshot import Snapshot


@dataclass(frozen=True)
class Check:
    testsets: int
    runs: int
    outdated: int
    """Runs whose stored score is from an earlier signature. They are rescored when read."""
    problems: list[str]


class Upkeep:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check(self) -> Check:
        """Verify the database's integrity, and recompute every score from raw text."""
        with reading(self._database) as store:
            problems = self._database.backend.damage(store.connection)
            snapshot = Snapshot(store)
            for version in store.versions:
                try:
                    store.references(version)
                except DamagedError as error:
                    problems.append(f"test set {version.name!r}, version {version.number}: {error}")
            runs = sorted(store.runs, key=lambda run: run.testset)
            for run in progress.track(runs, "checking"):
                if problem := _problem(snapshot, run):
                    problems.append(f"run of {run.info.model!r} on {run.testset!r}: {problem}")
            outdated = sum(not snapshot.is_current(run) for run in runs)
            return Check(len(store.testsets), len(runs), outdated, problems)

    def rescore(self) -> int:
        """Score every run from raw text and store the result. Gives the number of runs."""
        with reading(self._database) as store:
            snapshot = Snapshot(store)
            runs = sorted(store.runs, key=lambda run: run.testset)
            derived = {run.id: snapshot.derive(run) for run in progress.track(runs, "rescoring")}
        with writing(self._database) as writer:
            for run in writer.runs:
                new = derived.get(run.id)
                if new and new.score.version_id == writer.testsets[run.testset].id:
                    writer.set_score(run.id, new.score, new.tally)
        return len(derived)

    def copy(self, target: str | os.PathLike[str]) -> str:
        """Copy the whole project to a new database. Gives its name, without any password."""
        other = Database(target)
        copy_database(self._database, other)
        return other.name


def _problem(snapshot: Snapshot, run: StoredRun) -> str | None:
    try:
        fresh = snapshot.derive(run)
        if run.score is None or not snapshot.is_current(run):
            return None
        stored = run.score
        if stored.measures_revision != measures.REVISION:
            stored = replace(
                stored, measures_revision=measures.REVISION, measures=fresh.score.measures
            )
        if stored != fresh.score or unpack(snapshot.store.tally(run)) != unpack(fresh.tally):
            return "the stored score is not that of the raw text"
    except DamagedError as error:
        return str(error)
    return None
