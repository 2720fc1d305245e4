"""The names in a database: its test sets, runs, baselines and decisions, without their text."""

from dataclasses import fields
from functools import cached_property
from typing import Any

import msgspec
from sqlalchemy import Connection, Select, Table, select

from harness.scoring.settings import Settings
from harness.store import schema
from harness.store.rows import RunInfo, StoredRun, StoredScore, Version
from harness.transcripts.counts import Counts
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.records import BaselineRecord, DecisionRecord, Event


class Catalog:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name

    def _rows(self, query: Select[Any]) -> list[dict[str, Any]]:
        result = self.connection.execute(query)
        names = list(map(str, result.keys()))
        return [dict(zip(names, row, strict=True)) for row in result]

    def _named(self, table: Table, *order: str) -> list[dict[str, Any]]:
        """Return a table's rows, with the name of their test set in place of its id."""
        columns = [column for column in table.c if column.name not in ("testset_id", "extra_ids")]
        query = select(*columns, schema.testsets.c.name.label("testset")).join(schema.testsets)
        return self._rows(query.order_by(*table.c[order]))

    @cached_property
    def versions(self) -> list[Version]:
        """The versions of all test sets, oldest first."""
        query = select(schema.versions, schema.testsets.c.name).join(schema.testsets)
        rows = self._rows(query.order_by(schema.versions.c.id))
        for row in rows:
            row["settings"] = msgspec.convert(row["settings"], Settings)
            row["changes"] = list(filter(None, row["changes"].split("\n")))
        return [Version(**row) for row in rows]

    @cached_property
    def testsets(self) -> dict[str, Version]:
        """The latest version of each, by name."""
        return dict(sorted({version.name: version for version in self.versions}.items()))

    @cached_property
    def runs(self) -> list[StoredRun]:
        """All runs, oldest first."""
        scores = {}
        for row in self._rows(select(*(c for c in schema.scores.c if c.name != "tally"))):
            run, counts = row.pop("run_id"), Counts(*map(row.pop, schema.COUNTS))
            scores[run] = StoredScore(token=row.pop("unit"), counts=counts, **row)
        runs = []
        for row in self._named(schema.runs, "created", "id"):
            info = RunInfo(*(row.pop(each.name) for each in fields(RunInfo)))
            runs.append(StoredRun(info=info, score=scores.get(row["id"]), **row))
        return runs

    @cached_property
    def trail(self) -> list[BaselineRecord]:
        """Every change of a baseline, oldest first."""
        rows = self._named(schema.baselines, "id")
        latest = {row["testset"]: row["id"] for row in rows}
        for row in rows:
            row["current"] = row.pop("id") == latest[row["testset"]] and row["model"] is not None
        return [BaselineRecord(user=row.pop("username"), **row) for row in rows]

    @cached_property
    def baselines(self) -> dict[str, str]:
        """The model in production for each test set that has one."""
        return {each.testset: each.model for each in self.trail if each.current and each.model}

    @cached_property
    def decisions(self) -> list[DecisionRecord]:
        """Every recorded decision and waiver, oldest first."""
        rows = self._rows(select(schema.decisions).order_by(schema.decisions.c.id))
        return [msgspec.convert(row | {"user": row["username"]}, DecisionRecord) for row in rows]

    def events(self, testset: str) -> list[Event]:
        """Return a test set's later versions, baselines and replaced runs, oldest first."""
        found = [
            (v.created, "version", f"version {v.number}: {'; '.join(v.changes)}", v.username)
            for v in self.versions
            if v.name == testset and v.number > 1
        ]
        for each in (each for each in self.trail if each.testset == testset):
            text = f"baseline {each.model}" if each.model else "no baseline"
            text += f" ({each.reason})" if each.reason else ""
            found.append((each.created, "baseline", text, each.user))
        for row in self._named(schema.replacements, "id"):
            if row["testset"] == testset:
                text = f"run of {row['model']} replaced ({row['old_source']} by {row['source']})"
                found.append((row["created"], "replaced", text, row["username"]))
        return [
            Event(testset, created, kind, f"{text}, by {user}" if user else text, user)
            for created, kind, text, user in sorted(found)
        ]

    def past_baselines(self, testset: str) -> list[str]:
        return [each.model for each in self.trail if each.testset == testset and each.model]

    def testset(self, name: str) -> Version:
        if name not in self.testsets:
            raise unknown("test set", name, self.testsets, self.name)
        return self.testsets[name]

    def runs_of(self, model: str) -> dict[str, StoredRun]:
        """Return the model's runs by test set, and refuse a model that has none."""
        if found := {run.testset: run for run in self.runs if run.info.model == model}:
            return dict(sorted(found.items()))
        raise unknown("model", model, {run.info.model for run in self.runs}, self.name)

    def runs_on(self, testset: str) -> dict[str, StoredRun]:
        """Return the test set's runs by model, oldest first."""
        return {run.info.model: run for run in self.runs if run.testset == testset}

    def run(self, model: str, testset: str) -> StoredRun:
        self.testset(testset)
        if testset not in (runs := self.runs_of(model)):
            raise HarnessError(
                f"model {model!r} has no run on test set {testset!r} in {self.name}. "
                "Add it with `asr-harness run add`."
            )
        return runs[testset]
