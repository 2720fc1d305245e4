"""The three pages: a comparison, one model's errors, and the project's overview."""

import logging
import math
import shlex
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from harness.comparison.analysis import analyze
from harness.comparison.profile import Profile
from harness.comparison.runs import AnalyzedRun, Comparison, MeasureChange
from harness.comparison.trends import HistoryEntry, leaderboard
from harness.diagnosis import diagnose_change
from harness.gate.decision import Decision, Outcome
from harness.measures import MEASURES
from harness.transcripts.errors import plural
from harness.views.destination import StrPath, check_destination, write_atomically
from harness.views.html import Page
from harness.views.html.environment import render
from harness.views.html.utterances import Listing
from harness.views.labels import Censor, censor_decision, censor_profiles
from harness.views.results.decision import measure_table, sensitivity_table, where_changed
from harness.views.results.diagnosis import (
    edit_table,
    failure_changes,
    failure_table,
    slice_tables,
    word_changes,
)
from harness.views.results.history import averaging
from harness.views.results.score import keyword_table, punctuation_table

MAX_BYTES = 4_500_000
UTTERANCES = 300
ALL_UTTERANCES = 1500
"""Of all test sets together, so that the page opens quickly."""
ALL_ROWS = 1200
"""Shared by the test sets' tables of slices and of history."""


def write_comparison(
    out: StrPath, decision: Decision, history: Sequence[HistoryEntry], page: Page | None = None
) -> None:
    page = page or Page()
    decision = replace(decision, testsets=[_diagnosed(outcome) for outcome in decision.testsets])
    listings = []
    for number, outcome in enumerate(decision.testsets, 1):
        compared, change = outcome.comparison, outcome.diagnosis
        assert change is not None
        why = [failure_changes(change), *(word_changes(change) if page.text else ())]
        why.append(punctuation_table(compared.candidate.analysis, "The candidate's punctuation"))
        sides = compared.baseline, compared.candidate
        listings.append(Listing(number, outcome.name, sides, where_changed(compared), why))
    measures = [measure_table(_with_times(each.comparison)) for each in decision.testsets]
    subject = {"decision": decision, "measures": measures, "more": sensitivity_table(decision)}
    censor = str if page.text else censor_decision(decision)
    _write(out, "comparison", page, listings, history, censor, **subject)


def write_profiles(
    out: StrPath,
    profiles: Sequence[Profile],
    history: Sequence[HistoryEntry],
    page: Page | None = None,
) -> None:
    page = page or Page()
    listings = []
    for number, each in enumerate(profiles, 1):
        words = edit_table(each.diagnosis), keyword_table(each.side.analysis.keywords)
        why = [failure_table(each.diagnosis), *(words if page.text else ())]
        why.append(punctuation_table(each.side.analysis))
        listings.append(Listing(number, each.testset, [each.side], [*slice_tables(each)], why))
    measures = [_times(each.side) | each.side.score.measures for each in profiles]
    censor = str if page.text else censor_profiles(profiles)
    _write(out, "profile", page, listings, history, censor, profiles=profiles, measures=measures)


def write_overview(out: StrPath, history: Sequence[HistoryEntry], page: Page | None = None) -> None:
    board = leaderboard([step.run for step in history])
    _write(out, "overview", page or Page(), [], history, str, board=board, notes=averaging(board))


def _diagnosed(outcome: Outcome) -> Outcome:
    """Return the outcome with a diagnosis, which a gate does without."""
    if outcome.diagnosis:
        return outcome
    old, new = (
        replace(side, analysis=analyze(side.run, list(side.score.measures), diagnose=True))
        for side in (outcome.comparison.baseline, outcome.comparison.candidate)
    )
    return replace(
        outcome,
        comparison=replace(outcome.comparison, baseline=old, candidate=new),
        diagnosis=diagnose_change(old.run, old.diagnosis, new.run, new.diagnosis),
    )


def _times(side: AnalyzedRun) -> dict[str, float | None]:
    """Return the measures of speed that the run has times for."""
    times = [name for name, measure in MEASURES.items() if measure.ratio is None]
    return {name: v for name, v in analyze(side.run, times).values.items() if v is not None}


def _with_times(compared: Comparison) -> dict[str, MeasureChange]:
    old, new = _times(compared.baseline), _times(compared.candidate)
    times = {n: MeasureChange(MEASURES[n], old.get(n), new.get(n), None) for n in old | new}
    return compared.measures | times


def _write(
    out: StrPath,
    kind: str,
    page: Page,
    listings: list[Listing],
    history: Sequence[HistoryEntry],
    censor: Censor,
    **subject: Any,
) -> None:
    check_destination(out)
    trends = {name: list(own) for name, own in groupby(history, lambda each: each.run.testset)}
    context = subject | {
        "page": page,
        "command": shlex.join(page.command),
        "date": f"{datetime.now(UTC):%Y-%m-%d}",
        "listings": listings,
        "trends": trends,
        "max_rows": min(60, max(3, ALL_ROWS // max(len(listings), len(trends), 1))),
        "censor": censor,
    }
    if page.text and listings:
        count = page.utterances or min(UTTERANCES, max(1, ALL_UTTERANCES // len(listings)))
        room = math.inf if page.utterances else MAX_BYTES - len(render(kind, **context).encode())
        # Small test sets go first, and leave what they do not need to the larger ones.
        by_size = sorted(listings, key=lambda listing: listing.sides[0].score.reference_words)
        for done, listing in enumerate(by_size):
            room -= listing.fill(count, max(room, 0) / (len(listings) - done))
        shown = plural(sum(len(listing.articles) for listing in listings), "utterance")
        logging.getLogger("harness").warning(
            "%s holds transcript text (%s and word lists); --no-text leaves it out", out, shown
        )
    write_atomically(out, render(kind, **context))
