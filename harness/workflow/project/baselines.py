"""Baselines: the model in production for each test set, with an audit trail."""

import logging
from collections.abc import Iterable

from harness.store.database import Database
from harness.store.reader import reading
from harness.store.writer import writing
from harness.transcripts.records import BaselineRecord
from harness.workflow.project.snapshot import Snapshot
from harness.workflow.settings import as_names


class Baselines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def set(
        self, model: str, testsets: Iterable[str] = (), reason: str = ""
    ) -> list[BaselineRecord]:
        """Make the model the baseline of the named test sets, or of all that it has a run on."""
        with writing(self._database) as store:
            names = as_names(testsets) or list(store.runs_of(model))
            for name in names:
                Snapshot(store).check_comparable(store.run(model, name))
                if store.baselines.get(name) == model and not reason:
                    logging.getLogger("harness").info("%s is already %s's baseline", model, name)
                else:
                    store.set_baseline(store.testsets[name], model, reason)
        return [each for each in self.show(names) if each.current]

    def show(self, testsets: Iterable[str] = ()) -> list[BaselineRecord]:
        """Return the audit trail, oldest first. `current` marks the baselines in force."""
        with reading(self._database) as store:
            names = [store.testset(name).name for name in as_names(testsets)]
            return [each for each in store.trail if not names or each.testset in names]
