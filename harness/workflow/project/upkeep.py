"""Looking after the database itself."""

import os
from dataclasses import dataclass

from harness.scoring import progress
from harness.scoring.run import reference_forms
from harness.store.copy import copy_database
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.rows import DamagedError, StoredRun, Version, as_tally, unpack
from harness.store.writer import writing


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
            for version in store.versions:
                try:
                    _check_references(store, version)
                except DamagedError as error:
                    problems.append(f"test set {version.name!r}, version {version.number}: {error}")
            runs = sorted(store.runs, key=lambda run: run.testset)
            for run in progress.track(runs, "checking"):
                if problem := _problem(store, run):
                    problems.append(f"run of {run.info.model!r} on {run.testset!r}: {problem}")
            outdated = sum(not store.current_score(run) for run in runs)
            return Check(len(store.testsets), len(runs), outdated, problems)

    def rescore(self) -> int:
        """Score every run from raw text, store the scores, and return the number of runs."""
        with writing(self._database) as store:
            for name, version in store.testsets.items():
                store.rescore(version, [*store.runs_on(name).values()], version.settings.measures)
            return len(store.runs)

    def copy(self, target: str | os.PathLike[str]) -> str:
        """Copy the whole project to a new database. Return its name, without a password."""
        other = Database(target)
        copy_database(self._database, other)
        return other.name


def _check_references(store: Reader, version: Version) -> None:
    references, forms = store.references(version), store.stored_forms(version)
    if forms and forms != reference_forms(references, version.settings):
        raise DamagedError("the stored tokens are not those of the raw text")


def _problem(store: Reader, run: StoredRun) -> str | None:
    try:
        fresh = store.derive(run)
        if (stored := store.current_score(run)) is None:
            return None
        counts = unpack(fresh.tally)
        rows = list(zip(fresh.output_rows, *as_tally(counts).columns, strict=False))
        if (stored, unpack(store.tally(run)), store.counts(run)) != (fresh.score, counts, rows):
            return "the stored score is not that of the raw text"
    except DamagedError as error:
        return str(error)
    return None
