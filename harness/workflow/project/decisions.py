"""Recorded verdicts of the gate, and the waivers that accept them."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from harness import gate as gating
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.writer import writing
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.records import DecidedTestSet, DecisionRecord
from harness.transcripts.wording import day_and_time

log = logging.getLogger("harness")

_WAIVABLE = ("regressed", "inconclusive")


class Decisions:
    def __init__(self, database: Database, gate: Callable[..., gating.Decision]) -> None:
        self._database, self._gate = database, gate

    def with_waiver(self, decision: gating.Decision) -> gating.Decision:
        """Return the decision, waived if a waiver covers exactly it."""
        if decision:
            return decision
        with reading(self._database) as store:
            waivers = [
                each
                for each in store.decisions
                if each.model == decision.candidate_model and each.reason and _has_runs(store, each)
            ]
        fingerprint = decision.fingerprint if waivers else ""
        for each in waivers:
            if each.fingerprint == fingerprint:
                return decision.waived(gating.Waiver(each.user, each.reason or "", each.created))
        return decision

    def record(self, decision: gating.Decision) -> DecisionRecord:
        """Store a decision with the runs, versions and rules that it was made on."""
        with writing(self._database) as store:
            return store.add_decision(_as_record(decision, store))

    def waive(
        self, model: str, reason: str, baseline: str | None = None, **options: Any
    ) -> DecisionRecord:
        """Accept a regressed or inconclusive verdict.

        That is the model's last recorded one, if it is not yet waived. Otherwise, or if a baseline
        or any option of `gate` is given, it is the verdict that the gate gives now.
        """
        if not reason.strip():
            raise HarnessError("a waiver needs a reason. Say why with --reason.")
        recorded = [] if baseline or any(options.values()) else self.list(model)[-1:]
        if recorded and recorded[0].verdict in _WAIVABLE:
            decided: DecisionRecord | gating.Decision = recorded[0]
        else:
            decided = self._gate(model, baseline, **options)
        with writing(self._database) as store:
            if isinstance(decided, DecisionRecord):
                _check_still_stands(decided, store)
                when = day_and_time(decided.created)
                log.info("waiving the verdict that %s recorded on %s", decided.user, when)
            else:
                decided = _as_record(decided, store)
            if decided.verdict not in _WAIVABLE:
                raise HarnessError(
                    f"there is nothing to waive: the verdict is {decided.verdict}. "
                    f"{decided.summary}"
                )
            return store.add_decision(replace(decided, verdict="waived", reason=reason))

    def list(self, model: str | None = None) -> list[DecisionRecord]:
        """Return the recorded decisions and waivers, oldest first."""
        with reading(self._database) as store:
            known = {run.info.model for run in store.runs} | {d.model for d in store.decisions}
            if model is not None and model not in known:
                raise unknown("model", model, known, store.name)
            return [each for each in store.decisions if model in (None, each.model)]


def _as_record(decision: gating.Decision, store: Reader) -> DecisionRecord:
    testsets = []
    for outcome in decision.testsets:
        baseline = outcome.comparison.baseline.run.model
        runs = [store.run(model, outcome.name) for model in (baseline, decision.candidate_model)]
        testsets.append(
            DecidedTestSet(
                name=outcome.name,
                version=outcome.version or 0,
                verdict=outcome.label,
                baseline_model=baseline,
                baseline=outcome.baseline.to_dict() | {"source": runs[0].source},
                candidate=outcome.candidate.to_dict() | {"source": runs[1].source},
                run_ids=[run.id for run in runs],
                policy=outcome.rules.describe(),
            )
        )
    return DecisionRecord(
        model=decision.candidate_model,
        verdict=str(decision.verdict),
        original_verdict=str(decision.original_verdict),
        summary=decision.headline,
        policy=decision.policy.path,
        testsets=testsets,
        notes=decision.notes,
        fingerprint=decision.fingerprint,
    )


def _has_runs(store: Reader, decided: DecisionRecord) -> bool:
    """Whether the very runs are still stored. A test set that was added anew has others."""
    runs = {run.id for run in store.runs}
    return all(runs.issuperset(each.run_ids) for each in decided.testsets)


def _check_still_stands(decided: DecisionRecord, store: Reader) -> None:
    for each in decided.testsets:
        later = [x for x in store.trail if x.testset == each.name and x.created > decided.created]
        if (
            not _has_runs(store, decided)
            or store.testset(each.name).number != each.version
            or (later and later[-1].model != each.baseline_model)
        ):
            raise HarnessError(
                f"test set {each.name!r}, its runs or its baseline have changed since the last "
                f"decision on {decided.model!r} was recorded. Run `asr-harness gate --record` "
                "again, and waive that verdict."
            )
